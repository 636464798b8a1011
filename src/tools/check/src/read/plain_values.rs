//! The numbers of a plain PPM, picked out from whatever else the program printed.

use super::excerpt::excerpt;
use crate::finding::{Finding, Kind};

/// More lines than this with one number are the file's own layout, and no progress counter.
const MOST_LONE_NUMBERS: usize = 100_000;

/// The value of a word that is a number, in the spellings of common languages.
pub fn parse_number(word: &[u8]) -> Option<f64> {
    if (1..10).contains(&word.len()) && word.iter().all(u8::is_ascii_digit) {
        return Some(word.iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0')).into());
    }
    match str::from_utf8(word).ok()? {
        "nan(ind)" | "-nan(ind)" => Some(f64::NAN),
        text => text.parse().ok(),
    }
}

/// The values in `body`, which starts on line `first_line` and should hold `expected` of them.
pub fn read(
    body: &[u8],
    first_line: usize,
    expected: usize,
    findings: &mut Vec<Finding>,
) -> Vec<f32> {
    let mut values = Vec::new();
    let mut first_message = None;
    let (mut lone_numbers, mut after_messages) = (Vec::new(), Vec::new());
    for (line_number, line) in (first_line..).zip(body.split(|&byte| byte == b'\n')) {
        // Progress is often rewritten in place, after a carriage return.
        for line in line.split(|&byte| byte == b'\r') {
            let line = line.split(|&byte| byte == b'#').next().unwrap_or_default();
            let start = values.len();
            if read_line(line, &mut values) {
                first_message.get_or_insert((line_number, line, values.len() >= expected));
                after_messages.extend((values.len() > start).then_some(start));
            } else if values.len() == start + 1 && lone_numbers.len() < MOST_LONE_NUMBERS {
                lone_numbers.push(start);
            }
        }
    }

    after_messages.into_iter().for_each(|place| strip_counter(&mut values, place));
    if !lone_numbers.is_empty() && values.len() == expected + lone_numbers.len() {
        let mut places = 0..;
        values.retain(|_| {
            places.next().is_some_and(|place| lone_numbers.binary_search(&place).is_err())
        });
        findings.push(Finding::viewer_problem(Kind::StrayNumbers));
    }
    if let Some((line_number, line, is_after_pixels)) = first_message {
        let found = if is_after_pixels { Finding::note } else { Finding::viewer_problem };
        findings.push(found(Kind::StrayText(line_number, excerpt(line))));
    }
    if let Some(&value) = values.iter().find(|value| value.is_finite() && value.fract() != 0.0) {
        findings.push(Finding::viewer_problem(Kind::Decimals(value)));
    }
    values
}

/// Appends the line's values, and says whether it also held a message.
///
/// A message has numbers of its own, as in "Scanlines remaining: 7", and may lack a line end, so
/// only whole pixels before its first word or after its last are kept.
fn read_line(line: &[u8], values: &mut Vec<f32>) -> bool {
    let mut kept = values.len();
    let (mut has_message, mut last_word): (bool, &[u8]) = (false, &[]);
    for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        if let Some(number) = parse_number(word) {
            values.push(number as f32);
            continue;
        }
        if !has_message {
            kept += (values.len() - kept) / 3 * 3;
        }
        values.truncate(kept);
        (has_message, last_word) = (true, word);
    }
    // As in "42%204 226 255", where the message runs into the pixel.
    let digits = last_word.rsplit(|byte| !byte.is_ascii_digit()).next().and_then(parse_number);
    if let Some(red) = digits.filter(|_| (values.len() - kept) % 3 == 2) {
        values.insert(kept, red as f32);
    }
    if has_message {
        values.drain(kept..kept + (values.len() - kept) % 3);
    }
    has_message
}

/// A progress counter with no line end runs into the next red, as 7 and 204 do in "7204". This
/// keeps the last digits that come nearest to the next pixel's red.
fn strip_counter(values: &mut [f32], place: usize) {
    let (joined, Some(&next)) = (values[place], values.get(place + 3)) else { return };
    let endings = [joined, joined % 1000.0, joined % 100.0, joined % 10.0].into_iter();
    let nearest = endings.min_by(|a, b| (a - next).abs().total_cmp(&(b - next).abs()));
    values[place] = nearest.unwrap_or(joined);
}
