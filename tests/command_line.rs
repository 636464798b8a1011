//! The steps' flags, files and failures, through the real binaries.

mod common;

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use common::{command, names_in, render, scratch, stderr, stdout};
use raysteps::internal::STEPS;

const SMALL: &str = "ch09_unit_vector --width 64 --samples 4";
/// Would take days, so a test that ends at all has seen it stop early.
const ENDLESS: &str = "ch09_unit_vector --width 8000 --samples 100000";

#[track_caller]
fn assert_fails(command: &mut Command, status: i32, words: &str) {
    let output = command.output().unwrap();
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    assert!(message.contains(words) && message.lines().count() == 1, "{command:?}: {message}");
    assert!(output.stdout.is_empty());
}

#[test]
fn a_redirected_step_writes_plain_ppm_and_nothing_else() {
    let output = command("ch01_gradient --width 4").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        text.starts_with("P3\n4 4\n255\n0 255 63\n85 255 63\n") && text.ends_with("\n255 0 63\n")
    );
    assert_eq!((text.lines().count(), stderr(&output).as_str()), (3 + 16, ""));
}

#[test]
fn files_hold_the_same_picture_as_stdout() {
    let folder = scratch("files");
    for file in ["a.ppm", "图 b.PNG"] {
        assert!(stdout(command(SMALL).args(["-o", file]).current_dir(&folder)).is_empty());
    }
    assert_eq!(fs::read(folder.join("a.ppm")).unwrap(), stdout(&mut command(SMALL)));
    assert_eq!(image::open(folder.join("图 b.PNG")).unwrap().into_rgb8(), render(SMALL));
    assert_eq!(names_in(&folder).len(), 2);
}

#[test]
fn the_seed_decides_the_bytes_and_the_thread_count_does_not() {
    for step in [SMALL, "ch07_antialiasing --width 64", "ch14_final_scene --width 64 --samples 2"] {
        let with = |flags: &str| stdout(&mut command(&format!("{step} {flags}")));
        assert!(with("--threads 1") == with("--threads 7"), "{step}");
        assert!(with("--seed 1") == with("") && with("--seed 2") != with(""), "{step}");
    }
}

#[test]
fn the_seed_lays_out_the_final_scene() {
    let [a, b] = [1, 2]
        .map(|seed| render(&format!("ch14_final_scene --width 64 --samples 64 --seed {seed}")));
    let moved = a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(moved > a.len() / 10, "noise alone would change few values by that much");
}

#[test]
fn help_and_list_say_what_each_step_teaches() {
    let text = |line: &str| String::from_utf8(stdout(&mut command(line))).unwrap();
    let list = text("raysteps list");
    let mut rest = list.as_str();
    for step in STEPS {
        assert!(text(&format!("{} --help", step.name)).contains(step.teaches));
        rest = rest
            .split_once(&format!("cargo run --bin {}\n      {}", step.name, step.teaches))
            .unwrap()
            .1;
    }
    assert_eq!(text("raysteps"), list);
    assert_fails(&mut command("raysteps lsit"), 2, "lsit");
}

#[test]
fn the_two_hemispheres_point_to_each_other() {
    let note = |line: &str| stderr(&command(line).args(["--width", "8"]).output().unwrap());
    assert!(note("ch09_hemisphere").ends_with("ch09_hemisphere_as_published.\n"));
    assert!(note("ch09_hemisphere_as_published").contains("ch09_hemisphere corrects"));
    assert_eq!(note("ch09_hemisphere --quiet"), "");
}

#[test]
fn bad_flags_are_refused_before_rendering() {
    for (flags, words) in [
        ("--width 3", "4 to 16384"),
        ("--width 16385", "4 to 16384"),
        ("--samples 0", "--samples"),
        ("--samples 1000001", "--samples"),
        ("--depth 10001", "--depth"),
        ("--seed -1", "--seed"),
        ("--threads many", "'many'"),
        ("--depth", "missing"),
        ("--colour", "--colour"),
        ("-o picture.jpg", ".png or .ppm"),
    ] {
        assert_fails(&mut command(&format!("{ENDLESS} {flags}")), 2, words);
    }
    assert_fails(command(ENDLESS).args(["--width", "1\n\x1b[2J"]), 2, r"1\n\u{1b}[2J");
}

#[test]
fn a_flag_that_means_nothing_is_refused() {
    for line in ["ch01_gradient --seed 1", "ch06_world --samples 2", "ch07_antialiasing --depth 2"]
    {
        assert_fails(&mut command(line), 2, "means nothing");
    }
}

#[test]
fn an_unwritable_path_is_refused_before_rendering() {
    let folder = scratch("unwritable");
    fs::create_dir(folder.join("folder.png")).unwrap();
    for file in ["missing/picture.png", "folder.png"] {
        assert_fails(command(ENDLESS).args(["-o", file]).current_dir(&folder), 1, file);
    }
}

#[test]
fn the_limits_are_usable() {
    assert_eq!(render("ch08_diffuse --width 4 --samples 100000").dimensions(), (4, 2));
    // Acne traps rays inside the spheres, so these paths really are that long.
    assert_eq!(render("ch08_diffuse --width 8 --samples 2 --depth 10000").dimensions(), (8, 4));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("ch09_unit_vector --width 16384")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut start = [0; 14];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(&start, b"P3\n16384 9216\n");
    assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
}

#[test]
fn a_killed_run_leaves_the_old_file() {
    let folder = scratch("killed");
    fs::write(folder.join("old.png"), "old").unwrap();
    let mut child = command(ENDLESS)
        .args(["-o", "old.png", "--threads", "1"])
        .current_dir(&folder)
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read(folder.join("old.png")).unwrap(), b"old");
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use crate::common::{binary, on_terminal};

    #[test]
    fn a_full_disk_is_an_error_and_loses_nothing() {
        assert_fails(
            command(SMALL).stdout(fs::File::create("/dev/full").unwrap()),
            1,
            "cannot write",
        );

        // A limit on file size makes the write fail part way, as a full disk does.
        let folder = scratch("full");
        fs::write(folder.join("old.ppm"), "old").unwrap();
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" -o old.ppm"])
            .arg(binary("ch02_sky"));
        assert_fails(limited.current_dir(&folder), 1, "old.ppm");
        assert_eq!(
            (names_in(&folder).len(), fs::read(folder.join("old.ppm")).unwrap()),
            (1, b"old".to_vec())
        );
    }

    #[test]
    fn a_terminal_gets_a_preview_and_a_file_instead_of_numbers() {
        let folder = scratch("terminal");
        let screen = on_terminal(&folder, SMALL);
        assert!(screen.contains("\x1b[38;") && screen.contains(" left") && !screen.contains("P3"));
        assert!(screen.contains("Saved ch09_unit_vector.png"));
        assert_eq!(
            image::open(folder.join("ch09_unit_vector.png")).unwrap().into_rgb8(),
            render(SMALL)
        );

        let plain = on_terminal(&folder, &format!("NO_COLOR=1 {SMALL}"));
        assert!(!plain.contains('\x1b') && plain.lines().count() > 10);
        assert_eq!(on_terminal(&folder, &format!("{SMALL} --quiet")), "");
    }
}
