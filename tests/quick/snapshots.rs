//! Locks the picture of every step's real binary.

use common::fail;
use std::path::Path;
use std::{env, fs};

use image::RgbImage;
use raysteps::canvas::{difference, resized};
use raysteps::series::Entry;
use raysteps::{Language, say_in};

use common::{command, path, readers_language, scratch, stderr};

/// A change of this many levels has the deepest colour in `difference.png`.
const FULL_SCALE: i32 = 16;

pub fn snapshot(&Entry { name: step, .. }: &Entry) {
    let folder = scratch(&format!("snapshots/{step}"));
    let new_png = draw(step, &folder);
    let stored_png = fs::read(path(&format!("snapshots/{step}.snap.png"))).ok();
    let is_being_accepted = env::var_os("INSTA_UPDATE").is_some_and(|when| when != "no");
    let png = match stored_png {
        // insta compares bytes, but it is the pixels that are locked, whatever encoded them.
        Some(stored) if decode(&stored) == decode(&new_png) => stored,
        _ if is_being_accepted => new_png,
        Some(stored) => report_change(step, &decode(&stored), &decode(&new_png), &folder),
        None => fail!(
            "{step} has no snapshot. To make it: cargo accept {step}::snapshot",
            "{step} 还没有快照。生成快照：cargo accept {step}::snapshot"
        ),
    };
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_binary_snapshot!(&format!("{step}.png"), png);
    });
}

/// Runs the step, which leaves `new.png` in the folder.
fn draw(step: &str, folder: &Path) -> Vec<u8> {
    // At its defaults the final scene would take longer than all other tests together.
    let flags = if step == "ch14_final_scene" { "--width 600 --samples 24" } else { "" };
    let mut line = command(&format!("{step} {flags} -o new.png"));
    let output = line.current_dir(folder).output().unwrap();
    if !output.status.success() {
        fail!(
            "{step} stopped with no picture:\n{}",
            "{step} 没画出图就停止了：\n{}",
            stderr(&output)
        );
    }
    fs::read(folder.join("new.png")).unwrap()
}

fn decode(png: &[u8]) -> RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

fn report_change(step: &str, old: &RgbImage, new: &RgbImage, folder: &Path) -> ! {
    let changes = difference(&resized(old, new.width(), new.height()), new, FULL_SCALE);
    changes.save(folder.join("difference.png")).unwrap();
    let folder = folder.strip_prefix(path("")).unwrap_or(folder);
    fail!(
        "{step} no longer draws its snapshot.\n{}\n  New picture: {}\n  Difference:  {} (red is brighter)\n\
         If you meant it, accept it: cargo accept {step}::snapshot",
        "{step} 画出的图和快照不一样了。\n{}\n  新图：{}\n  差异：{}（红色表示变亮）\n\
         如果这正是你想要的，就接受它：cargo accept {step}::snapshot",
        describe_change(old, new, readers_language()),
        folder.join("new.png").display(),
        folder.join("difference.png").display()
    )
}

fn describe_change(old: &RgbImage, new: &RgbImage, language: Language) -> String {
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

#[test]
fn a_failure_says_how_much_changed() {
    let old = RgbImage::new(2, 2);
    let new = RgbImage::from_raw(2, 2, vec![9, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0]).unwrap();
    assert_eq!(
        describe_change(&old, &new, Language::English),
        "2 of 4 pixels changed, by 5.5 levels on average and 9 at most."
    );
}
