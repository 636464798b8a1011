//! The `ray_color` of chapters 08 and 09 against closed forms.

use raysteps::series::Entry;
use raysteps::{Color, Random, Ray, Sphere, Vec3, two_spheres};

use super::law::{Law, Outcome, near, require, vector_near};
use crate::ray_color_of;
use common::steps::{RULES, Rule, Watched, color_after_one_bounce, cosines};

const BOUNCES: usize = 100_000;
const BINS: usize = 20;
/// χ² with 19 degrees of freedom passes this by chance once in 1,000 tries, which keeps the six
/// tests together under a level of 0.01.
const CRITICAL_VALUE: f64 = 43.82;

pub const LAWS: &[Law] = &[
    Law {
        english: "A grey matte surface gives back half of the light that reaches it.",
        chinese: "灰色漫反射表面把照到它上面的光反射回一半。",
        binds: |step| step.chapter.number >= 8,
        // The sky's blue is 1 in every direction.
        holds: |step| near(color_after_one_bounce(ray_color_of(step.name)).z, 0.5, 1e-12),
    },
    Law {
        english: "No bounce goes into the surface: its cosine with the normal is above 0.",
        chinese: "反弹不会钻进表面：它与法线夹角的余弦大于 0。",
        binds: is_diffuse,
        holds: |step| {
            let cosines = cosines(ray_color_of(step.name), BOUNCES);
            cosines
                .iter()
                .try_for_each(|cosine| require(*cosine > 0.0, format!("{cosine:.2}"), "> 0"))
        },
    },
    Law {
        english: "Bounces spread around the normal as this step's rule says (χ² measures the misfit).",
        chinese: "反弹方向在法线周围的分布符合这一步的规则（χ² 衡量偏差的大小）。",
        binds: is_diffuse,
        holds: |step| {
            let misfit = chi_squared(&cosines(ray_color_of(step.name), BOUNCES), rule_of(step));
            require(
                misfit < CRITICAL_VALUE,
                format!("χ² = {misfit:.0}"),
                format!("χ² < {CRITICAL_VALUE}"),
            )
        },
    },
    Law {
        english: "With t_min at 0, most bounces hit the point that they start from. That is acne.",
        chinese: "t_min 为 0 时，多数反弹会打中自己的起点，这就是自相交（acne）。",
        binds: |step| step.chapter.number == 8,
        holds: |step| {
            let count = self_hits(step);
            require(count > 10_000, format!("{count} / 20000"), "> 10000")
        },
    },
    Law {
        english: "With t_min at 0.001, no bounce hits the point that it starts from.",
        chinese: "t_min 为 0.001 时，没有反弹会打中自己的起点。",
        binds: |step| step.chapter.number >= 9,
        holds: |step| {
            let count = self_hits(step);
            require(count == 0, format!("{count} / 20000"), 0)
        },
    },
    Law {
        english: "A sphere alone under the sky shows half of the sky's colour in its mean bounce direction.",
        chinese: "天空下孤立的球，颜色是平均反弹方向上天空颜色的一半。",
        binds: |step| step.chapter.number == 9,
        holds: a_lone_sphere_shows_half_the_sky_at_the_mean_cosine,
    },
];

fn is_diffuse(step: &Entry) -> bool {
    [8, 9].contains(&step.chapter.number)
}

fn rule_of(step: &Entry) -> &'static Rule {
    // Chapter 08 has the first rule too.
    RULES.iter().find(|rule| rule.step == step.name).unwrap_or(&RULES[0])
}

/// Pearson's statistic, over bins that the rule makes equally likely.
fn chi_squared(cosines: &[f64], rule: &Rule) -> f64 {
    let mut counts = [0.0; BINS];
    for &cosine in cosines {
        counts[(((rule.chance_below)(cosine) * BINS as f64) as usize).min(BINS - 1)] += 1.0;
    }
    let expected = cosines.len() as f64 / BINS as f64;
    counts.iter().map(|count| (count - expected) * (count - expected) / expected).sum()
}

#[test]
fn no_rule_passes_for_another() {
    for rule in &RULES {
        let cosines = cosines(ray_color_of(rule.step), BOUNCES);
        for other in RULES.iter().filter(|other| other.name != rule.name) {
            assert!(
                chi_squared(&cosines, other) > CRITICAL_VALUE,
                "{} as {}",
                rule.name,
                other.name
            );
        }
    }
}

/// Of 20,000 paths toward the ground, how many hit their own start.
fn self_hits(step: &Entry) -> u64 {
    let (world, ground) = (Watched::new(two_spheres(), false), [[0.0, 1.0], [0.0, 0.4]]);
    world.mean_color(ray_color_of(step.name), 2, ground, 20_000, &mut Random::new(1));
    world.self_hits.into_inner()
}

fn a_lone_sphere_shows_half_the_sky_at_the_mean_cosine(step: &Entry) -> Outcome {
    let (sphere, ray_color) = (Sphere::new(Vec3::ZERO, 1.0), ray_color_of(step.name));
    for normal in [Vec3::new(0.0, 1.0, 0.0), Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.0, -0.8, 0.6)] {
        let (ray, mut rng) = (Ray::new(3.0 * normal, -normal), Random::new(4));
        let sum =
            (0..BOUNCES).fold(Color::BLACK, |sum, _| sum + ray_color(&ray, &sphere, 50, &mut rng));
        let found = sum / BOUNCES as f64;
        let t = 0.5 * (rule_of(step).mean_cosine * normal.y + 1.0);
        vector_near(found, 0.5 * Color::new(1.0 - 0.5 * t, 1.0 - 0.3 * t, 1.0), 0.001)?;
        // In the blue channel the scene is a white furnace.
        near(found.z, 0.5, 1e-12)?;
    }
    Ok(())
}
