//! A ray tracer with a setting or a hook wherever learners' programs differ, by choice or mistake.

mod choice;
mod from_series;
mod program;
mod render;
mod silhouette;
mod tone;
mod tracer;
mod view;

pub use choice::Choice;
pub use program::{FULL_DEPTH, Kept, Program, Scatter, Shading, is_glass, is_ground};
pub use render::render;
pub use tone::Tone;
