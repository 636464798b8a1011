//! From amounts of light to the bytes in a picture file.

use crate::vec3::Color;

/// Encodes light for a screen, which will roughly square whatever it is given.
pub fn gamma_2(light: Color) -> Color {
    Color::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt())
}

/// The bytes of chapters 01 to 06. Just under 256, so that 1 becomes 255.
pub fn scaled_bytes(color: Color) -> [u8; 3] {
    color.to_array().map(|channel| (255.999 * channel) as u8)
}

/// The bytes of chapter 07 on: 256 equal steps, with anything too bright in the last.
pub fn clamped_bytes(color: Color) -> [u8; 3] {
    color.to_array().map(|channel| (256.0 * channel.clamp(0.0, 0.999)) as u8)
}
