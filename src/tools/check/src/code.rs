//! What `raysteps test` has learnt from the learner's code, before its picture is judged.

use raysteps::series::{Entry, first_book};

/// From this chapter on, the hit test is a function of its own, so the code shows its chapter.
const FIRST_WITH_WORLD: u32 = 6;
const FIRST_WITH_BOUNCES: u32 = 8;

/// A part of a program that a mistake can lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The operators, `dot`, `cross` and lengths.
    Vectors,
    /// From a pixel's sum to its three values.
    Output,
    /// The viewport, the lens and `get_ray`.
    Camera,
    /// The sphere's hit test, its record, and the list.
    Hit,
    /// The random vectors.
    Random,
    /// The sky, and what becomes of a hit.
    RayColor,
    /// A matte surface's `scatter`.
    Matte,
    /// A metal's `scatter`.
    Metal,
    /// The `scatter` of glass.
    Glass,
    /// The loops over pixels and samples, and the sum.
    RenderLoop,
    /// The scene, the camera's settings and the depth.
    Main,
}

/// The result of the function tests.
#[derive(Clone, Debug)]
pub struct Code {
    /// The chapter whose `ray_color` the code has.
    pub chapter: u32,
    /// The parts that have passed, and so are no suspects.
    pub passed: Vec<Part>,
}

impl Code {
    /// The steps that the code's `ray_color` can draw, or none if that is not certain.
    pub(super) fn steps(&self) -> Vec<&'static Entry> {
        let chapters = match self.chapter {
            FIRST_WITH_BOUNCES.. => FIRST_WITH_BOUNCES..u32::MAX,
            FIRST_WITH_WORLD.. => FIRST_WITH_WORLD..FIRST_WITH_BOUNCES,
            _ => 0..0,
        };
        first_book().iter().filter(|step| chapters.contains(&step.chapter.number)).collect()
    }
}

/// The `parts` that have not passed their tests: all of them if no code was tested.
pub fn not_passed(code: Option<&Code>, parts: &[Part]) -> Vec<Part> {
    let has_passed = |part: &Part| code.is_some_and(|code| code.passed.contains(part));
    parts.iter().copied().filter(|part| !has_passed(part)).collect()
}
