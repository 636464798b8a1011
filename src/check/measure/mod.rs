//! What can be read off a picture.

pub mod comparison;
pub mod grid;
pub mod picture;
pub mod profile;
pub mod skyline;
pub mod specks;
pub mod tiles;
