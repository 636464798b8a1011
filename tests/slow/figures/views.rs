//! The diagrams of chapters 12 to 15: the camera, its lens, and two ways to go faster.

use raysteps::{Camera, Hittable, Language, Ray, Sphere, Vec3};

use super::svg::Side::{Above, Below, Left, On, Right};
use super::svg::{Diagram, Ink, at};

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -1.0);

/// From the camera's right, so that it looks to the right of the page.
fn from_the_side(point: Vec3) -> Vec3 {
    at(-point.z, point.y)
}

pub fn field_of_view(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.8, 2.4], [-0.72, 0.72]);
    let camera = Camera::look_at(Vec3::ZERO, AHEAD, 60.0);
    let [bottom, middle, top] =
        [0.0, 0.5, 1.0].map(|v| from_the_side(camera.get_ray(0.5, v).at(1.0)));
    d.arrow(Ink::Ray, Vec3::ZERO, 1.15 * top);
    d.arrow(Ink::Ray, Vec3::ZERO, 1.15 * bottom);
    d.line(Ink::Surface, "", &[bottom, top]);
    d.line(Ink::Faint, "dashed", &[Vec3::ZERO, middle]);
    d.angle(Vec3::ZERO, [middle, top], 0.4, "θ/2");
    d.symbol(Ink::Faint, 0.65 * middle, Below, "1");
    d.symbol(Ink::Surface, 0.5 * (middle + top), Right, "tan(θ/2)");
    d.dot(Ink::Surface, middle);
    d.label(
        Ink::Surface,
        0.5 * (middle + bottom),
        Right,
        "the viewport, from the side",
        "从侧面看到的视口",
    );
    d.label(Ink::Plain, Vec3::ZERO, Left, "eye", "眼睛");
    d
}

pub fn basis(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.2, 5.2], [-0.9, 3.4]);
    d.projection = |p| at(-p.z + 0.3 * p.x, p.y - 0.42 * p.x);
    let (from, target) = (Vec3::new(0.0, 2.0, 0.0), Vec3::new(0.0, 0.0, -4.0));
    let camera = Camera::look_at(from, target, 30.0);
    let toward = |u, v| camera.get_ray(u, v).direction;
    let backward = -toward(0.5, 0.5);
    let [right, up] =
        [toward(1.0, 0.5), toward(0.5, 1.0)].map(|edge| (edge + backward).unit_vector());
    let corners =
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| from + 2.0 * toward(u, v));
    d.shape(Ink::Surface, "tinted", &corners);
    d.line(Ink::Ray, "dashed", &[from, target]);
    let sky = from + Vec3::new(0.0, 1.0, 0.0);
    d.arrow(Ink::Faint, from, sky);
    d.symbol(Ink::Faint, sky + Vec3::new(0.0, 0.0, 0.25), Above, "(0, 1, 0)");
    for (axis, side, name) in
        [(backward, Left, "backward"), (right, Below, "right"), (up, Right, "up")]
    {
        d.arrow(Ink::Plain, from, from + axis);
        d.symbol(Ink::Plain, from + axis, side, name);
    }
    for (point, side, name) in [(from, Left, "from"), (target, Right, "at")] {
        d.dot(Ink::Ray, point);
        d.symbol(Ink::Ray, point + Vec3::new(0.0, -0.15, 0.0), side, name);
    }
    d.label(Ink::Surface, corners[2], Right, "the viewport", "视口");
    d
}

