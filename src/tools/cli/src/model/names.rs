//! What learners call things and what their functions take, in whatever language they write.
//!
//! Each text is a pattern for [`says`].

use super::words::{says, says_only};
use Kind::{Count, Flag, Number, Range, Vector};

/// What a value is to the tests.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Count,
    Flag,
    Text,
    Vector,
    Ray,
    /// Two numbers that bound a third.
    Range,
    Record,
    Generator,
    Other,
}

pub const ORIGIN: &str = "origin|orig|org|o|start|pos|position|from";
pub const DIRECTION: &str = "direction|dir|d";
/// What a hit's point, its normal and its flag are called.
pub const POINT: &str = "p|point|pos|position|location";
pub const NORMAL: &str = "normal|n|norm";
pub const FRONT: &str = "front|outside|outward";
pub const TIME: &str = "time|tm|shutter|exposure";
pub const COLOR: &str = "albedo|color|colour|tint|attenuation";
pub const FUZZ: &str = "fuzz|rough|blur";
pub const HIT: &str = "hit|hits|intersect|collide|collision|trace|root";
/// The same among the calls in `ray_color`, which may itself be called `trace`.
pub const HIT_CALL: &str = "hit|hits|intersect|collide|collision !color|colour";
pub const FIELD_OF_VIEW: &str = "fov|vfov|hfov|yfov|fovy|field|theta";
pub const RAY_COLOR: &str = "color|colour|trace|cast|radiance|shade";
pub const DEPTH: &str = "depth|bounce";
pub const SPHERE: &str = "sphere|ball !moving|hemi";
/// Matte, metal and glass.
pub const MATERIALS: [&str; 3] = [
    "lambert|lambertian|diffuse|matte !light",
    "metal|mirror|specular|reflective",
    "dielectric|glass|refractive|transparent",
];
/// A smaller number than this that is given to `hit`, if not 0, can only be `t_min`.
pub const LARGEST_T_MIN: f64 = 0.25;

/// Each setting that a camera may take, its value in a test, and what it is called.
#[rustfmt::skip]
pub const CAMERA_SETTINGS: [(Kind, &str, &str); 14] = [
    (Vector, "view.from", "from|lookfrom|origin|eye|pos|position|center|centre|location"),
    (Vector, "view.at", "at|lookat|to|target"),
    (Vector, "view.up", "up|vup"),
    (Number, "view.vfov", FIELD_OF_VIEW),
    (Number, "view.aspect", "aspect|ratio"),
    (Number, "view.lens_radius", "radius"),
    (Number, "view.aperture", "aperture"),
    (Number, "view.lens_angle", "defocus|blur !dist|disk|radius"),
    (Number, "1.0", "focal len|length"),
    (Number, "view.focus", "focus|focal !angle"),
    (Count, "view.width", "width|w|nx|cols|columns !viewport"),
    (Count, "view.height", "height|h|ny|rows !viewport"),
    (Count, "1", "samples|spp|ns !scale"),
    (Count, "depth", "depth|bounce"),
];

/// A test, what its function takes and gives, its operator's name in Rust, and what a method is
/// called. One that gives nothing changes its first argument.
pub type Row = (&'static str, &'static [Kind], Option<Kind>, &'static str, &'static str);

const SQUARED: &str = "len|length|lenght|mag|magnitude|norm|abs sq|sqr|square|squared|2";
#[rustfmt::skip]
pub const ARITHMETIC: [Row; 25] = [
    ("zero", &[], Some(Vector), "", "zero|zeros"),
    ("one", &[], Some(Vector), "", "one|ones"),
    ("neg", &[Vector], Some(Vector), "Neg", "neg|negate|negative|opposite"),
    ("add", &[Vector, Vector], Some(Vector), "Add", "add|plus"),
    ("sub", &[Vector, Vector], Some(Vector), "Sub", "sub|subtract|minus"),
    ("mul", &[Vector, Vector], Some(Vector), "Mul", "mul|mult|times|hadamard"),
    ("vector_times_number", &[Vector, Number], Some(Vector), "Mul", "mul|mult|times|scale"),
    ("number_times_vector", &[Number, Vector], Some(Vector), "Mul", "mul|mult|times|scale"),
    ("div", &[Vector, Number], Some(Vector), "Div", "div|divide"),
    ("add_assign", &[Vector, Vector], None, "AddAssign", "add|plus"),
    ("sub_assign", &[Vector, Vector], None, "SubAssign", "sub|subtract|minus"),
    ("mul_assign", &[Vector, Number], None, "MulAssign", "mul|mult|times|scale"),
    ("div_assign", &[Vector, Number], None, "DivAssign", "div|divide"),
    ("add_number", &[Vector, Number], Some(Vector), "Add", "add|plus"),
    ("sub_number", &[Vector, Number], Some(Vector), "Sub", "sub|subtract|minus"),
    ("div_vector", &[Vector, Vector], Some(Vector), "Div", "div|divide"),
    ("mul_assign_vector", &[Vector, Vector], None, "MulAssign", "mul|mult|times"),
    ("div_assign_vector", &[Vector, Vector], None, "DivAssign", "div|divide"),
    ("dot", &[Vector, Vector], Some(Number), "Mul", "dot|inner"),
    ("cross", &[Vector, Vector], Some(Vector), "", "cross"),
    ("length_squared", &[Vector], Some(Number), "", SQUARED),
    ("length", &[Vector], Some(Number), "", "len|length|lenght|mag|magnitude !sq|sqr|square|2"),
    ("unit_vector", &[Vector], Some(Vector), "", "unit|normalize|normalise|normalized|norm"),
    ("unit_vector", &[Vector], None, "", "unit|normalize|normalise"),
    ("near_zero", &[Vector], Some(Flag), "", "zero near|close|almost|approx"),
];

pub const RANDOM: &str = "rand|rnd|rng|sample|uniform";
const FRACTION: &str = "rand|rnd|next|gen|fraction|number|num|real|uniform|proportion";
const RANGE: &str =
    "rand|rnd|next|gen|range|between|in|interval|min|max|minmax|number|num|uniform|bounded|vector";

/// The test for a random function of this name. Their signatures are all alike, so the name decides.
pub fn random_test(name: &str, inputs: &[Kind], output: Kind) -> Option<&'static str> {
    Some(match (inputs, output) {
        ([], Number) if says_only(name, FRACTION) => "random_fraction",
        ([Number, Number] | [Range], Number) if says_only(name, RANGE) => "random_between",
        ([Number, Number] | [Range], Vector) if says_only(name, RANGE) => "random_range",
        ([], Vector) if says(name, "disk|disc|circle !defocus|lens|on") => "random_in_unit_disk",
        ([], Vector) if says(name, "sphere|ball !hemi|on|surface") => "random_in_unit_sphere",
        ([], Vector) if says(name, "unit|normalized|sphere !in|hemi|square|cube|disk|circle") => {
            "random_unit_vector"
        }
        ([], Vector) if says_only(name, FRACTION) => "random",
        ([Vector], Vector) if says(name, "hemisphere|hemi !cos|cosine") => "random_in_hemisphere",
        _ => return None,
    })
}
