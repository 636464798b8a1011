//! The engine behind `--fast`: the steps' arithmetic, operation for operation, on eight rays at once.
//!
//! Nothing here is needed to follow the chapters; `chapters/15-fast/` explains it.
//!
//! A batch of paths advances as a wave: `camera` starts it, `intersect` finds hits, `render` drops
//! the rays that missed and closes the gaps, `scatter` bounces the rest, and `trail` multiplies the
//! colours back from the last bounce to the first, in the order that recursion would.
//!
//! Each pass is a few short loops, because a processor overlaps the turns of a short loop far
//! better than those of a long one.
//!
//! Everything called from a pass is `#[inline(always)]`. Only then is it compiled for the
//! instruction set that the pass was given; a plain function or closure falls back to the baseline.

mod camera;
mod instruction_set;
mod intersect;
mod lanes;
mod random;
mod recipe;
mod render;
mod scatter;
mod scene;
mod tiles;
mod trail;
mod tree;
mod vectors;
mod wave;

use std::env;
use std::ffi::OsString;
use std::io;
use std::ops::Range;

use fearless_simd::Level;

pub use instruction_set::levels;
pub use recipe::Recipe;
use render::Plan;
use scene::Scene;
use tiles::Tiles;

use crate::camera::Camera;
use crate::frame::{Frame, STACK_BYTES};
use crate::hittable::Hittable;
use crate::pixel::Pixel;
use crate::series::spheres_in;
use crate::vec3::Color;

/// The step's own code: a pixel and a depth to a colour.
type PixelColor<'a> = &'a (dyn Fn(&Pixel, u32) -> Color + Sync);

/// How many pixels are compared with the step's own code before the engine is trusted.
const COMPARED_PIXELS: usize = 4096;
/// For this many of those, one is compared with all of its samples. More would cost real time.
const WHOLE_PIXEL_EVERY: usize = 128;

/// Why the engine cannot give a step's picture.
#[derive(Debug)]
pub enum Refusal {
    OwnShape,
    OwnMaterial,
    /// The step's code gives other colours than the engine's copy of it.
    OwnCode,
    TooManySpheres {
        most: usize,
    },
    /// `RAYSTEPS_SIMD` names one that the processor lacks.
    InstructionSet {
        wanted: OsString,
        offered: Vec<&'static str>,
    },
    NoThread(io::Error),
}

/// A step's world, camera and shading, ready to render.
pub struct Engine {
    plan: Plan,
    /// The instruction set that it renders with.
    pub level: Level,
}

impl Engine {
    /// An engine that gives the colours of `own_code`, or the reason why there is none.
    /// A step that is not in the series has no `expected` recipe, and may follow any.
    pub fn matching(
        expected: Option<Recipe>,
        world: &dyn Hittable,
        camera: &Camera,
        frame: &Frame,
        own_code: PixelColor,
    ) -> Result<Engine, Refusal> {
        let spheres = spheres_in(world).ok_or(Refusal::OwnShape)?;
        if spheres.len() > tree::MOST_SPHERES {
            return Err(Refusal::TooManySpheres { most: tree::MOST_SPHERES });
        }
        let scene = Scene::new(spheres, camera).ok_or(Refusal::OwnMaterial)?;
        let level = chosen_level()?;
        let tiles = Tiles::new(&scene.shapes, camera, frame);
        let plan = Plan { scene, tiles, camera: *camera, recipe: Recipe::Normals };
        let mut engine = Engine { plan, level };
        for recipe in expected.map_or_else(Recipe::all, |recipe| vec![recipe]) {
            engine.plan.recipe = recipe;
            if engine.agrees_with(own_code, frame)? {
                return Ok(engine);
            }
        }
        Err(Refusal::OwnCode)
    }

    /// Which `ray_color` it has a copy of.
    pub fn recipe(&self) -> Recipe {
        self.plan.recipe
    }

    /// The mean light of each pixel in the band.
    pub fn colors(&self, frame: &Frame, band: Range<usize>) -> Vec<Color> {
        self.colors_of(frame, &band.map(|number| frame.pixel(number)).collect::<Vec<_>>())
    }

    fn colors_of(&self, frame: &Frame, pixels: &[Pixel]) -> Vec<Color> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            // By hand, because `dispatch!` would compile a fourth copy for SSE4.2, to no gain.
            if let Some(simd) = self.level.as_avx512() {
                return render::render(simd, &self.plan, frame, pixels);
            }
            if let Some(simd) = self.level.as_avx2() {
                return render::render(simd, &self.plan, frame, pixels);
            }
            let simd = self.level.as_sse2().expect("the standard library needs SSE2 as well");
            render::render(simd, &self.plan, frame, pixels)
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        fearless_simd::dispatch!(self.level, simd => render::render(simd, &self.plan, frame, pixels))
    }

    /// Compares pixels bit for bit. The shallow round shows up a change to what happens when the
    /// depth runs out, which few paths would reach otherwise; the last, one to the sample loop.
    fn agrees_with(&self, own_code: PixelColor, frame: &Frame) -> Result<bool, Refusal> {
        let total = frame.pixel_count();
        let agrees = |count: usize, frame: Frame| {
            // One pixel from each stretch of the picture, at a place that does not line up.
            let pick = |k: usize| {
                (k as u64 * total as u64 / count as u64) as usize + k * k % (total / count)
            };
            let pixels: Vec<Pixel> = (0..count).map(|k| frame.pixel(pick(k))).collect();
            let bits = |color: Color| color.to_array().map(|c| (!c.is_nan()).then(|| c.to_bits()));
            let mut pairs = pixels.iter().zip(self.colors_of(&frame, &pixels));
            pairs.all(|(pixel, ours)| bits(own_code(pixel, frame.depth)) == bits(ours))
        };
        let (many, brief) =
            (COMPARED_PIXELS.min(total), Frame { samples: frame.samples.min(2), ..*frame });
        std::thread::scope(|scope| {
            let roomy = || std::thread::Builder::new().stack_size(STACK_BYTES);
            let deep = roomy().spawn_scoped(scope, || agrees(many, brief));
            let rest = roomy().spawn_scoped(scope, || {
                agrees(many, Frame { depth: frame.depth.min(2), ..brief })
                    && agrees(many.div_ceil(WHOLE_PIXEL_EVERY), *frame)
            });
            let rounds = [deep.map_err(Refusal::NoThread)?, rest.map_err(Refusal::NoThread)?];
            Ok(rounds.map(|round| round.join().unwrap_or(false)) == [true; 2])
        })
    }
}

fn chosen_level() -> Result<Level, Refusal> {
    let wanted = env::var_os("RAYSTEPS_SIMD").unwrap_or_default();
    let found = levels().into_iter().find(|(name, _)| wanted.is_empty() || wanted == *name);
    found.map(|(_, level)| level).ok_or_else(|| {
        let offered = levels().into_iter().map(|(name, _)| name).collect();
        Refusal::InstructionSet { wanted, offered }
    })
}
