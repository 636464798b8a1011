//! Notices when the learner saves a source file, for `watch`.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use raysteps::runner::failure::Failure;

use super::request::Request;
use crate::copy::Contents;
use crate::cpp::{self, program::Program};
use crate::rust::{self, package::Package};
use crate::system::files::{Listing, Stamps, ends_in};

/// A project has few files, so looking this often costs nothing and works on every system.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A command writes its file at about the same moment of each run. A person may well do so twice,
/// but hardly three times.
const SAME_MOMENT: Duration = Duration::from_millis(500);
const MOST_ALIKE: usize = 2;
/// Only source is watched, so that no picture or log can start a round.
#[rustfmt::skip]
const SOURCES: [&str; 28] = [
    "rs", "Cargo.toml", "c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl", "cu", "zig",
    "go", "py", "js", "ts", "java", "kt", "cs", "swift", "jl", "hs", "ml", "rb", "lua", "nim",
];

pub struct Saves<'a> {
    request: &'a Request,
    folders: Vec<PathBuf>,
    /// The program's source files, some of which may lie outside those folders.
    files: Vec<PathBuf>,
    at_start: Stamps,
    began: Instant,
    next_look: Cell<Instant>,
    /// Only a `-- COMMAND` runs in the learner's folder, and so can write sources of its own.
    command: Option<RefCell<CommandsFiles>>,
}

/// Tells the sources that a command writes from those that the learner saves while it runs.
#[derive(Default)]
struct CommandsFiles {
    /// What each source held when the round began.
    texts: BTreeMap<PathBuf, Vec<u8>>,
    /// Files that changed while no command ran, or came through a whole run unchanged.
    of_the_learner: BTreeSet<PathBuf>,
    /// Files that appeared during a run, or keep changing at the same moment of it.
    of_the_command: BTreeSet<PathBuf>,
    /// For each of the others, how far into a run it has changed, each time.
    moments: BTreeMap<PathBuf, Vec<Duration>>,
}

impl<'a> Saves<'a> {
    pub fn new(request: &'a Request) -> Saves<'a> {
        Saves {
            request,
            folders: Vec::new(),
            files: Vec::new(),
            at_start: Stamps::of([]),
            began: Instant::now(),
            next_look: Instant::now().into(),
            command: (!request.command.is_empty()).then(RefCell::default),
        }
    }

    /// Finds what to watch, which a save may have changed, and waits for the editor to finish.
    pub fn begin_round(&mut self) -> Result<(), Failure> {
        let (folders, contents) = self.project()?;
        let texts = contents.into_iter().flat_map(|contents| contents.texts);
        self.files = texts.map(|text| text.file).filter(|file| ends_in(file, &SOURCES)).collect();
        self.folders = folders;
        loop {
            self.at_start = self.stamps();
            thread::sleep(LOOK_EVERY / 2);
            if self.stamps() == self.at_start {
                break;
            }
        }
        self.began = Instant::now();
        if let Some(command) = &mut self.command {
            let read = |file: &PathBuf| Some((file.clone(), fs::read(file).ok()?));
            command.get_mut().texts = self.at_start.0.keys().filter_map(read).collect();
        }
        Ok(())
    }

    /// Whether the learner has saved since the round began.
    pub fn is_saved(&self) -> bool {
        let started = Instant::now();
        if started < self.next_look.get() {
            return false;
        }
        let changed = self.stamps().differing_from(&self.at_start);
        // In a very large project, looking must still take a small share of the time.
        self.next_look.set(Instant::now() + LOOK_EVERY.max(4 * started.elapsed()));
        match &self.command {
            Some(command) => command.borrow_mut().has_a_save(changed, self.began.elapsed()),
            None => !changed.is_empty(),
        }
    }

    /// After a round that has finished, waits for the next save.
    pub fn wait(&mut self) {
        let Some(command) = self.command.take() else {
            while !self.is_saved() {
                thread::sleep(LOOK_EVERY);
            }
            return;
        };
        let (mut files, at_end) = (command.into_inner(), self.stamps());
        let mut changed = at_end.differing_from(&self.at_start);
        let is_unchanged = |file: &&PathBuf| !changed.contains(*file);
        files.of_the_learner.extend(at_end.0.keys().filter(is_unchanged).cloned());
        if changed.is_disjoint(&files.of_the_learner) {
            self.at_start = at_end;
            self.wait();
            changed = self.stamps().differing_from(&self.at_start);
            files.of_the_learner.extend(changed);
        }
        self.command = Some(files.into());
    }

    fn stamps(&self) -> Stamps {
        let mut stamps = Stamps::take(&self.folders, &SOURCES);
        stamps.0.extend(Stamps::of(self.files.clone()).0);
        stamps
    }

    /// The folders to watch, and what goes into the copy if the project can be read just now.
    fn project(&self) -> Result<(Vec<PathBuf>, Option<Contents>), Failure> {
        let here = env::current_dir().map_err(|error| Failure::Run(error.to_string()))?;
        let bin = self.request.bin.as_deref();
        if self.command.is_some() {
            return Listing::whole(&here).map(|_| (cpp::files::folders_around(&here), None));
        }
        if let Some(files) = cpp::program::here()? {
            let contents = Program::find(files, bin).and_then(|program| program.contents());
            return Ok((cpp::files::folders_around(&here), contents.ok()));
        }
        Ok(match Package::find(bin) {
            Ok(package) => {
                let contents = rust::driver::read(&package, true).map(|(_, contents)| contents);
                (package.folders, contents.ok())
            }
            // Halfway through a save, a C++ project may have no `main`.
            Err(_) if !self.folders.is_empty() => (self.folders.clone(), None),
            Err(_) => (vec![Package::folder()?], None),
        })
    }
}

impl CommandsFiles {
    /// Whether one of these files, which have changed during the run, was saved by the learner.
    fn has_a_save(&mut self, changed: BTreeSet<PathBuf>, moment: Duration) -> bool {
        let mut is_saved = false;
        for file in changed {
            let before = self.texts.get(&file);
            if self.of_the_learner.contains(&file) {
                is_saved = true;
            } else if before != fs::read(&file).ok().as_ref() {
                let moments = self.moments.entry(file.clone()).or_default();
                let is_alike = |other: &&Duration| other.abs_diff(moment) < SAME_MOMENT;
                if before.is_none() || moments.iter().filter(is_alike).count() >= MOST_ALIKE {
                    self.of_the_command.insert(file);
                } else if !self.of_the_command.contains(&file) {
                    moments.push(moment);
                    is_saved = true;
                }
            }
        }
        is_saved
    }
}
