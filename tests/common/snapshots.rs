//! Locks the picture of a step's real binary, with insta.

use std::path::Path;
use std::sync::Once;
use std::{fs, panic};

use image::RgbImage;
use raysteps::canvas::{difference, resized};
use raysteps::{Language, say_in};

use crate::{command, fail, parse_ppm, path, readers_language, scratch, stderr};

/// A change of this many levels has the deepest colour in `difference.png`.
const FULL_SCALE: i32 = 16;

/// Fails if the step no longer draws its snapshot, and then leaves a pending one for `cargo insta`.
pub fn assert_snapshot(step: &str) {
    let folder = scratch(&format!("snapshots/{step}"));
    let new_png = draw(step, &folder);
    let new = decode(&new_png).expect("a step writes a whole PNG");
    let (old_png, old) = stored(step).unzip();
    // insta compares bytes, but it is the pixels that are locked, whatever encoded them.
    let png = old_png.filter(|_| old.as_ref() == Some(&new)).unwrap_or(new_png);
    // A change that has been taken back must leave nothing to accept.
    let _ = fs::remove_file(path(&format!("snapshots/{step}.snap.new")));
    if insta_accepts(step, png) {
        return;
    }
    match old {
        Some(old) if old != new => report_change(step, &old, &new, &folder),
        _ => fail!(
            "{step} has no snapshot that can be read. To make it: cargo accept {step}::snapshot",
            "{step} 没有可以读取的快照。生成快照：cargo accept {step}::snapshot"
        ),
    }
}

/// Whether it does, with no effect on any file.
pub fn draws_its_snapshot(step: &str) -> bool {
    let output = command(&command_line(step)).output().unwrap();
    output.status.success() && stored(step).is_some_and(|old| old.1 == parse_ppm(&output.stdout))
}

/// The step's snapshot, as a file and as pixels.
fn stored(step: &str) -> Option<(Vec<u8>, RgbImage)> {
    let png = fs::read(path(&format!("snapshots/{step}.snap.png"))).ok()?;
    decode(&png).map(|picture| (png, picture))
}

/// Whether insta's assertion holds. Its own words are about bytes, so ours take their place.
fn insta_accepts(step: &str, png: Vec<u8>) -> bool {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !info.to_string().contains("snapshot assertion for") {
                usual(info);
            }
        }));
    });
    let assertion = || {
        insta::with_settings!({
            snapshot_path => path("snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_binary_snapshot!(&format!("{step}.png"), png);
        })
    };
    panic::catch_unwind(assertion).is_ok()
}

/// The command line that draws the step's snapshot.
fn command_line(step: &str) -> String {
    // At its defaults, any one of these would take longer than all other tests together.
    let flags = match step {
        "ch14_final_scene" => "--width 600 --samples 24",
        "ch16_motion_blur" | "ch17_bvh" => "--width 240 --samples 8",
        "ch18_checker" | "ch18_image" | "ch19_noise" | "ch19_marble" => "--width 320 --samples 12",
        "ch20_quads" | "ch25_weighted_hemisphere" => "--width 240 --samples 16",
        "ch21_lights" => "--width 240 --samples 40",
        "ch22_cornell_box" | "ch26_mixture" | "ch27_next_event" => "--width 160 --samples 40",
        "ch23_smoke" | "ch24_everything" => "--width 160 --samples 24",
        _ => "",
    };
    format!("{step} {flags}")
}

/// Runs the step, which leaves `new.png` in the folder.
fn draw(step: &str, folder: &Path) -> Vec<u8> {
    // From the top of the checkout, as `cargo run` would be, in case it reads a file.
    let mut line = command(&command_line(step));
    let output = line.arg("-o").arg(folder.join("new.png")).current_dir(path("")).output().unwrap();
    match fs::read(folder.join("new.png")) {
        Ok(png) if output.status.success() => png,
        _ => fail!(
            "{step} stopped with no picture:\n{}",
            "{step} 没画出图就停止了：\n{}",
            stderr(&output)
        ),
    }
}

fn decode(png: &[u8]) -> Option<RgbImage> {
    image::load_from_memory(png).ok().map(|picture| picture.into_rgb8())
}

fn report_change(step: &str, old: &RgbImage, new: &RgbImage, folder: &Path) -> ! {
    let changes = difference(&resized(old, new.width(), new.height()), new, FULL_SCALE);
    changes.save(folder.join("difference.png")).unwrap();
    let folder = folder.strip_prefix(path("")).unwrap_or(folder);
    fail!(
        "{step} no longer draws its snapshot.\n{}\n  New picture: {}\n  Difference:  {} (red is brighter)\n\
         If you meant it, accept it: cargo accept {step}::snapshot (or: cargo insta review)",
        "{step} 画出的图和快照不一样了。\n{}\n  新图：{}\n  差异：{}（红色表示变亮）\n\
         如果这正是你想要的，就接受它：cargo accept {step}::snapshot（或者：cargo insta review）",
        describe_change(old, new, readers_language()),
        folder.join("new.png").display(),
        folder.join("difference.png").display()
    )
}

/// How many pixels differ, and by how much.
pub fn describe_change(old: &RgbImage, new: &RgbImage, language: Language) -> String {
    if old.dimensions() != new.dimensions() {
        let [from, to] =
            [old, new].map(|picture| format!("{}×{}", picture.width(), picture.height()));
        return say_in!(
            language,
            "Its size changed from {from} to {to}.",
            "尺寸从 {from} 变成了 {to}。"
        );
    }
    let pairs = old.pixels().zip(new.pixels());
    let changes =
        pairs.map(|(old, new)| (0..3).map(|c| u32::from(old[c].abs_diff(new[c]))).max().unwrap());
    let changes: Vec<u32> = changes.filter(|&change| change > 0).collect();
    let (changed, all, most) = (changes.len(), old.pixels().len(), changes.iter().max().unwrap());
    let mean = f64::from(changes.iter().sum::<u32>()) / changed as f64;
    say_in!(
        language,
        "{changed} of {all} pixels changed, by {mean:.1} levels on average and {most} at most.",
        "{all} 个像素中有 {changed} 个变了，平均相差 {mean:.1} 级，最多 {most} 级。"
    )
}
