//! The diagrams of chapters 01 to 07. Every hit in them is one that the library finds.

use raysteps::{Camera, HitRecord, Hittable, Language, Random, Ray, Sphere, Vec3};

use super::svg::Side::{Above, Below, Left, On, Right};
use super::svg::{Diagram, Ink, at};

pub fn first_hit(sphere: &Sphere, ray: &Ray, t_min: f64) -> HitRecord {
    sphere.hit(ray, t_min, f64::INFINITY).expect("the diagram's ray hits its sphere")
}

pub fn pixels(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.0, 9.0], [-1.1, 3.9]);
    for number in 0..15 {
        let corner = at(f64::from(number % 5), f64::from(2 - number / 5));
        d.rectangle(Ink::Surface, "tinted", corner, corner + at(1.0, 1.0));
        d.symbol(Ink::Plain, corner + at(0.5, 0.5), On, &(number + 1).to_string());
    }
    d.arrow(Ink::Ray, at(0.5, -0.3), at(4.5, -0.3));
    d.arrow(Ink::Ray, at(-0.3, 0.5), at(-0.3, 2.5));
    for (place, side, text) in [
        (at(0.5, -0.3), Below, "u = 0"),
        (at(4.5, -0.3), Below, "u = 1"),
        (at(-0.3, 0.5), Left, "v = 0"),
        (at(-0.3, 2.5), Left, "v = 1"),
    ] {
        d.symbol(Ink::Ray, place, side, text);
    }
    d.label(Ink::Plain, at(2.5, 3.0), Above, "the order in the file", "在文件里的顺序");
    d.label(Ink::Plain, at(5.0, 2.5), Right, "j = 2, written first", "j = 2，最先写");
    d.label(Ink::Plain, at(5.0, 0.5), Right, "j = 0, written last", "j = 0，最后写");
    d
}

pub fn vectors(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 8.5], [-1.1, 2.4]);
    let (a, b) = (at(0.8, 1.8), at(3.0, 0.5));
    d.arrow(Ink::Plain, Vec3::ZERO, a);
    d.arrow(Ink::Plain, Vec3::ZERO, b);
    d.arrow(Ink::Ray, a, b);
    d.symbol(Ink::Plain, 0.5 * a, Left, "a");
    d.symbol(Ink::Plain, 0.5 * b, Below, "b");
    d.symbol(Ink::Ray, 0.5 * (a + b) + at(0.0, 0.2), Right, "b - a");
    d.label(Ink::Plain, at(1.5, -0.75), On, "from a to b", "从 a 指向 b");

    d.shift = at(4.8, 0.2);
    let (v, n) = (at(2.4, 1.7), at(1.0, 0.0));
    let foot = v.dot(n) * n;
    d.line(Ink::Faint, "dashed", &[v, foot, Vec3::ZERO]);
    d.line(Ink::Ray, "", &[at(0.0, -0.15), foot + at(0.0, -0.15)]);
    d.arrow(Ink::Plain, Vec3::ZERO, v);
    d.arrow(Ink::Normal, Vec3::ZERO, n);
    d.symbol(Ink::Plain, 0.6 * v, Above, "v");
    d.symbol(Ink::Normal, n, Above, "n");
    d.symbol(Ink::Ray, 0.5 * foot + at(0.0, -0.12), Below, "v · n");
    d.label(Ink::Plain, at(1.3, -0.95), On, "how far v goes along n", "v 沿 n 方向走了多远");
    d
}

pub fn viewport(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-1.0, 6.2], [-1.9, 1.9]);
    d.projection = |p| at(0.55 * p.x - 3.0 * p.z, p.y - 0.2 * p.x);
    let on_viewport = |u, v| Camera::new().get_ray(u, v).at(1.0);
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| on_viewport(u, v));
    d.shape(Ink::Surface, "tinted", &corners);
    d.arrow(Ink::Surface, corners[0], corners[1]);
    d.arrow(Ink::Surface, corners[0], corners[3]);
    d.line(Ink::Faint, "dashed", &[Vec3::ZERO, on_viewport(0.5, 0.5)]);
    let (ray, foot) = (Camera::new().get_ray(0.75, 0.8), on_viewport(0.75, 0.0));
    d.line(Ink::Plain, "dashed", &[foot, ray.at(1.0)]);
    d.arrow(Ink::Ray, ray.origin, ray.at(1.65));
    for t in [0.0, 1.0, 1.5] {
        d.dot(Ink::Ray, ray.at(t));
        d.symbol(Ink::Ray, ray.at(t), Above, &format!("t = {t}"));
    }
    d.dot(Ink::Surface, corners[0]);
    d.label(Ink::Plain, Vec3::ZERO, Left, "eye", "眼睛");
    d.symbol(Ink::Faint, 0.45 * on_viewport(0.5, 0.5), Below, "1");
    d.symbol(Ink::Surface, corners[0], Left, "lower_left_corner");
    d.symbol(Ink::Surface, corners[3], Left, "vertical");
    d.symbol(Ink::Surface, corners[1], Right, "horizontal");
    d.symbol(Ink::Plain, on_viewport(0.4, 0.0), Below, "u");
    d.symbol(Ink::Plain, on_viewport(0.72, 0.35), Right, "v");
    d.label(Ink::Surface, on_viewport(0.7, 1.1), Right, "the viewport", "视口");
    d.label(Ink::Ray, ray.at(0.33), Above, "the ray", "光线");
    d
}

