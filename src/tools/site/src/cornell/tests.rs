//! The Cornell box's dials and meters, held to the steps' source and to theory.
//! `src/tools/site/tests/browser/` holds the bytes to the snapshots.

use std::fs;
use std::path::Path;

use raysteps::{Color, series};

use super::*;

fn meter() -> Meter {
    Meter::new(Frame { width: WIDTH, height: WIDTH, samples: 1, depth: 0, seed: DEFAULT_SEED })
}

/// What each way of aiming gives under a lamp of this size.
fn readings(lamp: f64) -> [Reading; 3] {
    [0, 1, 2].map(|step| {
        let mut meter = meter();
        for _ in 0..20 {
            meter.advance(&|samples| lights(step, lamp, samples));
        }
        meter.reading().unwrap()
    })
}

#[test]
fn at_a_steps_settings_the_dials_show_that_steps_own_lines() {
    for (number, (name, _)) in MAINS.iter().enumerate() {
        let file = Path::new(env!("OUT_DIR")).join(series::find(name).unwrap().source());
        let source = fs::read_to_string(file).unwrap();
        for line in DIALS[..2].iter().map(|dial| (dial.line)(&Settings::of_step(number))) {
            assert!(source.lines().any(|own| own.trim() == line), "{name} lacks {line}");
        }
    }
}

/// An even draw from 0 to 1 has a mean of 1/2 and a variance of 1/12.
#[test]
fn the_meter_finds_the_mean_and_the_noise_of_known_numbers() {
    let mut meter = meter();
    assert!(meter.reading().is_none());
    for _ in 0..4 {
        meter.advance(&|samples| {
            let draws = samples.iter().flat_map(|sample| sample.samples());
            draws.map(|mut rng| rng.fraction() * Color::WHITE).collect()
        });
    }
    let Reading { mean, margin, noise } = meter.reading().unwrap();
    assert!((mean - 0.5).abs() < 2.0 * margin && margin < 0.005, "{mean} ± {margin}");
    assert!((noise - (1.0_f64 / 12.0 / 4.0).sqrt() / 0.5).abs() < 0.015, "{noise}");
}

#[test]
fn under_any_lamp_the_three_ways_agree_on_the_mean_and_aiming_lowers_the_noise() {
    for lamp in [0.5, 1.0, 3.0] {
        let [chance, mixture, extra_ray] = readings(lamp);
        for other in [&chance, &mixture] {
            let gap = (other.mean - extra_ray.mean).abs();
            assert!(gap < 1.5 * other.margin.hypot(extra_ray.margin), "{lamp}: {gap}");
        }
        assert!(chance.noise > mixture.noise && mixture.noise > extra_ray.noise, "{lamp}");
    }
}

/// Chance finds a lamp of half the size a quarter as often, which doubles the noise.
#[test]
fn a_smaller_lamp_gives_about_as_much_light_and_more_noise() {
    let [usual, small] = [1.0, 0.5].map(readings);
    assert!(
        (small[2].mean / usual[2].mean - 1.0).abs() < 0.1,
        "{} {}",
        small[2].mean,
        usual[2].mean
    );
    assert!(
        (small[0].noise / usual[0].noise - 2.0).abs() < 0.3,
        "{} {}",
        small[0].noise,
        usual[0].noise
    );
}
