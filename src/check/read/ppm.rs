//! PPM, plain and binary, read as its author meant it. Whatever a viewer would refuse is noted.

use encoding_rs::{Encoding, UTF_8};

use super::excerpt::excerpt;
use super::plain_values::{self, is_number};
use super::rows;
use crate::check::finding::{BadValues, Finding, Kind};
use crate::check::measure::picture::{Format, Picture, ROUNDING_BLUR};
use crate::check::unreadable::{HeaderField, PpmProblem, Unreadable, checked_size};

/// NaN cast to an integer often prints as the most negative one, which is at least this large.
const NAN_AS_INTEGER: f32 = 1e9;

/// A place in the file.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

pub fn decode(bytes: &[u8]) -> Result<Picture, Unreadable> {
    let mut findings = Vec::new();
    let byte_order_mark = Encoding::for_bom(bytes);
    let text = byte_order_mark.map(|_| UTF_8.decode(bytes).0);
    if let Some((encoding, _)) = byte_order_mark {
        findings.push(Finding::note(Kind::ByteOrderMark(encoding.name())));
    }
    let mut cursor = Cursor { bytes: text.as_ref().map_or(bytes, |text| text.as_bytes()), at: 0 };

    let binary = cursor.skip_to_magic(&mut findings)?;
    let (width, height) = checked_size(
        cursor.whole_number(HeaderField::Width)?,
        cursor.whole_number(HeaderField::Height)?,
    )?;
    let maximum = cursor.whole_number(HeaderField::Maximum)?;
    if !(1..=65_535).contains(&maximum) {
        return Err(cursor.error(PpmProblem::BadMaximum(maximum)));
    }
    let (body, expected) = (&cursor.bytes[cursor.at..], 3 * width * height);
    let values = match (binary, &text) {
        (true, Some(_)) => return Err(cursor.error(PpmProblem::BinaryAsText)),
        (true, None) => binary_values(body, maximum, expected, &mut findings),
        (false, _) => plain_values::read(body, cursor.line(), expected, &mut findings),
    };
    if values.len() < 3 {
        let found = (!body.trim_ascii().is_empty()).then(|| excerpt(body));
        return Err(cursor.error(PpmProblem::NoValues(found)));
    }
    findings.extend(range_findings(&values, maximum as f32, width));

    // Whole numbers were rounded down, and the checker allows for that. Decimals were not.
    let has_decimals = findings.iter().any(|finding| matches!(finding.kind, Kind::Decimals(_)));
    let rounding = if has_decimals { 0.5 } else { 0.0 };
    let level = |value: f32| {
        if value.abs() < NAN_AS_INTEGER {
            value * 255.0 / maximum as f32 - rounding
        } else {
            f32::NAN
        }
    };
    let levels = values.chunks_exact(3).map(|pixel| [0, 1, 2].map(|c| level(pixel[c]))).collect();
    // With a small maximum, rounding is coarser than a level.
    let blur = ROUNDING_BLUR + 0.6 * (255.0 / maximum as f64 - 1.0).max(0.0);
    Ok(rows::straightened(Picture {
        blur,
        findings,
        ..Picture::new(width, height, levels, Format::Ppm)
    }))
}

impl Cursor<'_> {
    /// Moves past `P3` or `P6`, and says whether it was `P6`.
    fn skip_to_magic(&mut self, findings: &mut Vec<Finding>) -> Result<bool, Unreadable> {
        let is_magic = |at: usize| {
            matches!(
                self.bytes[at..],
                [b'P', b'3' | b'6'] | [b'P', b'3' | b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..]
            ) && (at == 0 || self.bytes[at - 1].is_ascii_whitespace())
        };
        let Some(at) = (0..self.bytes.len().min(1 << 20)).find(|&at| is_magic(at)) else {
            return Err(match self.bytes.trim_ascii() {
                [] => Unreadable::Empty,
                [b'P', 0, ..] | [0, b'P', ..] => self.error(PpmProblem::UnmarkedUtf16),
                start => self.error(PpmProblem::NoMagicNumber(excerpt(start))),
            });
        };
        if at > 0 {
            findings.push(Finding::note(Kind::TextBeforeHeader(excerpt(&self.bytes[..at]))));
        }
        self.at = at + 2;
        Ok(self.bytes[at + 1] == b'6')
    }

    fn whole_number(&mut self, field: HeaderField) -> Result<u64, Unreadable> {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            if self.bytes.get(self.at) != Some(&b'#') {
                break;
            }
            self.take_while(|byte| !b"\r\n".contains(&byte));
        }
        let word = self.take_while(|byte| !byte.is_ascii_whitespace() && byte != b'#').to_vec();
        match is_number(&word) {
            Some(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
            _ => {
                let found = (!word.is_empty()).then(|| excerpt(&word));
                Err(self.error(PpmProblem::BadField(field, found)))
            }
        }
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &[u8] {
        let start = self.at;
        self.at += self.bytes[start..].iter().take_while(|&&byte| wanted(byte)).count();
        &self.bytes[start..self.at]
    }

    fn line(&self) -> usize {
        1 + self.bytes[..self.at].iter().filter(|&&byte| byte == b'\n').count()
    }

    fn error(&self, problem: PpmProblem) -> Unreadable {
        Unreadable::Ppm(self.line(), problem)
    }
}

/// `body` starts with the white space that ends the header.
fn binary_values(
    body: &[u8],
    maximum: u64,
    expected: usize,
    findings: &mut Vec<Finding>,
) -> Vec<f32> {
    let size = if maximum > 255 { 2 } else { 1 };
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
    // Less than a row more is a closing message or a line end.
    if (size * expected..size * expected + 100).contains(&pixels.len()) {
        pixels = &pixels[..size * expected];
    }
    let value = |bytes: &[u8]| bytes.iter().fold(0.0, |high, &low| 256.0 * high + f32::from(low));
    pixels.chunks_exact(size).map(value).collect()
}

fn range_findings(values: &[f32], maximum: f32, width: usize) -> Vec<Finding> {
    let is_lost = |value: f32| value.is_nan() || value.abs() >= NAN_AS_INTEGER;
    let first = |wrong: &dyn Fn(f32) -> bool| {
        let place = values.iter().position(|&value| wrong(value))?;
        let count = values.iter().filter(|&&value| wrong(value)).count();
        let (column, row) = (place / 3 % width + 1, place / 3 / width + 1);
        Some(BadValues { count, first: values[place], place: [column, row] })
    };
    // A decimal such as 255.99 is the maximum, not yet rounded down.
    let outside = first(&|value| !is_lost(value) && (value < 0.0 || value >= maximum + 1.0));
    let outside = outside.map(|values| Kind::OutOfRange(values, maximum));
    outside.into_iter().chain(first(&is_lost).map(Kind::NotANumber)).map(Finding::mistake).collect()
}
