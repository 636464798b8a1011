//! The functions of the series, lowest first, and where each can be found and read about.

use super::source::Definition;
use crate::section::{self, Section};

/// Each may call only those above it, but for the operators, which may call one another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    // The pages split some of those above into these. See `parts`.
    FirstRoot,
    HitAt,
    Fraction,
    Between,
    RandomVector,
    OffMatte,
    OffMetal,
    ThroughGlass,
    LookAt,
    Facing,
    ViewportPoint,
}

pub struct Facts {
    /// The articles' name for it, or the pages' if only they have it.
    pub name: &'static str,
    /// How it is written, if it is an operator.
    pub operator: &'static str,
    /// What ports call it.
    aliases: &'static [&'static str],
    /// Words on its `impl` line, or after `!`, not on it.
    context: &'static [&'static str],
    pub section: Section,
}

impl Function {
    pub fn facts(self) -> Facts {
        use Function::*;
        let (name, operator, aliases, context, section): (_, _, &[_], &[_], _) = match self {
            New => ("Vec3::new", "", &["new"], &["Vec3"], section::VECTORS),
            Zero => ("Vec3::zero", "", &["zero"], &["Vec3"], section::VECTORS),
            One => ("Vec3::one", "", &["one"], &["Vec3"], section::VECTORS),
            Neg => ("Vec3::neg", "-v", &["neg"], &["Neg", "Vec3"], section::VECTORS),
            Add => {
                ("Vec3::add", "a + b", &["add"], &["Add", "Vec3", "!f64", "!f32"], section::VECTORS)
            }
            Sub => {
                ("Vec3::sub", "a - b", &["sub"], &["Sub", "Vec3", "!f64", "!f32"], section::VECTORS)
            }
            VectorTimesNumber => {
                ("Vec3::mul", "v * t", &["mul"], &["Mul<f", "Vec3"], section::VECTORS)
            }
            NumberTimesVector => {
                ("Vec3::mul", "t * v", &["mul"], &["Mul", "for f"], section::VECTORS)
            }
            Mul => {
                ("Vec3::mul", "a * b", &["mul"], &["Mul", "Vec3", "!f64", "!f32"], section::VECTORS)
            }
            Div => ("Vec3::div", "v / t", &["div"], &["Div<f", "Vec3"], section::VECTORS),
            AddAssign => {
                ("Vec3::add_assign", "a += b", &["add_assign"], &["Vec3"], section::VECTORS)
            }
            SubAssign => {
                ("Vec3::sub_assign", "a -= b", &["sub_assign"], &["Vec3"], section::VECTORS)
            }
            MulAssign => {
                ("Vec3::mul_assign", "v *= t", &["mul_assign"], &["<f", "Vec3"], section::VECTORS)
            }
            DivAssign => {
                ("Vec3::div_assign", "v /= t", &["div_assign"], &["<f", "Vec3"], section::VECTORS)
            }
            Dot => ("Vec3::dot", "", &["dot"], &[], section::VECTORS),
            Cross => ("Vec3::cross", "", &["cross"], &[], section::VECTORS),
            LengthSquared => {
                ("Vec3::length_squared", "", &["length_squared"], &[], section::VECTORS)
            }
            Length => ("Vec3::length", "", &["length"], &[], section::VECTORS),
            UnitVector => (
                "Vec3::unit_vector",
                "",
                &["unit_vector", "unit", "normalize"],
                &[],
                section::VECTORS,
            ),
            NearZero => ("Vec3::near_zero", "", &["near_zero"], &[], section::MATERIALS),
            RayNew => ("Ray::new", "", &["new"], &["Ray"], section::VIEWPORT),
            RayAt => ("Ray::at", "", &["at", "point_at_parameter"], &[], section::VIEWPORT),
            ColorToText => (
                "Vec3::get_color_string",
                "",
                &["get_color_string", "write_color"],
                &[],
                section::PPM,
            ),
            SamplesToText => (
                "get_color_string",
                "",
                &["get_color_string", "write_color"],
                &[],
                section::SAMPLES,
            ),
            HitSphere => ("hit_sphere", "", &["hit_sphere"], &[], section::HIT_OR_MISS),
            HitRecordNew => ("HitRecord::new", "", &["new"], &["HitRecord"], section::SPHERE_HIT),
            SphereNew => ("Sphere::new", "", &["new"], &["Sphere"], section::SPHERE_HIT),
            LambertianNew => ("Lambertian::new", "", &["new"], &["Lambertian"], section::MATERIALS),
            DielectricNew => {
                ("Dielectric::new", "", &["new"], &["Dielectric"], section::REFRACTION)
            }
            SphereHit => ("Sphere::hit", "", &["hit"], &["Sphere"], section::SPHERE_HIT),
            ListAdd => ("HittableList::add", "", &["add"], &["List"], section::WORLD),
            ListHit => ("HittableList::hit", "", &["hit"], &["List"], section::WORLD),
            Random => ("Vec3::random", "", &["random"], &["Vec3"], section::FINAL),
            RandomRange => ("Vec3::random_range", "", &["random_range"], &[], section::FINAL),
            InUnitSphere => (
                "Vec3::random_in_unit_sphere",
                "",
                &["random_in_unit_sphere"],
                &[],
                section::BOUNCE,
            ),
            RandomUnitVector => {
                ("Vec3::random_unit_vector", "", &["random_unit_vector"], &[], section::UNIT)
            }
            InHemisphere => (
                "Vec3::random_in_hemisphere",
                "",
                &["random_in_hemisphere", "random_on_hemisphere"],
                &[],
                section::HEMISPHERE,
            ),
            InUnitDisk => {
                ("Vec3::random_in_unit_disk", "", &["random_in_unit_disk"], &[], section::LENS)
            }
            Reflect => ("Vec3::reflect", "", &["reflect"], &[], section::MIRROR),
            Refract => ("Vec3::refract", "", &["refract"], &[], section::REFRACTION),
            Reflectance => {
                ("Dielectric::reflectance", "", &["reflectance", "schlick"], &[], section::SCHLICK)
            }
            Lambertian => {
                ("Lambertian::scatter", "", &["scatter"], &["Lambertian"], section::MATERIALS)
            }
            MetalNew => ("Metal::new", "", &["new"], &["Metal"], section::FUZZ),
            Metal => ("Metal::scatter", "", &["scatter"], &["Metal"], section::FUZZ),
            Dielectric => {
                ("Dielectric::scatter", "", &["scatter"], &["Dielectric"], section::REFRACTION)
            }
            CameraNew => ("Camera::new", "", &["new"], &["Camera"], section::VIEWPORT),
            GetRay => ("Camera::get_ray", "", &["get_ray"], &[], section::VIEWPORT),
            RayColor => ("ray_color", "", &["ray_color"], &[], section::SKY),
            WithLens => ("Camera::with_lens", "", &["with_lens"], &[], section::LENS),
            GetRayFromLens => {
                ("Camera::get_ray_from_lens", "", &["get_ray_from_lens"], &[], section::LENS)
            }
            FirstRoot => ("Sphere::first_root", "", &["first_root"], &[], section::SPHERE_HIT),
            HitAt => ("Sphere::hit_at", "", &["hit_at"], &[], section::SPHERE_HIT),
            Fraction => ("Random::fraction", "", &["fraction"], &["Random"], section::SAMPLES),
            Between => ("Random::between", "", &["between"], &["Random"], section::SAMPLES),
            RandomVector => ("Random::vector", "", &["vector"], &["Random"], section::SAMPLES),
            OffMatte => ("off_matte", "", &["off_matte"], &[], section::MATERIALS),
            OffMetal => ("off_metal", "", &["off_metal"], &[], section::FUZZ),
            ThroughGlass => ("through_glass", "", &["through_glass"], &[], section::REFRACTION),
            LookAt => ("Camera::look_at", "", &["look_at"], &["Camera"], section::LOOK_AT),
            Facing => ("Camera::facing", "", &["facing"], &["Camera"], section::LOOK_AT),
            ViewportPoint => {
                ("Camera::viewport_point", "", &["viewport_point"], &[], section::VIEWPORT)
            }
        };
        Facts { name, operator, aliases, context, section }
    }

