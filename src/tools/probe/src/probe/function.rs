//! The functions of the series, lowest first, and where to read about each.

use crate::section::{self, Section};

/// A function may call only those listed before it, but building blocks may call one another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[allow(missing_docs, reason = "`facts` says what each is")]
pub enum Function {
    New,
    Zero,
    One,
    Neg,
    Add,
    Sub,
    VectorTimesNumber,
    NumberTimesVector,
    Mul,
    Div,
    AddAssign,
    SubAssign,
    MulAssign,
    DivAssign,
    AddNumber,
    SubNumber,
    DivVector,
    MulAssignVector,
    DivAssignVector,
    Dot,
    Cross,
    LengthSquared,
    Length,
    UnitVector,
    NearZero,
    RayNew,
    RayAt,
    ColorToText,
    SamplesToText,
    HitSphere,
    HitRecordNew,
    SphereNew,
    SphereHit,
    ListAdd,
    ListHit,
    Fraction,
    Between,
    Random,
    RandomRange,
    InUnitSphere,
    RandomUnitVector,
    InHemisphere,
    InUnitDisk,
    Reflect,
    Refract,
    Reflectance,
    LambertianNew,
    Lambertian,
    MetalNew,
    Metal,
    DielectricNew,
    Dielectric,
    CameraNew,
    GetRay,
    WithLens,
    GetRayFromLens,
    RayColor,
    // This tutorial splits some of the functions above into these. See `parts`.
    FirstRoot,
    HitAt,
    OffMatte,
    OffMetal,
    ThroughGlass,
    LookAt,
    Facing,
    ViewportPoint,
}

pub struct Facts {
    /// The function's name in the articles, or in this tutorial if the articles lack it.
    pub name: &'static str,
    /// How the function is written, if it is an operator.
    pub operator: &'static str,
    pub section: Section,
}

impl Function {
    /// The function's name, its operator, and where to read about it.
    pub fn facts(self) -> Facts {
        use Function::*;
        let (name, operator, section) = match self {
            New => ("Vec3::new", "", section::VECTORS),
            Zero => ("Vec3::zero", "", section::VECTORS),
            One => ("Vec3::one", "", section::VECTORS),
            Neg => ("Vec3::neg", "-v", section::VECTORS),
            Add => ("Vec3::add", "a + b", section::VECTORS),
            Sub => ("Vec3::sub", "a - b", section::VECTORS),
            VectorTimesNumber => ("Vec3::mul", "v * t", section::VECTORS),
            NumberTimesVector => ("Vec3::mul", "t * v", section::VECTORS),
            Mul => ("Vec3::mul", "a * b", section::VECTORS),
            Div => ("Vec3::div", "v / t", section::VECTORS),
            AddAssign => ("Vec3::add_assign", "a += b", section::VECTORS),
            SubAssign => ("Vec3::sub_assign", "a -= b", section::VECTORS),
            MulAssign => ("Vec3::mul_assign", "v *= t", section::VECTORS),
            DivAssign => ("Vec3::div_assign", "v /= t", section::VECTORS),
            AddNumber => ("Vec3::add", "v + t", section::VECTORS),
            SubNumber => ("Vec3::sub", "v - t", section::VECTORS),
            DivVector => ("Vec3::div", "a / b", section::VECTORS),
            MulAssignVector => ("Vec3::mul_assign", "a *= b", section::VECTORS),
            DivAssignVector => ("Vec3::div_assign", "a /= b", section::VECTORS),
            Dot => ("Vec3::dot", "", section::VECTORS),
            Cross => ("Vec3::cross", "", section::VECTORS),
            LengthSquared => ("Vec3::length_squared", "", section::VECTORS),
            Length => ("Vec3::length", "", section::VECTORS),
            UnitVector => ("Vec3::unit_vector", "", section::VECTORS),
            NearZero => ("Vec3::near_zero", "", section::MATERIALS),
            RayNew => ("Ray::new", "", section::VIEWPORT),
            RayAt => ("Ray::at", "", section::VIEWPORT),
            ColorToText => ("Vec3::get_color_string", "", section::PPM),
            SamplesToText => ("get_color_string", "", section::SAMPLES),
            HitSphere => ("hit_sphere", "", section::HIT_OR_MISS),
            HitRecordNew => ("HitRecord::new", "", section::SPHERE_HIT),
            SphereNew => ("Sphere::new", "", section::SPHERE_HIT),
            LambertianNew => ("Lambertian::new", "", section::MATERIALS),
            DielectricNew => ("Dielectric::new", "", section::REFRACTION),
            SphereHit => ("Sphere::hit", "", section::SPHERE_HIT),
            ListAdd => ("HittableList::add", "", section::WORLD),
            ListHit => ("HittableList::hit", "", section::WORLD),
            Random => ("Vec3::random", "", section::FINAL),
            RandomRange => ("Vec3::random_range", "", section::FINAL),
            InUnitSphere => ("Vec3::random_in_unit_sphere", "", section::BOUNCE),
            RandomUnitVector => ("Vec3::random_unit_vector", "", section::UNIT),
            InHemisphere => ("Vec3::random_in_hemisphere", "", section::HEMISPHERE),
            InUnitDisk => ("Vec3::random_in_unit_disk", "", section::LENS),
            Reflect => ("Vec3::reflect", "", section::MIRROR),
            Refract => ("Vec3::refract", "", section::REFRACTION),
            Reflectance => ("Dielectric::reflectance", "", section::SCHLICK),
            Lambertian => ("Lambertian::scatter", "", section::MATERIALS),
            MetalNew => ("Metal::new", "", section::FUZZ),
            Metal => ("Metal::scatter", "", section::FUZZ),
            Dielectric => ("Dielectric::scatter", "", section::REFRACTION),
            CameraNew => ("Camera::new", "", section::VIEWPORT),
            GetRay => ("Camera::get_ray", "", section::VIEWPORT),
            RayColor => ("ray_color", "", section::SKY),
            WithLens => ("Camera::with_lens", "", section::LENS),
            GetRayFromLens => ("Camera::get_ray_from_lens", "", section::LENS),
            FirstRoot => ("Sphere::first_root", "", section::SPHERE_HIT),
            HitAt => ("Sphere::hit_at", "", section::SPHERE_HIT),
            Fraction => ("random_double", "", section::SAMPLES),
            Between => ("random_double_range", "", section::SAMPLES),
            OffMatte => ("off_matte", "", section::MATERIALS),
            OffMetal => ("off_metal", "", section::FUZZ),
            ThroughGlass => ("through_glass", "", section::REFRACTION),
            LookAt => ("Camera::look_at", "", section::LOOK_AT),
            Facing => ("Camera::facing", "", section::LOOK_AT),
            ViewportPoint => ("Camera::viewport_point", "", section::VIEWPORT),
        };
        Facts { name, operator, section }
    }

