//! The engine's main loop: batches of paths, advanced one bounce at a time with no lane idle.

use fearless_simd::prelude::*;

use super::camera::{self, PixelGroup};
use super::lanes::{BATCH, Choice, LANES, live_bits, pass};
use super::recipe::Recipe;
use super::scene::Scene;
use super::tiles::Tiles;
use super::trail::Trail;
use super::tree::Descent;
use super::vectors::{Columns, Vectors};
use super::wave::Wave;
use super::{intersect, scatter};
use crate::camera::Camera;
use crate::frame::Frame;
use crate::pixel::Pixel;
use crate::vec3::Color;

/// The most groups that a trail may come to hold. A great depth gets smaller batches.
const LONGEST_TRAIL: usize = 8192;

/// A step's world, camera and shading, laid out for the passes.
pub struct Plan {
    pub scene: Scene,
    pub camera: Camera,
    pub tiles: Tiles,
    pub recipe: Recipe,
}

#[derive(Default)]
struct Workspace {
    wave: Wave,
    descent: Descent,
    trail: Trail,
    colors: Columns,
}

/// The mean light of each pixel.
pub fn render<S: Simd>(simd: S, plan: &Plan, frame: &Frame, pixels: &[Pixel]) -> Vec<Color> {
    let groups: Vec<_> = pixels.chunks(LANES).map(PixelGroup::new).collect();
    let in_view: Vec<_> = pixels.chunks(LANES).map(|group| plan.tiles.seen_by(group)).collect();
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
        camera::start(simd, &plan.camera, frame, &groups, &jobs, &mut work.wave);
        find_first_hits(simd, plan, &in_view, &jobs, &mut work);
        trace(simd, plan, frame.depth, &mut work);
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

/// Camera rays try only the spheres that their tile can see, where that is known.
fn find_first_hits<S: Simd>(
    simd: S,
    plan: &Plan,
    in_view: &[Option<&[u32]>],
    jobs: &[(usize, u32)],
    work: &mut Workspace,
) {
    let (scene, t_min) = (&plan.scene, plan.recipe.t_min());
    let mut start = 0;
    for run in jobs.chunk_by(|a, b| a.0 == b.0) {
        let Some(numbers) = in_view[run[0].0] else {
            return intersect::find_hits(simd, scene, t_min, &mut work.wave, &mut work.descent);
        };
        let rays = start..start + LANES * run.len();
        start = rays.end;
        intersect::try_listed_spheres(simd, scene, numbers, t_min, rays, &mut work.wave);
    }
}

/// Follows the wave from its first hits to its end, and leaves each path's colour in `work.colors`.
fn trace<S: Simd>(simd: S, plan: &Plan, depth: u32, work: &mut Workspace) {
    let Workspace { wave, descent, trail, colors } = work;
    let Plan { scene, recipe, .. } = plan;
    for rays_left in (0..depth).rev() {
        if rays_left + 1 < depth {
            intersect::find_hits(simd, scene, recipe.t_min(), wave, descent);
        }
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
        let first_group = trail.hit_bits.len();
        for at in (0..wave.count).step_by(LANES) {
            let hit = wave.distances.load(simd, at).simd_lt(f64::INFINITY);
            trail.hit_bits.push((hit.to_bitmask() & live_bits(wave.count - at)) as u8);
        }
        let groups = (0..wave.count).step_by(LANES).zip(&trail.hit_bits[first_group..]);
        for (at, &bits) in groups.clone() {
            if bits != u8::MAX {
                let length = wave.squared_lengths.load(simd, at).sqrt();
                trail.heights.push((wave.directions.0[1].load(simd, at) / length).to_array());
            }
        }
        let mut kept = 0;
        for (at, &bits) in groups {
            if bits != 0 {
                let (t, direction) =
                    (wave.distances.load(simd, at), wave.directions.load(simd, at));
                let hit = Choice::new(simd, bits.into());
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
