//! A learner's own ideas, through the public API. This program is also the step under test.

use std::env;
use std::process::{Command, ExitCode, Output};

use common::{for_each_row, parse_ppm, render, stderr};
use raysteps::{Camera, Color, HitRecord, Hittable, Material, Pixel, Random, Ray, Sphere, Step};
use raysteps::{Surface, Vec3, sky, two_spheres};

/// When this is set, the program renders the idea of that name.
const IDEA: &str = "RAYSTEPS_TEST_IDEA";

struct Lamp(Color);

impl Surface for Lamp {
    fn scatter(&self, _: &Ray, _: &HitRecord, _: &mut Random) -> Option<(Ray, Color)> {
        None
    }

    fn emitted(&self, _: &HitRecord) -> Color {
        self.0
    }
}

fn at_night(ray: &Ray, world: &dyn Hittable, depth: u32, rng: &mut Random) -> Color {
    let hit = world.hit(ray, 0.001, f64::INFINITY).filter(|_| depth > 0);
    hit.map_or(Color::BLACK, |hit| {
        let bounce = hit.material.scatter(ray, &hit, rng);
        let reflected = bounce.map(|(ray, kept)| kept * at_night(&ray, world, depth - 1, rng));
        hit.material.emitted(&hit) + reflected.unwrap_or(Color::BLACK)
    })
}

fn step(idea: &str) -> ExitCode {
    let (step, mut world, camera) = (Step::new("idea").width(64), two_spheres(), Camera::new());
    let tint = Color::new(0.25, 0.5, 0.75);
    match idea {
        "trace" => step.trace(&world, &camera, |_, _, _, _| tint),
        "sample" => step.sample(&world, &camera, |_, _, _| tint),
        "lamp" => {
            let dome = Sphere::new(Vec3::ZERO, 1000.0);
            world.add(dome.made_of(Material::custom(Lamp(tint))));
            step.trace(&world, &camera, at_night)
        }
        "nowhere" => step.trace(&world, &Camera::look_at(tint, tint, 90.0), at_night),
        limit => {
            let limit = limit.parse().unwrap();
            step.sample(&world, &camera, |pixel, world, camera| {
                normals(pixel, world, camera, limit)
            })
        }
    }
}

/// Chapter 07, with a sample loop that stops at `limit`.
fn normals(pixel: &Pixel, world: &dyn Hittable, camera: &Camera, limit: usize) -> Color {
    let mut sum = Color::BLACK;
    for mut rng in pixel.samples().take(limit) {
        let u = (pixel.i + rng.fraction()) / (pixel.width - 1.0);
        let ray = camera.get_ray(u, (pixel.j + rng.fraction()) / (pixel.height - 1.0));
        let hit = world.hit(&ray, 0.0, f64::INFINITY);
        sum += hit.map_or(sky(&ray), |hit| 0.5 * (hit.normal + Color::WHITE));
    }
    sum / pixel.sample_count
}

fn run(idea: &str, flags: &[&str]) -> Output {
    Command::new(env::current_exe().unwrap())
        .env(IDEA, idea)
        .args(flags)
        .arg("--lang=en")
        .output()
        .unwrap()
}

fn assert_refused(output: Output, words: &str) {
    assert!(output.status.code() == Some(1) && stderr(&output).contains(words), "{output:?}");
}

fn main() -> ExitCode {
    if let Ok(idea) = env::var(IDEA) {
        return step(&idea);
    }
    let tests = [
        closures_may_capture,
        a_lamp_lights_the_scene_and_fast_refuses_it,
        a_camera_that_faces_nowhere_is_an_error,
        fast_notices_an_edited_sample_loop,
    ];
    for_each_row(tests, |test| test());
    println!("{} passed, 0 failed", tests.len());
    ExitCode::SUCCESS
}

fn closures_may_capture() {
    for idea in ["trace", "sample"] {
        let picture = parse_ppm(&run(idea, &[]).stdout);
        assert!(picture.pixels().all(|pixel| pixel.0 == [64, 128, 192]), "{idea}");
    }
}

fn a_lamp_lights_the_scene_and_fast_refuses_it() {
    let picture = parse_ppm(&run("lamp", &[]).stdout);
    assert_eq!(picture[(0, 0)].0, [64, 128, 192]);
    // Open ground sees little but the lamp, and keeps half of its light.
    assert!((92..=96).contains(&picture[(0, 22)][2]));
    assert_refused(run("lamp", &["--fast"]), "materials");
}

fn a_camera_that_faces_nowhere_is_an_error() {
    assert_refused(run("nowhere", &[]), "two different points");
}

fn fast_notices_an_edited_sample_loop() {
    let whole = parse_ppm(&run("100", &["--fast"]).stdout);
    assert!(whole == render("ch07_antialiasing --width 64"));
    assert_refused(run("10", &["--fast"]), "sample loop");
}
