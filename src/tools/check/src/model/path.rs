//! Follows one path of a [`Program`], and leaves its colours to be multiplied in later.

use super::hit::Hit;
use super::program::{Program, Scatter, Shading, albedo_of};
use super::random_numbers::{BounceNumbers, bounce_numbers, sample};
use super::view::View;
use raysteps::series::Glass;
use raysteps::{Color, Material, Ray, Vec3};

/// A path that keeps less of the light than this is too dim to show.
const NEGLIGIBLE: f64 = 0.002;
/// In deciding that a path is too dim, an albedo is clamped to this range: a fit may yet raise a
/// low one, and a trapped path should end sooner than the depth does.
const ASSUMED_ALBEDO: [f64; 2] = [0.5, 0.8];
/// A mistake can shrink a direction until it is too small to compute with at any speed.
const LEAST_SQUARED_LENGTH: f64 = 1e-12;
/// The final scene's small spheres reach this high, and this far from the middle.
const SMALL_SPHERES_HEIGHT: f64 = 0.42;
const SMALL_SPHERES_REACH: f64 = 11.4;

/// How often a path has bounced off each sphere: four bits for each, from the lowest.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct BounceCounts(u64);

/// Where a path ends.
#[derive(Clone, Copy)]
pub enum Ending {
    /// In the sky, at this blend factor.
    Sky(f64),
    /// With this colour, which is black for a path that is lost.
    Color(Color),
    /// Among the final scene's small spheres.
    SmallSpheres,
}

/// What became of one ray from the camera.
pub struct Path {
    /// The sphere that the camera sees.
    pub first: Option<usize>,
    pub bounces: BounceCounts,
    pub ending: Ending,
    /// How many rays it took.
    pub rays: usize,
}

impl BounceCounts {
    const MOST: u64 = 15;

    fn add(&mut self, sphere: usize) {
        self.0 += u64::from(self.0 >> (4 * sphere) & BounceCounts::MOST < BounceCounts::MOST)
            << (4 * sphere);
    }

    /// The share of the light that these bounces keep, given each sphere's attenuation.
    pub fn attenuation(self, of_spheres: &[Color]) -> Color {
        let (mut throughput, mut left) = (Color::WHITE, self.0);
        while left != 0 {
            let sphere = left.trailing_zeros() / 4;
            throughput *= of_spheres[sphere as usize];
            left -= 1 << (4 * sphere);
        }
        throughput
    }
}

impl Program {
    pub fn sky(&self, t: f64) -> Color {
        (1.0 - t) * self.sky_colors[0] + t * self.sky_colors[1]
    }

    /// What a bounce off each sphere keeps.
    pub fn attenuations(&self) -> Vec<Color> {
        self.spheres.iter().map(|sphere| (self.attenuation)(albedo_of(sphere))).collect()
    }

    /// The path from this place in the picture, with the random numbers of this sample.
    pub fn path(&self, view: &View, place: [f64; 2], number: usize) -> Path {
        let ray = view.ray(place, sample(number).disk);
        let mut path =
            Path { first: None, bounces: BounceCounts(0), ending: Ending::SmallSpheres, rays: 1 };
        path.ending = match self.shading {
            Shading::Gradient { green_rises, blue } => {
                let Vec3 { x, y, .. } = ray.direction;
                let green = 0.5 + 0.5 * if green_rises { y } else { -y };
                Ending::Color(Color::new(0.5 + 0.5 * x, green, blue[0] + blue[1] * x + blue[2] * y))
            }
            _ => self.follow(ray, number, &mut path),
        };
        path
    }

