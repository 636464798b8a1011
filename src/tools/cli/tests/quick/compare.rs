//! `raysteps compare`, as a command.

use common::{command, scratch};

#[test]
fn the_command_gives_a_status_json_and_a_report() {
    let folder = scratch("compare");
    let run = |line: &str| command(line).current_dir(&folder).output().unwrap();
    for line in [
        "ch04_normals -o a.png",
        "ch05_half_b -o b.ppm",
        "ch06_world -o c.ppm",
        "ch06_world --width 80 -o d.ppm",
    ] {
        run(line);
    }
    std::fs::write(folder.join("cut.ppm"), &std::fs::read(folder.join("b.ppm")).unwrap()[..999])
        .unwrap();
    for (files, status, kind) in [
        ("a.png b.ppm", 0, "null"),
        ("c.ppm d.ppm", 1, "size"),
        ("cut.ppm cut.ppm", 1, "cut_short"),
        ("a.png c.ppm", 1, "pixels"),
    ] {
        let output = run(&format!("raysteps compare --json --report report.png {files}"));
        let answer = jzon::parse(&String::from_utf8_lossy(&output.stdout)).unwrap();
        assert_eq!(
            (output.status.code(), answer["difference"].to_string().as_str()),
            (Some(status), kind)
        );
    }
    assert!(image::open(folder.join("report.png")).unwrap().width() > 1200);
    for files in ["a.png", "a.png missing.ppm", "a.png b.ppm --report a.png"] {
        assert_eq!(run(&format!("raysteps compare {files}")).status.code(), Some(2), "{files}");
    }
}
