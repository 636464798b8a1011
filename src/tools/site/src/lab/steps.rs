//! The steps' own files, compiled in. The lab has no tracer: it runs their `ray_color`.

use std::cell::Cell;
use std::process::ExitCode;

use raysteps::frame::DEFAULT_WIDTH;
use raysteps::series::spheres_in;
use raysteps::{Camera, Color, Hittable, Pixel, Random, Ray, Sphere};

type RayColor = fn(&Ray, &dyn Hittable, u32, &mut Random) -> Color;
type PixelColor = fn(&Pixel, &dyn Hittable, &Camera) -> Color;

/// The function that a step's `main` hands over.
#[derive(Clone, Copy)]
pub enum Code {
    Ray(RayColor),
    Pixel(PixelColor),
}

/// All that a step's `main` asks for.
pub struct Program {
    pub width: u32,
    pub spheres: Vec<Sphere>,
    pub camera: Camera,
    pub code: Code,
}

thread_local! {
    static ASKED: Cell<Option<Program>> = const { Cell::new(None) };
}

/// Stands in for the real `Step`, and keeps what it is given instead of rendering it. Depth and
/// gamma are dials, which start from the table of steps.
pub struct Step {
    width: u32,
}

impl Step {
    fn new(_name: &str) -> Step {
        Step { width: DEFAULT_WIDTH }
    }

    fn width(self, width: u32) -> Step {
        Step { width }
    }

    fn depth(self, _rays: u32) -> Step {
        self
    }

    fn gamma(self, _encode: fn(Color) -> Color) -> Step {
        self
    }

    fn sample(self, world: &dyn Hittable, camera: &Camera, code: PixelColor) -> ExitCode {
        self.keep(world, camera, Code::Pixel(code))
    }

    fn trace(self, world: &dyn Hittable, camera: &Camera, code: RayColor) -> ExitCode {
        self.keep(world, camera, Code::Ray(code))
    }

    fn keep(self, world: &dyn Hittable, &camera: &Camera, code: Code) -> ExitCode {
        let spheres = spheres_in(world).expect("the series has only spheres");
        ASKED.set(Some(Program { width: self.width, spheres, camera, code }));
        ExitCode::SUCCESS
    }
}

/// The library as the steps below see it.
mod library {
    pub use super::Step;
    pub use ::raysteps::*;
}

include_steps! {
    "07-antialiasing" ch07_antialiasing,
    "08-diffuse" ch08_gamma,
    "09-ideal-scattering" ch09_acne_fix,
    "09-ideal-scattering" ch09_unit_vector,
    "09-ideal-scattering" ch09_hemisphere_as_published,
    "09-ideal-scattering" ch09_hemisphere,
    "10-metal" ch10_fuzz,
    "11-glass" ch11_refraction,
    "11-glass" ch11_total_reflection,
    "11-glass" ch11_hollow_glass,
    "12-camera" ch12_wide_view,
    "12-camera" ch12_zoom,
    "13-defocus" ch13_defocus,
}

/// Runs the `main` of the step with this name.
pub fn program(name: &str) -> Program {
    let (_, main) = MAINS.iter().find(|step| step.0 == name).expect("the lab's steps are above");
    main();
    ASKED.take().expect("a step ends with `sample` or `trace`")
}