pub fn quadratic(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.0, 10.0], [-4.7, 2.2]);
    let ball = Sphere::new(Vec3::ZERO, 1.0);
    let cases = [
        (1.35, "< 0: a miss", "< 0：没打中"),
        (1.0, "= 0: a graze", "= 0：相切"),
        (0.4, "> 0: in and out", "> 0：一进一出"),
    ];
    for (panel, (height, english, chinese)) in (0..).zip(cases) {
        d.shift = at(4.0 * f64::from(panel), 0.0);
        let ray = Ray::new(at(-1.7, height), at(1.0, 0.0));
        d.circle(Ink::Surface, "tinted", ball.center, ball.radius);
        d.arrow(Ink::Ray, ray.origin, ray.at(3.4));
        // Under it, the quadratic's value at each t.
        let graph = |t: f64| at(ray.at(t).x, 0.55 * (ray.at(t).length_squared() - 1.0) - 2.9);
        let curve: Vec<_> = (0..=28).map(|n| graph(0.3 + f64::from(n) / 10.0)).collect();
        d.arrow(Ink::Faint, at(-1.7, -2.9), at(1.7, -2.9));
        d.symbol(Ink::Faint, at(1.6, -2.9), Below, "t");
        d.line(Ink::Plain, "", &curve);
        for hit in [0.0, 1.7].into_iter().filter_map(|t_min| ball.hit(&ray, t_min, 9.0)) {
            d.line(Ink::Faint, "dashed", &[hit.point, graph(hit.t)]);
            d.dot(Ink::Ray, hit.point);
            d.dot(Ink::Ray, graph(hit.t));
        }
        d.label(Ink::Plain, at(0.0, -3.8), On, "discriminant", "判别式");
        d.label(Ink::Plain, at(0.0, -4.25), On, english, chinese);
    }
    d
}

pub fn normals(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-5.5, 3.5], [-2.3, 2.4]);
    let ball = Sphere::new(Vec3::ZERO, 1.2);
    d.circle(Ink::Surface, "tinted", ball.center, ball.radius);
    for (x, y) in [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (1.0, -1.0), (0.0, -1.0), (-1.0, -1.0)] {
        let hit = first_hit(&ball, &Ray::new(at(3.0 * x, 3.0 * y), at(-x, -y)), 0.0);
        d.arrow(Ink::Normal, hit.point, hit.point + 0.8 * hit.normal);
    }
    let ray = Ray::new(at(-4.5, 0.0), at(1.0, 0.2));
    let hit = first_hit(&ball, &ray, 0.0);
    d.arrow(Ink::Ray, ray.origin, hit.point);
    d.line(Ink::Faint, "dashed", &[ball.center, hit.point]);
    d.arrow(Ink::Normal, hit.point, hit.point + 0.8 * hit.normal);
    d.dot(Ink::Plain, ball.center);
    d.dot(Ink::Ray, hit.point);
    d.symbol(Ink::Plain, ball.center, Right, "C");
    d.symbol(Ink::Ray, hit.point, Right, "P");
    d.symbol(Ink::Normal, hit.point + 0.9 * hit.normal, Left, "N = unit(P - C)");
    d.label(Ink::Plain, ray.origin, Left, "eye", "眼睛");
    d
}

pub fn half_chord(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-6.0, 3.0], [-1.8, 2.6]);
    let (ball, ray) = (Sphere::new(Vec3::ZERO, 1.5), Ray::new(at(-5.4, 0.7), at(1.0, 0.0)));
    let near = first_hit(&ball, &ray, 0.0);
    let far = first_hit(&ball, &ray, near.t + 0.1);
    let middle = ray.at(-(ray.origin - ball.center).dot(ray.direction));
    d.circle(Ink::Surface, "tinted", ball.center, ball.radius);
    d.arrow(Ink::Ray, ray.origin, ray.at(8.0));
    d.line(Ink::Faint, "dashed", &[ball.center, middle + at(0.0, 1.2)]);
    d.line(Ink::Faint, "dashed", &[ray.origin, ray.origin + at(0.0, 1.2)]);
    d.arrow(Ink::Plain, ray.origin + at(0.0, 1.2), middle + at(0.0, 1.2));
    d.symbol(Ink::Plain, at(-2.7, 1.9), Above, "t = -half_b / a");
    for point in [ray.origin, near.point, middle, far.point] {
        d.dot(Ink::Ray, point);
    }
    d.dot(Ink::Plain, ball.center);
    d.symbol(Ink::Plain, ball.center, Below, "C");
    d.symbol(Ink::Plain, 0.5 * (near.point + middle), Below, "-√D / a");
    d.symbol(Ink::Plain, 0.5 * (far.point + middle), Below, "+√D / a");
    d.label(Ink::Ray, near.point + at(-0.7, 0.0), Below, "near root", "较近的根");
    d.label(Ink::Ray, far.point + at(0.75, 0.0), Below, "far root", "较远的根");
    d
}