    fn follow(&self, mut ray: Ray, number: usize, path: &mut Path) -> Ending {
        let (lost, mut throughput) = (Ending::Color(Color::BLACK), 1.0);
        for bounce in 0..self.depth {
            path.rays = bounce + 1;
            let Some(hit) = self.hit(&ray) else {
                let t = (self.sky_t)(ray.direction);
                return if t.is_nan() { lost } else { Ending::Sky(t) };
            };
            if self.has_small_spheres && meets_small_spheres(&ray, hit.point) {
                return Ending::SmallSpheres;
            }
            path.first.get_or_insert(hit.sphere);
            let sphere = &self.spheres[hit.sphere];
            if self.shading == Shading::Normals {
                return Ending::Color((self.normal_color)(self.normal(&hit)));
            }
            if !matches!(sphere.material, Material::Glass { .. }) {
                path.bounces.add(hit.sphere);
            }
            let Vec3 { x, y, z } = (self.attenuation)(albedo_of(sphere));
            throughput *= x.max(y).max(z).clamp(ASSUMED_ALBEDO[0], ASSUMED_ALBEDO[1]);
            if self.shading == Shading::Flat {
                return Ending::Color(Color::WHITE);
            }
            if self.shows_target {
                // The target's random part averages to 0 over a pixel, and the rest is clipped.
                let range = if self.tone.clips { [0.0, 1.0 / x] } else { [f64::MIN, f64::MAX] };
                let [red, green, blue] = (hit.point + self.normal(&hit))
                    .to_array()
                    .map(|light| light.max(range[0]).min(range[1]));
                return Ending::Color(Color::new(red, green, blue));
            }
            match self.scattered(&ray, &hit, bounce_numbers(number, bounce)) {
                Some(direction)
                    if throughput > NEGLIGIBLE
                        && direction.length_squared() > LEAST_SQUARED_LENGTH =>
                {
                    ray = Ray::new(hit.point, direction)
                }
                _ => return lost,
            }
        }
        Ending::Color(self.depth_limit_color)
    }

    fn normal(&self, hit: &Hit) -> Vec3 {
        if self.turns_normals { hit.normal } else { hit.outward }
    }

    fn scattered(&self, ray: &Ray, hit: &Hit, numbers: &BounceNumbers) -> Option<Vec3> {
        let normal = self.normal(hit);
        let point = || self.repeated_point.unwrap_or_else(|| (self.random_point)(numbers));
        match self.spheres[hit.sphere].material {
            Material::Metal { fuzz, .. } => {
                let nudge = if self.fuzz_is_unit { (self.to_unit)(point()) } else { point() };
                let direction = (self.reflect)(ray.direction.unit_vector(), normal) + fuzz * nudge;
                (self.metal_keeps)(direction.dot(normal)).then_some(direction)
            }
            Material::Glass { index } => Some(self.through_glass(ray, hit, index, numbers.chance)),
            _ => Some(self.off_matte(hit.point, normal, point())),
        }
    }

    fn off_matte(&self, start: Vec3, normal: Vec3, point: Vec3) -> Vec3 {
        let random = match self.scatter {
            Scatter::UnitVector => (self.to_unit)(point),
            Scatter::Hemisphere if point.dot(normal) <= 0.0 => -point,
            _ => point,
        };
        let adds_normal = self.adds_normal.unwrap_or(self.scatter != Scatter::Hemisphere);
        (self.bounce_direction)(start, if adds_normal { normal } else { Vec3::ZERO }, random)
    }

    fn through_glass(&self, ray: &Ray, hit: &Hit, index: f64, chance: f64) -> Vec3 {
        let ratio = if hit.front_face { 1.0 / index } else { index };
        let unit = ray.direction.unit_vector();
        let way = |step: usize| if self.is_unit_in_glass[step] { unit } else { ray.direction };
        let incoming = way(0);
        let cosine = (-incoming).dot(hit.normal).min(1.0);
        let cannot_refract = ratio * (1.0 - cosine * cosine).sqrt() > 1.0;
        let reflects = match self.glass {
            Glass::AlwaysRefracts => false,
            Glass::TotalReflection => cannot_refract,
            Glass::Schlick => cannot_refract || (self.reflectance)(cosine, ratio) > chance,
        };
        if reflects {
            (self.reflect)(incoming, hit.normal)
        } else {
            (self.refract)(way(1), hit.normal, ratio)
        }
    }
}

/// Whether a ray that ends at this point comes low enough to meet one of the small spheres.
fn meets_small_spheres(ray: &Ray, end: Vec3) -> bool {
    let is_over_field = |point: Vec3| point.x.abs().max(point.z.abs()) < SMALL_SPHERES_REACH;
    let entry = ray.at((SMALL_SPHERES_HEIGHT - ray.origin.y) / ray.direction.y);
    end.y < SMALL_SPHERES_HEIGHT && (is_over_field(entry) || is_over_field(end))
}
