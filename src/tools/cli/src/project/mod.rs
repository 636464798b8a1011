//! A round on the learner's own project: testing, building and running it, and judging its picture.

mod machine;
pub mod outcome;
mod picture;
pub mod request;
pub mod round;
pub mod saves;
mod signs;
mod wrapped;
