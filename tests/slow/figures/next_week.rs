//! The diagrams of chapters 16 to 24.

use raysteps::next_week::{Aabb, Perlin, Ray};
use raysteps::{Language, Random, Vec3};

use super::svg::{Diagram, Ink, Side, at};

pub fn shutter(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 9.5], [-1.3, 3.0]);
    let (start, motion) = (at(6.0, 0.0), at(0.0, 1.7));
    for (time, style) in [(0.0, "tinted"), (0.5, "dashed"), (1.0, "tinted")] {
        let center = start + time * motion;
        d.circle(Ink::Surface, style, center, 0.7);
        let (english, chinese) = (format!("time {time}"), format!("时间 {time}"));
        d.label(Ink::Surface, center + at(0.8, 0.0), Side::Right, &english, &chinese);
    }
    d.arrow(Ink::Plain, start, start + motion);
    d.symbol(Ink::Plain, start, Side::Below, "C");
    d.symbol(Ink::Plain, start + motion / 2.0, Side::Left, "m");
    d.arrow(Ink::Ray, at(0.0, 1.8), at(5.3, 1.8));
    d.label(Ink::Ray, at(2.5, 1.8), Side::Above, "a hit at time 1", "时间为 1 时打中");
    d.label(Ink::Faint, at(2.5, 1.8), Side::Below, "a miss at time 0", "时间为 0 时打不中");
    d
}

pub fn slabs(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 9.5], [-0.5, 4.5]);
    let bounds = Aabb { min: at(3.5, 1.1), max: at(6.5, 3.4) };
    let ray = Ray::new(at(0.0, 0.2), at(2.0, 0.85), 0.0);
    d.rectangle(Ink::Surface, "tinted", bounds.min, bounds.max);
    for corner in [bounds.min, bounds.max] {
        d.line(Ink::Faint, "dashed", &[at(corner.x, -0.3), at(corner.x, 4.3)]);
        d.line(Ink::Faint, "dashed", &[at(-0.3, corner.y), at(9.3, corner.y)]);
    }
    d.arrow(Ink::Ray, ray.origin, ray.at(4.5));
    for (axis, name, side) in [(0, "x", Side::Below), (1, "y", Side::Above)] {
        let (enters, leaves) = bounds.slab(axis, &ray, 1.0 / ray.direction[axis]);
        for (t, english, chinese) in [(enters, "in", "进"), (leaves, "out", "出")] {
            let aside = at(if axis == 0 { 0.45 } else { -0.45 }, 0.0);
            let (english, chinese) = (format!("{name} {english}"), format!("{name} {chinese}"));
            d.dot(Ink::Ray, ray.at(t));
            d.label(Ink::Ray, ray.at(t) + aside, side, &english, &chinese);
        }
    }
    d
}

pub fn cells(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.6, 3.6], [-1.5, 1.2]);
    for (x, y) in (-3..3).flat_map(|x| [(x, -1), (x, 0)]) {
        let (low, style) =
            (at(x.into(), y.into()), if (x + y) % 2 == 0 { "tinted" } else { "thin" });
        d.rectangle(Ink::Surface, style, low, low + at(1.0, 1.0));
        d.symbol(Ink::Plain, low + at(0.5, 0.5), Side::On, &(x + y).to_string());
    }
    d.dot(Ink::Ray, Vec3::ZERO);
    for x in -3..=3 {
        d.symbol(Ink::Faint, at(x.into(), -1.0), Side::Below, &x.to_string());
    }
    d
}

