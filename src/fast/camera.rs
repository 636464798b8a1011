//! The first wave: `Pixel::average`'s jitter and `Camera`'s rays.

use fearless_simd::prelude::*;

use super::lanes::{Floats, LANES, pass};
use super::random::Streams;
use super::vectors::Vectors;
use super::wave::Wave;
use crate::camera::Camera;
use crate::frame::Frame;
use crate::pixel::Pixel;

/// Eight neighbouring pixels, one a lane.
#[derive(Default)]
pub struct PixelGroup {
    i: [f64; LANES],
    j: [f64; LANES],
    keys: [[u32; LANES]; 4],
}

impl PixelGroup {
    /// A group short of pixels repeats its last one.
    pub fn new(pixels: &[Pixel]) -> PixelGroup {
        let mut group = PixelGroup::default();
        for lane in 0..LANES {
            let pixel = &pixels[lane.min(pixels.len() - 1)];
            (group.i[lane], group.j[lane]) = (pixel.i, pixel.j);
            for (keys, key) in group.keys.iter_mut().zip(pixel.key) {
                keys[lane] = key;
            }
        }
        group
    }
}

/// Fills the wave with a group of rays for each job: a pixel group's number and a sample's.
#[inline(never)]
pub fn start<S: Simd>(
    simd: S,
    camera: &Camera,
    frame: &Frame,
    groups: &[PixelGroup],
    jobs: &[(usize, u32)],
    wave: &mut Wave,
) {
    wave.count = LANES * jobs.len();
    let has_lens = camera.lens_radius > 0.0;
    pass!(simd, {
        let origin = Vectors::splat(simd, camera.origin);
        for (place, &(group, sample)) in jobs.iter().enumerate() {
            let (at, group) = (LANES * place, &groups[group]);
            let mut streams = Streams::for_sample(simd, &group.keys, sample);
            let u = (Floats::load_array(simd, group.i) + streams.fraction())
                / f64::from(frame.width - 1);
            let v = (Floats::load_array(simd, group.j) + streams.fraction())
                / f64::from(frame.height - 1);
            streams.store(&mut wave.states, at);
            let target = Vectors::splat(simd, camera.lower_left_corner)
                + Vectors::splat(simd, camera.horizontal) * u
                + Vectors::splat(simd, camera.vertical) * v;
            if has_lens {
                wave.directions.store(at, target);
            } else {
                wave.origins.store(at, origin);
                wave.directions.store(at, target - origin);
            }
        }
    });
    if has_lens {
        wave.points.draw::<S, 2>(simd, &mut wave.states, wave.count);
        pass!(simd, {
            for at in (0..wave.count).step_by(LANES) {
                let disk = wave.points.get::<S, 2>(simd, at);
                let start = Vectors::splat(simd, camera.origin)
                    + Vectors::splat(simd, camera.right) * (disk.x * camera.lens_radius)
                    + Vectors::splat(simd, camera.up) * (disk.y * camera.lens_radius);
                wave.origins.store(at, start);
                wave.directions.store(at, wave.directions.load(simd, at) - start);
            }
        });
    }
}
