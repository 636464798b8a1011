//! The free numbers of a change to a program.

/// A value within this many steps of 0 moves an outline by only a few pixels.
const NEGLIGIBLE_STEPS: f64 = 3.0;

/// A number that is fitted to the picture.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub range: [f64; 2],
    /// A change that just shows: for an outline, about a hundredth of the picture's height.
    pub step_size: f64,
}

impl Parameter {
    pub const fn new(low: f64, high: f64, step_size: f64) -> Parameter {
        Parameter { range: [low, high], step_size }
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.range[0], self.range[1])
    }

    /// Whether a value that may have either sign is too near 0 to be worth reporting.
    pub fn is_negligible(&self, value: f64) -> bool {
        self.range[0] < 0.0 && value.abs() < NEGLIGIBLE_STEPS * self.step_size
    }

    /// Whether a fit has run to the end of the range, where it explains nothing.
    pub fn is_at_limit(&self, value: f64) -> bool {
        self.range.iter().any(|end| (value - end).abs() < self.step_size / 2.0)
    }
}
