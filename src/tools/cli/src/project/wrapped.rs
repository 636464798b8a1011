//! Runs the learner's real program around a `ray_color` that we control: first to test `main` and the
//! world, and then for a picture that takes seconds.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use raysteps::say;
use raysteps_check::{Kind, Picture, Search, Severity, Verdict, decode_whole};

use super::outcome::{Activity, Found};
use super::picture::{Output, Run};
use crate::copy::ProjectCopy;
use crate::find::Wrapping;
use crate::functions::Progress;
use crate::main_test::{self, Halt, Log, Orders, Spot, Subject, Summary, Thinning, Trial, samples};
use crate::plan::wrapper::{EXAMINE, TRACE};
use crate::plan::{Plan, TextEdit};
use crate::system::files::Stamp;
use crate::system::process::{Ending, Stop};

/// A run with more calls of `ray_color` than this is cut off, and the copy is given fewer samples. The
/// book's usual picture has 9 million.
const QUICK_CALLS: u64 = 20_000_000;
/// Those fewer samples. The first is a square, for the third book's grid, and divides among threads.
const FEWER_SAMPLES: [u32; 2] = [16, 4];

/// Builds the wrapped program with this edit, and gives what runs it.
pub type Build<'a> = &'a dyn Fn(&mut Wrapping, TextEdit) -> Result<Option<Command>, Stop>;

/// The wrapped program, and all that is known of it.
pub struct Program<'a, 'b> {
    pub run: Run<'a, 'b>,
    pub copy: &'b ProjectCopy,
    pub plan: &'b Plan,
    pub functions: &'b Progress,
    pub build: Build<'b>,
}

/// One build of it.
struct Built {
    command: RefCell<Command>,
    wrapping: Wrapping,
    lowered_samples: Option<u32>,
}

/// One run of it.
struct Ran<'a> {
    output: Result<Output, Found<'a>>,
    log: Log,
    is_cut_off: bool,
}

