//! Shows a report's panels: in a PNG file, and on the terminal.

use std::fs;
use std::path::Path;

use image::RgbImage;
use raysteps::language::spoken;
use raysteps::runner::failure::Failure;
use raysteps::runner::output::write_png;
use raysteps::runner::preview::{preview, preview_within};
use raysteps::runner::safe_file::SafeFile;
use raysteps::say;
use raysteps_check::{Image, Panel};

use crate::sheet::{PAPER, panels};

/// Pixels between panels on the terminal.
const GAP: u32 = 16;

/// Where `--report` goes.
pub struct ReportFile(SafeFile);

impl ReportFile {
    pub fn prepare(path: &Path) -> Result<ReportFile, Failure> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(Failure::Usage(say!(
                "'{}' must end in .png",
                "'{}' 必须以 .png 结尾",
                path.display()
            )));
        }
        SafeFile::prepare(path).map(ReportFile)
    }

    /// Refuses to replace the picture being judged. Its bytes tell, by whatever name or pipe they came.
    pub fn spare(&self, picture: &[u8]) -> Result<(), Failure> {
        let path = self.0.name();
        let may_be_it =
            path.metadata().is_ok_and(|old| old.is_file() && old.len() == picture.len() as u64);
        if may_be_it && fs::read(path).is_ok_and(|old| old == picture) {
            return Err(would_overwrite());
        }
        Ok(())
    }

    /// Refuses to replace this file, which holds the picture of an earlier run.
    pub fn spare_file(&self, file: &Path) -> Result<(), Failure> {
        let [report, picture] = [self.0.name(), file].map(|path| fs::canonicalize(path).ok());
        if picture.is_some() && report == picture { Err(would_overwrite()) } else { Ok(()) }
    }

    fn save(&self, report: &Report) -> Result<(), Failure> {
        let sheet = panels(&report.0);
        self.0.save(&|writer| write_png(&sheet, writer))
    }
}

fn would_overwrite() -> Failure {
    Failure::Usage(say!(
        "the report would overwrite the picture; pick another name",
        "报告会覆盖原图，请换一个文件名"
    ))
}

/// The panels, each with its label.
pub struct Report(Vec<(&'static str, RgbImage)>);

impl Report {
    /// Saves the panels if there is a file for them, and gives their preview if one is wanted.
    pub fn deliver(
        previews: bool,
        file: Option<&ReportFile>,
        panels: impl FnOnce() -> Vec<(Panel, Image)>,
    ) -> Result<String, Failure> {
        Report::deliver_labelled(previews, file, || labelled(panels()))
    }

    /// Does as [`Report::deliver`], for panels with labels of the caller's own.
    pub fn deliver_labelled(
        previews: bool,
        file: Option<&ReportFile>,
        panels: impl FnOnce() -> Vec<(&'static str, Image)>,
    ) -> Result<String, Failure> {
        let report = Report::saved(previews, file, panels)?;
        let strip = report.strip().filter(|_| previews);
        Ok(strip
            .map(|(strip, labels)| format!("{}{labels}\n\n", preview(&strip)))
            .unwrap_or_default())
    }

    /// The report of these panels, which is saved if there are any and there is a file for it.
    /// They take time to draw, so it is empty if neither a preview nor a file wants them.
    pub fn saved(
        previews: bool,
        file: Option<&ReportFile>,
        panels: impl FnOnce() -> Vec<(&'static str, Image)>,
    ) -> Result<Report, Failure> {
        let panels = if previews || file.is_some() { panels() } else { Vec::new() };
        let as_picture = |(label, Image { width, height, rgb, .. })| {
            (label, RgbImage::from_raw(width, height, rgb).expect("three bytes a pixel"))
        };
        let report = Report(panels.into_iter().map(as_picture).collect());
        file.iter().filter(|_| !report.0.is_empty()).try_for_each(|file| file.save(&report))?;
        Ok(report)
    }

    /// A preview in at most this many lines: of all the panels, or of the learner's picture alone.
    pub fn preview_within(&self, lines: u16, shows_all: bool) -> Option<String> {
        if shows_all {
            let (strip, labels) = self.strip()?;
            return Some(format!("{}{labels}\n", preview_within(&strip, lines - 1)));
        }
        Some(preview_within(&self.0.first()?.1, lines))
    }

    /// The panels in a row, and their labels as text, which would be unreadable if they were drawn.
    fn strip(&self) -> Option<(RgbImage, String)> {
        let (width, height) = self.0.first()?.1.dimensions();
        let pitch = width + GAP;
        let strip = RgbImage::from_fn(self.0.len() as u32 * pitch - GAP, height, |x, y| {
            *self.0[(x / pitch) as usize].1.get_pixel_checked(x % pitch, y).unwrap_or(&PAPER)
        });
        let labels: Vec<_> = self.0.iter().map(|(label, _)| *label).collect();
        Some((strip, labels.join(" | ")))
    }
}

/// The checker's panels, with their labels in the language of this process.
pub fn labelled(panels: Vec<(Panel, Image)>) -> Vec<(&'static str, Image)> {
    panels.into_iter().map(|(panel, image)| (panel.label(spoken()), image)).collect()
}
