//! What the wrapper is to do in one run. It reads this as a file of 64-bit numbers.

use raysteps::{Color, Vec3};

/// More calls than this take many seconds even when nothing is traced, and there are four runs.
const MOST_CALLS: u64 = 150_000_000;

/// A plane in front of the camera, with coordinates in it.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    /// The point with the coordinates (0, 0).
    pub corner: Vec3,
    /// The dot product of each with the way from the corner to a point gives a coordinate.
    pub axes: [Vec3; 2],
    pub normal: Vec3,
}

/// The orders for one run.
pub struct Orders {
    /// The wrapper ends the program after about so many calls of `ray_color`.
    pub most_calls: u64,
    /// Trace one call in so many, and repeat its colour. With 0, the colours come from the chart.
    pub thinning: u64,
    /// What to do with the calls that are logged: 0, `TRACE` or `EXAMINE`.
    pub probing: u64,
    /// Where the chart lies. Each of its cells is one unit wide.
    pub plane: Plane,
    /// The chart's rows of cells. A ray gets one of its cell's two colours, at random.
    pub chart: Vec<Vec<[Color; 2]>>,
}

impl Orders {
    /// Every ray gets this colour.
    pub fn flat(color: Color) -> Orders {
        Orders::chart(Plane::default(), [1, 1], |_, _| [color; 2])
    }

    /// A chart of so many columns and rows.
    pub fn chart(
        plane: Plane,
        [columns, rows]: [usize; 2],
        cell: impl Fn(usize, usize) -> [Color; 2],
    ) -> Orders {
        let chart = (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect()).collect();
        Orders { most_calls: MOST_CALLS, thinning: 0, probing: 0, plane, chart }
    }

    /// The real picture, with one call in so many traced.
    pub fn thinned(thinning: u64) -> Orders {
        Orders { thinning, ..Orders::flat(Color::BLACK) }
    }

    /// The file that the wrapper reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Plane { corner, axes, normal } = self.plane;
        let numbers = |vector: Vec3| [vector.x, vector.y, vector.z];
        let counts = [self.most_calls, self.thinning, self.probing].map(|count| count as f64);
        (counts.into_iter())
            .chain([corner, axes[0], axes[1], normal].into_iter().flat_map(numbers))
            .chain([self.chart[0].len() as f64, self.chart.len() as f64])
            .chain(self.chart.iter().flatten().flatten().copied().flat_map(numbers))
            .flat_map(f64::to_le_bytes)
            .collect()
    }
}
