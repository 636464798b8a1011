//! The curve from light to the levels of a file, and which curves a correct program may have.

use raysteps::Color;
use raysteps_check::Picture;

/// The gammas that are named as such. Any other between the first and [`MOST_GAMMA`] is a taste.
const USUAL_GAMMAS: [f64; 3] = [1.0, 2.0, 2.2];
const MOST_GAMMA: f64 = 3.0;
/// Nobody chooses a gamma this near to a usual one, but a slightly wrong divisor looks like one.
const APART: f64 = 0.15;

/// A pixel's three values, from 0 to 255.
pub type Levels = [f64; 3];

/// How light from 0 to 1 is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Curve {
    Gamma(f64),
    Srgb,
}

/// A colour's three numbers.
pub fn channels(color: Color) -> [f64; 3] {
    [color.x, color.y, color.z]
}

/// A picture's pixels, from the top left.
pub fn pixels(picture: &Picture) -> impl Iterator<Item = Levels> + Clone {
    picture.levels.iter().map(|pixel| pixel.map(f64::from))
}

/// By how many levels a correct pixel of this file may be off: one for any way of rounding, and more
/// for compression or a maximum under 255.
pub fn slack(picture: &Picture) -> f64 {
    (2.0 * picture.blur).ceil()
}

/// A pixel as a report shows it.
pub fn shown([red, green, blue]: Levels) -> String {
    format!("{red:.0} {green:.0} {blue:.0}")
}

impl Curve {
    /// The book's.
    pub const SQUARE_ROOT: Curve = Curve::Gamma(2.0);

    /// The curves that most programs have.
    pub fn usual() -> impl Iterator<Item = Curve> {
        USUAL_GAMMAS.map(Curve::Gamma).into_iter().chain([Curve::Srgb])
    }

    /// A curve of a correct program that turns this colour into these levels.
    pub fn correct_for(color: Color, levels: Levels, slack: f64) -> Option<Curve> {
        let own = Curve::Gamma(Curve::gamma_for(color, levels));
        let is_chosen = |own: &Curve| {
            let is_apart = USUAL_GAMMAS.iter().all(|usual| (own.gamma() - usual).abs() > APART);
            is_apart && (USUAL_GAMMAS[0]..=MOST_GAMMA).contains(&own.gamma())
        };
        let own = Some(own).filter(is_chosen);
        Curve::usual().chain(own).find(|curve| curve.gives(color, levels, slack))
    }

    /// The gamma that turns this colour's darkest channel into its level.
    pub fn gamma_for(color: Color, levels: Levels) -> f64 {
        color.z.ln() / ((levels[2] + 0.5) / 256.0).ln()
    }

    /// Its gamma, or the nearest.
    pub fn gamma(self) -> f64 {
        if let Curve::Gamma(gamma) = self { gamma } else { 2.2 }
    }

    /// The level for this light, as the book rounds it.
    pub fn level(self, light: f64) -> f64 {
        let encoded = match self {
            Curve::Gamma(gamma) => light.powf(1.0 / gamma),
            Curve::Srgb => (12.92 * light).min(1.055 * light.max(0.003).powf(1.0 / 2.4) - 0.055),
        };
        (256.0 * encoded).floor().min(255.0)
    }

    /// The levels for this colour.
    pub fn levels(self, color: Color) -> Levels {
        channels(color).map(|light| self.level(light))
    }

    /// The light that gives this level.
    pub fn light(self, level: f64) -> f64 {
        let encoded = (level + 0.5) / 256.0;
        match self {
            Curve::Gamma(gamma) => encoded.powf(gamma),
            Curve::Srgb => ((encoded + 0.055) / 1.055).powf(2.4),
        }
    }

    /// Whether it turns this colour into these levels.
    pub fn gives(self, color: Color, levels: Levels, slack: f64) -> bool {
        are_close(self.levels(color), levels, slack)
    }
}

/// Whether no channel differs by more than `slack`.
pub fn are_close(a: Levels, b: Levels, slack: f64) -> bool {
    (0..3).all(|channel| (a[channel] - b[channel]).abs() <= slack)
}
