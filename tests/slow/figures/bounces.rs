//! The diagrams of chapters 08 and 09. The bounces in them come from the steps' own `ray_color`.

use std::iter::repeat_with;

use raysteps::{Color, Hittable, Language, Material, Random, Ray, RayColor, Sphere, Vec3};
use raysteps::{random_in_hemisphere, random_in_unit_sphere, random_unit_vector};

use super::geometry::first_hit;
use super::svg::Side::{Above, Below, Left, On, Right};
use super::svg::{Diagram, Ink, at};
use crate::ray_color_of;
use common::steps::{RULES, cosines, onward};

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// So many of the draws, from among those that lie close to the plane of the page.
pub fn in_the_plane(count: usize, draw: impl FnMut() -> Vec3) -> Vec<Vec3> {
    repeat_with(draw)
        .filter(|point| point.z.abs() < 0.05)
        .take(count)
        .map(|p| at(p.x, p.y))
        .collect()
}

pub fn tangent_ball(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.0, 3.0], [-0.55, 2.5]);
    let (mut rng, target) = (Random::new(2), UP + at(0.62, 0.4));
    d.ground([-2.8, 2.8], 0.4);
    d.circle(Ink::Random, "dashed", UP, 1.0);
    for point in in_the_plane(60, || random_in_unit_sphere(&mut rng)) {
        d.circle(Ink::Random, "solid", UP + point, 0.012);
    }
    d.arrow(Ink::Ray, at(-2.6, 1.0), Vec3::ZERO);
    d.arrow(Ink::Ray, Vec3::ZERO, 1.6 * target);
    d.arrow(Ink::Normal, Vec3::ZERO, UP);
    d.arrow(Ink::Random, UP, target);
    d.symbol(Ink::Plain, Vec3::ZERO, Below, "P");
    d.symbol(Ink::Normal, 0.6 * UP, Left, "N");
    d.symbol(Ink::Random, 0.5 * (UP + target), Above, "s");
    d.line(Ink::Faint, "thin", &[target, at(1.25, 1.3)]);
    d.label(Ink::Plain, at(1.2, 1.3), Right, "target = P + N + s", "目标点 = P + N + s");
    d.label(Ink::Ray, at(-2.2, 1.0), Above, "from the eye", "来自眼睛");
    d.label(Ink::Ray, 1.55 * target, Right, "the bounce", "反弹的光线");
    d.label(Ink::Random, at(-0.6, 2.0), Left, "a ball of radius 1", "半径为 1 的球");
    d
}

pub fn rounded_point(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.0, 6.0], [-2.3, 1.7]);
    // Rounding moves a point by 1e-16 or so. Here it is enlarged until it shows.
    let (error, direction) = (0.35, at(0.7, 1.0));
    for (panel, start) in (0..).zip([error * UP, -error * UP]) {
        d.shift = at(4.0 * f64::from(panel), 0.0);
        d.ground([-1.8, 1.8], 1.3);
        d.arrow(Ink::Ray, start + at(-1.6, 1.1), start);
        d.dot(Ink::Plain, start);
        d.symbol(Ink::Plain, start + at(0.0, -0.12), Left, "P");
        let ground = Sphere::new(at(0.0, -1000.0), 1000.0);
        let Some(again) = ground.hit(&Ray::new(start, direction), 0.0, f64::INFINITY) else {
            d.arrow(Ink::Ray, start, start + direction);
            d.label(Ink::Plain, at(0.0, -1.6), On, "rounded to just outside:", "舍入到了表面外：");
            d.label(Ink::Plain, at(0.0, -1.95), On, "the bounce gets away", "反弹顺利离开");
            continue;
        };
        d.arrow(Ink::Lost, start, again.point);
        d.arrow(Ink::Normal, again.point, again.point + 0.8 * again.normal);
        d.arrow(Ink::Lost, again.point, again.point + again.normal + at(1.0, -0.1));
        d.symbol(Ink::Normal, again.point + 0.8 * again.normal, Below, "N");
        d.label(Ink::Lost, again.point + at(0.5, 0.0), Above, "a hit at t ≈ 0", "t ≈ 0 处又打中");
        d.label(Ink::Plain, at(0.0, -1.6), On, "rounded to just inside:", "舍入到了表面里：");
        d.label(Ink::Plain, at(0.0, -1.95), On, "it is turned back in", "光线被弹回了里面");
    }
    d
}

