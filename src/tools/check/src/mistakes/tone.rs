//! Mistakes between a pixel's samples and its bytes.

use super::definition::{Definition, Evidence, defaults};
use super::names::Mistake;
use crate::layer::Layer;
use crate::model::Parameter;

const TONE: Definition = defaults(Layer::Tone, Evidence::Colors, "ch09_unit_vector");
const SCALE: Definition = Definition {
    mistake: Mistake::WrongScale,
    variants: &[|p, values| p.tone.gain *= values[0]],
    ..TONE
};
const GAMMA: Definition = Definition {
    mistake: Mistake::OddGamma,
    applies: |p| p.tone.gamma == 2.0 && p.tone.gain == 1.0,
    variants: &[|p, values| p.tone.gamma = values[0]],
    ..TONE
};

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::SumNotDivided,
        variants: &[|p, values| p.tone.gain *= libm::exp2(values[0])],
        parameters: &[Parameter::new(0.9, 14.0, 0.02)],
        starts: &[&[2.0], &[6.6]],
        ..TONE
    },
    Definition {
        mistake: Mistake::OneSampleTooMany,
        variants: &[
            |p, _| p.tone.gain *= 1.01,
            |p, _| p.tone.gain *= 1.02,
            |p, _| p.tone.gain *= 1.05,
            |p, _| p.tone.gain *= 1.1,
        ],
        example: "ch07_antialiasing",
        ..TONE
    },
    Definition { parameters: &[Parameter::new(0.004, 0.975, 0.002)], starts: &[&[0.5]], ..SCALE },
    Definition { parameters: &[Parameter::new(1.03, 1.87, 0.01)], starts: &[&[1.3]], ..SCALE },
    Definition {
        mistake: Mistake::GammaTwice,
        applies: |p| p.tone.gamma == 2.0,
        variants: &[|p, _| p.tone.gamma = 4.0],
        ..TONE
    },
    Definition {
        mistake: Mistake::GammaInverted,
        applies: |p| p.tone.gamma == 2.0,
        variants: &[|p, _| p.tone.gamma = 0.5, |p, _| p.tone.gamma = 1.0 / 2.2],
        ..TONE
    },
    Definition { parameters: &[Parameter::new(2.45, 8.0, 0.03)], starts: &[&[3.0]], ..GAMMA },
    Definition { parameters: &[Parameter::new(1.1, 1.85, 0.02)], starts: &[&[1.5]], ..GAMMA },
    Definition {
        mistake: Mistake::GammaOnEachSample,
        evidence: Evidence::Paths,
        applies: |p| p.bounces() && p.tone.gamma == 2.0 && !p.shows_target,
        variants: &[|p, _| p.tone.gamma_on_each_sample = true],
        example: "ch10_fuzz",
        ..TONE
    },
    Definition {
        mistake: Mistake::ChannelWithoutGamma,
        applies: |p| p.tone.gamma == 2.0,
        variants: &[
            |p, _| p.tone.channel_without_gamma = Some(0),
            |p, _| p.tone.channel_without_gamma = Some(1),
            |p, _| p.tone.channel_without_gamma = Some(2),
        ],
        ..TONE
    },
    Definition {
        mistake: Mistake::ChannelsSwapped,
        variants: &[
            |p, _| p.tone.channels = [2, 1, 0],
            |p, _| p.tone.channels = [0, 2, 1],
            |p, _| p.tone.channels = [1, 0, 2],
            |p, _| p.tone.channels = [1, 2, 0],
            |p, _| p.tone.channels = [2, 0, 1],
        ],
        ..TONE
    },
    Definition {
        mistake: Mistake::ChannelRepeated,
        variants: &[
            |p, _| p.tone.channels = [0, 1, 1],
            |p, _| p.tone.channels = [0, 0, 2],
            |p, _| p.tone.channels = [0, 1, 0],
            |p, _| p.tone.channels = [0, 2, 2],
            |p, _| p.tone.channels = [0, 0, 0],
        ],
        ..TONE
    },
];
