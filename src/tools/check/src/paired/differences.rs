//! One picture's light minus another's, and the ways to weight each pixel by those before it.

use crate::measure::picture::{Picture, ROUNDING_BLUR};

/// Rounding to whole levels can bias a mean by this much of a level.
pub const ROUNDING: f64 = 0.5;
/// A difference is rare and large if one pixel in this many reaches it.
const RARE: usize = 1000;
/// Sizes of difference are counted in this many steps from no light to full light.
const SIZE_STEPS: usize = 4096;
/// Noise below this share of full light, about two levels, is as good as none.
const QUIET: f64 = 0.01;

/// The pixels within two of a pixel that come before it in the file, as steps left and up. Their
/// noise is independent of its own.
#[rustfmt::skip]
const EARLIER: [(isize, usize); 12] = [
    (2, 2), (1, 2), (0, 2), (-1, 2), (-2, 2),
    (2, 1), (1, 1), (0, 1), (-1, 1), (-2, 1),
    (2, 0), (1, 0),
];

/// What a pixel's difference is multiplied by.
#[derive(Clone, Copy, PartialEq)]
pub enum Weighting {
    /// No weighting. This finds a patch that is brighter or darker.
    Even,
    /// The inverse of the variance around it. This finds specks, which stand out where it is quiet.
    InverseVariance,
    /// The differences around it. This finds bands on both sides of an edge, as a blur leaves.
    Neighbourhood,
    /// The difference so many steps left and up. This finds jagged edges and fine patterns.
    Neighbour(isize, usize),
}

impl Weighting {
    /// A pattern two pixels wide shows only at a distance of two.
    pub const ALL: &[Weighting] = &[
        Weighting::Even,
        Weighting::InverseVariance,
        Weighting::Neighbourhood,
        Weighting::Neighbour(1, 0),
        Weighting::Neighbour(0, 1),
        Weighting::Neighbour(2, 0),
        Weighting::Neighbour(0, 2),
    ];
}

/// One channel's differences, as shares of full light.
pub struct Differences {
    pub width: usize,
    pub height: usize,
    /// The size of a rare, large difference.
    pub rare_size: f64,
    /// Each difference, and how much of it rounding and compression may have made.
    pixels: Vec<[f32; 2]>,
}

impl Differences {
    pub fn new(both: [&Picture; 2], channel: usize, gamma: f64) -> Differences {
        let blur = ROUNDING + both.iter().map(|picture| picture.blur - ROUNDING_BLUR).sum::<f64>();
        let light = |level: f64| libm::pow((level + 0.5) / 256.0, gamma);
        let pixel = |(a, b): (&[f32; 3], &[f32; 3])| {
            let [a, b] = [a, b].map(|levels| f64::from(levels[channel]).clamp(0.0, 255.0));
            let difference = light(a) - light(b);
            // A bias of half a level leaves half of the pixels equal, so they get slack too.
            let per_level = if a == b { light(a + 1.0) - light(a) } else { difference / (a - b) };
            [difference as f32, (blur * per_level) as f32]
        };
        let pixels: Vec<_> = both[0].levels.iter().zip(&both[1].levels).map(pixel).collect();
        let Picture { width, height, .. } = *both[0];
        Differences { width, height, rare_size: rare_size(&pixels), pixels }
    }

    /// A pixel's difference, and how much of it rounding and compression may have made.
    pub fn at(&self, x: usize, y: usize) -> (f64, f64) {
        let [difference, slack] = self.pixels[y * self.width + x];
        (difference.into(), slack.into())
    }

    pub fn weight(&self, weighting: Weighting, x: usize, y: usize) -> f64 {
        let earlier = |(left, up): (isize, usize)| {
            let column = x.checked_add_signed(-left).filter(|column| *column < self.width);
            let (difference, slack) = self.at(column?, y.checked_sub(up)?);
            // Rounding has patterns of its own, a level deep.
            Some((difference.abs() - slack / ROUNDING).max(0.0).copysign(difference))
        };
        let around = EARLIER.into_iter().filter_map(earlier);
        let inverse_variance = || {
            let squares: f64 = around.clone().map(|difference| difference * difference).sum();
            1.0 / (QUIET * QUIET + squares / EARLIER.len() as f64)
        };
        match weighting {
            Weighting::Even => 1.0,
            Weighting::InverseVariance => inverse_variance(),
            Weighting::Neighbourhood => around.clone().sum::<f64>() * inverse_variance(),
            Weighting::Neighbour(left, up) => earlier((left, up)).unwrap_or(0.0),
        }
    }
}

fn rare_size(pixels: &[[f32; 2]]) -> f64 {
    let mut counts = vec![0; SIZE_STEPS + 1];
    for [difference, _] in pixels {
        counts[(difference.abs() * SIZE_STEPS as f32).ceil() as usize] += 1;
    }
    let mut larger = 0;
    let step = counts.iter().rposition(|count| {
        larger += count;
        larger > pixels.len() / RARE
    });
    step.unwrap_or(0) as f64 / SIZE_STEPS as f64
}
