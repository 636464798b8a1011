//! Runs a program, and judges the picture on its stdout or in the file that it wrote.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use raysteps::language::pick;
use raysteps::say;
use raysteps_check::{Code, Render, Search, diagnose};

use super::outcome::{Activity, Found, Origin};
use super::request::Request;
use super::signs;
use crate::copy::ProjectCopy;
use crate::input;
use crate::rust::cargo;
use crate::system::files::{PICTURES, Stamps, ends_in, relative};
use crate::system::process::{self, Ending, Stop};
use crate::system::spinner::with_progress;
use crate::system::terminal::with_last_words;

/// One run of the learner's program.
pub struct Run<'a, 'b> {
    pub request: &'a Request,
    /// `None` for a command that the learner typed, which runs in their own folder.
    pub copy: Option<&'b ProjectCopy>,
    pub is_cancelled: &'b dyn Fn() -> bool,
    pub progress: &'b dyn Fn(Activity),
}

/// The picture of one run.
pub struct Output {
    /// The file, as the program names it. `None` for stdout.
    written: Option<PathBuf>,
    pub bytes: Vec<u8>,
    /// Whether it wrote other pictures too.
    pub has_more_pictures: bool,
}

impl<'a> Run<'a, '_> {
    /// Runs the program, and gives its picture or why there is none. `work_done` grows while it is at work.
    pub fn output(
        &self,
        command: &mut Command,
        work_done: &dyn Fn() -> u64,
    ) -> Result<Result<Output, Found<'a>>, Stop> {
        let Request { input, timeout, .. } = self.request;
        let before = self.pictures();
        // With no --input it gets an empty line, which shows us whether it reads one.
        let typed = input.join("\n") + "\n";
        let (mut finished, has_read) =
            process::run_with_input(command, &typed, *timeout, work_done, self.is_cancelled)?;
        if let Some(copy) = self.copy {
            finished.stderr = copy.with_own_paths(cargo::programs_words(&finished.stderr));
        }
        let written = self.pictures().new_since(&before);
        let has_begun = !written.is_empty() || finished.stdout.starts_with(b"P");
        let output = if finished.succeeded() {
            self.read(&written, std::mem::take(&mut finished.stdout))?
        } else {
            Err(Found::Run(finished.ending, finished.stderr.clone()))
        };
        // The next run must find the copy as this one did: a program may append, or refuse to overwrite.
        if let Some(copy) = self.copy {
            written
                .iter()
                .filter(|it| !before.0.contains_key(*it))
                .try_for_each(|it| copy.remove(it))?;
        }
        let has_no_picture = output.is_err();
        let has_ended = matches!(finished.ending, Ending::Exited(_));
        let reads_arguments = || self.copy.is_some_and(|it| signs::reads_arguments(&it.contents));
        let why = if has_no_picture && has_read && input.is_empty() {
            say!(
                "Your program waits for something to be typed, and made no picture without it. \
                 Give that with --input, once for each line: `raysteps test --input 1`.\n",
                "你的程序在等待键盘输入，没有输入就没能画出图片。请用 --input 提供输入，每行写一次，例如 `raysteps test --input 1`。\n"
            )
        } else if has_no_picture && has_ended && !has_begun && reads_arguments() {
            let what = say!(
                "Your program reads its command line, and stopped when it was given no arguments. \
                 If it needs some, run it with `raysteps test -- COMMAND ARGUMENTS`.",
                "你的程序会读取命令行参数，这次没给参数，它就退出了。如果它需要参数，请用 `raysteps test -- COMMAND ARGUMENTS` 运行。"
            );
            with_last_words(what, &finished.stderr)
        } else {
            return Ok(output);
        };
        Ok(Err(Found::NotJudged("input", why)))
    }

    /// The files that may be its picture.
    fn pictures(&self) -> Stamps {
        match (&self.request.picture, self.copy) {
            (Some(file), None) => Stamps::of([file.clone()]),
            (Some(file), Some(copy)) => Stamps::of([copy.of(&here().join(file))]),
            (None, None) => Stamps::take(&[here()], &PICTURES),
            (None, Some(copy)) => {
                Stamps::of(copy.files().into_iter().filter(|it| ends_in(it, &PICTURES)))
            }
        }
    }

    /// The picture on stdout, or else in the last of the files that were written.
    fn read(&self, files: &[PathBuf], stdout: Vec<u8>) -> Result<Result<Output, Found<'a>>, Stop> {
        let has_more_pictures = files.len() > 1;
        let is_picture = |bytes: &[u8]| Render::read(bytes).map(drop);
        let file = match (files.last(), &self.request.picture) {
            (Some(file), Some(_)) => file,
            (None, Some(wanted)) => {
                let why = pick("the program did not write it", "程序没有写出这个文件");
                return Err(input::refusal(wanted, why).into());
            }
            (file, None) => match (is_picture(&stdout), file) {
                (Ok(()), _) => {
                    return Ok(Ok(Output { written: None, bytes: stdout, has_more_pictures }));
                }
                // Chatter may look like the start of a picture: "Writing a P3 file".
                (Err(_), Some(file)) => file,
                (Err(why), None) => return Ok(Err(Found::NoPicture(Origin::default(), why))),
            },
        };
        let bytes = input::read(file)?;
        let theirs = self.copy.map_or(here().join(file), |copy| copy.original(file));
        self.request.report.iter().try_for_each(|report| report.spare_file(&theirs))?;
        let written = Some(short(&theirs));
        Ok(match is_picture(&bytes) {
            Ok(()) => Ok(Output { written, bytes, has_more_pictures }),
            Err(why) => Err(Found::NoPicture(Origin { written, ..Origin::default() }, why)),
        })
    }

    /// Judges the picture, and keeps it. `code` is what the tests have found out.
    pub fn judge(
        &self,
        output: Output,
        search: Search,
        code: Option<Code>,
    ) -> Result<Found<'a>, Stop> {
        (self.progress)(Activity::Judging);
        let (written, bytes) = (output.written, &output.bytes[..]);
        let mut options = self.request.options.clone();
        (options.code, options.search) = (code, search);
        let origin = Origin { written: written.clone(), ..Origin::default() };
        let judged = match &self.request.against {
            Some(expected) => Render::read(bytes).map(|theirs| {
                Found::Compared(origin.clone(), theirs.compare(expected), theirs.into(), expected)
            }),
            None => with_progress(|| diagnose(bytes, &options))
                .map(|diagnosis| Found::Diagnosed(origin.clone(), diagnosis.into())),
        };
        let mut found = judged.unwrap_or_else(|why| Found::NoPicture(origin, why));
        if let (Some(copy), Found::Compared(origin, ..) | Found::Diagnosed(origin, _)) =
            (self.copy, &mut found)
        {
            let of_stdout = match image::guess_format(bytes) {
                Ok(image::ImageFormat::Png) => "image.png",
                Ok(image::ImageFormat::Jpeg) => "image.jpg",
                _ => "image.ppm",
            };
            let name = written.as_deref().and_then(Path::file_name);
            let kept = copy.keep_picture(name.unwrap_or(OsStr::new(of_stdout)), bytes)?;
            origin.kept = Some(short(&kept));
        }
        Ok(found)
    }
}

fn here() -> PathBuf {
    env::current_dir().unwrap_or_default()
}

/// The shorter of a file's full path and the way to it from here.
fn short(file: &Path) -> PathBuf {
    let ways = [relative(file, &here()), file.into()];
    ways.into_iter().min_by_key(|way| way.as_os_str().len()).unwrap_or_default()
}
