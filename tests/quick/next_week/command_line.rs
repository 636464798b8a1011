//! Threads, the picture's shape, and `--image`.

use std::fs;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use raysteps::{Camera, Vec3};

use crate::command_line::assert_fails;
use common::{command, encoded, parse_ppm, render, scratch, stdout};

#[test]
fn fog_and_spread_samples_give_the_same_bytes_on_any_number_of_threads() {
    for step in ["ch23_smoke", "ch24_everything", "ch27_next_event"] {
        let draw = |flags: &str| render(&format!("{step} --width 37 --samples 5 {flags}"));
        assert_eq!(draw("--threads 1"), draw("--threads 5"), "{step}");
        assert_ne!(draw("--threads 1"), draw("--seed 2"), "{step}");
        assert_eq!(draw("").dimensions(), (37, 37));
    }
}

#[test]
fn another_aspect_ratio_keeps_the_middle_and_the_height_of_the_view() {
    let wide = Camera::look_at(Vec3::new(3.0, 2.0, 5.0), Vec3::ZERO, 40.0).with_lens(0.1, 7.0);
    let tall = wide.with_aspect_ratio(0.5);
    let way = |camera: &Camera, u, v| camera.get_ray(u, v).direction;
    assert!((way(&wide, 0.5, 1.0) - way(&tall, 0.5, 1.0)).length() < 1e-12);
    let side = |u, v| (way(&tall, u, v) - way(&tall, 0.0, 0.0)).length();
    assert!((side(1.0, 0.0) / side(0.0, 1.0) - 0.5).abs() < 1e-12);
}

const SMALL: &str = "ch18_image --width 32 --samples 2 --image";

#[test]
fn an_image_is_the_same_in_every_form_and_under_any_name() {
    let folder = scratch("image/forms");
    let middle = |name: &str, bytes: Vec<u8>| {
        fs::write(folder.join(name), bytes).unwrap();
        parse_ppm(&stdout(command(SMALL).arg(folder.join(name))))[(16, 9)]
    };
    let grey = DynamicImage::from(RgbImage::from_pixel(8, 8, Rgb([128; 3])));
    let plain = middle("plain.png", encoded(grey.clone(), ImageFormat::Png));
    assert_eq!(plain[2], 128);
    let half_black = RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, 127]));
    for (name, bytes) in [
        ("照片 1.JPG", encoded(grey.clone(), ImageFormat::Jpeg)),
        ("a jpeg.png", encoded(grey.clone(), ImageFormat::Jpeg)),
        ("with a film.jpg", [encoded(grey.clone(), ImageFormat::Jpeg), vec![0xff, 0xda]].concat()),
        ("deep", encoded(grey.to_luma16(), ImageFormat::Png)),
        ("transparent.png", encoded(half_black, ImageFormat::Png)),
    ] {
        assert_eq!(middle(name, bytes), plain, "{name}");
    }
}

#[test]
fn a_bad_image_is_refused_and_a_good_one_is_never_written_over() {
    let folder = scratch("image/bad");
    let picture = RgbImage::from_fn(40, 40, |x, y| Rgb([(x * y) as u8; 3]));
    let [png, jpeg] = [ImageFormat::Png, ImageFormat::Jpeg].map(|it| encoded(picture.clone(), it));
    let with_thumbnail = [b"\xff\xd8\xff\xe1\0\x06\xff\xd8\xff\xd9", &jpeg[2..]].concat();
    for (name, bytes, words) in [
        ("cut.png", &png[..png.len() / 2], "damaged"),
        ("cut.jpg", &with_thumbnail[..with_thumbnail.len() - 100], "cut short"),
        ("empty.jpg", &[], "damaged"),
        ("moving.gif", b"GIF89a", "neither a PNG nor a JPEG"),
    ] {
        fs::write(folder.join(name), bytes).unwrap();
        assert_fails(command(SMALL).arg(folder.join(name)), 2, words);
    }
    assert_fails(command(SMALL).arg(folder.join("missing.png")), 2, "cannot read the image");
    assert_fails(&mut command("ch18_checker --image a.png"), 2, "--image");

    fs::write(folder.join("mine.png"), &png).unwrap();
    let over = ["mine.png", "-o", "./mine.png"];
    assert_fails(command(SMALL).args(over).current_dir(&folder), 2, "saved over the image");
    assert_eq!(fs::read(folder.join("mine.png")).unwrap(), png);
}
