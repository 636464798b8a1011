//! Recognises the final scene, and the second book's versions of it.

use super::cells::Cell;
use super::grid::Grid;

/// A large cell is busy if it is this many levels from flat.
const BUSY: f64 = 12.0;
/// A few spheres make about a third of the cells busy, and the final scene three quarters.
const CLUTTERED: f64 = 0.55;
/// The small spheres are measured in this many rows, less this share at the top, which is sky.
const ROWS: usize = 110;
const LOWER_PART: f64 = 0.3;
/// Round spheres change hue about as fast downward as across. Motion blur slows the first, and a
/// chequered ground, which perspective flattens, speeds it up.
const ROUND: std::ops::Range<f64> = 0.83..1.2;

/// Whether the picture has edges nearly everywhere.
pub fn is_cluttered(cells: &[Cell]) -> bool {
    let large = cells.iter().filter(|cell| cell.is_large);
    let brightest = large.clone().flat_map(|cell| cell.mean).fold(255.0, f64::max);
    large.clone().filter(|cell| cell.unevenness > BUSY * brightest / 255.0).count() as f64
        > CLUTTERED * large.count() as f64
}

/// Whether a cluttered picture has the second book's motion blur or its chequered ground.
pub fn is_from_second_book(grid: &Grid) -> bool {
    let rows = ROWS.min(grid.height);
    let size = [((rows as f64 * grid.aspect) as usize).min(grid.width), rows];
    // Hue alone, since shadows lie flat in any case.
    let hue = |x: usize, y: usize| {
        let [red, green, blue] = grid.patch(&grid.part([x, y], size))?.mean;
        let sum = red + green + blue + BUSY;
        Some([(red - green) / sum, (red + green - 2.0 * blue) / (2.0 * sum)])
    };
    let change = |[across, down]: [usize; 2]| {
        let places = ((LOWER_PART * rows as f64) as usize..rows - 1)
            .flat_map(|y| (0..size[0] - 1).map(move |x| (x, y)));
        let pairs = places.filter_map(|(x, y)| hue(x, y).zip(hue(x + across, y + down)));
        pairs.map(|(a, b)| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sum::<f64>()
    };
    !ROUND.contains(&(change([0, 1]) / change([1, 0])))
}
