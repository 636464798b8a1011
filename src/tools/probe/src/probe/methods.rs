//! A method for each test, in the order that they run: its closure, the function that it is about,
//! and its cases.

use std::cell::Cell;

use super::bench::Bench;
use super::cases::*;
use super::function::Function;
use super::plain::{Ball, Hit, Line, Root, Triple, View};
use super::suite::Probe;
use super::wire::{Message, Wire};

methods! {
    /// Making a vector and reading it back.
    vector(v: Triple) -> Triple = New, vectors::new;
    /// `Vec3::zero`.
    zero() -> Triple = Zero, vectors::zero;
    /// `Vec3::one`.
    one() -> Triple = One, vectors::one;
    /// `-v`.
    neg(v: Triple) -> Triple = Neg, vectors::neg;
    /// `a + b`.
    add(a: Triple, b: Triple) -> Triple = Add, vectors::add;
    /// `a - b`.
    sub(a: Triple, b: Triple) -> Triple = Sub, vectors::sub;
    /// `a * b`, channel by channel.
    mul(a: Triple, b: Triple) -> Triple = Mul, vectors::mul;
    /// `v * t`.
    vector_times_number(v: Triple, t: f64) -> Triple = VectorTimesNumber, vectors::scale;
    /// `t * v`, given `v` and `t`.
    number_times_vector(v: Triple, t: f64) -> Triple = NumberTimesVector, vectors::scale;
    /// `v / t`.
    div(v: Triple, t: f64) -> Triple = Div, vectors::div;
    /// `a` after `a += b`.
    add_assign(a: Triple, b: Triple) -> Triple = AddAssign, vectors::add;
    /// `a` after `a -= b`.
    sub_assign(a: Triple, b: Triple) -> Triple = SubAssign, vectors::sub;
    /// `v` after `v *= t`.
    mul_assign(v: Triple, t: f64) -> Triple = MulAssign, vectors::scale;
    /// `v` after `v /= t`.
    div_assign(v: Triple, t: f64) -> Triple = DivAssign, vectors::div;
    /// `v + t`, which adds to every component.
    add_number(v: Triple, t: f64) -> Triple = AddNumber, vectors::add_number;
    /// `v - t`.
    sub_number(v: Triple, t: f64) -> Triple = SubNumber, vectors::sub_number;
    /// `a / b`, channel by channel.
    div_vector(a: Triple, b: Triple) -> Triple = DivVector, vectors::div_vector;
    /// `a` after `a *= b`.
    mul_assign_vector(a: Triple, b: Triple) -> Triple = MulAssignVector, vectors::mul;
    /// `a` after `a /= b`.
    div_assign_vector(a: Triple, b: Triple) -> Triple = DivAssignVector, vectors::div_vector;
    /// The dot product.
    dot(a: Triple, b: Triple) -> f64 = Dot, vectors::dot;
    /// The cross product.
    cross(a: Triple, b: Triple) -> Triple = Cross, vectors::cross;
    /// The square of the length.
    length_squared(v: Triple) -> f64 = LengthSquared, vectors::length_squared;
    /// The length.
    length(v: Triple) -> f64 = Length, vectors::length;
    /// The same direction with length 1.
    unit_vector(v: Triple) -> Triple = UnitVector, vectors::unit_vector;
    /// Whether a vector is too short to have a direction.
    near_zero(v: Triple) -> bool = NearZero, vectors::near_zero;
    /// Making a ray and reading it back.
    ray(line: Line) -> Line = RayNew, vectors::ray;
    /// The point of a ray at `t`.
    ray_at(line: Line, t: f64) -> Triple = RayAt, vectors::ray_at;
    /// A colour as its three values in a PPM, before chapter 07.
    color_to_text(color: Triple) -> String = ColorToText, color::of_one_sample;
    /// A pixel's three values in a PPM, from the sum of the samples and their number.
    samples_to_text(color: Triple, samples: u32) -> String = SamplesToText, color::of_samples;
    #[doc(hidden)]
    first_root(ball: Ball, line: Line) -> Option<Option<f64>> = HitSphere, hits::hit_sphere;
    /// A record from `t`, the point, the outward normal and the ray.
    hit_record(t: f64, point: Triple, outward: Triple, line: Line) -> Hit = HitRecordNew, hits::record;
    /// A sphere's hit between `t_min` and `t_max`.
    sphere_hit(ball: Ball, line: Line, t_min: f64, t_max: f64) -> Option<Hit> = SphereHit, hits::sphere;
    /// A hit on a sphere of negative radius, which the book's 4th edition does without.
    negative_radius(ball: Ball, line: Line, t_min: f64, t_max: f64) -> Option<Hit> = SphereHit, hits::negative_radius;
    /// The hit of a list of these spheres, added in this order.
    list_hit(balls: &[Ball], line: Line, t_min: f64, t_max: f64) -> Option<Hit> = ListHit, lists::list;
    /// A number from 0 to 1.
    random_fraction() -> f64 = Fraction, shapes::fraction;
    /// A number from `min` to `max`.
    random_between(min: f64, max: f64) -> f64 = Between, shapes::between;
    /// A vector with each component from 0 to 1.
    random() -> Triple = Random, shapes::cube;
    /// A vector with each component from `min` to `max`.
    random_range(min: f64, max: f64) -> Triple = RandomRange, shapes::range;
    /// A point in the unit ball.
    random_in_unit_sphere() -> Triple = InUnitSphere, shapes::ball;
    /// A point on the unit ball's surface.
    random_unit_vector() -> Triple = RandomUnitVector, shapes::unit_vector;
    /// A point in or on the half of the unit ball that the normal points into.
    random_in_hemisphere(normal: Triple) -> Triple = InHemisphere, shapes::hemisphere;
    /// A point in the unit disk.
    random_in_unit_disk() -> Triple = InUnitDisk, shapes::disk;
    /// A direction mirrored about a normal.
    reflect(v: Triple, normal: Triple) -> Triple = Reflect, optics::reflect;
    /// A unit direction bent at a normal by a ratio of indices.
    refract(v: Triple, normal: Triple, ratio: f64) -> Triple = Refract, optics::refract;
    /// Schlick's term, from the cosine and the index or the ratio.
    reflectance(cosine: f64, ratio: f64) -> f64 = Reflectance, optics::reflectance;
    /// The scattered ray and the attenuation, where a ray hits a matte sphere.
    lambertian(ball: Ball, line: Line) -> Option<(Line, Triple)> = Lambertian, materials::lambertian;
    /// The scattered ray and the attenuation, where a ray hits a metal sphere.
    metal(ball: Ball, line: Line) -> Option<(Line, Triple)> = Metal, materials::metal;
    /// The scattered ray and the attenuation, where a ray hits a glass sphere.
    dielectric(ball: Ball, line: Line) -> Option<(Line, Triple)> = Dielectric, glass::dielectric;
    /// The attenuation of the material that a sphere's hit record holds.
    sphere_material(ball: Ball, line: Line) -> Option<Triple> = SphereHit, records::of_sphere;
    /// The attenuation of the material that a list's hit record holds.
    list_material(balls: &[Ball], line: Line) -> Option<Triple> = ListHit, records::of_list;
    /// The ray at `u` and `v`, before chapter 12.
    fixed_camera(u: f64, v: f64) -> Line = GetRay, camera::fixed;
    /// The ray at `u` and `v`, from a function that makes the viewport itself and needs no camera.
    get_ray(u: f64, v: f64) -> Line = GetRay, camera::without_constructor;
    /// The ray at `u` and `v` of a camera with these settings; before chapter 13 it has no lens.
    camera(view: View, u: f64, v: f64) -> Line = GetRay, camera::movable;
    /// The ray at `u` and `v` of a camera with no lens, whose up is y and whose shape is 16:9.
    upright_camera(view: View, u: f64, v: f64) -> Line = GetRay, camera::upright;
    /// The ray at `u` and `v` of the camera of `upright_camera`, once it has a lens.
    upright_lens(view: View, u: f64, v: f64) -> Line = GetRayFromLens, camera::upright_lens;
    /// A ray through a pixel, as the 4th edition's camera has it. See [`View::PIXELS_ACROSS`].
    pixel_camera(view: View, column: u32, row: u32) -> Line = GetRay, pixels::camera;
    /// The colour of a ray among these spheres, at this depth. Before chapter 06 the spheres are
    /// its own, before 08 it has no depth, and from 10 on they are metal.
    ray_color(balls: &[Ball], line: Line, depth: u32) -> Triple = RayColor, ray_color::test;
}

impl<'a> Probe<'a> {
    /// Whether, or at which `t`, a ray hits a sphere: chapters 03 to 05.
    pub fn hit_sphere<R: Root>(&mut self, function: impl Fn(Ball, Line) -> R + 'a) {
        self.first_root(move |ball, line| function(ball, line).hit());
    }
}
