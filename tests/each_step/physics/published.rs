//! The snapshots against figures measured from the pictures published with the articles
//! (github.com/moeif/rtiow-rs) and the book's 3rd edition. Each comment names the picture.

use raysteps::series::Entry;

use super::law::{Law, Outcome, near, require};
use common::{GROUND, Region, SHADOW, SKY, SPHERE, brightness, render, snapshot};

/// The FNV-1a hash of each picture's RGB bytes.
const HASHES: &[(&str, u64)] = &[
    ("ch01_gradient", 0x3252acf590bfa325), // v3-1.01-first-ppm-image
    ("ch02_sky", 0xd45f3e0a5b54412f),      // bw
    ("ch03_sphere", 0xd96a965819d35959),   // sphere
    ("ch04_normals", 0xdde80bfd90ace898),  // normal
    ("ch05_half_b", 0xdde80bfd90ace898),   // normal
    ("ch06_world", 0x4524e19b12358b17),    // world
];

const REGIONS: [Region; 6] =
    [SHADOW, GROUND, SPHERE, SKY, (60..160, 130..210), (440..540, 130..210)];

/// The mean 8-bit value in each of `REGIONS`.
const MEANS: &[(&str, [f64; 6])] = &[
    // diffuse_material
    ("ch08_diffuse", [0.7, 15.6, 22.0, 203.5, 176.6, 176.7]),
    // diffuse_material_gamma
    ("ch08_gamma", [12.6, 62.7, 74.6, 226.8, 200.2, 200.3]),
    // diffuse_random_in_sphere
    ("ch09_acne_fix", [32.5, 149.1, 133.5, 226.8, 219.4, 219.5]),
    // diffuse_random_unit_vector
    ("ch09_unit_vector", [60.0, 148.2, 128.0, 226.8, 219.8, 219.9]),
    // diffuse_random_in_hemisphere
    ("ch09_hemisphere_as_published", [0.0, 151.7, 140.0, 226.8, 219.1, 219.2]),
    // shiny_metal
    ("ch10_metal", [73.1, 108.1, 129.7, 226.8, 161.9, 132.6]),
    // fuzzed_metal
    ("ch10_fuzz", [73.7, 107.8, 129.6, 226.8, 165.7, 134.5]),
    // refracts
    ("ch11_refraction", [157.6, 123.8, 228.7, 226.8, 225.3, 139.5]),
    // dielectric_and_shinny_sphere
    ("ch11_total_reflection", [55.2, 118.3, 99.6, 226.8, 225.3, 132.0]),
    // hollow_glass_sphere
    ("ch11_hollow_glass", [54.7, 116.1, 99.5, 226.8, 204.1, 132.0]),
    // wide_angle_view
    ("ch12_wide_view", [246.7, 85.1, 70.2, 135.0, 83.9, 72.7]),
    // a_distant_view
    ("ch12_distant_view", [122.3, 123.9, 118.1, 236.1, 124.0, 124.0]),
    // zooming_in
    ("ch12_zoom", [94.3, 150.3, 110.4, 132.6, 156.0, 90.7]),
    // depth_of_field
    ("ch13_defocus", [64.6, 120.4, 109.3, 133.0, 124.6, 142.3]),
];

pub const LAWS: &[Law] = &[
    Law {
        english: "Its snapshot is the published picture, byte for byte (these are their hashes).",
        chinese: "它的快照和原文发表的图逐字节相同（下面是两者的哈希值）。",
        binds: |step| row(HASHES, step).is_some(),
        holds: is_the_published_picture,
    },
    Law {
        english: "Each part of its snapshot is as bright as in the article's picture, from 0 to 255.",
        chinese: "快照各部分的亮度（0 到 255）和文章里的图一致。",
        binds: |step| row(MEANS, step).is_some(),
        holds: has_the_published_brightness,
    },
    Law {
        english: "The top edge of the sphere is as bright in its snapshot as in the article's picture.",
        chinese: "快照中球顶边缘的亮度和文章里的图一致。",
        binds: |step| step.name == "ch07_antialiasing",
        // world_antialiasing
        holds: |step| near(brightness(&snapshot(step.name), (170..230, 50..62)), 188.47, 0.1),
    },
    Law {
        english: "At width 400 and depth 50, its shadow and sphere are as bright as in the book's image 10.",
        chinese: "宽度 400、深度 50 时，阴影和球的亮度与原书图 10 一致。",
        binds: |step| step.name == "ch09_hemisphere",
        holds: |_| {
            let picture = render("ch09_hemisphere --width 400 --depth 50");
            near(brightness(&picture, (180..220, 172..184)), 114.9, 0.6)?;
            near(brightness(&picture, (180..220, 80..120)), 142.5, 0.6)
        },
    },
];

fn row<Figures: Copy>(table: &[(&str, Figures)], step: &Entry) -> Option<Figures> {
    table.iter().find(|(name, _)| *name == step.name).map(|(_, figures)| *figures)
}

fn is_the_published_picture(step: &Entry) -> Outcome {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = snapshot(step.name).iter().fold(0xcbf2_9ce4_8422_2325, mix);
    let published = row(HASHES, step).unwrap();
    require(hash == published, format!("{hash:x}"), format!("{published:x}"))
}

fn has_the_published_brightness(step: &Entry) -> Outcome {
    let picture = snapshot(step.name);
    REGIONS.into_iter().zip(row(MEANS, step).unwrap()).try_for_each(|(region, published)| {
        // The shadow is only 300 pixels, and the noisiest.
        let tolerance = if region == SHADOW { 1.5 } else { 0.4 };
        near(brightness(&picture, region), published, tolerance)
    })
}