pub fn lens(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.4, 6.6], [-1.9, 1.7]);
    let camera = Camera::look_at(Vec3::ZERO, AHEAD, 32.0).with_lens(2.0, 4.0);
    let point = |lens: f64, v: f64, t: f64| {
        from_the_side(camera.get_ray_from_lens(0.5, v, at(0.0, lens)).at(t))
    };
    for lens in [-1.0, -0.5, 0.0, 0.5, 1.0] {
        d.line(Ink::Ray, "thin", &[point(lens, 0.6, 0.0), point(lens, 0.6, 1.55)]);
        d.dot(Ink::Random, point(lens, 0.6, 0.0));
    }
    d.line(Ink::Random, "", &[point(-1.0, 0.6, 0.0), point(1.0, 0.6, 0.0)]);
    d.line(Ink::Surface, "", &[point(0.0, 0.0, 1.0), point(0.0, 1.0, 1.0)]);
    d.dot(Ink::Ray, point(0.0, 0.6, 1.0));
    for t in [0.5, 1.45] {
        let ends = [-1.0, 1.0].map(|lens| point(lens, 0.6, t));
        d.line(Ink::Plain, "", &ends);
        d.label(
            Ink::Plain,
            at(ends[0].x, ends[0].y.max(ends[1].y) + 0.1),
            Above,
            "blurred",
            "模糊",
        );
    }
    d.label(Ink::Random, Vec3::ZERO, Left, "aperture", "光圈");
    d.label(Ink::Surface, point(0.0, 1.0, 1.0), Above, "the viewport: sharp", "视口：清晰");
    d.arrow(Ink::Faint, at(0.0, -1.35), at(4.0, -1.35));
    d.label(Ink::Faint, at(2.0, -1.35), Below, "focus distance", "对焦距离");
    d
}

pub fn boxes(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.5, 10.5], [-1.7, 3.9]);
    let ray = Ray::new(at(3.0, 3.7), at(1.0, -0.62));
    let heights = [0.6, 1.6, 0.4, 1.3, 0.3, 1.1, 1.5, 0.5];
    let across = [0.3, 1.1, 2.5, 3.4, 5.2, 5.9, 7.7, 8.7];
    let balls: Vec<_> =
        across.into_iter().zip(heights).map(|(x, y)| Sphere::new(at(x, y), 0.35)).collect();
    draw_box(&mut d, &balls, &ray, true);
    let first = balls
        .iter()
        .filter_map(|ball| ball.hit(&ray, 0.0, f64::INFINITY))
        .map(|hit| hit.t)
        .reduce(f64::min);
    d.arrow(Ink::Ray, ray.origin, ray.at(first.unwrap_or(7.0)));
    d.label(Ink::Faint, at(1.9, -1.0), On, "a miss: four spheres skipped", "没碰到：四个球都跳过");
    d.label(Ink::Ray, at(7.0, -1.0), On, "a hit: look inside", "碰到了：看看里面");
    d
}

/// The box around these spheres, and those around each half. `is_tested` if its parent was hit.
fn draw_box(d: &mut Diagram, balls: &[Sphere], ray: &Ray, is_tested: bool) {
    if let [ball] = balls {
        return d.circle(
            if is_tested { Ink::Surface } else { Ink::Faint },
            "tinted",
            ball.center,
            ball.radius,
        );
    }
    let margin = balls[0].radius + 0.1 * f64::from(balls.len().ilog2());
    let bound = |pick: fn(f64, f64) -> f64| {
        balls
            .iter()
            .map(|ball| ball.center)
            .reduce(|a, b| at(pick(a.x, b.x), pick(a.y, b.y)))
            .unwrap()
    };
    let (low, high) = (bound(f64::min) - at(margin, margin), bound(f64::max) + at(margin, margin));
    let is_inside = |p: Vec3| (low.x..high.x).contains(&p.x) && (low.y..high.y).contains(&p.y);
    let is_hit = is_tested && (0..1000).any(|n| is_inside(ray.at(f64::from(n) / 100.0)));
    d.rectangle(
        if is_hit { Ink::Ray } else { Ink::Faint },
        if is_tested { "thin" } else { "dashed" },
        low,
        high,
    );
    for half in balls.chunks(balls.len() / 2) {
        draw_box(d, half, ray, is_hit);
    }
}

pub fn lanes(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 12.5], [-1.0, 3.4]);
    for (row, axis) in (0..).zip(["z", "y", "x"]) {
        for lane in 0..8 {
            let corner = at(f64::from(lane), 0.9 * f64::from(row));
            let ink = if lane == 0 { Ink::Ray } else { Ink::Surface };
            d.rectangle(ink, "tinted", corner, corner + at(1.0, 0.7));
            d.symbol(Ink::Plain, corner + at(0.5, 0.35), On, &format!("{axis}{}", lane + 1));
        }
    }
    d.label(Ink::Ray, at(0.0, -0.45), Right, "a column is one ray", "一列是一条光线");
    d.label(Ink::Surface, at(8.0, 2.15), Right, "a row is one instruction", "一行只需一条指令");
    d
}