pub fn angles(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.9, 5.9], [-1.9, 1.6]);
    let point = at(0.8, 0.6);
    for (shift, zero, name) in [(0.0, at(0.0, -1.0), "θ"), (4.0, at(-1.0, 0.0), "φ")] {
        d.shift = at(shift, 0.0);
        let point = if name == "θ" { point } else { at(0.6, -0.8) };
        d.circle(Ink::Surface, "tinted", Vec3::ZERO, 1.0);
        d.line(Ink::Faint, "dashed", &[Vec3::ZERO, zero]);
        d.arrow(Ink::Normal, Vec3::ZERO, point);
        d.angle(Vec3::ZERO, [zero, point], 0.25, name);
    }
    d.symbol(Ink::Plain, at(-1.0, 0.0), Side::Left, "-x");
    d.symbol(Ink::Plain, at(0.0, -1.0), Side::Below, "+z");
    d.label(Ink::Faint, at(0.0, -1.4), Side::Below, "from above", "俯视");
    d.shift = Vec3::ZERO;
    d.symbol(Ink::Plain, at(0.0, 1.0), Side::Above, "v = 1");
    d.symbol(Ink::Plain, at(0.0, -1.0), Side::Below, "v = 0");
    d.label(Ink::Faint, at(0.0, -1.4), Side::Below, "from the side", "侧视");
    d
}

/// A graph of a function from 0 to 6, about this height.
fn graph(d: &mut Diagram, ink: Ink, level: f64, height_at: impl Fn(f64) -> f64) {
    let places = (0..=240).map(|n| f64::from(n) / 40.0);
    d.line(Ink::Faint, "thin", &[at(0.0, level), at(6.0, level)]);
    d.line(ink, "", &Vec::from_iter(places.map(|x| at(x, level + height_at(x)))));
}

pub fn slopes(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 6.5], [-1.1, 0.8]);
    let perlin = Perlin::new(&mut Random::new(2));
    let height = |x: f64| 1.5 * perlin.noise(at(x, 0.0));
    graph(&mut d, Ink::Surface, 0.0, height);
    for x in (0..=6).map(f64::from) {
        let slope = 0.35 * at(1.0, height(x + 1e-6) / 1e-6);
        d.line(Ink::Random, "", &[at(x, 0.0) - slope, at(x, 0.0) + slope]);
        d.dot(Ink::Random, at(x, 0.0));
    }
    let (english, chinese) =
        ("a random slope at each whole number", "每个整数处都有一个随机的斜率");
    d.label(Ink::Random, at(3.0, -0.65), Side::Below, english, chinese);
    d
}

pub fn octaves(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.2, 6.3], [-3.0, 0.6]);
    let perlin = Perlin::new(&mut Random::new(2));
    for (level, fine, name) in
        [(0.0, 1.0, "noise(P)"), (-0.8, 2.0, "noise(2P) / 2"), (-1.4, 4.0, "noise(4P) / 4")]
    {
        graph(&mut d, Ink::Random, level, |x| 1.5 * perlin.noise(at(fine * x, 0.0)) / fine);
        d.symbol(Ink::Random, at(0.0, level), Side::Left, name);
    }
    graph(&mut d, Ink::Surface, -2.7, |x| 1.5 * perlin.turbulence(at(x, 0.0), 7));
    d.label(Ink::Surface, at(0.0, -2.7), Side::Left, "turbulence", "湍流");
    d
}

pub fn quad(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.5, 7.5], [-0.7, 3.6]);
    let (first, second) = (at(4.5, 0.0), at(1.6, 2.0));
    let point = 0.7 * first + 0.6 * second;
    d.shape(Ink::Surface, "tinted", &[Vec3::ZERO, first, first + second, second]);
    d.arrow(Ink::Plain, Vec3::ZERO, first);
    d.arrow(Ink::Plain, Vec3::ZERO, second);
    d.line(Ink::Faint, "dashed", &[0.7 * first, point, 0.6 * second]);
    d.arrow(Ink::Ray, at(6.8, 3.3), point);
    d.arrow(Ink::Normal, point, point + at(0.0, 1.7));
    d.symbol(Ink::Normal, point + at(0.0, 1.7), Side::Above, "N");
    d.symbol(Ink::Ray, point + at(0.1, 0.0), Side::Below, "P");
    d.symbol(Ink::Plain, Vec3::ZERO, Side::Left, "Q");
    d.symbol(Ink::Plain, first, Side::Below, "a");
    d.symbol(Ink::Plain, second, Side::Above, "b");
    d.symbol(Ink::Faint, 0.7 * first, Side::Below, "u a");
    d.symbol(Ink::Faint, 0.6 * second, Side::Left, "v b");
    d
}

