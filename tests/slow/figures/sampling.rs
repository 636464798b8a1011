//! The diagrams of chapters 25 to 27.

use std::f64::consts::PI;

use raysteps::next_week::{Cosine, Density, Hemisphere};
use raysteps::{Language, Random, Vec3};

use super::svg::{Diagram, Ink, Side, at};

const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

pub fn weights(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-3.6, 3.6], [-0.6, 2.9]);
    let way = |share: f64| at((PI * share).cos(), (PI * share).sin());
    let densities: [(Ink, &dyn Density); 2] =
        [(Ink::Random, &Hemisphere(UP)), (Ink::Surface, &Cosine(UP))];
    d.ground([-3.4, 3.4], 0.3);
    for (ink, density) in densities {
        let ways = (0..=60).map(|n| way(f64::from(n) / 60.0));
        d.line(ink, "", &Vec::from_iter(ways.map(|way| 7.0 * density.value(way) * way)));
    }
    for (share, weight) in [(0.5, "× 2"), (1.0 / 6.0, "× 1"), (0.92, "× 0.5")] {
        d.arrow(Ink::Ray, Vec3::ZERO, 2.3 * way(share));
        d.symbol(Ink::Ray, 2.3 * way(share), Side::Above, weight);
    }
    d.label(Ink::Surface, at(-1.0, 1.9), Side::Left, "the surface: μ / π", "表面：μ / π");
    d.label(Ink::Random, at(1.1, 0.25), Side::Right, "ours: 1 / 2π", "我们：1 / 2π");
    d
}

pub fn lamp_seen(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-2.5, 6.5], [-0.6, 3.8]);
    let (left, middle, right) = (at(3.0, 3.0), at(4.0, 3.0), at(5.0, 3.0));
    d.ground([-2.3, 6.3], 0.3);
    d.shape(Ink::Random, "tinted", &[Vec3::ZERO, left, right]);
    d.rectangle(Ink::Surface, "solid", left, right + at(0.0, 0.1));
    d.label(Ink::Surface, middle + at(0.0, 0.1), Side::Above, "area A", "面积 A");
    d.arrow(Ink::Ray, Vec3::ZERO, middle);
    d.symbol(Ink::Ray, 0.6 * middle, Side::Above, "r");
    d.arrow(Ink::Normal, middle, middle - 1.6 * UP);
    d.angle(middle, [-middle, -UP], 0.7, "α");
    let arc = (0..=30).map(|n| PI * f64::from(n) / 30.0).map(|a| 1.3 * at(a.cos(), a.sin()));
    d.line(Ink::Faint, "dashed", &Vec::from_iter(arc));
    d.label(Ink::Faint, 1.3 * UP, Side::Above, "the unit sphere", "单位球面");
    d
}

pub fn two_rays(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.5, 9.5], [-0.6, 4.2]);
    let (eye, floor, wall, lamp) = (at(0.0, 1.8), at(3.0, 0.0), at(8.6, 1.4), at(5.0, 3.3));
    d.ground([-0.3, 9.0], 0.4);
    d.rectangle(Ink::Surface, "tinted", at(8.6, 0.0), at(9.0, 3.8));
    d.rectangle(Ink::Surface, "solid", lamp - at(1.0, 0.0), lamp + at(1.0, 0.12));
    for (from, to) in [(eye, floor), (floor, wall), (wall, lamp + at(0.7, 0.0))] {
        d.arrow(Ink::Ray, from, to);
    }
    d.arrow(Ink::Random, floor, lamp - at(0.7, 0.0));
    d.arrow(Ink::Random, wall, lamp - at(0.4, 0.0));
    d.label(Ink::Random, at(3.6, 2.0), Side::Left, "to the lamp", "射向光源");
    d.label(Ink::Ray, at(5.6, 0.7), Side::Above, "the bounce", "反弹");
    d.label(Ink::Plain, lamp + at(0.0, 0.1), Side::Above, "found twice", "被找到两次");
    d
}

pub fn spread(language: Language) -> Diagram {
    let mut d = Diagram::new(language, [-0.4, 2.8], [-0.22, 1.08]);
    let mut rng = Random::new(1);
    for n in (0..64).map(f64::from) {
        d.dot(Ink::Random, at(rng.fraction(), rng.fraction()));
        let [x, y] = [37_f64, 41.0].map(|prime| (0.3 + n * prime.sqrt()).fract());
        d.dot(Ink::Ray, at(1.4 + x, y));
    }
    for (x, english, chinese) in [(0.0, "by chance", "完全随机"), (1.4, "in equal steps", "等步长")]
    {
        d.rectangle(Ink::Faint, "thin", at(x, 0.0), at(x + 1.0, 1.0));
        d.label(Ink::Plain, at(x + 0.5, 0.0), Side::Below, english, chinese);
    }
    d
}
