//! A picture as a texture (chapter 18).

use super::hittable::HitRecord;
use super::texture::Texture;
use crate::vec3::Color;

/// Pixels, stretched over `u` and `v` from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    width: usize,
    height: usize,
    /// Row by row from the top, as in a file.
    pixels: Vec<[u8; 3]>,
}

impl Image {
    /// The picture with these bytes at each column and row. It has at least one pixel each way.
    pub fn new(width: usize, height: usize, bytes_at: impl Fn(usize, usize) -> [u8; 3]) -> Image {
        let (width, height) = (width.max(1), height.max(1));
        let pixels = (0..width * height).map(|at| bytes_at(at % width, at / width)).collect();
        Image { width, height, pixels }
    }

    /// The light of the pixel at `u` (0 left, 1 right) and `v` (0 bottom, 1 top).
    pub fn at(&self, u: f64, v: f64) -> Color {
        // `v` runs up and rows run down. A `u` of exactly 1 would be one past the last column.
        let column = ((u * self.width as f64) as usize).min(self.width - 1);
        let row = (((1.0 - v) * self.height as f64) as usize).min(self.height - 1);
        let [red, green, blue] = self.pixels[row * self.width + column].map(f64::from);
        // A file holds the square root of the light, so squaring undoes its gamma.
        let encoded = Color::new(red, green, blue) / 255.0;
        encoded * encoded
    }
}

impl Texture for Image {
    fn color(&self, hit: &HitRecord) -> Color {
        let (u, v) = hit.uv();
        self.at(u, v)
    }
}
