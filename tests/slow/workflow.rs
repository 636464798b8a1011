//! What a reader does with `cargo test` and `cargo accept`, in a copy of the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{names_in, path, scratch, stderr};

const STEP: &str = "chapters/04-normals/ch04_normals.rs";
const OWN_STEP: &str = "src/bin/my_step.rs";

struct Checkout(PathBuf);

impl Checkout {
    fn new() -> Checkout {
        let folder = scratch("workflow");
        for name in ["Cargo.toml", "Cargo.lock", ".cargo", "chapters", "snapshots", "src", "tests"]
        {
            copy(&path(name), &folder.join(name));
        }
        Checkout(folder)
    }

    /// Whether it succeeded, and all that it said.
    fn cargo(&self, line: &str) -> (bool, String) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(line.split(' ')).current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        // These pictures are small, so they are not worth optimising.
        cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("RAYSTEPS_LANG", "en");
        // insta leaves nothing pending on a CI server.
        let output = cargo.env_remove("CI").env_remove("INSTA_UPDATE").output().unwrap();
        (output.status.success(), stderr(&output) + &String::from_utf8_lossy(&output.stdout))
    }

    #[track_caller]
    fn expect(&self, line: &str, succeeds: bool, words: &str) -> String {
        let (succeeded, said) = self.cargo(line);
        assert!(succeeded == succeeds && said.contains(words), "cargo {line}:\n{said}");
        said
    }

    /// Writes chapter 04's step into this file, with its colours scaled by this and not by 0.5.
    fn write_step(&self, file: &str, scale: &str) {
        let source = fs::read_to_string(path(STEP)).unwrap();
        assert!(source.contains("0.5 * ("));
        fs::write(self.0.join(file), source.replace("0.5 * (", &format!("{scale} * ("))).unwrap();
    }

    fn pending(&self) -> Vec<String> {
        names_in(&self.0.join("snapshots")).into_iter().filter(|it| it.contains(".new")).collect()
    }

    fn snapshot(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.join("snapshots").join(file)).unwrap()
    }
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
    } else if !from.ends_with("node_modules") {
        fs::create_dir(to).unwrap();
        names_in(from).iter().for_each(|name| copy(&from.join(name), &to.join(name)));
    }
}

/// It is one test, since each copy has to be built.
#[test]
fn a_reader_edits_accepts_and_goes_back() {
    let checkout = Checkout::new();
    let said = checkout.expect("test ch04_normals", true, "ch04_normals::snapshot ... ok");
    let tools = ["raysteps-check", "raysteps-probe", "raysteps-cli", "raysteps-site", " syn "];
    assert!(!tools.iter().any(|tool| said.contains(tool)), "{said}");

    an_edit_leaves_a_pending_snapshot_until_it_is_undone(&checkout);
    an_accepted_experiment_says_how_to_go_back(&checkout);
    another_encoder_changes_nothing(&checkout);
    a_step_of_ones_own_is_locked_and_guarded(&checkout);
    for line in ["accept nonesuch", "accept my_stpe", "test ch04_nromals"] {
        checkout.expect(line, false, "No step is called");
    }
}

fn an_edit_leaves_a_pending_snapshot_until_it_is_undone(checkout: &Checkout) {
    let stored = checkout.snapshot("ch04_normals.snap.png");
    checkout.write_step(STEP, "0.4");
    let said = checkout.expect("test ch04_normals", false, "no longer draws its snapshot");
    assert!(!said.contains("panicked") && !said.contains("To go back"), "{said}");
    assert_eq!(checkout.pending(), ["ch04_normals.snap.new", "ch04_normals.snap.new.png"]);
    assert!(checkout.snapshot("ch04_normals.snap.new.png") != stored);
    assert!(checkout.snapshot("ch04_normals.snap.png") == stored);

    checkout.write_step(STEP, "0.5");
    checkout.expect("test ch04_normals", true, "");
    assert_eq!(checkout.pending(), [""; 0]);
}

fn an_accepted_experiment_says_how_to_go_back(checkout: &Checkout) {
    checkout.write_step(STEP, "0.4");
    checkout.expect("accept ch04_normals", true, "");
    let way_back = "accept ch04_normals::snapshot";
    let said = checkout.expect("test ch04_normals", false, "ch04_normals::snapshot ... ok");
    assert!(said.contains("breaks this law") && said.contains(way_back), "{said}");

    checkout.write_step(STEP, "0.5");
    checkout.expect(way_back, true, "");
    checkout.expect("test ch04_normals", true, "");
}

fn another_encoder_changes_nothing(checkout: &Checkout) {
    let file = checkout.0.join("snapshots/ch04_normals.snap.png");
    image::open(&file).unwrap().into_rgba8().save(&file).unwrap();
    checkout.expect("test ch04_normals", true, "");
    assert_eq!(checkout.pending(), [""; 0]);
}

fn a_step_of_ones_own_is_locked_and_guarded(checkout: &Checkout) {
    checkout.write_step(OWN_STEP, "0.3");
    checkout.expect("test -- my_step layout::", true, "cargo accept my_step");
    checkout.expect("accept my_step", true, "my_step::snapshot ... ok");
    checkout.expect("test -- my_step layout::", true, "my_step::snapshot ... ok");

    checkout.write_step(OWN_STEP, "0.2");
    checkout.expect("test my_step", false, "my_step no longer draws its snapshot");
    assert_eq!(checkout.pending(), ["my_step.snap.new", "my_step.snap.new.png"]);
    checkout.expect("accept my_step", true, "");
    checkout.expect("test my_step", true, "my_step::snapshot ... ok");
    assert_eq!(checkout.pending(), [""; 0]);
}
