//! `--fast` gives each step's own bytes, at every vector width on this machine.

use common::fail;
use raysteps::series::{Entry, find};

use crate::snapshots::way_back;

use common::{command, parse_ppm, snapshot, stderr, stdout};

/// The first chapter whose steps take `--samples`, and the first whose steps take `--depth`.
const FIRST_SAMPLED: u32 = 7;
const FIRST_TRACED: u32 = 8;

pub fn fast(step: &Entry) {
    if !step.is_of_first_book() {
        refuses_fast_in_one_line(step);
    } else if step.chapter.number >= FIRST_SAMPLED {
        is_the_same_with_fast(step);
    } else {
        accepts_fast_and_has_no_use_for_it(step);
    }
}

/// One of each recipe, at a size that fills whole batches and tiles.
#[test]
fn fast_draws_the_snapshots() {
    let final_scene = "ch14_final_scene --width 600 --samples 24";
    for line in ["ch08_diffuse", "ch09_hemisphere", "ch11_hollow_glass", final_scene] {
        let name = line.split(' ').next().unwrap();
        let fast = command(line).arg("--fast").output().unwrap();
        if !fast.status.success() || parse_ppm(&fast.stdout) != snapshot(name) {
            fail!(
                "`{line} --fast` does not draw the snapshot.{}",
                "`{line} --fast` 画出的不是快照里的图。{}",
                way_back(find(name).unwrap())
            );
        }
    }
}

/// The engine's refusal of an instruction set, which shows that the engine was reached.
fn refusal(step: &Entry) -> String {
    let mut line = command(&format!("{} --width 8 --fast", step.name));
    stderr(&line.env("RAYSTEPS_SIMD", "mmx").output().unwrap())
}

fn is_the_same_with_fast(step: &Entry) {
    let refusal = refusal(step);
    let (_, offered) = refusal.trim().split_once("offers ").expect("--fast must reach the engine");
    // Sizes and counts that fill no group of lanes evenly.
    let variations: &[&str] = if step.chapter.number < FIRST_TRACED {
        &["--width 77 --samples 11"]
    } else {
        &[
            "--width 77 --samples 11 --seed 5 --depth 50",
            "--width 5 --samples 700 --depth 3",
            "--width 40 --samples 1 --depth 1",
        ]
    };
    for line in variations.iter().map(|flags| format!("{} {flags}", step.name)) {
        let readable = stdout(&mut command(&line));
        for set in offered.split(", ") {
            let fast = command(&line).arg("--fast").env("RAYSTEPS_SIMD", set).output().unwrap();
            if !fast.status.success() || fast.stdout != readable {
                fail!(
                    "--fast no longer gives this step's picture (`{line}`, with {set}).\n\
                     It has its own copy of `ray_color`, in src/fast/. Change that too, or do without --fast.{}",
                    "--fast 画不出这一步的图了（`{line}`，指令集 {set}）。\n\
                     它在 src/fast/ 里有一份自己的 `ray_color`。要么把那里也改掉，要么不用 --fast。{}",
                    way_back(step)
                );
            }
        }
    }
}

fn accepts_fast_and_has_no_use_for_it(step: &Entry) {
    assert_eq!(refusal(step), "", "{} must neither refuse --fast nor reach the engine", step.name);
}

fn refuses_fast_in_one_line(step: &Entry) {
    let output = command(step.name).arg("--fast").output().unwrap();
    let said = stderr(&output);
    assert_eq!((output.status.code(), said.lines().count()), (Some(2), 1), "{said}");
    assert!(said.contains("--fast only draws the first book's steps"), "{said}");
}
