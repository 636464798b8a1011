//! What a step must obey, in words that a reader can act on.

use raysteps::Vec3;
use raysteps::series::Entry;

pub struct Law {
    pub english: &'static str,
    pub chinese: &'static str,
    /// Whether it applies to this step.
    pub binds: fn(&Entry) -> bool,
    pub holds: fn(&Entry) -> Outcome,
}

pub type Outcome = Result<(), Broken>;

pub struct Broken {
    pub measured: String,
    pub expected: String,
}

pub fn require(holds: bool, measured: impl ToString, expected: impl ToString) -> Outcome {
    let broken = || Broken { measured: measured.to_string(), expected: expected.to_string() };
    holds.then_some(()).ok_or_else(broken)
}

/// A number with just enough decimals to show a miss of this tolerance.
fn written(number: f64, tolerance: f64) -> String {
    let decimals = (1.0 - tolerance.log10()).clamp(1.0, 13.0) as usize;
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn near(measured: f64, expected: f64, tolerance: f64) -> Outcome {
    let holds = (measured - expected).abs() <= tolerance;
    let show = |number| written(number, tolerance);
    holds.then_some(()).ok_or_else(|| Broken { measured: show(measured), expected: show(expected) })
}

pub fn vector_near(measured: Vec3, expected: Vec3, tolerance: f64) -> Outcome {
    let show =
        |vector: Vec3| format!("({})", vector.to_array().map(|c| written(c, tolerance)).join(", "));
    require((measured - expected).length() <= tolerance, show(measured), show(expected))
}
