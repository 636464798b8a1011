//! Tests for a learner's own functions, which find the one that is wrong.
//!
//! A picture is the sum of some thirty functions, but each alone has known answers. They are tested
//! lowest first, so the first that fails holds the bug. Each is given as a closure over plain
//! numbers, so any `Vec3` fits. `raysteps init` writes the closures for you.
//!
//! ```
//! use raysteps_probe::probe::Probe;
//!
//! let mut tests = Probe::chapter(2);
//! tests.dot(|a, b| a[0] * b[0] + a[1] * b[1] + a[2] * b[1]);
//! assert_eq!(tests.first_failure().unwrap().function, "Vec3::dot");
//! ```

pub(crate) mod bench;
mod cases;
pub(crate) mod death;
mod design;
pub(crate) mod function;
mod helpers;
mod isolation;
pub(crate) mod outline;
mod plain;
mod report;
pub(crate) mod runner;
mod statistics;
#[macro_use]
mod suite;
pub(crate) mod methods;
mod suspects;
mod symptom;
mod triple;
pub(crate) mod wire;

pub use design::Design;
pub use helpers::{keep, remember, seed};
pub use plain::{Ball, Hit, Line, Passed, Root, Triple, View, pass};
pub use report::Report;
pub use suite::Probe;
