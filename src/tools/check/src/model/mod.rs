//! A ray tracer with a setting or a hook wherever learners' programs differ, by choice or mistake.

mod area_paths;
mod camera;
mod choice;
mod edit;
mod from_series;
mod hit;
mod outline;
mod parameter;
mod path;
mod program;
mod random_numbers;
mod render;
mod tone;
mod view;

pub use area_paths::{Area, AreaPaths, Estimate, SceneRegion};
pub use camera::{Anchor, CROSS_TYPOS};
pub use choice::{Acne, Choice};
pub use edit::{Edit, FIRST_ADDED, MOST_SPHERES};
pub use outline::{OutlinePoint, for_each_outline_point};
pub use parameter::Parameter;
pub use program::{
    FULL_DEPTH, FarRoot, KeptHit, Program, Scatter, Shading, albedo_of, is_glass, is_ground,
};
pub use random_numbers::BounceNumbers;
pub use render::render;
pub use tone::Tone;
pub use view::View;
