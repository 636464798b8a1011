//! From a pixel's light to the values in its file.

use raysteps::Color;

/// How a program encodes light.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub gain: f64,
    /// The gamma, or 1 for none.
    pub gamma: f64,
    pub is_srgb: bool,
    pub gamma_on_each_sample: bool,
    /// The channel that gets no gamma, if one is left out.
    pub channel_without_gamma: Option<usize>,
    /// What 1 is multiplied by: 256 in the book, 255 in many ports.
    pub full_scale: f64,
    /// Which channel is written first, second and third.
    pub channels: [usize; 3],
    /// Whether values are held between 0 and 255.
    pub clips: bool,
    /// The levels that a viewer has added in a screenshot.
    pub offset: f64,
}

impl Tone {
    /// Light written as it is, with no gamma.
    pub const LINEAR: Tone = Tone {
        gain: 1.0,
        gamma: 1.0,
        is_srgb: false,
        gamma_on_each_sample: false,
        channel_without_gamma: None,
        full_scale: 256.0,
        channels: [0, 1, 2],
        clips: true,
        offset: 0.0,
    };

    /// The levels of this much light, before rounding and clipping.
    pub fn levels(&self, light: Color) -> [f64; 3] {
        let light = (self.gain * light).to_array();
        let level =
            |c: usize| if self.gamma_of(c) == 1.0 { light[c] } else { self.encode(light[c]) };
        self.channels.map(|c| self.full_scale * level(c) + self.offset)
    }

    /// The gamma that a pixel's mean gets in this channel.
    pub fn gamma_of(&self, channel: usize) -> f64 {
        let is_linear = self.gamma_on_each_sample || self.channel_without_gamma == Some(channel);
        if is_linear { 1.0 } else { self.gamma }
    }

    /// One sample's light, as it goes into the pixel's sum.
    pub fn term_in_sum(&self, light: Color) -> Color {
        if !self.gamma_on_each_sample {
            return light;
        }
        Color::new(self.encode(light.x), self.encode(light.y), self.encode(light.z))
    }

    fn encode(&self, light: f64) -> f64 {
        match self.gamma {
            // The sRGB curve, from IEC 61966-2-1.
            _ if self.is_srgb && light < 0.003_130_8 => 12.92 * light,
            _ if self.is_srgb => 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055,
            2.0 => light.max(0.0).sqrt(),
            gamma => libm::pow(light.max(0.0), 1.0 / gamma),
        }
    }
}
