//! A PPM's header, found among whatever else the program printed first.

use super::excerpt::excerpt;
use super::plain_values::is_number;
use crate::check::unreadable::{HeaderField, PpmProblem, Unreadable, checked_size};

/// A header is looked for this far into the file.
const MOST_PREAMBLE: usize = 1 << 20;

pub struct Header {
    /// Where it starts and ends.
    pub start: usize,
    pub end: usize,
    pub is_binary: bool,
    pub width: usize,
    pub height: usize,
    pub maximum: u64,
}

/// A place in the file.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// The first whole header. A compiler's warning may quote `P3` before that.
pub fn find(bytes: &[u8]) -> Result<Header, Unreadable> {
    let is_magic = |&at: &usize| {
        matches!(
            bytes[at..],
            [b'P', b'3' | b'6'] | [b'P', b'3' | b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..]
        ) && (at == 0 || bytes[at - 1].is_ascii_whitespace())
    };
    let starts_line = |&at: &usize| at == 0 || b"\r\n".contains(&bytes[at - 1]);
    let magics = (0..bytes.len().min(MOST_PREAMBLE)).filter(is_magic);
    let header_at = |at: usize| Cursor { bytes, at }.header();
    // One at the start of a line is meant as the header, whole or not.
    let meant = magics
        .clone()
        .find(starts_line)
        .or_else(|| magics.clone().find(|&at| header_at(at).is_ok()));
    match (meant.or(magics.clone().next()), bytes.trim_ascii()) {
        (Some(at), _) => header_at(at),
        (None, []) => Err(Unreadable::Empty),
        (None, [b'P', 0, ..] | [0, b'P', ..]) => Err(error(bytes, 0, PpmProblem::UnmarkedUtf16)),
        (None, start) => Err(error(bytes, 0, PpmProblem::NoMagicNumber(excerpt(start)))),
    }
}

/// The number of the line that this place is on.
pub fn line(bytes: &[u8], at: usize) -> usize {
    1 + bytes[..at].iter().filter(|&&byte| byte == b'\n').count()
}

pub fn error(bytes: &[u8], at: usize, problem: PpmProblem) -> Unreadable {
    Unreadable::Ppm(line(bytes, at), problem)
}

impl Cursor<'_> {
    fn header(mut self) -> Result<Header, Unreadable> {
        let (start, is_binary) = (self.at, self.bytes[self.at + 1] == b'6');
        self.at += 2;
        let (width, height) = checked_size(
            self.whole_number(HeaderField::Width)?,
            self.whole_number(HeaderField::Height)?,
        )?;
        let maximum = self.whole_number(HeaderField::Maximum)?;
        Ok(Header { start, end: self.at, is_binary, width, height, maximum })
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
                Err(error(self.bytes, self.at, PpmProblem::BadField(field, found)))
            }
        }
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &[u8] {
        let start = self.at;
        self.at += self.bytes[start..].iter().take_while(|&&byte| wanted(byte)).count();
        &self.bytes[start..self.at]
    }
}
