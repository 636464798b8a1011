//! The list of tests that a learner's project fills in.

use std::panic::Location;
use std::path::PathBuf;
use std::{env, fs};

use super::bench::{Bench, Outcome};
use super::cases::{
    camera, color, glass, hits, lists, materials, optics, ray_color, shapes, vectors,
};
use super::function::Function;
use super::isolation;
use super::plain::{Ball, Hit, Line, Root, Triple, View};
use super::report::Report;
use super::runner::{self, Test};
use super::source::{Definition, definitions};

/// If this names a file, the result also goes there for `raysteps test`: the function or nothing,
/// its place or nothing, and the number of tests, a line each, and then the report.
const RESULT_FILE: &str = "RAYSTEPS_PROBE_RESULT";

/// A learner's functions. Give it those that you have, in any order, and [`run`](Probe::run) it.
pub struct Probe<'a> {
    chapter: u32,
    tests: Vec<Test<'a>>,
}

/// A method for each function: its name, the closure's signature, and the cases that it goes through.
macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident($($input:ty),*) -> $output:ty = $function:ident, $cases:path;)*) => {
        $($(#[$doc])*
        pub fn $name(&mut self, function: impl Fn($($input),*) -> $output + 'a) {
            self.push(Function::$function, Box::new(move |bench| $cases(bench, &function)));
        })*
    };
}

