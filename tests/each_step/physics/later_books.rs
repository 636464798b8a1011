//! The snapshots of chapters 16 to 27, against theory, each other, and figures measured from the
//! pictures of *Ray Tracing: The Next Week*, 4th edition. Each comment names the picture.

use image::{Rgb, RgbImage};
use raysteps::series::Entry;

use super::law::{Law, Outcome, near, require};
use common::{command, parse_ppm, render, scratch, snapshot, stdout};

/// A published picture: the light in each of `cells`, and the share by which a snapshot may be off.
type Published = ([f64; 9], f64);

/// The noise of a small snapshot.
const SAME_SCENE: f64 = 0.07;
/// Random scenery falls otherwise than the book's, so only the whole is held, and to this.
const RANDOM_SCENE: f64 = 0.12;
/// All cells together have a third of one's noise.
const WHOLE: f64 = SAME_SCENE / 2.0;

const CORNELL: Published =
    ([0.0785, 0.1965, 0.0853, 0.0416, 0.0903, 0.0663, 0.0555, 0.0558, 0.0354], SAME_SCENE);

fn published(step: &Entry) -> Option<Published> {
    Some(match step.name {
        // 2.01
        "ch16_motion_blur" | "ch17_bvh" => {
            ([0.214, 0.371, 0.285, 0.256, 0.166, 0.189, 0.289, 0.229, 0.185], RANDOM_SCENE)
        }
        // 2.03
        "ch18_checker" => {
            ([0.465, 0.343, 0.456, 0.446, 0.150, 0.449, 0.286, 0.294, 0.302], SAME_SCENE)
        }
        // 2.13. Its noise is so fine that every cell holds much of it.
        "ch19_noise" => {
            ([0.366, 0.211, 0.366, 0.355, 0.306, 0.355, 0.387, 0.384, 0.377], SAME_SCENE)
        }
        // 2.15
        "ch19_marble" => {
            ([0.364, 0.233, 0.380, 0.365, 0.350, 0.349, 0.382, 0.411, 0.451], RANDOM_SCENE)
        }
        // 2.16
        "ch20_quads" => {
            ([0.501, 0.533, 0.525, 0.495, 0.546, 0.529, 0.750, 0.468, 0.753], SAME_SCENE)
        }
        // 2.18
        "ch21_lights" => {
            ([0.0, 0.069, 0.061, 0.029, 0.067, 0.124, 0.043, 0.080, 0.061], RANDOM_SCENE)
        }
        // 2.21. However the bounces are aimed, the mean is the same.
        "ch22_cornell_box" | "ch26_mixture" | "ch27_next_event" => CORNELL,
        // 2.22
        "ch23_smoke" => {
            ([0.241, 0.584, 0.269, 0.133, 0.258, 0.216, 0.191, 0.272, 0.214], SAME_SCENE)
        }
        // 2.23
        "ch24_everything" => {
            ([0.046, 0.249, 0.044, 0.076, 0.068, 0.057, 0.061, 0.141, 0.121], RANDOM_SCENE)
        }
        _ => return None,
    })
}

pub const LAWS: &[Law] = &[
    Law {
        english: "Its snapshot holds as much light as the book's picture.",
        chinese: "快照里的光和原书的图一样多。",
        binds: |step| published(step).is_some(),
        holds: |step| has_the_light_of(&snapshot(step.name), published(step).unwrap()),
    },
    Law {
        english: "A hierarchy changes no pixel: its snapshot is that of ch16_motion_blur.",
        chinese: "层次包围盒不会改变任何像素：它的快照和 ch16_motion_blur 的完全相同。",
        binds: |step| step.name == "ch17_bvh",
        holds: |step| {
            let (list, tree) = (snapshot("ch16_motion_blur"), snapshot(step.name));
            let changed = list.pixels().zip(tree.pixels()).filter(|(a, b)| a != b).count();
            require(changed == 0, changed, 0)
        },
    },
    Law {
        english: "The top of the image is at the top of the sphere, and a level of 128 is an albedo of 1/4.",
        chinese: "图片的上半部分贴在球的上半部分，而且亮度 128 对应的反照率是 1/4。",
        binds: |step| step.name == "ch18_image",
        holds: wears_its_image_upright,
    },
    Law {
        english: "It holds as much light as ch09_unit_vector at the same depth.",
        chinese: "深度相同时，它的亮度和 ch09_unit_vector 一致。",
        binds: |step| step.name == "ch25_weighted_hemisphere",
        holds: |step| {
            let lambertian = render("ch09_unit_vector --width 240 --samples 16 --depth 50");
            // Unweighted, the hemisphere has 4% more light in the cell with the shadow.
            has_the_light_of(&snapshot(step.name), (cells(&lambertian), 0.015))
        },
    },
];

/// What a byte stands for, under a gamma of 2.
fn light(level: u8) -> f64 {
    ((f64::from(level) + 0.5) / 256.0).powi(2)
}

/// The mean light in three rows of three cells. Unlike the mean byte, it does not depend on the noise.
/// The top quarter is left out, since a lamp there is clamped.
fn cells(picture: &RgbImage) -> [f64; 9] {
    let (width, height) = picture.dimensions();
    std::array::from_fn(|cell| {
        let (column, row) = (cell as u32 % 3, cell as u32 / 3 + 1);
        let columns = width * column / 3..width * (column + 1) / 3;
        let rows = height * row / 4..height * (row + 1) / 4;
        let count = 3 * columns.len() * rows.len();
        let levels = rows.flat_map(|y| columns.clone().flat_map(move |x| picture[(x, y)].0));
        levels.map(light).sum::<f64>() / count as f64
    })
}

fn has_the_light_of(picture: &RgbImage, (expected, tolerance): Published) -> Outcome {
    let found = cells(picture);
    let [our_mean, mean] = [found, expected].map(|cells| cells.iter().sum::<f64>() / 9.0);
    if tolerance == RANDOM_SCENE {
        return near(our_mean, mean, tolerance * mean);
    }
    near(our_mean, mean, WHOLE * mean)?;
    found.into_iter().zip(expected).try_for_each(|(ours, cell)| near(ours, cell, tolerance * cell))
}

/// The sky's blue is 1 in every direction, so a lone sphere's blue is its albedo.
fn wears_its_image_upright(step: &Entry) -> Outcome {
    let file = scratch("physics/image").join("halves.png");
    RgbImage::from_fn(1, 2, |_, row| Rgb([[255, 128][row as usize]; 3])).save(&file).unwrap();
    let mut line = command(&format!("{} --width 64 --samples 4 --image", step.name));
    let picture = parse_ppm(&stdout(line.arg(file)));
    near(light(picture[(32, 10)][2]), 1.0, 0.01)?;
    near(light(picture[(32, 28)][2]), 0.25, 0.01)
}
