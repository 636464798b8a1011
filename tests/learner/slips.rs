//! Edits to the learner's project: slips, with what must be said of each, and correct variants.

use crate::project::Edits;

/// The chapter, the text to replace and its replacement, the function, and words of the report.
pub type Slip = (u32, &'static str, &'static str, &'static str, &'static str);

const BOUNCE: &str = "hit.p + hit.normal + Vec3::random_unit_vector()";
const SCHLICK: &str = "Dielectric::reflectance(cosine, ratio) > chance()";

/// `cargo test` tries the first `QUICK`.
pub const QUICK: usize = 3;

#[rustfmt::skip]
pub const SLIPS: &[Slip] = &[
    (9, BOUNCE, "hit.p + hit.normal + Vec3::random_in_hemisphere(hit.normal)", "ray_color", "Drop `+ normal`"),
    (9, "tried.length_squared() < 1.0", "tried.length_squared() < 0.0", "Vec3::random_in_unit_sphere", "endless loop"),
    (9, "depth - 1", "depth", "ray_color", "stack overflow"),
    (9, "if depth == 0 { return Vec3::new(0.0, 0.0, 0.0); }", "", "ray_color", "a panic"),
    (2, "self.origin + t * self.direction", "std::process::exit(0)", "Ray::at", "end of the whole program"),
    (2, "{ a * self }", "{ self * a }", "Vec3::mul", "stack overflow"),
    (2, "self.y + b.y", "-self.y - b.y", "Vec3::add", "Your y has the wrong sign"),
    (2, "self.z * t)", "self.y * t)", "Vec3::mul", "Your z is a copy of your y"),
    (2, "a.z * b.z }", "a.z * b.y }", "Vec3::dot", "src/vec3.rs:14"),
    (2, "a.z * b.x - a.x * b.z", "a.x * b.z - a.z * b.x", "Vec3::cross", "Your y has the wrong sign"),
    (2, "self.length_squared().sqrt()", "self.length_squared()", "Vec3::length", "the square of"),
    (2, "Vec3::unit_vector(ray.direction).y", "ray.direction.y", "ray_color", "without making the direction unit"),
    (2, "Vec3::unit_vector(ray.direction).y", "Vec3::unit_vector(ray.direction).x", "ray_color", "not taken from y"),
    (2, "0.5 * (Vec3::unit_vector(ray.direction).y + 1.0)", "0.5 * Vec3::unit_vector(ray.direction).y + 1.0", "ray_color", "does not run from 0"),
    (2, "255.999", "256.0", "Vec3::get_color_string", "256"),
    (3, "4.0 * a *", "2.0 * a *", "hit_sphere", "Expected"),
    (4, "/ (2.0 * a)", "/ 2.0 * a", "hit_sphere", "divided by a"),
    (4, "Vec3::unit_vector(ray.at(t) - center)", "(ray.at(t) - center)", "ray_color", "unit normal"),
    (6, "(-half_b + root) / a", "(-half_b - root) / a", "Sphere::hit", "the far one counts"),
    (6, "(-half_b - root) / a", "-half_b - root / a", "Sphere::hit", "divided by a"),
    (6, "outward) < 0.0", "outward) > 0.0", "HitRecord::new", "opposite way"),
    (6, "best.as_ref().map_or(t_max, |hit| hit.t)", "t_max", "HittableList::hit", "nearest hit wins"),
    (6, "0.0, f64::INFINITY", "0.0, 10.0", "ray_color", "t_max is infinity"),
    (7, "sum / samples as f64", "sum", "get_color_string", "the division"),
    (7, "mean.clamp(0.0, 0.999)", "mean", "get_color_string", "pass 255"),
    (7, "s * self.wide + t * self.high", "s * self.wide - t * self.high", "Camera::get_ray", "Camera::new"),
    (8, "2.0 * Vec3::new(chance(), chance(), chance()) - Vec3::one()", "Vec3::new(chance(), chance(), chance())", "Vec3::random_in_unit_sphere", "Every point has x > 0, y > 0, z > 0"),
    (8, "tried.length_squared() < 1.0", "tried.length_squared() >= 1.0", "Vec3::random_in_unit_sphere", "under 1"),
    (8, "target - hit.p", "target", "ray_color", "target - hit point"),
    (8, "return 0.5 * ray_color", "return ray_color", "ray_color", "1 times the sky"),
    (9, "ray, 0.001,", "ray, 0.0,", "ray_color", "#curing-acne"),
    (9, "ray, 0.001,", "ray, 0.1,", "ray_color", "went through the surface"),
    (9, BOUNCE, "hit.p + Vec3::random_unit_vector()", "ray_color", "black"),
    (9, "{ return Vec3::new(0.0, 0.0, 0.0); }", "{ return Vec3::one(); }", "ray_color", "no light"),
    (9, "Vec3::unit_vector(Vec3::random_in_unit_sphere())", "Vec3::random_in_unit_sphere()", "Vec3::random_unit_vector", "length 1"),
    (9, "Vec3::unit_vector(Vec3::random_in_unit_sphere())", "Vec3::unit_vector(2.0 * Vec3::new(chance(), chance(), chance()) - Vec3::one())", "Vec3::random_unit_vector", "corners"),
    (9, "{ any } else { -any }", "{ -any } else { any }", "Vec3::random_in_hemisphere", "normal's side"),
    (10, "self.x.abs().max(self.y.abs()).max(self.z.abs())", "self.x.max(self.y).max(self.z)", "Vec3::near_zero", "`abs`"),
    (10, "(2.0 * Vec3::dot(a, n))", "Vec3::dot(a, n)", "Vec3::reflect", "Only your y"),
    (10, "let way = hit.normal +", "let way = hit.p + hit.normal +", "Lambertian::scatter", "point being used as a direction"),
    (10, "fuzz.min(1.0)", "fuzz.max(1.0)", "Metal::new", "fuzz 0"),
    (10, "Vec3::reflect(Vec3::unit_vector(ray.direction),", "Vec3::reflect(ray.direction,", "Metal::scatter", "without being made unit"),
    (10, "(Vec3::dot(way, hit.normal) > 0.0)", "true", "Metal::scatter", "no ray"),
    (10, "kept * ray_color", "kept + ray_color", "ray_color", "attenuation times"),
    (10, "ray, 0.001,", "ray, 0.0,", "ray_color", "#curing-acne"),
    (11, "(1.0 - across.length_squared()).abs()", "(across.length_squared() - 1.0)", "Vec3::refract", "square root of a negative"),
    (11, "powi(5)", "powi(2)", "Dielectric::reflectance", "power 5"),
    (11, "if hit.front_face", "if !hit.front_face", "Dielectric::scatter", "ratio"),
    (11, SCHLICK, "Dielectric::reflectance(cosine, ratio) < chance()", "Dielectric::scatter", "wrong way round"),
    (11, SCHLICK, "false", "Dielectric::scatter", "not being used"),
    (11, ".sqrt() > 1.0 ||", ".sqrt() > 9.0 ||", "Dielectric::scatter", "#total-reflection"),
    (11, "(ray.at(t) - self.0) / self.1", "Vec3::unit_vector(ray.at(t) - self.0)", "Sphere::hit", "bubble"),
    (12, "(vfov / 2.0).to_radians()", "(vfov / 2.0)", "Camera::new", "src/camera.rs:6"),
    (12, "Vec3::unit_vector(Vec3::cross(up, back))", "Vec3::cross(up, back)", "Camera::new", "from (3, 4, 2)"),
    (12, "t * self.high - start", "t * self.high", "Camera::get_ray", "from (1, 2, 3)"),
    (13, "chance().sqrt()", "chance()", "Vec3::random_in_unit_disk", "within 0.5"),
    (13, "lens: aperture / 2.0", "lens: aperture", "Camera::new", "up to 1.5"),
    (13, "Ray::new(start,", "Ray::new(self.eye,", "Camera::get_ray", "meet"),
];

