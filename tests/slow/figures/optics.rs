//! The diagrams of chapters 10 and 11, from the library's `reflect` and `refract`.

use raysteps::{Hittable, HittableList, Language, Random, Ray, Sphere, Vec3};
use raysteps::{random_in_unit_sphere, reflect, refract};

use super::bounces::in_the_plane;
use super::svg::Side::{Above, Below, Left, On, Right};
use super::svg::{Diagram, Ink, at};

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
const INDEX: f64 = 1.5;

pub fn reflection(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.4, 4.6], [-1.7, 1.8]);
    let incoming = at(2.0, -1.3);
    let mirrored = reflect(incoming, UP);
    d.ground([-3.2, 4.4], 1.55);
    d.arrow(Ink::Ray, -incoming, Vec3::ZERO);
    d.line(Ink::Ray, "dashed", &[Vec3::ZERO, incoming]);
    d.arrow(Ink::Ray, Vec3::ZERO, mirrored);
    d.arrow(Ink::Normal, Vec3::ZERO, UP);
    for start in [incoming, at(incoming.x, 0.0)] {
        let step = -incoming.dot(UP) * UP;
        d.arrow(Ink::Plain, start, start + step);
        d.symbol(Ink::Plain, start + 0.5 * step, Right, "-(v · N) N");
    }
    d.symbol(Ink::Normal, UP, Above, "N");
    d.symbol(Ink::Ray, -0.5 * incoming, Above, "v");
    d.label(Ink::Ray, 0.7 * incoming + at(-0.2, -0.1), Left, "v, carried on", "v 的延长");
    d.label(Ink::Ray, mirrored, Above, "reflected", "反射方向");
    d
}

pub fn fuzz(language: Language) -> Diagram {
    const FUZZ: f64 = 0.4;
    let (mut d, mut rng) = (Diagram::new(language, [-1.1, 4.3], [-0.8, 1.45]), Random::new(1));
    for (panel, incoming) in (0..).zip([at(0.6, -0.8), at(1.0, -0.17).unit_vector()]) {
        d.shift = at(2.65 * f64::from(panel), 0.0);
        let mirrored = reflect(incoming, UP);
        d.ground([-1.0, 1.5], 0.35);
        d.circle(Ink::Random, "dashed", mirrored, FUZZ);
        for nudge in in_the_plane(70, || random_in_unit_sphere(&mut rng)) {
            let tip = mirrored + FUZZ * nudge;
            d.circle(if tip.dot(UP) > 0.0 { Ink::Random } else { Ink::Lost }, "solid", tip, 0.016);
        }
        d.arrow(Ink::Ray, -incoming, Vec3::ZERO);
        d.arrow(Ink::Ray, Vec3::ZERO, mirrored);
    }
    d.label(Ink::Lost, at(0.4, -0.38), Below, "under the surface: absorbed", "钻到表面下：被吸收");
    d.label(
        Ink::Random,
        at(-1.65, 1.1),
        Right,
        "a ball whose radius is the fuzz",
        "半径等于模糊度的球",
    );
    d
}

pub fn snell(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.1, 2.1], [-1.2, 1.15]);
    let incoming = at(0.8, -0.6);
    let bent = refract(incoming, UP, 1.0 / INDEX);
    d.ground([-2.0, 2.0], 1.12);
    d.circle(Ink::Faint, "dashed", Vec3::ZERO, 1.0);
    d.line(Ink::Faint, "dashed", &[Vec3::ZERO, -UP]);
    d.arrow(Ink::Normal, Vec3::ZERO, UP);
    d.arrow(Ink::Ray, -incoming, Vec3::ZERO);
    d.arrow(Ink::Ray, Vec3::ZERO, bent);
    for (tip, side, name) in [(-incoming, Above, "sin θ"), (bent, Above, "sin θ′")] {
        d.line(Ink::Plain, "", &[tip, at(0.0, tip.y)]);
        d.symbol(Ink::Plain, at(0.42 * tip.x, tip.y - 0.02), side, name);
    }
    d.angle(Vec3::ZERO, [UP, -incoming], 0.25, "θ");
    d.angle(Vec3::ZERO, [-UP, bent], 0.35, "θ′");
    d.symbol(Ink::Normal, 0.75 * UP, Right, "N");
    d.symbol(Ink::Ray, -0.6 * incoming, Below, "v");
    d.label(Ink::Plain, at(1.0, 0.2), Right, "air: index 1", "空气：折射率 1");
    d.label(Ink::Surface, at(1.0, -0.2), Right, "glass: index 1.5", "玻璃：折射率 1.5");
    d
}

/// Where a unit direction goes from a surface whose normal faces it, by chapter 11's second step.
fn through_glass(incoming: Vec3, normal: Vec3, ratio: f64) -> Vec3 {
    let cannot_refract = ratio * incoming.cross(normal).length() > 1.0;
    if cannot_refract { reflect(incoming, normal) } else { refract(incoming, normal, ratio) }
}

pub fn critical_angle(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.2, 6.6], [-1.6, 1.3]);
    d.ground([-1.05, 6.45], 1.05);
    for (panel, degrees) in (0..).zip([20.0_f64, 40.0, 50.0]) {
        d.shift = at(2.6 * f64::from(panel), 0.0);
        let incoming = at(degrees.to_radians().sin(), degrees.to_radians().cos());
        d.line(Ink::Faint, "dashed", &[-UP, UP]);
        d.arrow(Ink::Ray, -incoming, Vec3::ZERO);
        d.arrow(Ink::Ray, Vec3::ZERO, through_glass(incoming, -UP, INDEX));
        d.symbol(
            Ink::Plain,
            at(0.0, -1.08),
            Below,
            &format!("1.5 sin {degrees}° = {:.2}", INDEX * incoming.x),
        );
    }
    d.label(Ink::Plain, at(0.7, 0.8), On, "air", "空气");
    d.label(Ink::Surface, at(0.7, -0.88), On, "glass", "玻璃");
    d
}

pub fn shell(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.9, 3.3], [-0.9, 0.7]);
    let panels: [(&[f64], _, _); 2] = [
        (&[0.5], "solid", "实心"),
        (&[0.5, -0.4], "with radius -0.4 inside", "里面加一个半径 -0.4 的球"),
    ];
    for (panel, (radii, english, chinese)) in (0..).zip(panels) {
        d.shift = at(2.2 * f64::from(panel), 0.0);
        let mut world = HittableList::new();
        for &radius in radii {
            world.add(Sphere::new(Vec3::ZERO, radius));
            d.circle(
                Ink::Surface,
                if radius > 0.0 { "tinted" } else { "hollow" },
                Vec3::ZERO,
                radius,
            );
            let (point, outward) = (at(0.0, radius.abs()), at(0.0, radius.abs()) / radius);
            d.arrow(Ink::Normal, point, point + 0.15 * outward);
        }
        for height in [0.2, -0.2] {
            let mut ray = Ray::new(at(-0.8, height), at(1.0, 0.0));
            while let Some(hit) = world.hit(&ray, 0.001, f64::INFINITY) {
                d.line(Ink::Ray, "", &[ray.origin, hit.point]);
                let ratio = if hit.front_face { 1.0 / INDEX } else { INDEX };
                ray = Ray::new(hit.point, through_glass(ray.direction, hit.normal, ratio));
            }
            d.arrow(Ink::Ray, ray.origin, ray.at(if panel == 0 { 0.75 } else { 0.5 }));
        }
        d.label(Ink::Plain, at(0.0, -0.58), Below, english, chinese);
    }
    d
}
