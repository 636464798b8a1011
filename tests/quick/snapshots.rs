//! Locks the picture of every step's real binary.

use std::fs;

use crate::common::{command, path, scratch, stdout};
use image::RgbImage;
use raysteps::internal::{difference, resized};
use raysteps::series::Entry;

for_each_step!(snapshot);

fn snapshot(&Entry { name: step, .. }: &Entry) {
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
                "If the change is right, accept it: INSTA_UPDATE=always cargo test {step}::snapshot"
            );
        }
        Err(_) => eprintln!(
            "{step} has no snapshot. Make it: INSTA_UPDATE=always cargo test {step}::snapshot"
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
