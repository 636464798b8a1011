//! For each small tile of the picture, the few spheres that its camera rays can reach.
//!
//! Camera rays of neighbouring pixels travel together, so they can share one search.

use std::ops::Range;

use crate::camera::Camera;
use crate::frame::Frame;
use crate::pixel::Pixel;
use crate::vec3::Vec3;

/// A tile is this many pixels each way.
const SIDE: u32 = 8;
/// With more spheres in view than this, the tree is quicker.
const LONGEST_LIST: usize = 24;

/// The lists, for one camera and one size of picture.
pub struct Tiles {
    across: u32,
    /// Each tile's part of `numbers`, or `None` if it sees too many spheres.
    lists: Vec<Option<Range<u32>>>,
    numbers: Vec<u32>,
}

impl Tiles {
    pub fn new(shapes: &[[f64; 4]], camera: &Camera, frame: &Frame) -> Tiles {
        let (across, up) = (frame.width.div_ceil(SIDE), frame.height.div_ceil(SIDE));
        let mut tiles =
            Tiles { across, lists: vec![None; (across * up) as usize], numbers: Vec::new() };
        let beam =
            |columns: &Range<u32>, rows: &Range<u32>| Beam::new(camera, frame, columns, rows);

        // Halve the picture again and again, each half sifting only what the whole could see.
        let mut pending = vec![(0..across, 0..up, (0..shapes.len() as u32).collect::<Vec<_>>())];
        while let Some((columns, rows, mut seen)) = pending.pop() {
            let beam = beam(&columns, &rows);
            seen.retain(|&number| !beam.misses(shapes[number as usize]));
            if seen.len() <= 1 || columns.len() * rows.len() == 1 {
                tiles.assign(columns, rows, &seen);
            } else if columns.len() > rows.len() {
                let middle = columns.start.midpoint(columns.end);
                pending.push((columns.start..middle, rows.clone(), seen.clone()));
                pending.push((middle..columns.end, rows, seen));
            } else {
                let middle = rows.start.midpoint(rows.end);
                pending.push((columns.clone(), rows.start..middle, seen.clone()));
                pending.push((columns, middle..rows.end, seen));
            }
        }
        tiles
    }

    fn assign(&mut self, columns: Range<u32>, rows: Range<u32>, seen: &[u32]) {
        if seen.len() <= LONGEST_LIST {
            let start = self.numbers.len() as u32;
            self.numbers.extend(seen);
            for row in rows {
                let tiles = row * self.across + columns.start..row * self.across + columns.end;
                self.lists[tiles.start as usize..tiles.end as usize]
                    .fill(Some(start..self.numbers.len() as u32));
            }
        }
    }

    /// The spheres that these pixels may see, in the world's order, if they lie side by side.
    pub fn seen_by(&self, pixels: &[Pixel]) -> Option<&[u32]> {
        let first = &pixels[0];
        let beside = |pixel: &Pixel| {
            pixel.j == first.j && (0.0..f64::from(SIDE)).contains(&(pixel.i - first.i))
        };
        let tile = first.j as u32 / SIDE * self.across + first.i as u32 / SIDE;
        let list = self.lists[tile as usize].clone().filter(|_| pixels.iter().all(beside))?;
        Some(&self.numbers[list.start as usize..list.end as usize])
    }
}

/// All the rays from the lens through a block of tiles. At any `t`, each is within
/// `|1 - t| * lens_radius + t * spread` of the middle ray.
struct Beam {
    origin: Vec3,
    axis: Vec3,
    length: f64,
    lens_radius: f64,
    spread: f64,
}

impl Beam {
    fn new(camera: &Camera, frame: &Frame, columns: &Range<u32>, rows: &Range<u32>) -> Beam {
        // Pixels that start in a tile may end in the next.
        let [left, right] = [columns.start, columns.end + 1]
            .map(|x| f64::from(x * SIDE) / f64::from(frame.width - 1));
        let [bottom, top] =
            [rows.start, rows.end].map(|y| f64::from(y * SIDE) / f64::from(frame.height - 1));
        let middle = camera.get_ray(left.midpoint(right), bottom.midpoint(top)).direction;
        Beam {
            origin: camera.origin,
            axis: middle.unit_vector(),
            length: middle.length(),
            lens_radius: camera.lens_radius.max(0.0),
            spread: (camera.get_ray(left, bottom).direction - middle).length(),
        }
    }

    /// True only if the sphere is certainly out of reach.
    fn misses(&self, [x, y, z, radius]: [f64; 4]) -> bool {
        let to_center = Vec3::new(x, y, z) - self.origin;
        // The slack is for rounding, here and in the hit test.
        let radius = radius.abs() + 1e-6 * (to_center.length() + self.origin.length());
        let ahead = to_center.dot(self.axis);
        let aside = (to_center - ahead * self.axis).length();
        // The beam lies within a cone that starts as wide as the lens. Measure to its side.
        let sine = (self.lens_radius + self.spread) / self.length;
        let cosine = (1.0 - sine * sine).sqrt();
        aside * cosine - ahead * sine > radius + self.lens_radius
    }
}
