//! Tests for a learner's own functions, which find the one that is wrong.
//!
//! A picture is the sum of some thirty functions, but each alone has known answers. They are tested
//! lowest first, so the first that fails holds the bug. Each is given as a closure over plain
//! numbers, so any `Vec3` fits. `raysteps init` writes the closures for you.
//!
//! ```
//! use raysteps::probe::Probe;
//!
//! let mut tests = Probe::chapter(2);
//! tests.dot(|a, b| a[0] * b[0] + a[1] * b[1] + a[2] * b[1]);
//! assert_eq!(tests.first_failure().unwrap().function, "Vec3::dot");
//! ```

// `raysteps init` copies this folder into a learner's project with `language` and `section`, so it
// uses nothing else.

mod bench;
mod cases;
mod function;
mod isolation;
mod plain;
mod report;
mod runner;
mod source;
mod statistics;
mod suite;
mod suspects;
mod symptom;
mod triple;

pub use plain::{Ball, Hit, Line, Passed, Root, Triple, View, pass};
pub use report::Report;
pub use suite::Probe;
