//! Mistakes between a pixel's samples and its bytes.

use super::{Evidence, Mistake, dial, usual};
use crate::check::answer::Layer;

const TONE: Mistake = usual(Layer::Tone, Evidence::Sky);

pub const MISTAKES: &[Mistake] = &[
    Mistake {
        id: "sum_not_divided",
        effects: &[|p, dials| p.tone.gain *= dials[0].exp2()],
        dials: &[dial(0.9, 14.0, 6.6)],
        symptom: "The picture is far too bright, or all white.",
        cause: "The samples are added up but never divided by their number.",
        fix: "Divide the sum by the sample count before gamma: `sum / samples as f64`.",
        ..TONE
    },
    Mistake {
        id: "one_sample_too_many",
        effects: &[
            |p, _| p.tone.gain *= 1.01,
            |p, _| p.tone.gain *= 1.02,
            |p, _| p.tone.gain *= 1.05,
            |p, _| p.tone.gain *= 1.1,
        ],
        example: "ch07_antialiasing",
        symptom: "Everything is slightly too bright.",
        cause: "The loop takes one sample more than it divides by, such as 101 over 100.",
        fix: "Loop over `0..samples`, not `0..=samples`.",
        ..TONE
    },
    Mistake {
        id: "wrong_scale",
        effects: &[|p, dials| p.tone.gain *= dials[0]],
        dials: &[dial(0.0, 1.87, 0.5)],
        symptom: "The whole picture, sky included, is too dark or too bright.",
        cause: "Every colour is about {0} times what it should be.",
        fix: "Divide once, by the number of samples really taken, and multiply by 256 for a maximum of 255.",
        ..TONE
    },
    Mistake {
        id: "gamma_twice",
        applies: |p| p.tone.gamma == 2.0,
        effects: &[|p, _| p.tone.gamma = 4.0],
        symptom: "The picture is pale and washed out.",
        cause: "The square root is taken twice.",
        fix: "Take it once, where the pixel is written.",
        ..TONE
    },
    Mistake {
        id: "gamma_inverted",
        applies: |p| p.tone.gamma == 2.0,
        effects: &[|p, _| p.tone.gamma = 0.5, |p, _| p.tone.gamma = 1.0 / 2.2],
        symptom: "The picture is dark, under a deep blue sky.",
        cause: "Colours are raised to the power gamma instead of 1/gamma.",
        fix: "Gamma 2 is `c.sqrt()`, not `c * c`.",
        ..TONE
    },
    Mistake {
        id: "odd_gamma",
        applies: |p| p.tone.gamma == 2.0 && p.tone.gain == 1.0,
        effects: &[|p, dials| p.tone.gamma = dials[0]],
        dials: &[dial(0.2, 8.0, 3.0)],
        symptom: "White is right, but everything else is too pale or too dark.",
        cause: "Colours are raised to the power 1/{0}, which suits no screen.",
        fix: "Gamma 2 is `c.sqrt()`, once.",
        ..TONE
    },
    Mistake {
        id: "gamma_on_each_sample",
        evidence: Evidence::Surfaces,
        applies: |p| p.bounces() && p.tone.gamma == 2.0,
        effects: &[|p, _| p.tone.gamma_on_each_sample = true],
        example: "ch10_fuzz",
        symptom: "The sky is right, but shadows and rough surfaces are too dark.",
        cause: "The square root is taken of each sample instead of their mean.",
        fix: "Average first, and take the root of the result.",
        ..TONE
    },
    Mistake {
        id: "channels_swapped",
        effects: &[
            |p, _| p.tone.channels = [2, 1, 0],
            |p, _| p.tone.channels = [0, 2, 1],
            |p, _| p.tone.channels = [1, 0, 2],
            |p, _| p.tone.channels = [1, 2, 0],
            |p, _| p.tone.channels = [2, 0, 1],
        ],
        symptom: "The sky is orange, green or violet.",
        cause: "Red, green and blue are written in another order.",
        fix: "Write red, then green, then blue, straight after the header's three numbers.",
        ..TONE
    },
    Mistake {
        id: "channel_repeated",
        effects: &[
            |p, _| p.tone.channels = [0, 1, 1],
            |p, _| p.tone.channels = [0, 0, 2],
            |p, _| p.tone.channels = [0, 1, 0],
            |p, _| p.tone.channels = [0, 2, 2],
            |p, _| p.tone.channels = [0, 0, 0],
        ],
        symptom: "The picture has a colour cast, or no colour.",
        cause: "One channel is written in the place of another.",
        fix: "Look for a copied line that still says `x` or `r`, in the output code and in the vector's operators.",
        ..TONE
    },
];
