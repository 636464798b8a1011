//! The plain numbers that pass between the tests and a learner's code.

/// A point, a direction or a colour.
pub type Triple = [f64; 3];

/// A ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// Where it starts.
    pub origin: Triple,
    /// Where it heads, at any length.
    pub direction: Triple,
}

/// A sphere, with what each material needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// The sphere's centre.
    pub center: Triple,
    /// The sphere's radius.
    pub radius: f64,
    /// The albedo, if it is matte or metal.
    pub color: Triple,
    /// The fuzz, if it is metal.
    pub fuzz: f64,
    /// The refractive index, if it is glass.
    pub index: f64,
}

/// A hit record.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray the hit lies.
    pub t: f64,
    /// The point that was hit.
    pub point: Triple,
    /// The unit normal there.
    pub normal: Triple,
    /// Whether the ray came from outside; `None` if the record does not say.
    pub front_face: Option<bool>,
}

/// A camera's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where the camera stands.
    pub from: Triple,
    /// The point that the camera looks at.
    pub at: Triple,
    /// Which way is up.
    pub up: Triple,
    /// The vertical field of view, in degrees.
    pub vfov: f64,
    /// The picture's width over its height.
    pub aspect: f64,
    /// The width of the lens.
    pub aperture: f64,
    /// The distance at which things are in focus.
    pub focus: f64,
}

impl Line {
    /// The ray from `origin` along `direction`.
    pub const fn new(origin: Triple, direction: Triple) -> Line {
        Line { origin, direction }
    }
}

impl Ball {
    /// A grey unit sphere, for a call in which any sphere or material will do.
    pub const GREY: Ball = Ball { color: [0.5; 3], ..Ball::new([0.0; 3], 1.0) };

    pub(super) const fn new(center: Triple, radius: f64) -> Ball {
        Ball { center, radius, color: [0.8, 0.6, 0.2], fuzz: 0.0, index: 1.5 }
    }
}

impl View {
    /// The camera of chapters 02 to 11.
    pub const FIXED: View = View {
        from: [0.0; 3],
        at: [0.0, 0.0, -1.0],
        up: [0.0, 1.0, 0.0],
        vfov: 90.0,
        aspect: 16.0 / 9.0,
        aperture: 0.0,
        focus: 1.0,
    };
    /// The width to give a camera that counts in pixels.
    pub const PIXELS_ACROSS: u32 = 240;
}

impl Hit {
    /// Stands for each number that your record does not hold.
    pub const ABSENT: f64 = f64::MIN;

    /// A hit whose normal is turned against the ray. Pass `None` for `front_face` if your record
    /// has none; the normal may then be turned or not.
    pub fn new(t: f64, point: Triple, normal: Triple, front_face: impl Into<Option<bool>>) -> Hit {
        Hit { t, point, normal, front_face: front_face.into() }
    }
}

/// The value, or a reference to it: whichever the function that it is given to takes.
pub fn pass<Value, Taken: Passed<Value>>(value: Value) -> Taken {
    Taken::from_value(value)
}

/// A value or a reference to one; see [`pass`].
pub trait Passed<Value> {
    /// The value in this form.
    fn from_value(value: Value) -> Self;
}

impl<Value> Passed<Value> for Value {
    fn from_value(value: Value) -> Value {
        value
    }
}

impl<Value> Passed<Value> for &Value {
    fn from_value(value: Value) -> Self {
        // A test run is short, and leaks a few megabytes at most.
        Box::leak(Box::new(value))
    }
}

/// What `hit_sphere` may return: a `bool`, a `t` that is negative for a miss, or an `Option`.
pub trait Root {
    /// `None` for a miss; for a hit, its `t` if that is given.
    fn hit(self) -> Option<Option<f64>>;
}

impl Root for bool {
    fn hit(self) -> Option<Option<f64>> {
        self.then_some(None)
    }
}

impl Root for f64 {
    fn hit(self) -> Option<Option<f64>> {
        (self > 0.0 || self.is_nan()).then_some(Some(self))
    }
}

impl Root for f32 {
    fn hit(self) -> Option<Option<f64>> {
        f64::from(self).hit()
    }
}

impl<T: Root> Root for Option<T> {
    fn hit(self) -> Option<Option<f64>> {
        self?.hit()
    }
}