    /// The constructor that can only be tested together with this function.
    pub fn constructor(self) -> Option<Function> {
        match self {
            Function::SphereHit => Some(Function::SphereNew),
            Function::Lambertian => Some(Function::LambertianNew),
            Function::Metal => Some(Function::MetalNew),
            Function::Dielectric => Some(Function::DielectricNew),
            _ => None,
        }
    }

    /// This function and those that the tutorial splits it into, the likeliest to hold a slip
    /// first. They are only tested together.
    pub fn parts(self) -> Vec<Function> {
        use Function::*;
        match self {
            SphereHit => vec![FirstRoot, self, HitAt],
            Lambertian => vec![OffMatte, self],
            Metal => vec![OffMetal, self],
            Dielectric => vec![ThroughGlass, self],
            CameraNew => vec![Facing, self, LookAt],
            GetRay => vec![self, ViewportPoint],
            _ => vec![self],
        }
    }

    /// Whether this is a vector operation that learners may write in terms of any of the others.
    pub fn is_operator(self) -> bool {
        (Function::Neg..=Function::LengthSquared).contains(&self)
    }

    /// The larger functions that this function's test assumes to be right.
    pub fn relies_on(self) -> &'static [Function] {
        use Function::*;
        match self {
            ListHit | Lambertian | Metal | Dielectric => &[SphereHit],
            GetRayFromLens => &[GetRay],
            RayColor => &[SphereHit, ListHit, Metal],
            _ => &[],
        }
    }

    /// Whether it draws a random number or a random point.
    pub fn is_random(self) -> bool {
        (Function::Fraction..=Function::InUnitDisk).contains(&self)
    }

    /// Whether it is one of the small functions that the rest are built of, in any order.
    pub fn is_building_block(self) -> bool {
        self <= Function::NearZero || (Function::Fraction..=Function::Reflectance).contains(&self)
    }
}