impl<'a> Program<'a, '_> {
    /// Also fills in what was checked. `None` if the program as it was written has yet to be run.
    pub fn judge(&self, summary: &mut Summary) -> Result<Option<Found<'a>>, Stop> {
        let Some(wrapping) = &self.plan.wrapping else { return Ok(None) };
        let texts = self.copy.contents.code();
        let declared: Vec<u32> = texts
            .flat_map(|it| samples::declared(&it.bytes, &wrapping.passed_sample_counts))
            .collect();
        let Some((built, first)) = self.first_run(wrapping, &declared)? else {
            return Ok(None);
        };
        let subject = Subject {
            plan: self.plan,
            wrapping: &built.wrapping,
            functions: self.functions,
            folder: &self.copy.project,
            declared_samples: &declared,
            lowered_samples: built.lowered_samples,
        };
        let output = match first.output {
            Ok(output) => Some(output),
            Err(_) if first.is_cut_off => None,
            Err(found) => return Ok(Some(found)),
        };
        let picture = output.as_ref().and_then(|output| decode_whole(&output.bytes).ok());
        if let Some(fault) =
            picture.as_ref().filter(|_| first.is_cut_off).and_then(main_test::endless_rows)
        {
            return Ok(Some(Found::Function(subject.report_on_main(fault))));
        }
        let has_more_pictures = output.is_some_and(|output| output.has_more_pictures);
        let trial = Trial {
            picture: picture.filter(|_| !first.is_cut_off),
            log: first.log,
            has_more_pictures,
        };

        let report;
        (*summary, report) =
            main_test::test(&subject, &trial, &mut |orders| self.picture(&built, orders))?;
        match report {
            Some(report) => Ok(Some(Found::Function(report))),
            None if first.is_cut_off => Ok(Some(too_long(&trial.log))),
            None => self.preview(&built, &subject, &trial.log, summary),
        }
    }

    /// The first run that ends by itself, with fewer samples if need be. `None` if wrapping has failed.
    fn first_run(
        &self,
        wrapping: &Wrapping,
        declared: &[u32],
    ) -> Result<Option<(Built, Ran<'a>)>, Stop> {
        let fewer = FEWER_SAMPLES.into_iter().filter(|most| declared.iter().any(|it| it > most));
        let mut attempts = [None].into_iter().chain(fewer.map(Some)).peekable();
        let mut wrapping = wrapping.clone();
        while let Some(lowered_samples) = attempts.next() {
            (self.run.progress)(Activity::Building);
            let passed = wrapping.passed_sample_counts.clone();
            let edit = |_: &Path, text: Vec<u8>| match lowered_samples {
                Some(most) => samples::lowered(text, &passed, most),
                None => text,
            };
            let Some(command) = (self.build)(&mut wrapping, &edit)? else { break };
            let built =
                Built { command: command.into(), wrapping: wrapping.clone(), lowered_samples };
            (self.run.progress)(Activity::TestingMain);
            let most_calls = attempts.peek().map(|_| QUICK_CALLS);
            let mut ran = self.run_with(&built, &main_test::first_orders(most_calls, EXAMINE))?;
            // Our queries are rays that their own program never has, so they alone may have crashed it.
            if ran.has_crashed() {
                ran = self.run_with(&built, &main_test::first_orders(most_calls, TRACE))?;
            }
            // The program as it was written shows whose crash that is, unless it would take an hour to.
            let is_theirs =
                lowered_samples.is_some() && ran.log.calls() > 0 && !ran.has_said("sample");
            if (ran.has_crashed() && !is_theirs) || (ran.output.is_ok() && ran.log.calls() == 0) {
                break;
            } else if !ran.is_cut_off || attempts.peek().is_none() {
                return Ok(Some((built, ran)));
            }
        }
        Ok(None)
    }

    fn run_with(&self, built: &Built, orders: &Orders) -> Result<Ran<'a>, Stop> {
        let log: PathBuf = self.copy.write_beside("log", &[])?;
        let mut command = built.command.borrow_mut();
        command.env("RAYSTEPS_ORDERS", self.copy.write_beside("orders", &orders.to_bytes())?);
        command.env("RAYSTEPS_LOG", &log);
        let output =
            self.run.output(&mut command, &|| Stamp::of(&log).map_or(0, |it| it.length))?;
        let log = Log::read(&fs::read(&log).unwrap_or_default());
        let is_slow = matches!(output, Err(Found::Run(Ending::Slow(_), _)));
        Ok(Ran { output, is_cut_off: is_slow || log.calls() > orders.most_calls, log })
    }

    fn picture(&self, built: &Built, orders: &Orders) -> Result<Picture, Halt> {
        let ran = self.run_with(built, orders).map_err(Halt::Stop)?;
        let output = ran.output.ok().filter(|_| !ran.is_cut_off);
        output.and_then(|output| decode_whole(&output.bytes).ok()).ok_or(Halt::Unclear)
    }

    /// The picture, thinned if it would take long. It is searched only if it is of the first book's.
    fn preview(
        &self,
        built: &Built,
        subject: &Subject,
        log: &Log,
        summary: &mut Summary,
    ) -> Result<Option<Found<'a>>, Stop> {
        let request = self.run.request;
        let has_target = request.options.target.is_some();
        let Thinning { every, is_faithful } =
            Thinning::of(log, summary, has_target || !summary.is_own_scene);
        // With fewer samples, a divisor that we have not understood may make the picture too dark.
        let is_faithful =
            is_faithful && (built.lowered_samples.is_none() || summary.gamma.is_some());
        if request.against.is_some() || (has_target && !is_faithful) {
            return Ok(None);
        }
        (self.run.progress)(Activity::Running);
        summary.thinning = every;
        let output = match self.run_with(built, &Orders::thinned(every))?.output {
            Ok(output) => output,
            Err(found) => return Ok(Some(found)),
        };
        let search = if is_faithful { search_for(summary, has_target) } else { Search::Off };
        let mut found =
            self.run.judge(output, search, Some(summary.with_cleared(self.functions.code())))?;
        if let Found::Diagnosed(origin, diagnosis) = &mut found {
            // Only the colours of the program as it was written can show that they lack their scale.
            if built.lowered_samples.is_some() && summary.gamma.is_none() {
                diagnosis.findings.retain(|it| !matches!(it.kind, Kind::NotScaled(_)));
                if diagnosis.findings.iter().all(|it| it.severity == Severity::Note) {
                    diagnosis.verdict = Verdict::Ok;
                }
            }
            let mistake = diagnosis.findings.iter().find(|it| it.severity == Severity::Mistake);
            origin.place =
                mistake.and_then(|it| spot_of(&it.kind)).map(|it| subject.place_of(&it).1);
        }
        Ok(Some(found))
    }
}

impl Ran<'_> {
    fn has_said(&self, word: &str) -> bool {
        matches!(&self.output, Err(Found::Run(_, said)) if said.to_lowercase().contains(word))
    }

    fn has_crashed(&self) -> bool {
        matches!(self.output, Err(Found::Run(Ending::Exited(_), _)))
    }
}

/// How far the picture's search goes.
pub fn search_for(summary: &Summary, has_target: bool) -> Search {
    match (has_target, summary.is_own_scene) {
        (true, _) => Search::Full,
        (false, true) => Search::Off,
        (false, false) => Search::NamedOnly,
    }
}

/// The part of the render loop behind a flaw of the file.
fn spot_of(kind: &Kind) -> Option<Spot> {
    match kind {
        Kind::TextBeforeHeader(text) | Kind::StrayText(_, text) => {
            Some(Spot::Printing(text.clone()))
        }
        Kind::HeaderMisspelt(_) | Kind::MaximumMissing | Kind::WrongMagic(_) => Some(Spot::Header),
        Kind::Decimals(_) => Some(Spot::Scale),
        _ => None,
    }
}

fn too_long<'a>(log: &Log) -> Found<'a> {
    let millions = log.calls() / 1_000_000;
    let why = say!(
        "Your program was stopped after {millions} million calls of `ray_color`, with no picture yet, so \
         `main` was not checked. Use fewer samples or pixels. If it should need far fewer calls, look for \
         a loop that never ends.\n",
        "程序调用了 {millions} 百万次 `ray_color` 还没画完，已被终止，所以没能检查 `main`。请减少采样数或像素数。如果本来用不了这么多次，请找找有没有死循环。\n"
    );
    Found::NotJudged("slow", why)
}
