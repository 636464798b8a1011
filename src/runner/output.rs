//! Where the picture goes: plain PPM down a pipe, or a PNG or PPM file.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageError, RgbImage};

use super::bands;
use super::failure::{Failure, print, tell};
use super::flags::Flags;
use super::preview::preview;
use super::progress::Progress;
use super::safe_file::SafeFile;
use crate::frame::Frame;
use crate::say;

/// The place that a run will write to.
pub enum Output {
    Stdout,
    Png(SafeFile),
    Ppm(SafeFile),
}

impl Output {
    /// Picks the place, and refuses one that cannot be written.
    pub fn choose(step: &str, flags: &Flags) -> Result<Output, Failure> {
        let path = match &flags.output {
            Some(path) => path.clone(),
            None if io::stdout().is_terminal() => PathBuf::from(format!("{step}.png")),
            None => return Ok(Output::Stdout),
        };
        if has_extension(&path, "png") {
            Ok(Output::Png(SafeFile::prepare(&path)?))
        } else if has_extension(&path, "ppm") {
            Ok(Output::Ppm(SafeFile::prepare(&path)?))
        } else {
            Err(Failure::Usage(say!(
                "'{}' must end in .png or .ppm",
                "'{}' 必须以 .png 或 .ppm 结尾",
                path.display()
            )))
        }
    }

    /// Refuses to write over a file that the step reads.
    pub fn spare(&self, input: &Path) -> Result<(), Failure> {
        let (Output::Png(file) | Output::Ppm(file)) = self else { return Ok(()) };
        let [input, output] = [input, file.name()].map(|path| path.canonicalize().ok());
        if input.is_some() && input == output {
            return Err(Failure::Usage(say!(
                "the picture would be saved over the image that it reads; give -o another name",
                "画出的图会覆盖它要读取的图片；请用 -o 换一个文件名"
            )));
        }
        Ok(())
    }

    /// Renders the picture, band by band, and delivers it.
    pub fn render(
        &self,
        frame: &Frame,
        flags: &Flags,
        paint: &(dyn Fn(std::ops::Range<usize>) -> Vec<u8> + Sync),
    ) -> Result<(), Failure> {
        let render = |deliver: &mut dyn FnMut(&[u8]) -> Result<(), Failure>| {
            let mut progress = Progress::start(frame.pixel_count(), flags.quiet);
            bands::render(frame, flags.threads, paint, &mut |bytes| {
                progress.advance(bytes.len() / 3);
                deliver(bytes)
            })
        };
        let (Output::Png(file) | Output::Ppm(file)) = self else {
            // Each band is written while the next ones render.
            print(&ppm_header(frame))?;
            return render(&mut |bytes| {
                let written = io::stdout().write_all(&ppm_lines(bytes));
                written.map_err(|error| Failure::writing("stdout", error))
            })
            .and_then(|()| print(""));
        };

        let mut bytes = Vec::with_capacity(3 * frame.pixel_count());
        render(&mut |band| {
            bytes.extend_from_slice(band);
            Ok(())
        })?;
        let picture = RgbImage::from_raw(frame.width, frame.height, bytes)
            .expect("the bands cover every pixel");
        file.save(&|writer| match self {
            Output::Png(_) => write_png(&picture, writer),
            _ => {
                writer.write_all(ppm_header(frame).as_bytes())?;
                picture.chunks(3 * 4096).try_for_each(|part| writer.write_all(&ppm_lines(part)))
            }
        })?;
        if io::stdout().is_terminal() && !flags.quiet {
            print(&preview(&picture))?;
            tell(&say!(
                "Saved {} ({}x{})",
                "已保存 {}（{}x{}）",
                file.name().display(),
                frame.width,
                frame.height
            ));
        }
        Ok(())
    }
}

/// Whether the file name ends in this extension, in either case.
fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Encodes the picture as PNG.
pub fn write_png(picture: &RgbImage, writer: &mut dyn Write) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(writer, CompressionType::Fast, FilterType::Sub);
    picture.write_with_encoder(encoder).map_err(|error| match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

fn ppm_header(frame: &Frame) -> String {
    format!("P3\n{} {}\n255\n", frame.width, frame.height)
}

/// One `r g b` a line. The digits are worked out here because `write!` would take a tenth of a
/// `--fast` run.
fn ppm_lines(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(4 * bytes.len());
    for pixel in bytes.chunks_exact(3) {
        for (&value, end) in pixel.iter().zip(*b"  \n") {
            let digits = [b'0' + value / 100, b'0' + value / 10 % 10, b'0' + value % 10, end];
            let leading_zeros = usize::from(value < 100) + usize::from(value < 10);
            text.extend((u32::from_le_bytes(digits) >> (8 * leading_zeros)).to_le_bytes());
            text.truncate(text.len() - leading_zeros);
        }
    }
    text
}
