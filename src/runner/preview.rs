//! Draws a small copy of a picture with terminal characters.

use std::env;

use console::Term;
use image::{Rgb, RgbImage};

use crate::canvas::resized;

/// The picture as lines of text that fit the terminal: in colour, unless `NO_COLOR` is set.
pub fn preview(picture: &RgbImage) -> String {
    // The rest is for a line of words and the prompt.
    preview_within(picture, Term::stdout().size().0.saturating_sub(3))
}

/// Such a preview in at most this many lines.
pub fn preview_within(picture: &RgbImage, most_lines: u16) -> String {
    let terminal = Term::stdout();
    let columns = terminal.size().1;
    // A character is about twice as high as wide, so it stands for two pixels, one over the other.
    let most_rows = 2 * u32::from(most_lines);
    let width = u32::from(columns).min(120).min(most_rows * picture.width() / picture.height());
    let lines = (width * picture.height() / picture.width() / 2).max(1);
    let small = resized(picture, width.max(1), 2 * lines);

    let in_color = shows_color(&terminal);
    let true_color = env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
    let code = if true_color { true_color_code } else { palette_code };

    let mut text = String::new();
    for line in 0..lines {
        for x in 0..small.width() {
            let (upper, lower) = (small[(x, 2 * line)], small[(x, 2 * line + 1)]);
            if in_color {
                text += &format!("\x1b[38;{};48;{}m▀", code(upper), code(lower));
            } else {
                let sum: usize = upper.0.into_iter().chain(lower.0).map(usize::from).sum();
                text.push(char::from(b" .:-=+*#%@"[sum * 10 / (6 * 256)]));
            }
        }
        text += if in_color { "\x1b[0m\n" } else { "\n" };
    }
    text
}

fn shows_color(terminal: &Term) -> bool {
    match env::var_os("NO_COLOR") {
        None => terminal.features().colors_supported(),
        // The convention counts an empty value as none, but `console` does not.
        Some(value) => value.is_empty() && env::var("TERM").is_ok_and(|kind| kind != "dumb"),
    }
}

fn true_color_code(Rgb([red, green, blue]): Rgb<u8>) -> String {
    format!("2;{red};{green};{blue}")
}

/// The nearest of the 256 colours that older terminals have: a 6×6×6 cube, then 24 greys.
fn palette_code(Rgb(color): Rgb<u8>) -> String {
    let level = |step: i32| if step == 0 { 0 } else { 55 + 40 * step };
    let entry = |number: i32| match number - 16 {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(level),
        grey => [8 + 10 * (grey - 216); 3],
    };
    let distance = |number: &i32| -> i32 {
        entry(*number).into_iter().zip(color).map(|(a, b)| (a - i32::from(b)).pow(2)).sum()
    };
    format!("5;{}", (16..256).min_by_key(distance).unwrap_or(16))
}
