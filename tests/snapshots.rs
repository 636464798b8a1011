//! Locks the picture of every step's real binary.

mod common;

use std::fs;
use std::panic::catch_unwind;

use common::{command, names_in, path, scratch, stdout};
use image::RgbImage;
use raysteps::internal::{STEPS, difference, resized};

#[test]
fn every_step_matches_its_snapshot() {
    let changed: Vec<_> = STEPS
        .iter()
        .map(|step| step.name)
        .filter(|name| catch_unwind(|| check(name)).is_err())
        .collect();
    assert!(
        changed.is_empty(),
        "these steps do not match their snapshots (details above): {changed:?}"
    );
}

fn check(step: &str) {
    // At its defaults the final scene would take longer than all other tests together.
    let flags = if step == "ch14_final_scene" { "--width 600 --samples 24" } else { "" };
    let folder = scratch(&format!("snapshots/{step}"));
    stdout(command(&format!("{step} {flags} -o new.png")).current_dir(&folder));
    let mut png = fs::read(folder.join("new.png")).unwrap();
    let new = decode(&png);

    match fs::read(path(&format!("snapshots/{step}.snap.png"))) {
        // insta compares bytes, but it is the pixels that are locked, whatever encoded them.
        Ok(stored) if decode(&stored) == new => png = stored,
        Ok(stored) => {
            let old = decode(&stored);
            difference(&resized(&old, new.width(), new.height()), &new, 16)
                .save(folder.join("difference.png"))
                .unwrap();
            eprintln!(
                "{step}: {}\nLook at new.png and difference.png in {}",
                describe_change(&old, &new),
                folder.display()
            );
            eprintln!(
                "If the change is right, accept it: INSTA_UPDATE=always cargo test --test snapshots"
            );
        }
        Err(_) => eprintln!(
            "{step} has no snapshot. Make it: INSTA_UPDATE=always cargo test --test snapshots"
        ),
    }
    insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_binary_snapshot!(&format!("{step}.png"), png);
    });
}

fn decode(png: &[u8]) -> RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

fn describe_change(old: &RgbImage, new: &RgbImage) -> String {
    if old.dimensions() != new.dimensions() {
        return format!("the size changed from {:?} to {:?}", old.dimensions(), new.dimensions());
    }
    let pairs = old.pixels().zip(new.pixels());
    let changes =
        pairs.map(|(old, new)| (0..3).map(|c| u32::from(old[c].abs_diff(new[c]))).max().unwrap());
    let changes: Vec<u32> = changes.filter(|&change| change > 0).collect();
    format!(
        "{} of {} pixels changed, by {:.1} levels on average and {} at most",
        changes.len(),
        old.pixels().len(),
        f64::from(changes.iter().sum::<u32>()) / changes.len() as f64,
        changes.iter().max().unwrap()
    )
}

#[test]
fn a_failure_says_how_much_changed() {
    let old = RgbImage::new(2, 2);
    let new = RgbImage::from_raw(2, 2, vec![9, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0]).unwrap();
    assert_eq!(
        describe_change(&old, &new),
        "2 of 4 pixels changed, by 5.5 levels on average and 9 at most"
    );
}

#[test]
fn every_snapshot_has_a_step() {
    for file in names_in(&path("snapshots")).iter().filter(|file| !file.starts_with('.')) {
        let name = file.split('.').next().unwrap();
        assert!(STEPS.iter().any(|step| step.name == name), "snapshots/{file} belongs to no step");
    }
}

#[test]
fn the_list_of_steps_is_complete() {
    let listed: Vec<String> = STEPS.iter().map(|step| step.source()).collect();
    let manifest = fs::read_to_string(path("Cargo.toml")).unwrap();
    let paths =
        manifest.lines().filter_map(|line| line.strip_prefix("path = \"")?.strip_suffix('"'));
    assert_eq!(paths.filter(|path| path.starts_with("chapters/")).collect::<Vec<_>>(), listed);

    for folder in
        names_in(&path("chapters")).iter().filter(|name| path("chapters").join(name).is_dir())
    {
        for file in
            names_in(&path("chapters").join(folder)).iter().filter(|file| file.ends_with(".rs"))
        {
            assert!(
                listed.contains(&format!("chapters/{folder}/{file}")),
                "{file} is not in src/series/mod.rs"
            );
        }
    }
}
