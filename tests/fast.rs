//! `--fast` against the readable code, for every step and every vector width on this machine.

mod common;

use common::{command, render, snapshot, stderr, stdout};
use raysteps::internal::{STEPS, instruction_sets};

#[test]
fn every_step_gives_the_same_bytes_at_every_width() {
    for step in STEPS {
        // Sizes and counts that fill no group of lanes evenly.
        let variations: &[&str] = match &step.folder[..2] {
            "07" => &["--width 77 --samples 11"],
            chapter if chapter < "07" => &["--width 77"],
            _ => &[
                "--width 77 --samples 11 --seed 5 --depth 50",
                "--width 5 --samples 700 --depth 3",
                "--width 40 --samples 1 --depth 1",
            ],
        };
        for flags in variations {
            let line = format!("{} {flags}", step.name);
            let readable = stdout(&mut command(&line));
            for set in instruction_sets() {
                let fast = stdout(command(&line).arg("--fast").env("RAYSTEPS_SIMD", set));
                assert!(fast == readable, "{line} differs with {set}");
            }
        }
    }
}

#[test]
fn full_size_pictures_equal_their_snapshots() {
    for line in [
        "ch08_diffuse",
        "ch09_hemisphere",
        "ch11_hollow_glass",
        "ch14_final_scene --width 600 --samples 24",
    ] {
        assert!(
            render(&format!("{line} --fast")) == snapshot(line.split(' ').next().unwrap()),
            "{line}"
        );
    }
}

#[test]
fn an_instruction_set_that_is_not_offered_is_refused() {
    let output = command("ch08_gamma --fast").env("RAYSTEPS_SIMD", "mmx").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains(instruction_sets()[0]));
}
