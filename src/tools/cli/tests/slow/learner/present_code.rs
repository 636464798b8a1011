//! A verdict is on the code that is there now, and on no other.

use std::fs::{self, File};
use std::time::SystemTime;

use common::project::{Project, answer};

const RIGHT: &str = "a.z * b.z }";
const WRONG: &str = "a.z * b.y }";

#[test]
fn two_projects_of_one_name_may_share_a_target_folder() {
    let (right, wrong) = (Project::new(2, &[]), Project::new(2, &[(RIGHT, WRONG)]));
    for (project, status) in [(&right, 0), (&wrong, 1), (&right, 0)] {
        let mut command = project.command("test --json");
        let output = command.env("CARGO_TARGET_DIR", right.outer().join("shared")).output();
        assert_eq!(answer(&output.unwrap()).0, status);
    }
}

#[test]
fn a_renamed_folder_is_judged_on_its_own_code() {
    let project = Project::new(2, &[]);
    let renamed = project.outer().join("renamed");
    assert_eq!(project.test("--no-picture").0, 0);
    project.edit("src/vec3.rs", RIGHT, WRONG);
    for (from, to) in [(&project.folder, &renamed), (&renamed, &project.folder)] {
        fs::rename(from, to).unwrap();
        let mut command = project.command("test --json --no-picture");
        let output = command.current_dir(to).env_remove("CARGO_TARGET_DIR").output().unwrap();
        assert_eq!(answer(&output).1["function"], "Vec3::dot");
    }
}

#[test]
fn a_file_that_is_restored_with_an_old_date_counts() {
    let includes = [("\"P3\\n160 90\\n255\\n\"", "include_str!(\"../header.ppm\")")];
    let project = Project::new(2, &includes);
    let restore = |file: &str, text: &str| {
        project.write(file, text);
        let file = File::options().write(true).open(project.folder.join(file)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    let main = project.read("src/main.rs");
    restore("header.ppm", "P3\n160 90\n255\n");
    assert_eq!(project.test("--step 02").0, 0);
    restore("src/main.rs", &main.replace(".rev()", ""));
    assert_eq!(project.test("--step 02").1["function"], "main");
    restore("src/main.rs", &main);
    assert_eq!(project.test("--step 02").0, 0);
    restore("header.ppm", "P3\n090 160\n255\n");
    assert_eq!(project.test("--step 02").1["function"], "main");
}
