//! The `ray_color` of chapters 08 and 09 against closed forms.

use raysteps::{Color, Random, Ray, RayColor, Sphere, Vec3, two_spheres};

use super::assert_near;
use crate::common::steps::{ACNE_FIX, AS_PUBLISHED, DIFFUSE, GAMMA, HEMISPHERE, UNIT_VECTOR};
use crate::common::steps::{RULES, Rule, Watched, cosines};

const BINS: usize = 20;
/// χ² with 19 degrees of freedom passes this by chance once in 1,000 tries, which keeps the six
/// tests together under a level of 0.01.
const CRITICAL_VALUE: f64 = 43.82;

/// Pearson's statistic, over bins that the rule makes equally likely.
fn chi_squared(cosines: &[f64], rule: &Rule) -> f64 {
    let mut counts = [0.0; BINS];
    for &cosine in cosines {
        assert!(cosine > 0.0, "a bounce went into the surface");
        counts[(((rule.chance_below)(cosine) * BINS as f64) as usize).min(BINS - 1)] += 1.0;
    }
    let expected = cosines.len() as f64 / BINS as f64;
    counts.iter().map(|count| (count - expected) * (count - expected) / expected).sum()
}

fn fits_its_closed_form_and_no_other(ray_color: RayColor, name: &str) {
    let cosines = cosines(ray_color, 100_000);
    for rule in &RULES {
        let statistic = chi_squared(&cosines, rule);
        let fits = statistic < CRITICAL_VALUE;
        assert_eq!(fits, rule.name == name, "against {}: χ² = {statistic}", rule.name);
    }
}

for_each_case! { fits_its_closed_form_and_no_other:
    ch08_diffuse(DIFFUSE, "N + s"),
    ch08_gamma(GAMMA, "N + s"),
    ch09_acne_fix(ACNE_FIX, "N + s"),
    ch09_unit_vector(UNIT_VECTOR, "N + unit(s)"),
    ch09_hemisphere_as_published(AS_PUBLISHED, "N + h"),
    ch09_hemisphere(HEMISPHERE, "h"),
}

/// The mean colour of a lone unit sphere where its normal is `normal`.
fn lone_sphere_color(rule: &Rule, normal: Vec3) -> Color {
    let (sphere, ray, mut rng) =
        (Sphere::new(Vec3::ZERO, 1.0), Ray::new(3.0 * normal, -normal), Random::new(4));
    (0..100_000).fold(Color::BLACK, |sum, _| sum + (rule.ray_color)(&ray, &sphere, 50, &mut rng))
        / 100_000.0
}

fn a_lone_sphere_shows_half_the_sky_at_the_mean_cosine(rule: &Rule) {
    for normal in [Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.0, -0.8, 0.6)] {
        let t = 0.5 * (rule.mean_cosine * normal.y + 1.0);
        let found = lone_sphere_color(rule, normal);
        assert_near(found, 0.5 * Color::new(1.0 - 0.5 * t, 1.0 - 0.3 * t, 1.0), 0.001);
        // The sky's blue is 1 in every direction, so in that channel the scene is a white furnace.
        assert!((found.z - 0.5).abs() < 1e-12, "the furnace gives {}", found.z);
    }
}

for_each_case! { a_lone_sphere_shows_half_the_sky_at_the_mean_cosine:
    ch09_acne_fix(&RULES[0]),
    ch09_unit_vector(&RULES[1]),
    ch09_hemisphere_as_published(&RULES[2]),
    ch09_hemisphere(&RULES[3]),
}

#[test]
fn rays_hit_their_own_start_until_t_min_is_raised() {
    let self_hits = |ray_color| {
        let world = Watched::new(two_spheres(), false);
        world.mean_color(ray_color, 2, [[0.0, 1.0], [0.0, 0.4]], 20_000, &mut Random::new(1));
        world.self_hits.into_inner()
    };
    assert!(self_hits(DIFFUSE) > 10_000);
    assert!(self_hits(GAMMA) > 10_000);
    assert_eq!(self_hits(ACNE_FIX), 0);
}
