//! What can be read off a picture.

pub mod antialiasing;
pub mod cells;
pub mod edges;
pub mod final_scene;
pub mod grid;
pub mod picture;
pub mod residual;
pub mod specks;
