//! The engine's main loop: batches of paths, advanced one bounce at a time with no lane idle.

use fearless_simd::prelude::*;

use super::camera::{self, PixelGroup};
use super::lanes::{BATCH, Choice, Column, Columns, LANES, live_bits, pass};
use super::random::{Points, States};
use super::recipe::Recipe;
use super::trail::Trail;
use super::tree::Descent;
use super::vectors::Vectors;
use super::{Engine, intersect, scatter};
use crate::geometry::Color;
use crate::render::pixel::{Frame, Pixel};

/// The most groups that a trail may come to hold. A great depth gets smaller batches.
const LONGEST_TRAIL: usize = 8192;

/// The rays in flight, packed at the front of each column.
#[derive(Default)]
pub struct Wave {
    pub count: usize,
    pub origins: Columns,
    pub directions: Columns,
    pub squared_lengths: Column<f64>,
    pub states: States,
    pub points: Points,
    pub distances: Column<f64>,
    pub spheres: Column<u32>,
}

#[derive(Default)]
struct Workspace {
    wave: Wave,
    descent: Descent,
    trail: Trail,
    colors: Columns,
}

/// The mean light of each pixel.
pub fn render<S: Simd>(simd: S, engine: &Engine, frame: &Frame, pixels: &[Pixel]) -> Vec<Color> {
    let groups: Vec<_> = pixels.chunks(LANES).map(PixelGroup::new).collect();
    let mut sums = vec![[[0.0; LANES]; 3]; groups.len()];
    let mut work = Box::<Workspace>::default();

    let batch_size = (LONGEST_TRAIL / frame.depth as usize).clamp(1, BATCH / LANES);
    let mut jobs = Vec::with_capacity(batch_size);
    let (mut group, mut sample) = (0, 0);
    while group < groups.len() {
        jobs.clear();
        while jobs.len() < batch_size && group < groups.len() {
            jobs.push((group, sample));
            (group, sample) =
                if sample + 1 < frame.samples { (group, sample + 1) } else { (group + 1, 0) };
        }
        camera::start(simd, &engine.camera, frame, &groups, &jobs, &mut work.wave);
        trace(simd, engine, frame.depth, &mut work);
        // Samples are added in order, as `Pixel::average` adds them.
        pass!(simd, {
            for (place, &(group, _)) in jobs.iter().enumerate() {
                let sum = Vectors::from_arrays(simd, sums[group]);
                sums[group] = (sum + work.colors.load(simd, LANES * place)).to_arrays();
            }
        });
    }
    let mean = |place: usize| {
        let ([red, green, blue], lane) = (&sums[place / LANES], place % LANES);
        Color::new(red[lane], green[lane], blue[lane]) / f64::from(frame.samples)
    };
    (0..pixels.len()).map(mean).collect()
}

/// Follows the wave to its end, and leaves each path's colour in `work.colors`.
fn trace<S: Simd>(simd: S, engine: &Engine, depth: u32, work: &mut Workspace) {
    let Workspace { wave, descent, trail, colors } = work;
    let Engine { scene, recipe, .. } = engine;
    for rays_left in (0..depth).rev() {
        intersect::find_hits(simd, scene, recipe.t_min(), wave, descent);
        keep_hits(simd, wave, trail);
        match *recipe {
            _ if wave.count == 0 => break,
            Recipe::Normals => {
                scatter::show_normals(simd, scene, wave, colors);
                break;
            }
            _ if rays_left == 0 => {
                colors.0.iter_mut().for_each(|channel| channel.0[..wave.count].fill(0.0));
            }
            Recipe::Diffuse { bounce, .. } => scatter::diffuse(simd, scene, bounce, wave),
            Recipe::Materials(glass) => scatter::by_material(simd, scene, glass, wave, trail),
        }
    }
    trail.unwind(simd, colors);
}

/// Moves each ray that hit to its hit point and to the front, and notes where the others went.
#[inline(never)]
fn keep_hits<S: Simd>(simd: S, wave: &mut Wave, trail: &mut Trail) {
    pass!(simd, {
        let mut kept = 0;
        for at in (0..wave.count).step_by(LANES) {
            let t = wave.distances.load(simd, at);
            let bits = t.simd_lt(f64::INFINITY).to_bitmask() & live_bits(wave.count - at);
            let direction = wave.directions.load(simd, at);
            trail.hit_bits.push(bits as u8);
            if bits != live_bits(LANES) {
                let length = wave.squared_lengths.load(simd, at).sqrt();
                trail.heights.push((direction.y / length).to_array());
            }
            if bits != 0 {
                let hit = Choice::new(simd, bits);
                wave.origins.pack(kept, wave.origins.load(simd, at) + direction * t, hit);
                wave.directions.pack(kept, direction, hit);
                wave.spheres.pack(simd, at, kept, hit);
                for column in &mut wave.states {
                    column.pack(simd, at, kept, hit);
                }
                kept += hit.count();
            }
        }
        trail.waves.push((wave.count, kept));
        wave.count = kept;
    })
}
