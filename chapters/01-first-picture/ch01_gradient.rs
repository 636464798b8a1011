// Chapter 01: a picture is a colour for every pixel. There are no rays yet.

use std::process::ExitCode;

use raysteps::{Color, Step};

/// `u` runs from 0 at the left to 1 at the right, `v` from 0 at the bottom to 1 at the top.
fn pixel_color(u: f64, v: f64) -> Color {
    Color::new(u, v, 0.25)
}

fn main() -> ExitCode {
    let step = Step::new(env!("CARGO_CRATE_NAME")).width(256).square();
    step.paint(pixel_color)
}
