//! The dials of the Cornell box.

use super::steps::MAINS;
use crate::dial::Dial;

/// The picture's width and height, which are those of the steps' snapshots.
pub const WIDTH: u32 = 160;

/// All are numbers, as they are in the page's address.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Which of the steps runs.
    pub aim: f64,
    pub lamp: f64,
    pub samples: f64,
}

impl Settings {
    /// Those of the step's snapshot.
    pub fn of_step(number: usize) -> Settings {
        Settings { aim: number as f64, lamp: 1.0, samples: 40.0 }
    }
}

pub const DIALS: [Dial<Settings>; 3] = [
    Dial {
        name: "aim",
        label: ["The aim", "瞄准的方式"],
        stops: &[0.0, 1.0, 2.0],
        choices: &[
            ["By chance", "全凭运气"],
            ["Half at the lamp", "一半瞄准光源"],
            ["An extra ray to it", "另发一条射向光源"],
        ],
        setting: |s| &mut s.aim,
        line: |s| {
            String::from(match s.aim {
                0.0 => "let reflected = match hit.material.scatter(ray, &hit, rng) {",
                1.0 => {
                    "Mixture { share: 0.5, first: toward_the_lamp, second: Cosine(hit.normal) };"
                }
                _ => "light += weight * kept * direct_light(&ray, &hit, world, lamp, rng);",
            })
        },
    },
    Dial {
        name: "lamp",
        label: ["The lamp's size", "光源的大小"],
        stops: &[0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0],
        choices: &[],
        setting: |s| &mut s.lamp,
        line: |s| {
            let lamp = match s.lamp {
                1.0 => "cornell_lamp()".into(),
                size => format!("cornell_lamp().scaled({size:?})"),
            };
            if s.aim == 0.0 { format!("world.add({lamp});") } else { format!("let lamp = {lamp};") }
        },
    },
    Dial {
        name: "samples",
        label: ["Samples a pixel", "每个像素的采样数"],
        stops: &[1.0, 4.0, 10.0, 40.0, 160.0, 640.0],
        choices: &[],
        setting: |s| &mut s.samples,
        line: |s| {
            format!(
                "cargo run --bin {} -- --width {WIDTH} --samples {}",
                MAINS[s.aim as usize].0, s.samples
            )
        },
    },
];