pub fn paths(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 9.5], [-0.6, 3.8]);
    let (eye, point, lamp) = (at(0.3, 2.0), at(4.0, 0.0), at(6.0, 2.8));
    d.ground([-0.3, 9.3], 0.4);
    d.rectangle(Ink::Surface, "solid", lamp - at(0.6, 0.0), lamp + at(0.6, 0.12));
    d.label(Ink::Surface, lamp + at(0.0, 0.1), Side::Above, "emits 4", "发光 4");
    d.arrow(Ink::Ray, eye, point);
    d.label(Ink::Ray, eye + at(1.0, 0.0), Side::Above, "0 + 0.5 × 4", "0 + 0.5 × 4");
    d.arrow(Ink::Ray, point, lamp);
    for end in [at(2.8, 3.0), at(4.2, 3.2), at(8.0, 1.2)] {
        d.arrow(Ink::Lost, point, end);
    }
    d.label(Ink::Lost, at(8.0, 1.2), Side::Above, "black", "黑色");
    d.label(Ink::Surface, at(1.2, 0.0), Side::Above, "albedo 0.5", "反照率 0.5");
    d
}

pub fn moved_ray(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.2, 7.2], [-2.0, 2.0]);
    let corners = [at(-0.8, -0.8), at(0.8, -0.8), at(0.8, 0.8), at(-0.8, 0.8)];
    let panels = [
        (0.0, 0.5, "what we want to see", "我们想看到的"),
        (5.4, 0.0, "what hit is asked", "hit 实际算的"),
    ];
    for (shift, angle, english, chinese) in panels {
        let (sin, cos) = f64::sin_cos(angle);
        let turn = |v: Vec3| at(cos * v.x - sin * v.y, sin * v.x + cos * v.y);
        let (from, point) = (at(-2.3, 1.0), at(-0.8, 0.2));
        d.shift = at(shift, 0.0);
        d.shape(Ink::Surface, "tinted", &corners.map(turn));
        d.arrow(Ink::Ray, turn(from), turn(point));
        d.arrow(Ink::Normal, turn(point), turn(point - at(1.0, 0.0)));
        d.label(Ink::Faint, at(-0.4, -1.3), Side::Below, english, chinese);
    }
    d
}

pub fn free_paths(language: Language) -> Diagram {
    const RAYS: u32 = 9;
    let mut d = Diagram::new(language, [-1.5, 7.5], [-0.8, 3.3]);
    d.rectangle(Ink::Surface, "tinted", Vec3::ZERO, at(5.0, 3.0));
    for share in (0..RAYS).map(|n| (f64::from(n) + 0.5) / f64::from(RAYS)) {
        let (y, distance) = (3.0 * share, -share.ln() / 0.35);
        d.arrow(Ink::Ray, at(-1.2, y), at(if distance < 5.0 { distance } else { 7.0 }, y));
        if distance < 5.0 {
            d.dot(Ink::Random, at(distance, y));
        }
    }
    let (english, chinese) = ("each stretch stops the same share", "每一段拦下的比例都相同");
    d.label(Ink::Surface, at(2.5, 0.0), Side::Below, english, chinese);
    d
}

pub fn nesting(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-5.0, 5.0], [-4.2, 0.5]);
    let branches: [(f64, &[&str]); 4] = [
        (-3.6, &["Bvh", "400 × Block"]),
        (-1.2, &["Quad, Sphere, …"]),
        (1.2, &["Translate", "RotateY", "Bvh", "1000 × Sphere"]),
        (3.6, &["Fog", "Sphere"]),
    ];
    d.symbol(Ink::Plain, Vec3::ZERO, Side::On, "HittableList");
    for (x, names) in branches {
        let mut above = Vec3::ZERO;
        for name in names {
            let place = at(x, above.y - 0.95);
            d.arrow(Ink::Ray, above - at(0.0, 0.22), place + at(0.0, 0.24));
            d.symbol(Ink::Surface, place, Side::On, name);
            above = place;
        }
    }
    d
}
