//! The three steps that draw the Cornell box, compiled in. Their own `main` builds the scene and aims the bounces.

use std::cell::{Cell, RefCell};
use std::process::ExitCode;

use raysteps::next_week::{self, Hittable, Quad, Ray, Sampler};
use raysteps::{Camera, Color, Pixel, Random, series};

thread_local! {
    // A `main` takes no arguments and gives back no colours, so these go round it.
    static LAMP_SIZE: Cell<f64> = const { Cell::new(1.0) };
    static SAMPLES: RefCell<Vec<Pixel>> = const { RefCell::new(Vec::new()) };
    static LIGHTS: RefCell<Vec<Color>> = const { RefCell::new(Vec::new()) };
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Stands in for the real `Step`, and takes only the samples that the lab has asked for.
pub struct Step;

impl Step {
    fn new(_name: &str) -> Step {
        Step
    }

    fn samples(self, _count: u32) -> Step {
        self
    }

    fn gamma(self, _encode: fn(Color) -> Color) -> Step {
        self
    }

    fn trace_scene<World: Hittable>(
        self,
        lay_out: impl FnOnce(&mut Random) -> World,
        camera: &Camera,
        ray_color: impl Fn(&Ray, &dyn Hittable, u32, &mut Sampler) -> Color,
    ) -> ExitCode {
        let (world, depth) = (lay_out(&mut Random::new(0)), DEPTH.get());
        let light = |sample| {
            next_week::average(sample, camera, &|ray, rng| ray_color(ray, &world, depth, rng))
        };
        LIGHTS.set(SAMPLES.take().iter().map(light).collect());
        ExitCode::SUCCESS
    }
}

/// Stands in for the real lamp, at the dial's size.
pub fn cornell_lamp() -> Quad {
    next_week::cornell_lamp().scaled(LAMP_SIZE.get())
}

/// The library as the steps below see it.
mod library {
    pub use super::Step;
    pub use ::raysteps::*;

    pub mod next_week {
        pub use super::super::cornell_lamp;
        pub use ::raysteps::next_week::*;
    }
}

include_steps! {
    "22-instances" ch22_cornell_box,
    "26-mixture" ch26_mixture,
    "27-next-event" ch27_next_event,
}

/// The light of each sample by the step at this place in `MAINS`, under a lamp whose edges are `lamp_size` times as long.
pub fn lights(step: usize, lamp_size: f64, samples: Vec<Pixel>) -> Vec<Color> {
    let (name, main) = MAINS[step];
    DEPTH.set(series::find(name).expect("it is a step").settings.depth as u32);
    LAMP_SIZE.set(lamp_size);
    SAMPLES.set(samples);
    main();
    // All light comes from the lamp, so this dims it by as much as its area has grown.
    LIGHTS.take().into_iter().map(|light| light / (lamp_size * lamp_size)).collect()
}
