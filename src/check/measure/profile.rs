//! Screenshots whose numbers have been through a screen's colour profile.

/// A way to undo a profile, and how many levels of doubt it leaves.
pub struct Conversion {
    matrix: [[f32; 3]; 3],
    pub blur: f64,
}

/// Linear Display P3 to linear sRGB, and back: which is needed depends on who ignored the profile.
/// Any other screen's shift cannot be undone, only allowed for.
pub const CONVERSIONS: [Conversion; 3] = [
    Conversion {
        matrix: [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0982]],
        blur: 1.2,
    },
    Conversion {
        matrix: [[0.8225, 0.1775, 0.0], [0.0332, 0.9668, 0.0], [0.0171, 0.0724, 0.9105]],
        blur: 1.2,
    },
    Conversion { matrix: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], blur: 2.5 },
];

/// The levels after one of the conversions. A screen's curve is close enough to a power of 2.2.
pub fn convert(levels: [f32; 3], conversion: &Conversion) -> [f32; 3] {
    let light = levels.map(|level| (level / 256.0).powf(2.2));
    let mix = |row: [f32; 3]| row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
    conversion.matrix.map(|row| (256.0 * mix(row).max(0.0).powf(1.0 / 2.2)).clamp(0.5, 255.5))
}
