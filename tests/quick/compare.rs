//! `raysteps compare`, and the library behind it.

use crate::common::{command, scratch, stdout};
use raysteps::Random;
use raysteps::check::{Difference, Render};

fn file(line: &str) -> Vec<u8> {
    stdout(command(line).arg("--fast"))
}

fn difference(first: &[u8], second: &[u8]) -> Option<Difference> {
    Render::read(first).unwrap().compare(&Render::read(second).unwrap()).difference
}

fn noise_is_no_difference(step: &str, samples: [u32; 2]) {
    let [a, b] =
        [0, 1].map(|n| file(&format!("{step} --width 200 --samples {} --seed {n}", samples[n])));
    assert_eq!(difference(&a, &b), None);
}

for_each_case! { noise_is_no_difference:
    equal_counts("ch09_unit_vector", [50, 50]),
    one_sample_against_many("ch09_hemisphere", [1, 200]),
    with_no_gamma("ch08_diffuse", [200, 2]),
    through_glass_and_a_lens("ch13_defocus", [3, 60]),
}

fn bounce_rules_differ_under_the_sphere(steps: [&str; 2]) {
    let [a, b] = [0, 1]
        .map(|n| file(&format!("{} --width 200 --samples 50 --depth 50 --seed {n}", steps[n])));
    let Some(Difference::Pixels { worst, .. }) = difference(&a, &b) else {
        panic!("no difference")
    };
    assert!(
        worst.columns.start < 130 && worst.columns.end > 70 && worst.rows.end > 25,
        "{worst:?}"
    );
}

for_each_case! { bounce_rules_differ_under_the_sphere:
    in_sphere_and_unit_vector(["ch09_acne_fix", "ch09_unit_vector"]),
    unit_vector_and_hemisphere(["ch09_unit_vector", "ch09_hemisphere"]),
    hemisphere_and_in_sphere(["ch09_hemisphere", "ch09_acne_fix"]),
}

#[test]
fn a_small_patch_is_found_where_it_is() {
    let (before, mut after) =
        (crate::common::snapshot("ch02_sky"), crate::common::snapshot("ch02_sky"));
    (40..56).for_each(|y| (304..320).for_each(|x| after[(x, y)][1] -= 5));
    let [a, b] =
        [before, after].map(|picture| [b"P6 400 225 255\n".to_vec(), picture.into_raw()].concat());
    let Some(Difference::Pixels { within, .. }) = difference(&a, &b) else {
        panic!("no difference")
    };
    assert_eq!((within.columns, within.rows), (304..320, 40..56));
}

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

#[test]
#[ignore = "takes a minute; it prints the manual's figure"]
fn false_alarms_are_under_one_in_a_hundred() {
    let (steps, mut rng) = (&raysteps::series::STEPS[6..22], Random::new(1));
    let mut pick = |options: &[u32]| options[(rng.fraction() * options.len() as f64) as usize];
    let mut alarms = Vec::new();
    for pair in 0..400 {
        let (step, width) = (steps[pair % steps.len()].name, pick(&[64, 160, 240, 400]));
        let samples = [0; 2].map(|_| pick(&[1, 2, 5, 10, 50, 100]));
        let lines = [0, 1].map(|n| {
            format!("{step} --width {width} --samples {} --seed {}", samples[n], 2 * pair + n)
        });
        alarms.extend(difference(&file(&lines[0]), &file(&lines[1])).map(|_| lines));
    }
    println!("{} false alarms in 400 pairs", alarms.len());
    assert!(alarms.len() < 4, "{alarms:#?}");
}
