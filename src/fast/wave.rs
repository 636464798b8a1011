//! The rays in flight, which every pass reads and changes.

use super::lanes::Column;
use super::random::{Points, States};
use super::vectors::Columns;

/// A batch of rays, packed at the front of each column.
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
    /// For a pass to carry numbers from one of its loops to the next.
    pub scratch: Columns,
}
