//! Fog, densities and materials against theory.

use std::f64::consts::PI;

use raysteps::next_week::{Block, Cosine, Density, Fog, Hemisphere, Hittable, HittableList};
use raysteps::next_week::{Mixture, Quad, Ray, Sphere, TowardLamp, glass, lamp, matte, metal};
use raysteps::{Color, Random, Vec3};

#[test]
fn fog_lets_through_what_beer_and_lambert_say() {
    const RAYS: usize = 40_000;
    let slab = Block::new(Vec3::ZERO, Vec3::new(4.0, 1.0, 1.0), glass(1.5));
    let (fog, rng) = (Fog::new(slab, 0.3, Color::WHITE), &mut Random::new(1));
    // From outside and from inside, at three speeds, and stopped short by a nearer hit.
    let far = f64::INFINITY;
    for (start, speed, t_max, depth) in
        [(-2.0, 1.0, far, 4.0), (-2.0, 9.0, far, 4.0), (3.0, 0.5, far, 1.0), (-1.0, 1.0, 3.0, 2.0)]
    {
        let ray = Ray::new(Vec3::new(start, 0.5, 0.5), Vec3::new(speed, 0.0, 0.0), 0.0);
        let through = (0..RAYS).filter(|_| fog.hit(&ray, 0.0, t_max, rng).is_none()).count();
        let (share, expected) = (through as f64 / RAYS as f64, f64::exp(-0.3 * depth));
        assert!((share - expected).abs() < 0.01, "{ray:?}: {share}, not {expected}");
    }
}

/// The sphere of directions is cut into this many slices of height, and as many of longitude.
const SLICES: usize = 8;

fn cell_of(direction: Vec3) -> usize {
    let slice = |share: f64| ((share * SLICES as f64) as usize).min(SLICES - 1);
    let longitude = direction.z.atan2(direction.x) / (2.0 * PI) + 0.5;
    SLICES * slice((direction.y + 1.0) / 2.0) + slice(longitude)
}

/// The density's integral over each cell, by the midpoint rule.
fn chances(density: &dyn Density) -> [f64; SLICES * SLICES] {
    const STEPS: u32 = 800;
    let (mut chances, area) = ([0.0; SLICES * SLICES], 4.0 * PI / f64::from(STEPS * STEPS));
    let middles = || (0..STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(STEPS));
    for (sin, cos) in middles().map(|share| (2.0 * PI * share).sin_cos()) {
        for y in middles().map(|share| 2.0 * share - 1.0) {
            let radius = (1.0 - y * y).sqrt();
            let direction = Vec3::new(radius * cos, y, radius * sin);
            chances[cell_of(direction)] += density.value(direction) * area;
        }
    }
    chances
}

/// Whether Pearson's χ² for the samples is within five standard deviations of what chance gives.
fn fits(sampler: &dyn Density, chances: &[f64]) -> bool {
    const SAMPLES: u32 = 50_000;
    let (mut counts, mut rng) = ([0.0; SLICES * SLICES], Random::new(1));
    for _ in 0..SAMPLES {
        counts[cell_of(sampler.sample([rng.fraction(), rng.fraction()]))] += 1.0;
    }
    let (mut misfit, mut cells) = (0.0, 0.0);
    for (count, chance) in counts.iter().zip(chances) {
        let expected = chance * f64::from(SAMPLES);
        // The statistic needs about five in a cell.
        misfit += (count - expected).powi(2) / expected.max(5.0);
        cells += f64::from(expected > 0.0);
    }
    misfit < cells + 5.0 * f64::sqrt(2.0 * cells)
}

#[test]
fn each_density_integrates_to_1_and_fits_its_own_samples_alone() {
    let normal = Vec3::new(2.0, 6.0, -3.0) / 7.0;
    let (first, second) = (Vec3::new(2.0, 0.5, 0.0), Vec3::new(0.5, 0.0, 2.0));
    let quad = Quad::new(Vec3::new(-0.5, 1.0, -1.0), first, second, lamp(Color::WHITE));
    let aimed = TowardLamp { lamp: &quad, from: Vec3::new(0.1, 0.0, 0.2) };
    let mixture = Mixture { share: 0.3, first: aimed, second: Cosine(normal) };
    let all: [&dyn Density; 4] = [&Hemisphere(normal), &Cosine(normal), &aimed, &mixture];
    for (number, density) in all.into_iter().enumerate() {
        let chances = chances(density);
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 0.002, "density {number}");
        for (other, sampler) in all.into_iter().enumerate() {
            assert_eq!(fits(sampler, &chances), other == number, "{other} against {number}");
        }
    }
}

/// In a furnace, where light of 1 comes from all sides, what absorbs nothing cannot be seen.
#[test]
fn white_things_vanish_in_a_furnace_and_every_bounce_keeps_its_time() {
    let ball = |x, material| Sphere::new(Vec3::new(x, 0.0, 0.0), 0.9, material);
    let mut world = HittableList::new();
    world.add(ball(-3.0, matte(Color::WHITE)));
    world.add(ball(-1.0, metal(Color::WHITE, 0.0)));
    world.add(ball(1.0, glass(1.5)));
    world.add(Fog::new(ball(3.0, glass(1.5)), 2.0, Color::WHITE));
    world.add(Sphere::new(Vec3::ZERO, 20.0, lamp(Color::WHITE)));

    let (rng, mut bounces) = (&mut Random::new(1), 0);
    for _ in 0..3000 {
        let from = Vec3::new(rng.between(-4.0, 4.0), rng.between(-0.8, 0.8), 5.0);
        let (mut ray, mut kept) = (Ray::new(from, Vec3::new(0.0, 0.0, -1.0), 0.7), Color::WHITE);
        let light = loop {
            let hit = world.hit(&ray, 0.001, f64::INFINITY, rng).unwrap();
            let Some((bounce, attenuation)) = hit.material.scatter(&ray, &hit, rng) else {
                break kept * hit.material.emitted(&hit);
            };
            (ray, kept, bounces) = (bounce, kept * attenuation, bounces + 1);
        };
        assert_eq!((light, ray.time), (Color::WHITE, 0.7));
    }
    assert!(bounces > 3000);
}
