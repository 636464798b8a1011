//! Mistakes between a pixel's samples and its bytes.

use super::definition::{Definition, Evidence, parameter, usual};
use super::names::Mistake;
use crate::check::layer::Layer;

const TONE: Definition = usual(Layer::Tone, Evidence::Sky);

pub const DEFINITIONS: &[Definition] = &[
    Definition {
        mistake: Mistake::SumNotDivided,
        variants: &[|p, values| p.tone.gain *= values[0].exp2()],
        parameters: &[parameter(0.9, 14.0, 6.6)],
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
    Definition {
        mistake: Mistake::WrongScale,
        variants: &[|p, values| p.tone.gain *= values[0]],
        parameters: &[parameter(0.0, 1.87, 0.5)],
        ..TONE
    },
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
    Definition {
        mistake: Mistake::OddGamma,
        applies: |p| p.tone.gamma == 2.0 && p.tone.gain == 1.0,
        variants: &[|p, values| p.tone.gamma = values[0]],
        parameters: &[parameter(0.2, 8.0, 3.0)],
        ..TONE
    },
    Definition {
        mistake: Mistake::GammaOnEachSample,
        evidence: Evidence::Surfaces,
        applies: |p| p.bounces() && p.tone.gamma == 2.0,
        variants: &[|p, _| p.tone.gamma_on_each_sample = true],
        example: "ch10_fuzz",
        ..TONE
    },
    Definition {
        mistake: Mistake::ChannelsSwapped,
        // Chapter 01 is too plain for that: its channels could be anything.
        disguises: |p| p.bounces(),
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
