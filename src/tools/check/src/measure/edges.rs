//! Where the picture has edges and which way they run, whatever its colours are.

use super::grid::Grid;
use crate::model::OutlinePoint;

/// A texel is a pixel of a small copy of the picture. A slope of `half_edge` levels a texel gives
/// an edge of strength 0.5. In a coarser copy shading looks steeper, so more is asked.
pub const FINE_EDGES: Scale = Scale { rows: 72, half_edge: 3.0 };
pub const COARSE_EDGES: Scale = Scale { rows: 24, half_edge: 6.0 };

/// A smooth picture has an edge in fewer than one texel in this many.
const SMOOTH_ONE_IN: usize = 60;
/// A blank picture has even a faint edge in fewer than one texel in this many.
const BLANK_ONE_IN: usize = 150;
const FAINT_EDGE: f64 = 0.25;
const CLEAR_EDGE: f64 = 0.5;

/// How finely edges are looked for.
#[derive(Clone, Copy)]
pub struct Scale {
    rows: usize,
    half_edge: f64,
}

/// The structure tensor of a small copy of the picture, scaled so that all clear edges count alike.
#[derive(Clone)]
pub struct Edges {
    size: [usize; 2],
    aspect: f64,
    /// For each texel its strength, from 0 to 1, times the cosine and sine of twice its direction.
    texels: Vec<[f64; 2]>,
}

impl Edges {
    pub fn new(grid: &Grid, scale: Scale) -> Edges {
        let rows = scale.rows.min(grid.height);
        let size =
            [((rows as f64 * grid.aspect) as usize).clamp(2, grid.width.min(4 * rows)), rows];
        let place = |number: usize| [number % size[0], number / size[0]];
        let means: Vec<_> = (0..size[0] * size[1])
            .map(|number| grid.patch(&grid.part(place(number), size)).map(|patch| patch.mean))
            .collect();
        let brightest = means.iter().flatten().flatten().fold(1.0, |most: f64, at| most.max(*at));
        let half_edge = scale.half_edge * brightest / 255.0;
        let texel = |number: usize| {
            let [x, y] = place(number);
            let at = |x: usize, y: usize| means[y.min(size[1] - 1) * size[0] + x.min(size[0] - 1)];
            let (left, right) = (at(x.saturating_sub(1), y)?, at(x + 1, y)?);
            let (above, below) = (at(x, y.saturating_sub(1))?, at(x, y + 1)?);
            let (mut cosine, mut sine, mut whole) = (0.0, 0.0, 3.0 * half_edge * half_edge);
            for c in 0..3 {
                let (across, down) = ((right[c] - left[c]) / 2.0, (below[c] - above[c]) / 2.0);
                cosine += down * down - across * across;
                sine -= 2.0 * across * down;
                whole += across * across + down * down;
            }
            Some([cosine / whole, sine / whole])
        };
        let texels = (0..means.len()).map(|number| texel(number).unwrap_or_default()).collect();
        Edges { size, aspect: grid.aspect, texels }
    }

    /// A good length for the pieces of an outline, as a share of the height.
    pub fn spacing(&self) -> f64 {
        2.5 / self.size[1] as f64
    }

    /// The piece's length in picture heights, and how well an edge follows it (1 best, 0 by
    /// chance).
    pub fn along(&self, point: &OutlinePoint) -> (f64, f64) {
        let (x, y) = (point.along[0] * self.aspect, point.along[1]);
        let ([cosine, sine], square) = (self.at(point.place), (x * x + y * y).max(1e-12));
        (square.sqrt(), (cosine * (x * x - y * y) + sine * 2.0 * x * y) / square)
    }

    /// The places of the texels that are at least this strong.
    pub fn places(&self, strength: f64) -> Vec<[f64; 2]> {
        let is_strong = |number: &usize| {
            libm::hypot(self.texels[*number][0], self.texels[*number][1]) > strength
        };
        (0..self.texels.len()).filter(is_strong).map(|number| self.place(number)).collect()
    }

    /// The share of all texels that are at least this strong and lie where `counts` is true.
    pub fn share(&self, strength: f64, counts: &dyn Fn([f64; 2]) -> bool) -> f64 {
        let counted = self.places(strength).into_iter().filter(|place| counts(*place));
        counted.count() as f64 / self.texels.len() as f64
    }

    /// Whether the picture has next to no edges.
    pub fn is_smooth(&self) -> bool {
        self.places(CLEAR_EDGE).len() * SMOOTH_ONE_IN < self.texels.len()
    }

    /// Whether the picture has so few edges that not even a sphere as pale as the sky can be in it.
    pub fn is_blank(&self) -> bool {
        self.places(FAINT_EDGE).len() * BLANK_ONE_IN < self.texels.len()
    }

    /// These edges, without those at the places that are no longer of interest.
    pub fn without(&self, is_explained: &dyn Fn([f64; 2]) -> bool) -> Edges {
        let kept =
            |number| if is_explained(self.place(number)) { [0.0; 2] } else { self.texels[number] };
        Edges { texels: (0..self.texels.len()).map(kept).collect(), ..*self }
    }

    fn place(&self, number: usize) -> [f64; 2] {
        let texel = [number % self.size[0], number / self.size[0]];
        [0, 1].map(|axis| (texel[axis] as f64 + 0.5) / self.size[axis] as f64)
    }

    fn at(&self, place: [f64; 2]) -> [f64; 2] {
        let split = |axis: usize| {
            let at = (place[axis] * self.size[axis] as f64 - 0.5).max(0.0);
            let whole = (at as usize).min(self.size[axis] - 2);
            (whole, (at - whole as f64).min(1.0))
        };
        let ((x, right), (y, down)) = (split(0), split(1));
        let mix =
            |a: [f64; 2], b: [f64; 2], t: f64| [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])];
        let row = |y: usize| {
            mix(self.texels[y * self.size[0] + x], self.texels[y * self.size[0] + x + 1], right)
        };
        mix(row(y), row(y + 1), down)
    }
}