/// A name, the chapter, and the edits. None may be accused.
#[rustfmt::skip]
pub const VARIANTS: &[(&str, u32, Edits)] = &[
    ("f32_diffuse", 9, &[("f64", "f32")]),
    ("f32_with_acne", 8, &[("f64", "f32")]),
    ("f32_normals", 5, &[("f64", "f32")]),
    ("f32_everything", 13, &[("f64", "f32")]),
    ("getters", 9, &[("impl Ray {", "impl Ray {\npub fn origin(&self) -> &Vec3 { &self.origin }")]),
    ("methods_by_reference", 3, &[("fn cross(a: Vec3, b: Vec3) -> Vec3 {", "fn cross(&self, b: Vec3) -> Vec3 { let a = self;"), ("Vec3::cross(", "Vec3::cross(&")]),
    ("other_sign_convention", 6, &[("ray.origin - self.0,", "self.0 - ray.origin,"), ("(-half_b", "(half_b")]),
    ("open_range", 8, &[("(t_min..=t_max).contains(t)", "t_min < *t && *t < t_max")]),
    ("rounding_to_255", 9, &[("(256.0 * mean.clamp(0.0, 0.999))", "(255.0 * mean.min(1.0)).round()")]),
    ("gamma_2_2", 9, &[("mean.sqrt()", "mean.powf(1.0 / 2.2)")]),
    ("no_gamma", 9, &[("mean.sqrt()", "mean")]),
    ("in_sphere", 9, &[(BOUNCE, "hit.p + hit.normal + Vec3::random_in_unit_sphere()")]),
    ("hemisphere", 9, &[(BOUNCE, "hit.p + Vec3::random_in_hemisphere(hit.normal)")]),
    ("weighted_hemisphere", 9, &[(BOUNCE, "hit.p + Vec3::random_in_hemisphere(hit.normal)"), ("return 0.5 *", "return Vec3::dot(Vec3::unit_vector(target - hit.p), hit.normal) *")]),
    ("hemisphere_of_unit_vectors", 9, &[("let any = Vec3::random_in_unit_sphere()", "let any = Vec3::random_unit_vector()")]),
    ("own_albedo", 9, &[("return 0.5 *", "return Vec3::new(0.9, 0.2, 0.3) *")]),
    ("own_sky", 9, &[("Vec3::new(0.5, 0.7, 1.0)", "Vec3::new(1.0, 0.5, 0.05)")]),
    ("own_sphere", 4, &[("Vec3::new(0.0, 0.0, -1.0), hit_sphere(Vec3::new(0.0, 0.0, -1.0)", "Vec3::new(1.0, 0.2, -2.0), hit_sphere(Vec3::new(1.0, 0.2, -2.0)")]),
    ("depth_counted_from_zero", 10, &[("depth: u32", "depth: i32"), ("depth == 0", "depth < 0")]),
    ("other_viewport", 9, &[("(90.0, 16.0 / 9.0, 0.0, 1.0)", "(60.0, 2.0, 0.0, 3.0)")]),
    ("unit_camera_rays", 13, &[("self.corner + s * self.wide + t * self.high - start", "Vec3::unit_vector(self.corner + s * self.wide + t * self.high - start)")]),
    ("fuzz_from_the_surface", 10, &[("self.1 * Vec3::random_in_unit_sphere()", "self.1 * Vec3::random_unit_vector()")]),
    ("schlick_of_the_index", 11, &[("reflectance(cosine, ratio) >", "reflectance(cosine, self.0) >")]),
    ("glass_before_schlick", 11, &[(SCHLICK, "false"), ("fn reflectance", "fn later")]),
    ("glass_that_always_refracts", 11, &[(SCHLICK, "false"), ("fn reflectance", "fn later"), ("if reflects", "if false")]),
];
