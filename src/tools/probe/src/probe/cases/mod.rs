//! The inputs that each function is tried on, the plainest first, and why each answer is right.

pub mod camera;
pub mod color;
mod diffuse;
pub mod glass;
pub mod hits;
mod lens;
pub mod lists;
mod lobes;
pub mod materials;
pub mod optics;
pub mod pixels;
pub mod ray_color;
pub mod records;
mod roulette;
pub mod shapes;
mod sky;
pub mod vectors;
mod views;