pub fn targets(language: Language) -> Diagram {
    type Rule = fn(&mut Random) -> Vec3;
    let rules: [(&str, Rule); 4] = [
        ("N + s", |rng| UP + random_in_unit_sphere(rng)),
        ("N + unit(s)", |rng| UP + random_unit_vector(rng)),
        ("N + h", |rng| UP + random_in_hemisphere(UP, rng)),
        ("h", |rng| random_in_hemisphere(UP, rng)),
    ];
    let (mut d, mut rng) = (Diagram::new(language, [-1.3, 8.8], [-1.1, 2.9]), Random::new(1));
    d.label(
        Ink::Random,
        at(3.75, 2.5),
        On,
        "where each rule puts its targets",
        "每种写法的目标点落在哪里",
    );
    for (panel, (name, rule)) in (0..).zip(rules) {
        d.shift = at(2.5 * f64::from(panel), 0.0);
        d.ground([-1.15, 1.15], 0.25);
        for target in in_the_plane(260, || rule(&mut rng)) {
            d.circle(Ink::Random, "solid", target, 0.022);
        }
        d.arrow(Ink::Normal, Vec3::ZERO, UP);
        d.symbol(Ink::Plain, at(0.0, -0.35), Below, name);
    }
    d
}

/// Enlarged, since the gap under the sphere is thin.
pub fn cone(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.06, 1.1], [-0.13, 0.32]);
    let (ball, start) = (Sphere::new(at(0.0, 0.5), 0.5), at(0.2, 0.0));
    let underside = (-3..=44)
        .map(|n| first_hit(&ball, &Ray::new(at(f64::from(n) / 100.0, -1.0), UP), 0.0).point);
    let mut in_view: Vec<_> = underside.collect();
    in_view.push(at(in_view[0].x, in_view[in_view.len() - 1].y));
    let panels: [(RayColor, &str, &str); 2] = [
        (
            ray_color_of("ch09_hemisphere_as_published"),
            "N + h: no bounce gets out",
            "N + h：一条也出不去",
        ),
        (ray_color_of("ch09_hemisphere"), "h: the low ones do", "h：贴着地面的能出去"),
    ];
    for (panel, (ray_color, english, chinese)) in (0..).zip(panels) {
        d.shift = at(0.58 * f64::from(panel), 0.0);
        d.ground([-0.03, 0.49], 0.05);
        d.shape(Ink::Surface, "tinted", &in_view);
        d.label(Ink::Surface, at(0.07, 0.23), On, "the sphere", "小球");
        if panel == 0 {
            d.line(Ink::Lost, "dashed", &[start + at(-0.17, 0.17), start, start + at(0.28, 0.28)]);
            d.arrow(Ink::Normal, start, start + 0.2 * UP);
            d.angle(start, [UP, at(1.0, 1.0)], 0.15, "45°");
            d.symbol(Ink::Normal, start + 0.2 * UP, Above, "N");
        }
        let (matte, mut rng) = (Material::lambertian(Color::WHITE), Random::new(4));
        for direction in in_the_plane(22, || onward(ray_color, -UP, UP, matte, &mut rng).unwrap()) {
            let bounce = Ray::new(start, direction);
            match ball.hit(&bounce, 0.001, f64::INFINITY) {
                Some(hit) => d.line(Ink::Lost, "thin", &[start, hit.point]),
                None => d.arrow(Ink::Ray, start, bounce.at(0.29)),
            }
        }
        d.dot(Ink::Plain, start);
        d.label(Ink::Plain, at(0.23, -0.06), Below, english, chinese);
    }
    d
}

