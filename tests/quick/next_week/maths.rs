//! Our sines and logarithms, which round alike on every system, against the system's.

use std::f64::consts::TAU;
use std::fs;

use common::{path, rust_files};
use raysteps::Random;
use raysteps::next_week::{Perlin, acos, atan2, cos, ln, on_circle, sin};
use raysteps::series::STEPS;

#[test]
fn they_agree_with_the_standard_library() {
    assert_eq!([ln(0.0), ln(f64::INFINITY)], [f64::NEG_INFINITY, f64::INFINITY]);
    assert!(ln(-1.0).is_nan() && (ln(1e-310) - 1e-310_f64.ln()).abs() < 1e-11);
    let mut rng = Random::new(1);
    for _ in 0..20_000 {
        let (x, y, fraction) = (rng.between(-99.0, 99.0), rng.between(-1.0, 1.0), rng.fraction());
        let pairs = [
            (sin(x), x.sin()),
            (cos(x), x.cos()),
            (atan2(y, x), y.atan2(x)),
            (atan2(x, y), x.atan2(y)),
            (acos(y), y.acos()),
            (ln(x.exp()), x),
        ];
        for (number, (ours, theirs)) in pairs.into_iter().enumerate() {
            assert!((ours - theirs).abs() < 1e-11, "{number} at {x}, {y}: {ours}, not {theirs}");
        }
        let (across, up) = on_circle(fraction);
        assert!((across.hypot(up) - 1.0).abs() < 1e-9);
        let (next_across, next_up) = on_circle((fraction + 0.1) % 1.0);
        assert!((across * next_across + up * next_up - (0.1 * TAU).cos()).abs() < 1e-9);
    }
}

#[test]
fn no_later_step_calls_a_function_that_systems_round_differently() {
    let later = STEPS.iter().filter(|step| !step.is_of_first_book());
    let sources = later.map(|step| path(&step.source()));
    let libraries = ["src/next_week", "src/portable"].map(|folder| rust_files(&path(folder)));
    for file in sources.chain(libraries.concat()) {
        let source = fs::read_to_string(&file).unwrap();
        for name in
            "sin cos tan sin_cos asin acos atan atan2 ln log2 log10 exp powf powi hypot cbrt"
                .split(' ')
        {
            assert!(!source.contains(&format!(".{name}(")), "{} calls {name}", file.display());
        }
    }
}

#[test]
fn noise_is_0_at_the_grids_corners_and_has_no_seams() {
    let rng = &mut Random::new(1);
    let (perlin, mut highest) = (Perlin::new(rng), 0.0_f64);
    for _ in 0..2000 {
        let mut point = rng.vector(-9.0, 9.0);
        highest = highest.max(perlin.noise(point).abs());
        point.x = point.x.round();
        let beside = perlin.noise(point + rng.vector(-1e-6, 1e-6));
        assert!((perlin.noise(point) - beside).abs() < 1e-5);
        (point.y, point.z) = (point.y.round(), point.z.round());
        assert_eq!(perlin.noise(point), 0.0);
    }
    assert!((0.4..1.0).contains(&highest));
}
