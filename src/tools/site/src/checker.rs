//! "Check my picture": a file's bytes in, and out come its pixels, the diagnosis or a refusal.

use wasm_bindgen::prelude::wasm_bindgen;

use super::language;
use raysteps_check::{self as check, Image, MOST_BYTES, Options, Render, Target, Unreadable};

/// Pixels as a canvas takes them.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Picture {
    pub label: String,
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// What the tool prints, in parts.
    pub layout: String,
    /// What the tool prints with `--json`.
    pub json: String,
    diagnosis: check::Diagnosis,
}

fn picture(label: &str, Image { width, height, rgb, .. }: Image) -> Picture {
    let rgba = rgb.chunks_exact(3).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect();
    Picture { label: label.into(), width, height, rgba }
}

/// Refuses a file by its length and its first few hundred bytes, so that the rest need not be read.
#[wasm_bindgen]
pub fn admit(length: f64, start: &[u8], tag: &str) -> Result<(), String> {
    let admitted = if length > MOST_BYTES as f64 {
        Err(Unreadable::TooLong)
    } else {
        check::check_size(start)
    };
    admitted.map_err(|why| why.message(language(tag)))
}

#[wasm_bindgen]
pub fn view(file: &[u8], tag: &str) -> Result<Picture, String> {
    let render = Render::read(file).map_err(|why| why.message(language(tag)))?;
    Ok(picture("", render.image()))
}

/// `step` is what `--step` takes, or nothing.
#[wasm_bindgen]
pub fn diagnose(file: &[u8], step: &str, tag: &str) -> Result<Answer, String> {
    let (mut options, language) = (Options::default(), language(tag));
    options.target = Target::parse(step);
    let diagnosis = check::diagnose(file, &options).map_err(|why| why.message(language))?;
    Ok(Answer { layout: diagnosis.layout(language), json: diagnosis.to_json(language), diagnosis })
}

#[wasm_bindgen]
impl Answer {
    /// Yours, the expected one and their difference. They take a render, so they come apart.
    pub fn panels(&self, tag: &str) -> Vec<Picture> {
        let panels = self.diagnosis.report().into_iter();
        panels.map(|(panel, image)| picture(panel.label(language(tag)), image)).collect()
    }
}
