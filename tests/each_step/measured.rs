//! Measures again every number that a page marks as measured.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Mutex;

use raysteps::{Camera, HitRecord, Hittable, HittableList, Random, Ray, two_spheres};

use crate::ray_color_of;
use common::measures::{deepest_change, self_hits};
use common::page::all_pages;
use common::steps::Watched;
use common::{GROUND, SHADOW, brightness, for_each_row, render, snapshot};

/// `what` is a kind, and what it is measured on. The result is written as a page would quote it.
fn measure(what: &str) -> String {
    let (kind, step, depth) = match what.split(' ').collect::<Vec<_>>()[..] {
        ["deepest", step] => return deepest_change(step).1.to_string(),
        ["self-hits", test] => return self_hits(test, ray_color_of).1.to_string(),
        [kind, step, depth] => (kind, step, depth),
        _ => panic!("cannot measure {what}"),
    };
    let picture = || {
        if depth == "2" {
            snapshot(step)
        } else {
            render(&format!("{step} --depth {depth} --fast"))
        }
    };
    let sampled = |is_strict: bool, area: [[f64; 2]; 2]| {
        let world = Watched::new(two_spheres(), is_strict);
        let ray_color = ray_color_of(step);
        let light =
            world.mean_color(ray_color, depth.parse().unwrap(), area, 300_000, &mut Random::new(1));
        (light, world.rays.into_inner() as f64 / 300_000.0)
    };
    match kind {
        "shadow" => format!("{:.0}", brightness(&picture(), SHADOW)),
        // Trapped rays make this slow, and the ground is even enough for a third of the size.
        "ground" if depth != "2" => {
            let third = |range: std::ops::Range<u32>| range.start / 3..range.end / 3;
            let small = render(&format!("{step} --depth {depth} --width 200 --fast"));
            format!("{:.0}", brightness(&small, (third(GROUND.0), third(GROUND.1))))
        }
        "ground" => format!("{:.0}", brightness(&picture(), GROUND)),
        "stuck" => format!("{:.1}", 100.0 * stuck_share(depth.parse().unwrap())),
        "rays" => format!("{:.1}", sampled(false, [[0.0, 1.0]; 2]).1),
        // The ground if the hit test were t > t_min, with no gamma.
        "strict-ground" => {
            let (columns, rows) = GROUND;
            let area = [
                [columns.start, columns.end].map(|x| f64::from(x) / 599.0),
                [rows.end, rows.start].map(|y| f64::from(337 - y) / 336.0),
            ];
            format!(
                "{:.0}",
                sampled(true, area).0.to_array().iter().sum::<f64>() / 3.0 * 256.0 - 0.5
            )
        }
        _ => panic!("cannot measure {what}"),
    }
}

/// The two spheres, and the `t` of each hit on them.
struct Recorded(HittableList, Mutex<Vec<f64>>);

impl Hittable for Recorded {
    fn hit(&self, ray: &Ray, t_min: f64, t_max: f64) -> Option<HitRecord> {
        self.0.hit(ray, t_min, t_max).inspect(|hit| self.1.lock().unwrap().push(hit.t))
    }
}

/// Of chapter 08's paths that use up this depth, the share whose last ray did not move at all.
fn stuck_share(depth: u32) -> f64 {
    let (world, rng) = (Recorded(two_spheres(), Mutex::default()), &mut Random::new(1));
    let (mut trapped, mut stuck) = (0.0, 0.0);
    for _ in 0..50_000 {
        ray_color_of("ch08_diffuse")(
            &Camera::new().get_ray(rng.fraction(), rng.fraction()),
            &world,
            depth,
            rng,
        );
        if let Some(last) = take(&mut *world.1.lock().unwrap()).get(depth as usize - 1) {
            trapped += 1.0;
            stuck += f64::from(*last == 0.0);
        }
    }
    stuck / trapped
}

#[test]
fn every_quoted_number_is_as_measured() {
    let mut quotes: BTreeMap<String, Vec<(String, String)>> = BTreeMap::new();
    for page in all_pages() {
        for (what, quoted) in page.measurements() {
            quotes.entry(what.into()).or_default().push((page.name.clone(), quoted.into()));
        }
    }
    for_each_row(quotes, |(what, quotes)| {
        let now = measure(&what);
        for (page, quoted) in quotes {
            assert!(quoted == now, "{page}: {what} is {now}, not {quoted}");
        }
    });
}
