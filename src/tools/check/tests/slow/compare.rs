//! How often `compare` takes noise for a difference.

use raysteps::Random;
use raysteps_check::{Difference, Render};

use common::ppm;

fn difference(first: &[u8], second: &[u8]) -> Option<Difference> {
    Render::read(first).unwrap().compare(&Render::read(second).unwrap()).difference
}

#[test]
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
        alarms.extend(difference(&ppm(&lines[0]), &ppm(&lines[1])).map(|_| lines));
    }
    println!("{} false alarms in 400 pairs: {alarms:#?}", alarms.len());
    assert!(alarms.len() < 4);
}
