//! PPM, plain and binary, read as its author meant it. Whatever a viewer would refuse is noted.

use encoding_rs::{Encoding, UTF_8};

use super::excerpt::excerpt;
use super::header::{self, Header};
use super::plain_values::{self, parse_number};
use super::rows;
use crate::finding::{BadValues, Finding, Kind};
use crate::measure::picture::{Format, Picture, ROUNDING_BLUR};
use crate::unreadable::{PpmProblem, Unreadable};

/// NaN cast to an integer often prints as the most negative one, which is at least this large.
const NAN_AS_INTEGER: f32 = 1e9;
/// This many bytes are enough to tell text from binary pixels.
const SNIFFED_BYTES: usize = 600;
/// Values that lack their scale may still overshoot 1 by a little.
const MOST_UNSCALED: f32 = 1.5;
/// Fewer bytes than this after binary pixels are a closing message or a line end.
const TRAILING_BYTES: usize = 100;

pub fn decode(bytes: &[u8]) -> Result<Picture, Unreadable> {
    let mut findings = Vec::new();
    let byte_order_mark = Encoding::for_bom(bytes);
    let text = byte_order_mark.map(|_| UTF_8.decode(bytes).0);
    if let Some((encoding, _)) = byte_order_mark {
        findings.push(Finding::note(Kind::ByteOrderMark(encoding.name())));
    }
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let mut header = header::find(bytes)?;
    if header.start > 0 {
        findings
            .push(Finding::viewer_problem(Kind::TextBeforeHeader(excerpt(&bytes[..header.start]))));
    }
    findings.extend(header.misspelt.take().map(Kind::HeaderMisspelt).map(Finding::mistake));
    let values = values(bytes, &mut header, text.is_some(), &mut findings)?;
    findings.extend(range_findings(&values, &header, &bytes[header.end..]));
    Ok(rows::straightened(picture(&values, &header, findings)))
}

/// The values after the header, which is corrected if they show it to be wrong.
fn values(
    bytes: &[u8],
    header: &mut Header,
    was_text: bool,
    findings: &mut Vec<Finding>,
) -> Result<Vec<f32>, Unreadable> {
    let (mut body, expected) = (&bytes[header.end..], 3 * header.width * header.height);
    let error = |problem| header::error(bytes, header.end, problem);
    let is_binary = is_binary(body, header, expected);
    if is_binary != header.is_binary {
        findings.push(Finding::mistake(Kind::WrongMagic(header.is_binary)));
    }
    if let Some(second) = second_picture(body, header, bytes) {
        findings.push(Finding::mistake(Kind::SecondPicture));
        body = &body[..second];
    }
    if is_binary && let Some(comment) = late_comment(body, header) {
        let line = header::line(bytes, header.end + 1);
        findings.push(Finding::viewer_problem(Kind::StrayText(line, excerpt(comment))));
        body = &body[1 + comment.len()..];
    }
    let mut values = match (is_binary, was_text) {
        (true, true) => return Err(error(PpmProblem::BinaryAsText)),
        (true, false) => binary_values(body, header.maximum, expected, findings),
        (false, _) => plain_values::read(body, header::line(bytes, header.end), expected, findings),
    };
    let first_line = body.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let shares_a_line =
        first_line.split(u8::is_ascii_whitespace).filter_map(parse_number).count() % 3 == 2;
    let maximum = if !is_binary && shares_a_line && values.len() + 1 == expected {
        findings.push(Finding::mistake(Kind::MaximumMissing));
        values.insert(0, header.maximum as f32);
        255
    } else {
        header.maximum
    };
    if !(1..=65_535).contains(&maximum) {
        return Err(error(PpmProblem::BadMaximum(maximum)));
    }
    if values.len() < 3 {
        return Err(error(PpmProblem::NoValues(
            (!body.trim_ascii().is_empty()).then(|| excerpt(body)),
        )));
    }
    header.maximum = maximum;
    Ok(values)
}

/// Whether the pixels are bytes, as the header says unless they plainly are not.
fn is_binary(body: &[u8], header: &Header, expected: usize) -> bool {
    let start = &body[..body.len().min(SNIFFED_BYTES)];
    let is_of_numbers = |byte: &&u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
    let of_numbers = start.iter().filter(is_of_numbers).count();
    if header.is_binary {
        of_numbers < start.len() || body.len() <= 2 * expected - 2
    } else {
        2 * of_numbers < start.len() && body.len() == expected + 1
    }
}