impl<'a> Probe<'a> {
    /// An empty list, for a project that has reached this chapter.
    pub fn chapter(chapter: u32) -> Probe<'a> {
        Probe { chapter, tests: Vec::new() }
    }

    /// Runs the tests from a `#[test]` function, and panics with the report of the first failure.
    ///
    /// They run in another process, so an endless loop and a stack overflow are reported too.
    #[track_caller]
    pub fn run(self) {
        let caller = Location::caller();
        match isolation::is_worker_for(caller) {
            Some(true) => isolation::work(self.chapter, &self.tests, &own_definitions()),
            Some(false) => return,
            None => {}
        }
        let failure = isolation::supervise(caller).expect("the function tests could not be run");
        if let Some(file) = env::var_os(RESULT_FILE) {
            let (function, place, text) = failure.as_ref().map_or(("", "", ""), |report| {
                (&report.function, report.place.as_deref().unwrap_or_default(), &report.text)
            });
            let result = format!("{function}\n{place}\n{}\n{text}", self.tests.len());
            fs::write(file, result).expect("the result could not be written");
        }
        if let Some(report) = failure {
            panic!("\n{report}");
        }
    }

    /// Runs the tests in this process, and gives the report of the first failure.
    pub fn first_failure(self) -> Option<Report> {
        let tested = self.tests.iter().map(|test| test.0).collect();
        let (bench, definitions) = (Bench::new(self.chapter, tested, &|_| {}), own_definitions());
        let failure = runner::first_failure(&self.tests, &bench, &definitions)?;
        Some(Report::new(&failure, &bench.tested, &definitions))
    }

    fn push(&mut self, function: Function, test: Box<dyn Fn(&Bench) -> Outcome + 'a>) {
        let place = self.tests.partition_point(|(earlier, _)| *earlier <= function);
        self.tests.insert(place, (function, test));
    }

    /// Whether, or at which `t`, a ray hits a sphere: chapters 03 to 05.
    pub fn hit_sphere<R: Root>(&mut self, function: impl Fn(Ball, Line) -> R + 'a) {
        let test = move |bench: &Bench| hits::hit_sphere(bench, &|b, line| function(b, line).hit());
        self.push(Function::HitSphere, Box::new(test));
    }

    methods! {
        /// Making a vector and reading it back.
        vector(Triple) -> Triple = New, vectors::new;
        /// `Vec3::zero`.
        zero() -> Triple = Zero, vectors::zero;
        /// `Vec3::one`.
        one() -> Triple = One, vectors::one;
        /// `-v`.
        neg(Triple) -> Triple = Neg, vectors::neg;
        /// `a + b`.
        add(Triple, Triple) -> Triple = Add, vectors::add;
        /// `a - b`.
        sub(Triple, Triple) -> Triple = Sub, vectors::sub;
        /// `a * b`, channel by channel.
        mul(Triple, Triple) -> Triple = Mul, vectors::mul;
        /// `v * t`.
        vector_times_number(Triple, f64) -> Triple = VectorTimesNumber, vectors::scale;
        /// `t * v`, given `v` and `t`.
        number_times_vector(Triple, f64) -> Triple = NumberTimesVector, vectors::scale;
        /// `v / t`.
        div(Triple, f64) -> Triple = Div, vectors::div;
        /// `a` after `a += b`.
        add_assign(Triple, Triple) -> Triple = AddAssign, vectors::add;
        /// `a` after `a -= b`.
        sub_assign(Triple, Triple) -> Triple = SubAssign, vectors::sub;
        /// `v` after `v *= t`.
        mul_assign(Triple, f64) -> Triple = MulAssign, vectors::scale;
        /// `v` after `v /= t`.
        div_assign(Triple, f64) -> Triple = DivAssign, vectors::div;
        /// The dot product.
        dot(Triple, Triple) -> f64 = Dot, vectors::dot;
        /// The cross product.
        cross(Triple, Triple) -> Triple = Cross, vectors::cross;
        /// The square of the length.
        length_squared(Triple) -> f64 = LengthSquared, vectors::length_squared;
        /// The length.
        length(Triple) -> f64 = Length, vectors::length;
        /// The same direction with length 1.
        unit_vector(Triple) -> Triple = UnitVector, vectors::unit_vector;
        /// Whether a vector is too short to have a direction.
        near_zero(Triple) -> bool = NearZero, vectors::near_zero;
        /// Making a ray and reading it back.
        ray(Line) -> Line = RayNew, vectors::ray;
        /// The point of a ray at `t`.
        ray_at(Line, f64) -> Triple = RayAt, vectors::ray_at;
        /// A colour as its three values in a PPM, before chapter 07.
        color_to_text(Triple) -> String = ColorToText, color::of_one_sample;
        /// The same, from the sum of the samples and their number.
        samples_to_text(Triple, u32) -> String = SamplesToText, color::of_samples;
        /// A record from `t`, the point, the outward normal and the ray.
        hit_record(f64, Triple, Triple, Line) -> Hit = HitRecordNew, hits::record;
        /// A sphere's hit between `t_min` and `t_max`.
        sphere_hit(Ball, Line, f64, f64) -> Option<Hit> = SphereHit, hits::sphere;
        /// The same on a negative radius, which the book's 4th edition does without.
        negative_radius(Ball, Line, f64, f64) -> Option<Hit> = SphereHit, hits::negative_radius;
        /// The hit of a list of these spheres, added in this order.
        list_hit(&[Ball], Line, f64, f64) -> Option<Hit> = ListHit, lists::list;
        /// A vector with each component from 0 to 1.
        random() -> Triple = Random, shapes::cube;
        /// A vector with each component from `min` to `max`.
        random_range(f64, f64) -> Triple = RandomRange, shapes::range;
        /// A point in the unit ball.
        random_in_unit_sphere() -> Triple = InUnitSphere, shapes::ball;
        /// A point on its surface.
        random_unit_vector() -> Triple = RandomUnitVector, shapes::unit_vector;
        /// A point in or on the half of it that the normal points into.
        random_in_hemisphere(Triple) -> Triple = InHemisphere, shapes::hemisphere;
        /// A point in the unit disk.
        random_in_unit_disk() -> Triple = InUnitDisk, shapes::disk;
        /// A direction mirrored about a normal.
        reflect(Triple, Triple) -> Triple = Reflect, optics::reflect;
        /// A unit direction bent at a normal by a ratio of indices.
        refract(Triple, Triple, f64) -> Triple = Refract, optics::refract;
        /// Schlick's term, from the cosine and the index or the ratio.
        reflectance(f64, f64) -> f64 = Reflectance, optics::reflectance;
        /// The scattered ray and the attenuation, where a ray hits a matte sphere.
        lambertian(Ball, Line) -> Option<(Line, Triple)> = Lambertian, materials::lambertian;
        /// The same for a metal one.
        metal(Ball, Line) -> Option<(Line, Triple)> = Metal, materials::metal;
        /// The same for a glass one.
        dielectric(Ball, Line) -> Option<(Line, Triple)> = Dielectric, glass::dielectric;
        /// The ray at `u` and `v`, before chapter 12.
        fixed_camera(f64, f64) -> Line = GetRay, camera::fixed;
        /// The same for a function that needs no camera, since it makes the viewport itself.
        get_ray(f64, f64) -> Line = GetRay, camera::without_constructor;
        /// The ray at `u` and `v` of a camera with these settings; before chapter 13 it has no lens.
        camera(View, f64, f64) -> Line = GetRay, camera::movable;
        /// The same for a camera with no lens, whose up is always y and whose shape is always 16:9.
        upright_camera(View, f64, f64) -> Line = GetRay, camera::upright;
        /// The same once a lens has been put on that camera.
        upright_lens(View, f64, f64) -> Line = GetRayFromLens, camera::upright_lens;
        /// The colour of a ray among these spheres, at this depth. Before chapter 06 the spheres are
        /// its own, before 08 it has no depth, and from 10 on they are metal.
        ray_color(&[Ball], Line, u32) -> Triple = RayColor, ray_color::test;
    }
}

/// Cargo tells a test where its package is.
fn own_definitions() -> Vec<Definition> {
    definitions(&PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()))
}