pub fn cosine_law(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.8, 2.8], [-0.45, 2.4]);
    let ball = Sphere::new(UP, 1.0);
    let target = first_hit(&ball, &Ray::new(Vec3::ZERO, at(0.6, 1.0)), 0.001).point;
    let on_cap = |n: i32| UP + at(target.x * f64::from(n) / 16.0, target.y - 1.0).unit_vector();
    d.ground([-2.6, 2.6], 0.33);
    d.circle(Ink::Random, "dashed", ball.center, ball.radius);
    d.shape(Ink::Random, "tinted", &(-16..=16).map(on_cap).collect::<Vec<_>>());
    d.line(Ink::Faint, "dashed", &[UP, 2.0 * UP]);
    d.arrow(Ink::Normal, Vec3::ZERO, UP);
    d.arrow(Ink::Random, UP, target);
    d.arrow(Ink::Ray, Vec3::ZERO, target);
    d.angle(Vec3::ZERO, [UP, target], 0.45, "θ");
    d.angle(UP, [UP, target - UP], 0.2, "2θ");
    d.symbol(Ink::Plain, Vec3::ZERO, Below, "P");
    d.symbol(Ink::Normal, 0.6 * UP, Left, "N");
    d.symbol(Ink::Ray, target, Right, "N + unit(s)");
    d.label(Ink::Random, at(-0.7, 1.9), Left, "the cap's height:", "球冠的高：");
    d.symbol(Ink::Random, at(-0.9, 1.68), Left, "1 - cos 2θ");
    d
}

/// The further a lobe reaches in a direction, the more bounces go there.
pub fn lobes(language: Language) -> Diagram {
    const SAMPLES: usize = 400_000;
    const BINS: u32 = 14;
    let mut d = Diagram::new(language, [-1.6, 11.2], [-1.5, 7.4]);
    // Nearly equal steps of angle, from 0 on the normal to 1 on the surface.
    let cosine_at = |step: f64| (1.0 - step * step) / (1.0 + step * step);
    let both_sides =
        |mu: f64, reach: f64| [-1.0, 1.0].map(|side| reach * at(side * (1.0 - mu * mu).sqrt(), mu));
    for (panel, rule) in (0..).zip(RULES) {
        d.shift = at(3.2 * f64::from(panel), 0.0);
        d.ground([-1.5, 1.5], 0.2);
        let density = |mu: f64| ((rule.chance_below)(mu) - (rule.chance_below)(mu - 1e-5)) / 1e-5;
        let rim: Vec<_> = (0..=60)
            .map(|n| cosine_at(f64::from(n) / 60.0))
            .map(|mu| both_sides(mu, density(mu)))
            .collect();
        let outline = rim.iter().map(|pair| pair[0]).chain(rim.iter().rev().map(|pair| pair[1]));
        d.shape(Ink::Ray, "tinted", &outline.collect::<Vec<_>>());
        d.line(Ink::Normal, "dashed", &[Vec3::ZERO, 7.2 * UP]);
        let cosines = cosines(ray_color_of(rule.step), SAMPLES);
        for bin in 0..BINS {
            let [high, low] =
                [bin, bin + 1].map(|edge| cosine_at(f64::from(edge) / f64::from(BINS)));
            let count = cosines.iter().filter(|&&mu| low < mu && mu <= high).count();
            for point in
                both_sides(high.midpoint(low), count as f64 / SAMPLES as f64 / (high - low))
            {
                d.circle(Ink::Plain, "solid", point, 0.05);
            }
        }
        let mean = cosines.iter().sum::<f64>() / SAMPLES as f64;
        d.symbol(Ink::Plain, at(0.0, -0.6), On, rule.name);
        d.label(
            Ink::Faint,
            at(0.0, -1.1),
            On,
            &format!("mean μ {mean:.2}"),
            &format!("μ 的均值 {mean:.2}"),
        );
    }
    d
}
