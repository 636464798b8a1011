//! What `watch` shows on a terminal of 80×24, and the help that comes with a compiler's error.

use common::project::{Edits, Project};
use common::{for_each_row, on_terminal};

/// The lines of the last screen of one round, without their colours.
fn screen(project: &Project, flags: &str) -> Vec<String> {
    // `watch` never ends by itself, so it is stopped once the terminal's log shows that it waits.
    let line = format!(
        "script -qfc 'stty rows 24 cols 80; echo $$ > ../pid; exec raysteps watch {flags}' ../log & \
         until grep -qs Ctrl-C ../log; do sleep 0.1; done; kill $(cat ../pid); wait"
    );
    on_terminal(&project.folder, &line);
    let log = project.read("../log");
    let last = console::strip_ansi_codes(log.rsplit("\x1b[2J").next().unwrap()).into_owned();
    let lines: Vec<String> = last.lines().map(|line| line.trim_matches('\r').into()).collect();
    lines[..=lines.iter().position(|line| line.contains("Ctrl-C")).unwrap()].to_vec()
}

#[test]
fn a_round_fits_one_screen() {
    let many_arguments = format!("ray_color({}&ray,", "\n0,".repeat(40));
    let rows: [(Edits, &str, &str); 5] = [
        (&[], "", "▀"),
        (&[("a.z * b.z }", "a.z * b.y }")], "", "`Vec3::dot`"),
        (&[("a.z * b.z }", "a.z * b.y }")], "--lang zh", "--lang zh`"),
        (&[("&world, 10)", "&world, 1)")], "", "depth"),
        (&[("ray_color(&ray,", &many_arguments)], "", "shows the rest"),
    ];
    for_each_row(rows, |(edits, flags, words)| {
        let lines = screen(&Project::new(8, edits), flags);
        let all = lines.join("\n");
        assert!(lines.len() < 24 && all.contains(words), "{all}");
        assert!(lines.iter().all(|line| console::measure_text_width(line) <= 80), "{all}");
        assert!(!all.contains("Passed (") && !all.to_lowercase().contains("glass"), "{all}");
    });
    let details = screen(&Project::new(8, &[]), "--details --no-picture").join("\n");
    assert!(details.contains("Passed (") && details.contains("Vec3::dot"), "{details}");
}

#[test]
fn the_errors_that_the_articles_lead_to_get_a_line_of_help() {
    let drawing = |call| format!("fn main() {{ let _: f64 = {call};");
    let rows = [
        ("fn main() {", drawing("rand::rng().random()"), "", "cargo add rand"),
        (
            "fn main() {",
            drawing("rand::rng().random()"),
            "rand = \"0.10\"",
            "Put `use rand::RngExt;`",
        ),
        ("fn main() {", drawing("rand::thread_rng().random()"), "rand = \"0.10\"", "renamed"),
        ("fn main() {", "use rand::thread_rng; fn main() {".into(), "rand = \"0.10\"", "renamed"),
        // With this version the name is right, and only a `use` is missing.
        ("fn main() {", drawing("thread_rng()"), "rand = \"0.8\"", "does not build.\n\nerror"),
        ("ray_color(&ray", "ray_color(ray".into(), "", "borrows the ray"),
    ];
    for_each_row(rows, |(old, new, dependency, words)| {
        let project = Project::new(8, &[(old, &new)]);
        project.write("Cargo.toml", &(project.read("Cargo.toml") + dependency));
        let (status, answer) = project.test("--no-picture");
        assert!(status == 1 && answer["message"].to_string().contains(words), "{answer:#}");
    });
}
