//! A world's spheres, laid out for lanes.

use fearless_simd::prelude::*;

use super::lanes::{Floats, LANES};
use super::tree::Tree;
use super::vectors::Vectors;
use crate::camera::Camera;
use crate::material::Material;
use crate::sphere::Sphere;
use crate::vec3::{Color, Vec3};

/// Up to this many spheres are quicker to try one by one than to look up.
const MOST_LOOSE: usize = 8;

/// The spheres, numbered as in the world's own list.
pub struct Scene {
    /// Each sphere's centre and radius.
    pub shapes: Vec<[f64; 4]>,
    /// Each sphere's attenuation, and its fuzz or refractive index.
    pub finishes: Vec<[f64; 4]>,
    pub kinds: Vec<Kind>,
    /// The spheres that every ray tries: all of a small world, or the giants of a large one.
    pub loose: Vec<u32>,
    /// The rest.
    pub tree: Option<Tree>,
}

/// A material, as a bit in a byte of its own. Shifted by the lane, eight of these merge into one
/// mask of the metal lanes and one of the glass lanes.
#[derive(Clone, Copy)]
pub enum Kind {
    Lambertian = 0,
    Metal = 1,
    Glass = 1 << 8,
}

impl Scene {
    /// `None` if a sphere has a material that the engine has no copy of.
    pub fn new(spheres: Vec<Sphere>, camera: &Camera) -> Option<Scene> {
        let row = |vector: Vec3, last: f64| [vector.x, vector.y, vector.z, last];
        let shapes: Vec<_> =
            spheres.iter().map(|sphere| row(sphere.center, sphere.radius)).collect();
        let finish = |sphere: &Sphere| match sphere.material {
            Material::Lambertian { albedo } => Some((Kind::Lambertian, row(albedo, 0.0))),
            Material::Metal { albedo, fuzz } => Some((Kind::Metal, row(albedo, fuzz.min(1.0)))),
            Material::Glass { index } => Some((Kind::Glass, row(Color::WHITE, index))),
            Material::Custom(_) => None,
        };
        let (kinds, finishes) = spheres.iter().map(finish).collect::<Option<_>>()?;

        let size = |number: &u32| spheres[*number as usize].radius.abs();
        let mut loose: Vec<u32> = (0..spheres.len() as u32).collect();
        let mut tree = None;
        if spheres.len() > MOST_LOOSE {
            loose.sort_by(|a, b| size(b).total_cmp(&size(a)));
            let usual = size(&loose[loose.len() / 2]);
            let giants = loose[..MOST_LOOSE].partition_point(|number| size(number) > 4.0 * usual);
            // Every ray starts on the lens or on a sphere.
            let reach = (spheres.iter().map(|sphere| sphere.center.length() + sphere.radius.abs()))
                .fold(camera.origin.length() + camera.lens_radius.abs(), f64::max);
            tree = Some(Tree::new(&shapes, loose.split_off(giants), reach));
            loose.sort_unstable();
        }
        Some(Scene { shapes, finishes, kinds, loose, tree })
    }
}

/// Eight rows of `shapes` or `finishes`, turned into lanes.
#[inline(always)]
pub fn gather<S: Simd>(
    simd: S,
    rows: &[[f64; 4]],
    numbers: [u32; LANES],
) -> (Vectors<S>, Floats<S>) {
    let mut columns = [[0.0; LANES]; 4];
    for (lane, number) in numbers.into_iter().enumerate() {
        for (column, value) in columns.iter_mut().zip(rows[number as usize]) {
            column[lane] = value;
        }
    }
    let [x, y, z, last] = columns;
    (Vectors::from_arrays(simd, [x, y, z]), Floats::load_array(simd, last))
}
