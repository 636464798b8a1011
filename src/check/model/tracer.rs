//! Runs a [`Program`].

use crate::{Color, Material, Random, Ray, Vec3, reflect, refract};

use super::program::{Kept, Program, ROUNDING_ERROR, Scatter, Shading};
use crate::series::Glass;

/// A path that keeps less light than this, squared, is far too dim to show in any picture.
const NEGLIGIBLE: f64 = 1e-7;

/// A hit, on the sphere at this place in the list.
pub struct Hit {
    pub sphere: usize,
    point: Vec3,
    normal: Vec3,
    front_face: bool,
}

/// Rounding each `f64` result this way gives exactly what `f32` arithmetic would.
fn to_single(x: f64) -> f64 {
    f64::from(x as f32)
}

fn rounded(vector: Vec3, round: impl Fn(f64) -> f64) -> Vec3 {
    Vec3::new(round(vector.x), round(vector.y), round(vector.z))
}

impl Program {
    pub fn sky(&self, direction: Vec3) -> Color {
        let t = (self.sky_t)(direction);
        (1.0 - t) * self.sky_colors[0] + t * self.sky_colors[1]
    }

    pub fn hit(&self, ray: &Ray) -> Option<Hit> {
        if self.is_single_precision {
            self.hit_rounding(ray, to_single)
        } else {
            self.hit_rounding(ray, |x| x)
        }
    }

    /// The book's hit test, with `round` after each operation.
    fn hit_rounding(&self, ray: &Ray, round: impl Fn(f64) -> f64 + Copy) -> Option<Hit> {
        let dot =
            |p: Vec3, q: Vec3| round(round(round(p.x * q.x) + round(p.y * q.y)) + round(p.z * q.z));
        let direction = rounded(ray.direction, round);
        let a = dot(direction, direction);
        let mut found: Option<(usize, f64)> = None;
        for (number, sphere) in self.spheres.iter().enumerate() {
            let oc = rounded(ray.origin - sphere.center, round);
            let half_b = dot(oc, direction);
            let c = round(dot(oc, oc) - sphere.radius * sphere.radius);
            let discriminant = round(round(half_b * half_b) - round(a * c));
            if discriminant < 0.0 || (!self.has_acne() && half_b > 0.0 && c > -ROUNDING_ERROR) {
                continue;
            }
            let t_max = found.filter(|_| self.kept == Kept::Nearest).map_or(self.t_max, |(_, t)| t);
            let root = round(discriminant.sqrt());
            let in_range = |t: &f64| (self.t_min..=t_max).contains(t);
            let near = Some(self.roots[0](round(-half_b - root), a)).filter(in_range);
            if let Some(t) =
                near.or_else(|| Some(self.roots[1](round(root - half_b), a)).filter(in_range))
            {
                found = Some((number, round(t)));
            }
        }
        let (sphere, t) = found?;
        let point = rounded(ray.origin + rounded(t * direction, round), round);
        let outward =
            (self.outward)(point - self.spheres[sphere].center, self.spheres[sphere].radius);
        let front_face = ray.direction.dot(outward) < 0.0;
        let normal = if front_face || !self.turns_normals { outward } else { -outward };
        Some(Hit { sphere, point, normal, front_face })
    }

    /// One sample at this place in the picture, as it goes into the pixel's sum.
    pub fn sample(&self, u: f64, v: f64, rng: &mut Random) -> Color {
        let ray = self.view.ray(u, v, rng);
        self.tone.summand(match self.shading {
            Shading::Gradient { green_rises, blue } => {
                let Vec3 { x, y, .. } = ray.direction;
                Color::new(0.5 + 0.5 * x, 0.5 + 0.5 * if green_rises { y } else { -y }, blue)
            }
            Shading::Diffuse | Shading::Materials => self.follow(ray, rng),
            flat => match self.hit(&ray) {
                Some(_) if flat == Shading::Red => Color::new(1.0, 0.0, 0.0),
                Some(hit) => (self.normal_color)(hit.normal),
                None => self.sky(ray.direction),
            },
        })
    }

    fn follow(&self, mut ray: Ray, rng: &mut Random) -> Color {
        let mut kept = Color::WHITE;
        for _ in 0..self.depth {
            let Some(hit) = self.hit(&ray) else {
                return kept * self.sky(ray.direction);
            };
            let material = match self.shading {
                Shading::Diffuse => Material::lambertian(self.albedos[hit.sphere.min(1)]),
                _ => self.spheres[hit.sphere].material,
            };
            let (direction, attenuation) = match material {
                Material::Metal { albedo, fuzz } => {
                    let nudge = if self.fuzz_is_unit {
                        (self.to_unit)(self.point(rng))
                    } else {
                        self.point(rng)
                    };
                    let direction = reflect(ray.direction.unit_vector(), hit.normal) + fuzz * nudge;
                    (direction, if direction.dot(hit.normal) > 0.0 { albedo } else { Color::BLACK })
                }
                Material::Glass { index } if self.glass_scatters => {
                    (self.through_glass(&ray, &hit, index, rng), Color::WHITE)
                }
                Material::Lambertian { albedo } => (self.bounce(&hit, rng).direction, albedo),
                _ => return Color::BLACK,
            };
            kept = kept * attenuation;
            if kept.length_squared() < NEGLIGIBLE {
                return Color::BLACK;
            }
            ray = Ray::new(hit.point, direction);
        }
        kept * self.exhausted
    }

    /// The ray that leaves a matte surface.
    pub fn bounce(&self, hit: &Hit, rng: &mut Random) -> Ray {
        let point = self.point(rng);
        let random = match self.scatter {
            Scatter::InSphere => point,
            Scatter::UnitVector => (self.to_unit)(point),
            Scatter::Hemisphere => {
                if point.dot(hit.normal) > 0.0 {
                    point
                } else {
                    -point
                }
            }
        };
        let adds_normal = self.adds_normal.unwrap_or(self.scatter != Scatter::Hemisphere);
        Ray::new(
            hit.point,
            (self.aim)(hit.point, if adds_normal { hit.normal } else { Vec3::ZERO }, random),
        )
    }

    fn point(&self, rng: &mut Random) -> Vec3 {
        self.same_point.unwrap_or_else(|| (self.random_point)(rng))
    }

    fn through_glass(&self, ray: &Ray, hit: &Hit, index: f64, rng: &mut Random) -> Vec3 {
        let normal = if self.turns_normals || hit.front_face { hit.normal } else { -hit.normal };
        let ratio = if hit.front_face { 1.0 / index } else { index };
        let incoming = (self.into_glass)(ray.direction);
        let cos_theta = (-incoming).dot(normal).min(1.0);
        let cannot_refract = ratio * (1.0 - cos_theta * cos_theta).sqrt() > 1.0;
        let reflects = match self.glass {
            Glass::AlwaysRefracts => false,
            Glass::TotalReflection => cannot_refract,
            Glass::Schlick => {
                cannot_refract || (self.reflectance)(cos_theta, ratio) > rng.fraction()
            }
        };
        if reflects { reflect(incoming, normal) } else { refract(incoming, normal, ratio) }
    }
}