/// A comment between the header's last white space and a whole picture's bytes. netpbm takes it for
/// pixels, which would pass for channels in the wrong order.
fn late_comment<'a>(body: &'a [u8], header: &Header) -> Option<&'a [u8]> {
    let pixels = 3 * header.width * header.height * bytes_per_value(header.maximum);
    match &body[..body.len().checked_sub(pixels)?] {
        [_, comment @ .., b'\n'] if comment.starts_with(b"#") => Some(comment),
        _ => None,
    }
}

fn bytes_per_value(maximum: u64) -> usize {
    if maximum > 255 { 2 } else { 1 }
}

/// The offset in `body` at which the same header comes again.
fn second_picture(body: &[u8], header: &Header, bytes: &[u8]) -> Option<usize> {
    let (own, least) = (&bytes[header.start..header.end], 3 * header.width * header.height);
    let mut later = (least..body.len()).filter(|&at| body[at] == b'P');
    later.find(|&at| body[at..].starts_with(own))
}

fn picture(values: &[f32], header: &Header, mut findings: Vec<Finding>) -> Picture {
    let has_decimals = findings.iter().any(|finding| matches!(finding.kind, Kind::Decimals(_)));
    let most = values.iter().fold(0.0, |most: f32, value| most.max(*value));
    let is_unscaled = header.maximum >= 255 && most > 0.0 && most <= MOST_UNSCALED;
    if is_unscaled {
        findings.push(Finding::mistake(Kind::NotScaled(has_decimals)));
    }
    let maximum = if is_unscaled { 1.0 } else { header.maximum as f32 };
    // Whole numbers were rounded down, and the checker allows for that. Decimals were not.
    let rounding = if has_decimals { 0.5 } else { 0.0 };
    // A fraction of 1 is what the book multiplies by 255.99.
    let scale = if has_decimals && maximum == 1.0 { 255.99 } else { 255.0 / maximum };
    let level = |value: f32| if is_lost(value) { f32::NAN } else { value * scale - rounding };
    let levels = values.chunks_exact(3).map(|pixel| [0, 1, 2].map(|c| level(pixel[c]))).collect();
    // With a small maximum, rounding is coarser than a level.
    let coarseness = if has_decimals { 0.0 } else { (255.0 / f64::from(maximum) - 1.0).max(0.0) };
    let blur = ROUNDING_BLUR + 0.6 * coarseness;
    Picture { blur, findings, ..Picture::new(header.width, header.height, levels, Format::Ppm) }
}

/// `body` starts with the white space that ends the header.
fn binary_values(
    body: &[u8],
    maximum: u64,
    expected: usize,
    findings: &mut Vec<Finding>,
) -> Vec<f32> {
    let size = bytes_per_value(maximum);
    let mut bytes = body.to_vec();
    if body.starts_with(b"\r\n") && body.len() > 1 + size * expected {
        if body.len() == 2 + size * expected {
            bytes.remove(0);
        } else {
            bytes = (0..body.len())
                .filter(|&at| !body[at..].starts_with(b"\r\n"))
                .map(|at| body[at])
                .collect();
        }
        findings.push(Finding::note(Kind::TextMode));
    }
    let mut pixels = bytes.get(1..).unwrap_or_default();
    if (size * expected..size * expected + TRAILING_BYTES).contains(&pixels.len()) {
        pixels = &pixels[..size * expected];
    }
    let value = |bytes: &[u8]| bytes.iter().fold(0.0, |high, &low| 256.0 * high + f32::from(low));
    pixels.chunks_exact(size).map(value).collect()
}

fn is_lost(value: f32) -> bool {
    value.is_nan() || value.abs() >= NAN_AS_INTEGER
}

fn range_findings(values: &[f32], header: &Header, body: &[u8]) -> Vec<Finding> {
    let first = |wrong: &dyn Fn(f32) -> bool| {
        let place = values.iter().position(|&value| wrong(value))?;
        let count = values.iter().filter(|&&value| wrong(value)).count();
        let (column, row) = (place / 3 % header.width + 1, place / 3 / header.width + 1);
        let is_it = |word: &&[u8]| {
            parse_number(word)
                .is_some_and(|number| (number as f32).total_cmp(&values[place]).is_eq())
        };
        let word = body.split(u8::is_ascii_whitespace).find(is_it);
        let first = word.map_or_else(|| values[place].to_string(), excerpt);
        Some(BadValues { count, first, place: [column, row] })
    };
    // A decimal such as 255.99 is the maximum, not yet rounded down.
    let maximum = header.maximum as f32;
    let outside = first(&|value| !is_lost(value) && (value < 0.0 || value >= maximum + 1.0));
    let outside = outside.map(|values| Kind::OutOfRange(values, maximum));
    outside.into_iter().chain(first(&is_lost).map(Kind::NotANumber)).map(Finding::mistake).collect()
}