    /// What its settings pass through on their way to it, which no test sees alone.
    pub fn constructor(self) -> Option<Function> {
        match self {
            Function::SphereHit => Some(Function::SphereNew),
            Function::Lambertian => Some(Function::LambertianNew),
            Function::Metal => Some(Function::MetalNew),
            Function::Dielectric => Some(Function::DielectricNew),
            _ => None,
        }
    }

    /// It and the functions that the pages split it into, with the likeliest to hold a slip first.
    /// They are only tested together.
    pub fn parts(self) -> Vec<Function> {
        use Function::*;
        match self {
            SphereHit => vec![FirstRoot, self, HitAt],
            Random => vec![self, Fraction],
            RandomRange => vec![self, Between, RandomVector],
            Lambertian => vec![OffMatte, self],
            Metal => vec![OffMetal, self],
            Dielectric => vec![ThroughGlass, self],
            CameraNew => vec![Facing, self, LookAt],
            GetRay => vec![self, ViewportPoint],
            _ => vec![self],
        }
    }

    /// Whether ports differ in which of it and its neighbours is written in terms of the other.
    pub fn is_operator(self) -> bool {
        (Function::Neg..=Function::LengthSquared).contains(&self)
    }

    /// Its definition, if there is no doubt which that is.
    pub fn find(self, definitions: &[Definition]) -> Option<&Definition> {
        let Facts { aliases, context, .. } = self.facts();
        let is_in_context = |found: &&Definition| {
            context.iter().all(|word| match word.strip_prefix('!') {
                Some(word) => !found.context.contains(word),
                None => found.context.contains(word),
            })
        };
        aliases.iter().find_map(|alias| {
            let named: Vec<_> = definitions.iter().filter(|found| found.name == *alias).collect();
            match (&named.iter().copied().filter(is_in_context).collect::<Vec<_>>()[..], &named[..])
            {
                ([only], _) => Some(*only),
                // Materials may be the arms of one `match`.
                ([], [only]) if *alias == "scatter" => Some(*only),
                _ => None,
            }
        })
    }
}
