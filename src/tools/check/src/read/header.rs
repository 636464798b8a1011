//! A PPM's header, found among whatever else the program printed first.

use super::excerpt::excerpt;
use super::plain_values::parse_number;
use crate::unreadable::{HeaderField, PpmProblem, Unreadable, checked_size};

/// A header is looked for this far into the file.
const MOST_PREAMBLE: usize = 1 << 20;

/// What a PPM's header says.
pub struct Header {
    /// The offsets in the file at which the header starts and ends.
    pub start: usize,
    pub end: usize,
    pub is_binary: bool,
    pub width: usize,
    pub height: usize,
    pub maximum: u64,
    /// The first of its numbers that has something stuck to it.
    pub misspelt: Option<String>,
}

/// A place in the file.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
    misspelt: Option<String>,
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
    let header_at = |at: usize| Cursor { bytes, at, misspelt: None }.header();
    // A magic number at the start of a line is meant as the header, even if the rest is broken.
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
        // As in netpbm, the line end of a comment here is the white space that ends the header.
        self.skip_comment();
        Ok(Header {
            start,
            end: self.at,
            is_binary,
            width,
            height,
            maximum,
            misspelt: self.misspelt,
        })
    }

    fn whole_number(&mut self, field: HeaderField) -> Result<u64, Unreadable> {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            if !self.skip_comment() {
                break;
            }
        }
        let start = self.at;
        let digits = self.take_while(|byte| byte.is_ascii_digit() || byte == b'.').to_vec();
        // As in "384, 216", "400x225" and "255n".
        self.take_while(|byte| byte.is_ascii_graphic() && !byte.is_ascii_digit() && byte != b'#');
        match parse_number(&digits).filter(|number| number.fract() == 0.0) {
            Some(number) => {
                let word = &self.bytes[start..self.at];
                if !word.iter().all(u8::is_ascii_digit) {
                    self.misspelt.get_or_insert(excerpt(word));
                }
                Ok(number as u64)
            }
            None => {
                self.take_while(|byte| !byte.is_ascii_whitespace());
                let found = (self.at > start).then(|| excerpt(&self.bytes[start..self.at]));
                Err(error(self.bytes, self.at, PpmProblem::BadField(field, found)))
            }
        }
    }

    /// Goes to the end of the line if a comment starts here, and says whether one did.
    fn skip_comment(&mut self) -> bool {
        let is_comment = self.bytes.get(self.at) == Some(&b'#');
        if is_comment {
            self.take_while(|byte| !b"\r\n".contains(&byte));
        }
        is_comment
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &[u8] {
        let start = self.at;
        self.at += self.bytes[start..].iter().take_while(|&&byte| wanted(byte)).count();
        &self.bytes[start..self.at]
    }
}
