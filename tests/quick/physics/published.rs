//! The snapshots against figures measured from the pictures published with the articles
//! (github.com/moeif/rtiow-rs) and the book's 3rd edition. Each comment names the picture.

use crate::common::{GROUND, Region, SHADOW, SKY, SPHERE, brightness, render, snapshot};

/// `published` is the FNV-1a hash of the RGB bytes.
fn is_the_published_picture(step: &str, published: u64) {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(snapshot(step).iter().fold(0xcbf2_9ce4_8422_2325, mix), published);
}

for_each_case! { is_the_published_picture:
    ch01_gradient("ch01_gradient", 0x3252acf590bfa325), // v3-1.01-first-ppm-image
    ch02_sky("ch02_sky", 0xd45f3e0a5b54412f), // bw
    ch03_sphere("ch03_sphere", 0xd96a965819d35959), // sphere
    ch04_normals("ch04_normals", 0xdde80bfd90ace898), // normal
    ch05_half_b("ch05_half_b", 0xdde80bfd90ace898), // normal
    ch06_world("ch06_world", 0x4524e19b12358b17), // world
}

const REGIONS: [Region; 6] =
    [SHADOW, GROUND, SPHERE, SKY, (60..160, 130..210), (440..540, 130..210)];

/// `means` are the mean 8-bit value in each of `REGIONS`.
fn has_the_published_brightness(step: &str, means: [f64; 6]) {
    let picture = snapshot(step);
    for (region, published) in REGIONS.into_iter().zip(means) {
        // The shadow is only 300 pixels, and the noisiest.
        let tolerance = if region == SHADOW { 1.5 } else { 0.4 };
        let found = brightness(&picture, region.clone());
        assert!((found - published).abs() < tolerance, "{region:?}: {found} against {published}");
    }
}

for_each_case! { has_the_published_brightness:
    // diffuse_material
    ch08_diffuse("ch08_diffuse", [0.7, 15.6, 22.0, 203.5, 176.6, 176.7]),
    // diffuse_material_gamma
    ch08_gamma("ch08_gamma", [12.6, 62.7, 74.6, 226.8, 200.2, 200.3]),
    // diffuse_random_in_sphere
    ch09_acne_fix("ch09_acne_fix", [32.5, 149.1, 133.5, 226.8, 219.4, 219.5]),
    // diffuse_random_unit_vector
    ch09_unit_vector("ch09_unit_vector", [60.0, 148.2, 128.0, 226.8, 219.8, 219.9]),
    // diffuse_random_in_hemisphere
    ch09_hemisphere_as_published("ch09_hemisphere_as_published", [0.0, 151.7, 140.0, 226.8, 219.1, 219.2]),
    // shiny_metal
    ch10_metal("ch10_metal", [73.1, 108.1, 129.7, 226.8, 161.9, 132.6]),
    // fuzzed_metal
    ch10_fuzz("ch10_fuzz", [73.7, 107.8, 129.6, 226.8, 165.7, 134.5]),
    // refracts
    ch11_refraction("ch11_refraction", [157.6, 123.8, 228.7, 226.8, 225.3, 139.5]),
    // dielectric_and_shinny_sphere
    ch11_total_reflection("ch11_total_reflection", [55.2, 118.3, 99.6, 226.8, 225.3, 132.0]),
    // hollow_glass_sphere
    ch11_hollow_glass("ch11_hollow_glass", [54.7, 116.1, 99.5, 226.8, 204.1, 132.0]),
    // wide_angle_view
    ch12_wide_view("ch12_wide_view", [246.7, 85.1, 70.2, 135.0, 83.9, 72.7]),
    // a_distant_view
    ch12_distant_view("ch12_distant_view", [122.3, 123.9, 118.1, 236.1, 124.0, 124.0]),
    // zooming_in
    ch12_zoom("ch12_zoom", [94.3, 150.3, 110.4, 132.6, 156.0, 90.7]),
    // depth_of_field
    ch13_defocus("ch13_defocus", [64.6, 120.4, 109.3, 133.0, 124.6, 142.3]),
}

#[test]
fn ch07_antialiasing_has_the_published_edge() {
    // world_antialiasing, across the top of the sphere
    assert!((brightness(&snapshot("ch07_antialiasing"), (170..230, 50..62)) - 188.47).abs() < 0.1);
}

#[test]
fn the_corrected_hemisphere_is_the_books_image_10() {
    let picture = render("ch09_hemisphere --width 400 --depth 50");
    for (region, published) in [((180..220, 172..184), 114.9), ((180..220, 80..120), 142.5)] {
        assert!((brightness(&picture, region) - published).abs() < 0.6);
    }
}
