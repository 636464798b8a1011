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
mod intersect;
mod lanes;
mod random;
mod recipe;
mod render;
mod scatter;
mod scene;
#[cfg(test)]
mod tests;
mod tiles;
mod trail;
mod tree;
mod vectors;
mod wave;

use std::env;
use std::ops::Range;

use fearless_simd::Level;

pub use recipe::{Bounce, Glass, Recipe};
use render::Plan;
use scene::Scene;
use tiles::Tiles;

use crate::camera::Camera;
use crate::frame::{Frame, Pixel};
use crate::hittable::Hittable;
use crate::runner::bands::STACK_BYTES;
use crate::runner::failure::Failure;
use crate::vec3::Color;

/// The step's own code: a pixel and a depth to a colour.
type PixelColor<'a> = &'a (dyn Fn(&Pixel, u32) -> Color + Sync);

/// How many pixels are compared with the step's own code before the engine is trusted.
const COMPARED_PIXELS: usize = 4096;

/// A step's world, camera and shading, ready to render.
pub struct Engine {
    plan: Plan,
    level: Level,
}

impl Engine {
    /// An engine that gives the colours of `own_code`, or the reason why there is none.
    /// A step that is not in the catalog has no `expected` recipe, and may follow any.
    pub fn matching(
        expected: Option<Recipe>,
        world: &dyn Hittable,
        camera: &Camera,
        frame: &Frame,
        own_code: PixelColor,
    ) -> Result<Engine, Failure> {
        let refusal = |why: &str| Failure::Run(format!("{why}; run without --fast"));
        let spheres = world.spheres();
        let spheres = spheres.ok_or_else(|| refusal("--fast only knows worlds made of spheres"))?;
        if spheres.len() > tree::MOST_SPHERES {
            return Err(refusal(&format!("--fast takes up to {} spheres", tree::MOST_SPHERES)));
        }
        let scene = Scene::new(spheres, camera);
        let scene =
            scene.ok_or_else(|| refusal("--fast only knows the series' three materials"))?;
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
        Err(refusal(
            "--fast has its own copy of the original ray_color, and this step's code gives other \
             colours, so the picture would not be yours",
        ))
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

    /// Compares a spread of pixels bit for bit. The second, shallow round shows up a change to
    /// what happens when the depth runs out, which few paths would reach otherwise.
    fn agrees_with(&self, own_code: PixelColor, frame: &Frame) -> Result<bool, Failure> {
        let total = frame.pixel_count();
        let count = COMPARED_PIXELS.min(total);
        let agrees_at = |depth: u32| {
            let frame = Frame { samples: frame.samples.min(2), depth, ..*frame };
            // One pixel from each stretch of the picture, at a place that does not line up.
            let pick = |k: usize| {
                (k as u64 * total as u64 / count as u64) as usize + k * k % (total / count)
            };
            let pixels: Vec<Pixel> = (0..count).map(|k| frame.pixel(pick(k))).collect();
            let bits = |color: Color| color.to_array().map(|c| (!c.is_nan()).then(|| c.to_bits()));
            let ours = self.colors_of(&frame, &pixels);
            pixels.iter().zip(ours).all(|(pixel, ours)| bits(own_code(pixel, depth)) == bits(ours))
        };
        std::thread::scope(|scope| {
            let roomy = std::thread::Builder::new().stack_size(STACK_BYTES);
            let deep = roomy.spawn_scoped(scope, || agrees_at(frame.depth));
            let deep =
                deep.map_err(|error| Failure::Run(format!("cannot start a thread: {error}")))?;
            let shallow_agrees = agrees_at(frame.depth.min(2));
            Ok(deep.join().unwrap_or(false) && shallow_agrees)
        })
    }
}

/// The instruction sets that this processor offers, widest first.
fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let offered = [
        best.as_avx512().map(|simd| ("avx512", Level::Avx512(simd))),
        best.as_avx2().map(|simd| ("avx2", Level::Avx2(simd))),
        best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let offered = [Some((if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, best))];
    offered.into_iter().flatten().collect()
}

/// The values that `RAYSTEPS_SIMD` may take on this processor, widest first.
pub fn instruction_sets() -> Vec<&'static str> {
    levels().into_iter().map(|(name, _)| name).collect()
}

fn chosen_level() -> Result<Level, Failure> {
    let wanted = env::var_os("RAYSTEPS_SIMD").unwrap_or_default();
    let found = levels().into_iter().find(|(name, _)| wanted.is_empty() || wanted == *name);
    found.map(|(_, level)| level).ok_or_else(|| {
        let offered = instruction_sets().join(", ");
        Failure::Usage(format!("RAYSTEPS_SIMD is {wanted:?}, but this processor offers {offered}"))
    })
}
