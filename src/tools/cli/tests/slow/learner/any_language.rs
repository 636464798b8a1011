//! `test` and `watch` on a command, which here is a shell script.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use common::project::answer;
use common::watch::Watch;
use common::{binary, command, for_each_row, on_terminal, scratch};

/// A name, the flags, the script, the exit status, the problem, and words of the message.
type Script = (&'static str, &'static str, &'static str, i32, &'static str, &'static str);

/// `$0` is a step's program.
const SCRIPTS: &[Script] = &[
    ("stdout", "--step 04", "$0", 0, "null", "ch04_normals"),
    (
        "a_file_beside_chatter",
        "",
        "echo 50%; mkdir out; $0 -o out/a.png",
        0,
        "null",
        "wrote out/a.png",
    ),
    (
        "a_file_elsewhere",
        "--picture .b/a.ppm",
        "mkdir .b; $0 -o .b/a.ppm",
        0,
        "null",
        "ch04_normals",
    ),
    ("another_step", "--step 08", "$0", 1, "picture", "not ch08_diffuse"),
    ("the_step_less_an_object", "--step 06", "$0", 1, "picture", "ground does not show"),
    ("only_an_old_file", "", "true", 2, "no_picture", "--picture"),
    ("a_crash", "", "$0; echo oh no >&2; exit 3", 1, "crash", "oh no"),
    ("a_hang", "--timeout 0.2", "sleep 600", 1, "timeout", "after 0.2 seconds"),
    ("the_same_as_before", "--against old.ppm", "$0", 0, "null", "the same"),
    ("not_as_before", "--against old.ppm", "$0 | sed 's/^127 /0 /'", 1, "picture", "differ"),
];

#[test]
fn each_script_gets_its_answer() {
    for_each_row(SCRIPTS, gives_its_answer);
}

fn gives_its_answer(&(name, flags, script, status, problem, words): &Script) {
    let folder = scratch(&format!("scripts/{name}"));
    common::stdout(command("ch04_normals -o old.ppm").current_dir(&folder));
    let mut test = command(&format!("raysteps test --json {flags} -- sh -c"));
    let output =
        test.arg(script).arg(binary("ch04_normals")).current_dir(&folder).output().unwrap();
    let (found, answer) = answer(&output);
    let is_said = answer["message"].to_string().contains(words);
    assert!(
        found == status && answer["problem"].as_str().unwrap_or("null") == problem && is_said,
        "{name}: {answer:#}"
    );
}

#[test]
fn a_programs_words_cannot_steer_the_terminal() {
    let output =
        command("raysteps test -- sh -c").arg(r"printf '\033[2J' >&2; false").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains(r"\u{1b}[2J"), "{output:?}");
}

/// Whether the process whose id is in this file has ended, or does within a few seconds.
fn has_ended(file: &Path) -> bool {
    let stat = format!("/proc/{}/stat", fs::read_to_string(file).unwrap().trim());
    (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z "))
    })
}

#[test]
fn watch_starts_over_on_a_save_and_leaves_no_child() {
    let folder = scratch("watch");
    let save = |script: &str| fs::write(folder.join("main.c"), script).unwrap();
    let endless = |name: &str| format!("sleep 600 & echo $! > part; mv part {name}; wait");
    let wait_for = |name: &str| {
        while !folder.join(name).exists() {
            std::thread::yield_now()
        }
    };
    save(&endless("first"));
    let mut line = command("raysteps watch -- sh main.c");
    let mut watch = line.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);

    wait_for("first");
    save(&format!("echo run >> log.txt; '{}' -o a.png", binary("ch02_sky").display()));
    let said: String = lines.by_ref().take_while(|line| !line.starts_with("Waiting")).collect();
    assert!(
        said.contains("starting over")
            && said.contains("Next is ch03_sphere")
            && !said.contains('\x1b'),
        "{said}"
    );
    assert!(has_ended(&folder.join("first")), "the cancelled render lives on");

    // Long enough for its own picture to start a round, if that could.
    std::thread::sleep(std::time::Duration::from_millis(400));
    save(&endless("second"));
    wait_for("second");
    assert_eq!(fs::read_to_string(folder.join("log.txt")).unwrap(), "run\n");
    Command::new("sh").args(["-c", "kill -INT $0", &watch.id().to_string()]).status().unwrap();
    assert!(watch.wait().unwrap().code().is_none() && has_ended(&folder.join("second")));
}

#[test]
fn a_command_that_writes_a_source_does_not_start_over_for_ever() {
    let rows = [("echo same", None, 1), ("echo same", Some("same\n"), 1), ("echo $$", Some(""), 3)];
    for_each_row(rows, |(text, old, rounds)| {
        let folder = scratch("watch-generator");
        old.inspect(|old| fs::write(folder.join("made.c"), old).unwrap());
        let mut line = command("raysteps watch -- sh -c");
        line.arg(format!("{text} > made.c; sleep 1; $0")).arg(binary("ch01_gradient"));
        let found = Watch::of(line.current_dir(&folder)).rounds_until_it_waits();
        // A busy machine moves the moment of the write, which costs another round or two.
        assert!(found == rounds || (rounds > 1 && found < 3 * rounds), "{text}: {found}");
    });
}

#[test]
fn a_terminal_gets_the_picture_beside_the_expected_one() {
    let screen = on_terminal(&scratch("test-terminal"), "raysteps test -- ch03_sphere");
    assert!(screen.contains('▀') && screen.contains("yours | expected"), "{screen}");
}
