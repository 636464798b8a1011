//! `cargo bench`: whole-process times for both workloads on both paths, and how they grow.

use std::env;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use common::command;
use common::steps::Watched;
use raysteps::{Bvh, Camera, Color, Material, Random, Sphere, Step, Vec3};

raysteps::with_steps!(common::ray_colors);

const W1: &str = "ch09_unit_vector --depth 50";
const W2: &str = "ch14_final_scene --samples 10";
/// The later books, which `--fast` does not draw.
const LATER: [&str; 5] = [
    "ch16_motion_blur --samples 10",
    "ch17_bvh --samples 10",
    "ch22_cornell_box --samples 10",
    "ch24_everything --width 800 --samples 8",
    "ch27_next_event --samples 10",
];
/// When this is set, the benchmark is itself a step: a field of that many spheres.
const SPHERES: &str = "RAYSTEPS_BENCH_SPHERES";

fn main() -> ExitCode {
    if let Ok(count) = env::var(SPHERES) {
        let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0);
        return Step::new("field").width(1200).samples(10).trace(
            &field(count.parse().unwrap()),
            &camera,
            ch10_metal::RAY_COLOR.unwrap(),
        );
    }
    println!("{:48} {:>9} {:>9}", "best of 3, seconds", "readable", "--fast");
    for (workload, variations) in [
        (W1, ["", "--threads 1", "--width 1200", "--samples 400"]),
        (W2, ["", "--threads 1", "--width 2400", "--samples 40"]),
    ] {
        for line in variations.map(|flags| format!("{workload} {flags}")) {
            row(&line, &|| command(&line));
        }
    }
    for count in [500, 5000, 50_000] {
        row(&format!("{count} spheres, {:.2} rays a sample", rays_a_sample(count)), &|| {
            let mut command = Command::new(env::current_exe().unwrap());
            command.env(SPHERES, count.to_string());
            command
        });
    }
    for line in LATER {
        println!("{line:48} {:9.2}", best_time(&|| command(line), &[]));
    }
    ExitCode::SUCCESS
}

fn row(label: &str, command: &dyn Fn() -> Command) {
    println!("{label:48} {:9.2} {:9.2}", best_time(command, &[]), best_time(command, &["--fast"]));
}

fn best_time(command: &dyn Fn() -> Command, flags: &[&str]) -> f64 {
    let time = |_| {
        let start = Instant::now();
        assert!(command().args(flags).stdout(Stdio::null()).status().unwrap().success());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::INFINITY, f64::min)
}

/// The final scene's patch of ground, covered as thickly by more and smaller matte spheres.
fn field(count: u32) -> Bvh {
    let (radius, mut rng) = (0.2 * (500.0 / f64::from(count)).sqrt(), Random::new(1));
    let matte = Material::lambertian(Color::new(0.7, 0.3, 0.3));
    let small = |_| {
        Sphere::new(Vec3::new(rng.between(-11.0, 11.0), radius, rng.between(-11.0, 11.0)), radius)
            .made_of(matte)
    };
    Bvh::new(
        (0..count).map(small).chain([Sphere::new(Vec3::new(0.0, -1000.0, 0.0), 1000.0)]).collect(),
    )
}

fn rays_a_sample(count: u32) -> f64 {
    let (world, mut rng) = (Watched::new(field(count), false), Random::new(1));
    let camera = Camera::look_at(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0);
    for _ in 0..100_000 {
        ray_color_of("ch10_metal")(
            &camera.get_ray(rng.fraction(), rng.fraction()),
            &world,
            50,
            &mut rng,
        );
    }
    world.rays.into_inner() as f64 / 100_000.0
}
