//! Whether the world is one of those that the picture's search knows.

use raysteps::Vec3;
use raysteps::series::editions::{ROW_VARIANTS, Variant};
use raysteps::series::layouts::{CENTER, LEFT, Layout};

use super::log::Log;

/// A hit is on a sphere if it is this near to its surface, which allows for `f32` on the ground.
const ON_THE_SURFACE: f64 = 0.003;
/// Rays that graze a sphere may land this share of the hits a little off it.
const MOST_STRAYS: f64 = 0.005;

/// Whether rays have hit anything but the first book's fixed spheres. The final scene has others.
pub fn has_other_objects(log: &Log) -> bool {
    let spheres = books_spheres();
    // A lost minus sign is a slip in the book's scene, which the search can name.
    let unsigned = |it: Vec3| Vec3::new(it.x.abs(), it.y.abs(), it.z.abs());
    let is_on_one = |point: Vec3| {
        let is_on =
            |center: Vec3, radius: f64| ((point - center).length() - radius).abs() < ON_THE_SURFACE;
        spheres.iter().any(|&(center, radius)| {
            let flipped = [Vec3::new(center.x, -center.y, center.z), unsigned(center)];
            is_on(center, radius) || flipped.iter().any(|center| is_on(*center, radius))
        })
    };
    let points = log.examinations().filter_map(|it| Some(it.real.ray.at(it.real.t()?)));
    let points: Vec<Vec3> = points.filter(|point| point.length().is_finite()).collect();
    points.iter().filter(|point| !is_on_one(**point)).count() as f64
        > MOST_STRAYS * points.len() as f64
}

/// The centre and the radius of each, in any edition.
fn books_spheres() -> Vec<(Vec3, f64)> {
    let row = Layout::ThreeInARow.spheres();
    let of_editions = ROW_VARIANTS.iter().filter_map(|variant| match *variant {
        Variant::CenterAt(z) => Some((Vec3::new(0.0, 0.0, z), row[CENTER].radius)),
        Variant::Left(_, Some(bubble)) => Some((row[LEFT].center, bubble)),
        _ => None,
    });
    let fixed = row.iter().copied().chain(Layout::Wide.spheres());
    fixed.map(|sphere| (sphere.center, sphere.radius.abs())).chain(of_editions).collect()
}
