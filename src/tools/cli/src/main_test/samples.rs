//! The numbers of samples that the code names. Even with nothing traced, 500 samples for each of a
//! million pixels take too long, so the copy may be given fewer.

use std::ops::Range;

use crate::model::names::SAMPLES;
use crate::model::words::name_matches;

/// The counts in this text. `passed` are those that calls give by position.
pub fn declared(text: &[u8], passed: &[u32]) -> Vec<u32> {
    counts(text, passed).into_iter().map(|(_, count)| count).collect()
}

/// The text with no count above `most`.
pub fn lowered(mut text: Vec<u8>, passed: &[u32], most: u32) -> Vec<u8> {
    for (range, _) in counts(&text, passed).into_iter().rev().filter(|it| it.1 > most) {
        text.splice(range, most.to_string().into_bytes());
    }
    text
}

/// Where the digits of each count are, and its value.
fn counts(text: &[u8], passed: &[u32]) -> Vec<(Range<usize>, u32)> {
    let is_of_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.'".contains(byte);
    let (mut named, mut others, mut start) = (Vec::new(), Vec::new(), 0);
    // Whether the statement, field or argument so far has named samples, and done no arithmetic.
    let (mut is_about_samples, mut is_in_comment) = (false, false);
    let mut pieces = text.chunk_by(|a, b| is_of_word(a) && is_of_word(b)).peekable();
    while let Some(piece) = pieces.next() {
        let word = str::from_utf8(piece).unwrap_or_default();
        let digits =
            word.find(|c: char| !c.is_ascii_digit() && !"_'".contains(c)).unwrap_or(word.len());
        let is_whole = !word[digits..]
            .trim_start_matches(['.', '0'])
            .starts_with(|c: char| c.is_ascii_digit());
        match word[..digits].replace(['_', '\''], "").parse::<u32>() {
            _ if is_in_comment => is_in_comment = word != "\n",
            Ok(count) if is_whole && is_about_samples && count > 0 => {
                named.push((start..start + digits, count))
            }
            Ok(count) if is_whole && passed.contains(&count) => {
                others.push((start..start + digits, count))
            }
            _ if word == "/" && pieces.peek().is_some_and(|next| *next == b"/") => {
                is_in_comment = true
            }
            _ if [" ", "\t", "=", ":", "(", "{"].contains(&word) => {}
            _ if is_of_word(&piece[0]) => {
                let is_type = ["u", "i", "f"].iter().any(|it| {
                    word.strip_prefix(it)
                        .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
                });
                let name = word.rsplit('.').next().unwrap_or_default();
                is_about_samples = name_matches(name, SAMPLES) || (is_about_samples && is_type);
            }
            _ => is_about_samples = false,
        }
        start += piece.len();
    }
    // A number that is passed by position is known only if nothing else in its file is the same.
    let is_alone = |one: &&(Range<usize>, u32)| {
        others.iter().filter(|other| other.1 == one.1).count() == 1
            && named.iter().all(|it| it.1 != one.1)
    };
    let mut all: Vec<_> = others.iter().filter(is_alone).chain(&named).cloned().collect();
    all.sort_by_key(|(range, _)| range.start);
    all
}

#[test]
fn a_count_of_1_is_declared_like_any_other() {
    let text = b"int samples_per_pixel = 10; int sample = 0; cam.samples_per_pixel = 1;";
    assert_eq!(declared(text, &[]), [10, 1]);
}

#[test]
fn only_the_numbers_of_samples_are_lowered() {
    let rows = [
        (
            "const SAMPLES_PER_PIXEL: u32 = 1_000; let w = 500;",
            "const SAMPLES_PER_PIXEL: u32 = 16; let w = 500;",
        ),
        (
            "cam.samples_per_pixel = 500; cam.max_depth = 50;",
            "cam.samples_per_pixel = 16; cam.max_depth = 50;",
        ),
        ("int nx = 200, ns{100};", "int nx = 200, ns{16};"),
        (
            "Config { spp: 64u32, depth: 50 }.samples(100.0)",
            "Config { spp: 16u32, depth: 50 }.samples(16.0)",
        ),
        ("let samples = 10; // samples = 500", "let samples = 10; // samples = 500"),
        (
            "sum / samples * 255.999; sample_square(0.5)",
            "sum / samples * 255.999; sample_square(0.5)",
        ),
        ("Camera::new(1200, 300, 50)", "Camera::new(1200, 16, 50)"),
        ("Camera::new(300, 300, 50)", "Camera::new(300, 300, 50)"),
    ];
    for (before, after) in rows {
        assert_eq!(String::from_utf8(lowered(before.into(), &[300], 16)).unwrap(), after);
    }
}
