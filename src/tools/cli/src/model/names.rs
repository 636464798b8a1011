//! What learners call things and what their functions take, in whatever language they write.
//!
//! Each text is a pattern for [`name_matches`].

use super::words::{name_is, name_matches};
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
/// What `hit` is called among the calls in `ray_color`, which may itself be called `trace`.
pub const HIT_CALL: &str = "hit|hits|intersect|collide|collision !color|colour";
pub const FIELD_OF_VIEW: &str = "fov|vfov|hfov|yfov|fovy|field|theta";
pub const RAY_COLOR: &str = "color|colour|trace|cast|radiance|shade";
pub const DEPTH: &str = "depth|bounce";
pub const SAMPLES: &str =
    "samples|spp|ns|nsamples|sample|antialiasing !scale|sqrt|recip|inv|index|color";
pub const HIERARCHY: &str = "bvh|tree|node|hierarchy";
pub const FOG: &str = "medium|fog|smoke|volume|isotropic";
pub const SPHERE: &str = "sphere|ball !moving|hemi";
/// Matte, metal and glass.
pub const MATERIALS: [&str; 3] = [
    "lambert|lambertian|diffuse|matte !light",
    "metal|mirror|specular|reflective",
    "dielectric|glass|refractive|transparent",
];
/// What the getters of a vector's three components are called.
pub const COMPONENTS: [&str; 3] = ["x|r|red", "y|g|green", "z|b|blue"];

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

/// The width of the viewport of a fixed camera, whose height is 2.
pub const VIEWPORT_WIDTH: &str = "2.0 * view.aspect";

/// Such settings for the viewport itself, which a fixed camera may be handed.
#[rustfmt::skip]
pub const VIEWPORT_SETTINGS: [(Kind, &str, &str); 5] = [
    (Number, VIEWPORT_WIDTH, "width !image|img"),
    (Number, "2.0", "height !image|img"),
    (Vector, "triple(-view.aspect, -1.0, -1.0)", "lower|bottom"),
    (Vector, "triple(2.0 * view.aspect, 0.0, 0.0)", "horizontal"),
    (Vector, "triple(0.0, 2.0, 0.0)", "vertical"),
];

/// How the function for one test of vector arithmetic is known.
pub struct Signature {
    pub test: &'static str,
    pub inputs: &'static [Kind],
    /// `None` for a function that changes its first argument.
    pub output: Option<Kind>,
    /// Rust's name for its operator.
    pub operator: &'static str,
    /// What it is called if it is no operator.
    pub names: &'static str,
}

const fn row(
    test: &'static str,
    inputs: &'static [Kind],
    output: Option<Kind>,
    operator: &'static str,
    names: &'static str,
) -> Signature {
    Signature { test, inputs, output, operator, names }
}

const SQUARED: &str = "len|length|lenght|mag|magnitude|norm|abs sq|sqr|square|squared|2";
#[rustfmt::skip]
pub const ARITHMETIC: [Signature; 25] = [
    row("zero", &[], Some(Vector), "", "zero|zeros"),
    row("one", &[], Some(Vector), "", "one|ones"),
    row("neg", &[Vector], Some(Vector), "Neg", "neg|negate|negative|opposite"),
    row("add", &[Vector, Vector], Some(Vector), "Add", "add|plus"),
    row("sub", &[Vector, Vector], Some(Vector), "Sub", "sub|subtract|minus"),
    row("mul", &[Vector, Vector], Some(Vector), "Mul", "mul|mult|times|hadamard"),
    row("vector_times_number", &[Vector, Number], Some(Vector), "Mul", "mul|mult|times|scale"),
    row("number_times_vector", &[Number, Vector], Some(Vector), "Mul", "mul|mult|times|scale"),
    row("div", &[Vector, Number], Some(Vector), "Div", "div|divide"),
    row("add_assign", &[Vector, Vector], None, "AddAssign", "add|plus"),
    row("sub_assign", &[Vector, Vector], None, "SubAssign", "sub|subtract|minus"),
    row("mul_assign", &[Vector, Number], None, "MulAssign", "mul|mult|times|scale"),
    row("div_assign", &[Vector, Number], None, "DivAssign", "div|divide"),
    row("add_number", &[Vector, Number], Some(Vector), "Add", "add|plus"),
    row("sub_number", &[Vector, Number], Some(Vector), "Sub", "sub|subtract|minus"),
    row("div_vector", &[Vector, Vector], Some(Vector), "Div", "div|divide"),
    row("mul_assign_vector", &[Vector, Vector], None, "MulAssign", "mul|mult|times"),
    row("div_assign_vector", &[Vector, Vector], None, "DivAssign", "div|divide"),
    row("dot", &[Vector, Vector], Some(Number), "Mul", "dot|inner"),
    row("cross", &[Vector, Vector], Some(Vector), "", "cross"),
    row("length_squared", &[Vector], Some(Number), "", SQUARED),
    row("length", &[Vector], Some(Number), "", "len|length|lenght|mag|magnitude !sq|sqr|square|2"),
    row("unit_vector", &[Vector], Some(Vector), "", "unit|normalize|normalise|normalized|norm"),
    row("unit_vector", &[Vector], None, "", "unit|normalize|normalise"),
    row("near_zero", &[Vector], Some(Flag), "", "zero near|close|almost|approx"),
];

pub const RANDOM: &str = "rand|rnd|rng|sample|uniform";
const FRACTION: &str = "rand|rnd|next|gen|fraction|number|num|real|uniform|proportion";
const RANGE: &str =
    "rand|rnd|next|gen|range|between|in|interval|min|max|minmax|number|num|uniform|bounded|vector";

/// The test for a random function of this name. Their signatures are all alike, so the name decides.
pub fn random_test(name: &str, inputs: &[Kind], output: Kind) -> Option<&'static str> {
    Some(match (inputs, output) {
        ([], Number) if name_is(name, FRACTION) => "random_fraction",
        ([Number, Number] | [Range], Number) if name_is(name, RANGE) => "random_between",
        ([Number, Number] | [Range], Vector) if name_is(name, RANGE) => "random_range",
        ([], Vector) if name_matches(name, "disk|disc|circle !defocus|lens|on") => {
            "random_in_unit_disk"
        }
        ([], Vector) if name_matches(name, "sphere|ball !hemi|on|surface") => {
            "random_in_unit_sphere"
        }
        ([], Vector)
            if name_matches(name, "unit|normalized|sphere !in|hemi|square|cube|disk|circle") =>
        {
            "random_unit_vector"
        }
        ([], Vector) if name_is(name, FRACTION) => "random",
        ([Vector], Vector) if name_matches(name, "hemisphere|hemi !cos|cosine") => {
            "random_in_hemisphere"
        }
        _ => return None,
    })
}