pub fn faces(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.0, 7.0], [-2.3, 1.8]);
    let ball = Sphere::new(Vec3::ZERO, 1.3);
    let rays = [Ray::new(at(-2.8, 0.0), at(1.0, 0.4)), Ray::new(at(-0.9, 0.5), at(1.0, 0.15))];
    for (panel, ray) in (0..).zip(rays) {
        d.shift = at(4.2 * f64::from(panel), 0.0);
        let hit = first_hit(&ball, &ray, 0.0);
        d.circle(Ink::Surface, "tinted", ball.center, ball.radius);
        d.arrow(Ink::Ray, ray.origin, hit.point);
        d.arrow(Ink::Normal, hit.point, hit.point + hit.normal);
        d.symbol(
            Ink::Normal,
            hit.point + hit.normal,
            if hit.front_face { Above } else { Below },
            "normal",
        );
        d.symbol(Ink::Plain, at(0.0, -1.5), Below, &format!("front_face = {}", hit.front_face));
        if !hit.front_face {
            d.line(Ink::Normal, "dashed", &[hit.point, hit.point - hit.normal]);
            d.label(
                Ink::Normal,
                hit.point - 0.8 * hit.normal + at(0.3, -0.2),
                Below,
                "outward",
                "朝外的法线",
            );
        }
    }
    d
}

pub fn nearest(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.0, 8.0], [-1.9, 1.6]);
    let (ray, mut t_max) = (Ray::new(at(0.0, 0.0), at(1.0, 0.0)), f64::INFINITY);
    d.line(Ink::Faint, "dashed", &[ray.at(-2.8), ray.at(7.8)]);
    let balls = [at(5.8, 0.3), at(2.8, -0.2), at(-1.7, 0.1)].map(|center| Sphere::new(center, 0.8));
    for (number, ball) in (1..).zip(balls) {
        d.circle(Ink::Surface, "tinted", ball.center, ball.radius);
        d.symbol(Ink::Surface, ball.center + at(0.0, 0.75), Above, &number.to_string());
        let Some(hit) = ball.hit(&ray, 0.0, t_max) else { continue };
        t_max = hit.t;
        d.dot(Ink::Ray, hit.point);
        d.symbol(Ink::Plain, at(hit.t + 0.6, -1.4), On, &format!("nearest_t = {t_max:.1}"));
    }
    d.arrow(Ink::Ray, ray.origin, ray.at(t_max));
    d.dot(Ink::Plain, ray.origin);
    d.label(Ink::Plain, ray.origin, Above, "eye", "眼睛");
    d.label(Ink::Plain, at(-1.5, -1.4), On, "t < t_min: no hit", "t < t_min：不算");
    d
}

pub fn samples(language: Language) -> Diagram {
    const COUNT: usize = 40;
    let mut d = Diagram::new(language, [-0.5, 3.1], [-0.55, 1.15]);
    let ball = Sphere::new(at(1.9, -1.1), 2.0);
    let hits = |point: Vec3| {
        ball.hit(&Ray::new(point + Vec3::new(0.0, 0.0, 5.0), Vec3::new(0.0, 0.0, -1.0)), 0.0, 9.0)
            .is_some()
    };
    let height = |x: f64| ball.center.y + (4.0 - (x - ball.center.x).powi(2)).sqrt();
    let outline = (0..=20).map(|n| 0.23 + 0.77 * f64::from(n) / 20.0).map(|x| at(x, height(x)));
    let covered: Vec<_> = outline.chain([at(1.0, 0.0)]).collect();
    let mut rng = Random::new(3);
    let many: Vec<_> = (0..COUNT).map(|_| at(rng.fraction(), rng.fraction())).collect();
    for (panel, points) in (0..).zip([vec![Vec3::ZERO], many]) {
        d.shift = at(1.6 * f64::from(panel), 0.0);
        d.shape(Ink::Surface, "tinted", &covered);
        d.rectangle(Ink::Plain, "thin", Vec3::ZERO, at(1.0, 1.0));
        for &point in &points {
            d.dot(if hits(point) { Ink::Surface } else { Ink::Ray }, point);
        }
        let (hit, all) = (points.iter().filter(|point| hits(**point)).count(), points.len());
        let words =
            [format!("{hit} of {all} on the sphere"), format!("{all} 条里有 {hit} 条打中球")];
        d.label(Ink::Plain, at(0.5, -0.33), On, &words[0], &words[1]);
        d.label(Ink::Faint, at(0.5, 0.0), Below, "one pixel", "一个像素");
    }
    d
}
