//! The steps' flags, files and failures, through the real binaries.

use common::for_each_case;
use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use common::{command, names_in, render, scratch, stderr, stdout};

const SMALL: &str = "ch09_unit_vector --width 64 --samples 4";
/// Would take days, so a test that ends at all has seen it stop early.
const ENDLESS: &str = "ch09_unit_vector --width 8000 --samples 100000";

#[track_caller]
pub fn assert_fails(command: &mut Command, status: i32, words: &str) {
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

fn the_seed_decides_the_bytes_and_the_thread_count_does_not(step: &str) {
    let with = |flags: &str| stdout(&mut command(&format!("{step} {flags}")));
    assert!(with("--threads 1") == with("--threads 7"));
    assert!(with("--seed 1") == with("") && with("--seed 2") != with(""));
}

for_each_case! { the_seed_decides_the_bytes_and_the_thread_count_does_not:
    ch07_antialiasing("ch07_antialiasing --width 64"),
    ch09_unit_vector(SMALL),
    ch14_final_scene("ch14_final_scene --width 64 --samples 2"),
}

#[test]
fn the_seed_lays_out_the_final_scene() {
    let [a, b] = [1, 2]
        .map(|seed| render(&format!("ch14_final_scene --width 64 --samples 64 --seed {seed}")));
    let moved = a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(moved > a.len() / 10, "noise alone would change few values by that much");
}

#[test]
fn the_two_hemispheres_point_to_each_other() {
    let note = |line: &str| stderr(&command(line).args(["--width", "8"]).output().unwrap());
    assert!(note("ch09_hemisphere").ends_with("ch09_hemisphere_as_published.\n"));
    assert!(note("ch09_hemisphere_as_published").contains("ch09_hemisphere corrects"));
    assert_eq!(note("ch09_hemisphere --quiet"), "");
}

fn is_refused_before_rendering(flags: &str, status: i32, words: &str) {
    let folder = scratch(&format!("refused/{}", flags.replace('/', "_")));
    fs::create_dir(folder.join("folder.png")).unwrap();
    assert_fails(command(&format!("{ENDLESS} {flags}")).current_dir(folder), status, words);
}

for_each_case! { is_refused_before_rendering:
    too_narrow("--width 3", 2, "4 to 16384"),
    too_wide("--width 16385", 2, "4 to 16384"),
    no_samples("--samples 0", 2, "--samples"),
    too_many_samples("--samples 1000001", 2, "--samples"),
    too_deep("--depth 10001", 2, "--depth"),
    negative_seed("--seed -1", 2, "--seed"),
    a_word_for_a_number("--threads many", 2, "'many'"),
    no_value("--depth", 2, "missing"),
    unknown_flag("--colour", 2, "--colour"),
    unknown_extension("-o picture.jpg", 2, ".png or .ppm"),
    missing_folder("-o missing/picture.png", 1, "missing/picture.png"),
    a_folder("-o folder.png", 1, "folder.png"),
    a_folders_name("-o new.png/", 1, "new.png/"),
}

#[test]
fn control_characters_in_a_flag_are_spelled_out() {
    assert_fails(command(ENDLESS).args(["--width", "1\n\x1b[2J"]), 2, r"1\n\u{1b}[2J");
}

fn a_flag_that_means_nothing_is_refused(line: &str) {
    assert_fails(&mut command(line), 2, "means nothing");
}

for_each_case! { a_flag_that_means_nothing_is_refused:
    seed("ch01_gradient --seed 1"),
    samples("ch06_world --samples 2"),
    depth("ch07_antialiasing --depth 2"),
}

#[test]
fn an_instruction_set_that_is_not_offered_is_refused() {
    assert_fails(command("ch08_gamma --fast").env("RAYSTEPS_SIMD", "mmx"), 2, "offers");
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

#[cfg(target_os = "linux")]
mod linux {
    use super::*;
    use common::{binary, on_terminal};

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

    /// The folder's names after this signal has reached a run in the middle of saving.
    fn after_signal_while_saving(signal: &str) -> Vec<String> {
        let folder = scratch(signal);
        fs::write(folder.join("old.ppm"), "old").unwrap();
        let mut line = command("ch01_gradient --width 3000 -o old.ppm");
        let mut child = line.current_dir(&folder).spawn().unwrap();
        // A shell that is already waiting stops it far sooner than 100 MB are written.
        let wait = "until [ -s raysteps-$1-0.part ] || [ $(wc -c < old.ppm) != 3 ]; do :; done";
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{wait}; kill -$0 $1"), signal, &child.id().to_string()]);
        assert!(shell.current_dir(&folder).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), None, "the signal must end the run");
        assert!(fs::read(folder.join("old.ppm")).unwrap() == b"old");
        names_in(&folder)
    }

    #[test]
    fn a_run_killed_while_saving_leaves_the_old_file() {
        assert_eq!(after_signal_while_saving("KILL").len(), 2, "it was saving");
    }

    #[test]
    fn ctrl_c_while_saving_leaves_nothing_else() {
        assert_eq!(after_signal_while_saving("INT"), ["old.ppm"]);
    }

    #[test]
    fn a_draft_left_behind_blocks_no_later_run() {
        let (folder, mut shell) = (scratch("left-behind"), Command::new("sh"));
        shell.args(["-c", "touch raysteps-$$-0.part; exec \"$0\" -o new.png"]);
        stdout(shell.arg(binary("ch02_sky")).current_dir(&folder));
        assert_eq!(names_in(&folder).len(), 2);
    }

    #[test]
    fn a_link_to_a_file_that_does_not_exist_stays_a_link() {
        let folder = scratch("dangling");
        fs::create_dir(folder.join("inner")).unwrap();
        std::os::unix::fs::symlink("../real.ppm", folder.join("inner/link.ppm")).unwrap();
        stdout(command(SMALL).args(["-o", "inner/link.ppm"]).current_dir(&folder));
        assert!(folder.join("inner/link.ppm").is_symlink());
        assert_eq!(fs::read(folder.join("real.ppm")).unwrap(), stdout(&mut command(SMALL)));
    }

    #[test]
    fn progress_fits_a_narrow_terminal() {
        let screen = on_terminal(&scratch("narrow"), &format!("stty cols 30 rows 9; {SMALL} > a"));
        assert!(screen.contains("Rendering") && screen.split('\r').all(|line| line.len() < 30));
    }

    #[test]
    fn an_empty_no_color_is_no_no_color() {
        assert!(on_terminal(&scratch("color"), &format!("NO_COLOR= {SMALL}")).contains("\x1b[38;"));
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
