//! The program that is being tested, one run of it, and how a fault in it is reported.

use std::path::Path;

use raysteps::say;
use raysteps::section::Section;
use raysteps_check::Picture;
use raysteps_probe::probe::Report;
use raysteps_probe::{Definition, Function};

use super::log::Log;
use super::orders::Orders;
use super::places::{Lines, Spot};
use crate::find::Wrapping;
use crate::functions::Progress;
use crate::plan::Plan;
use crate::system::process::Stop;

/// What is known of the program before it runs.
pub struct Subject<'a> {
    pub plan: &'a Plan,
    pub wrapping: &'a Wrapping,
    pub functions: &'a Progress,
    /// The folder that places are given from.
    pub folder: &'a Path,
    /// The numbers of samples that its code names.
    pub declared_samples: &'a [u32],
    /// What the copy has in place of any larger number, if the render was too long.
    pub lowered_samples: Option<u32>,
}

/// One run of the wrapped program.
pub struct Trial {
    /// `None` if the run was cut off before it wrote one.
    pub picture: Option<Picture>,
    pub log: Log,
    pub has_more_pictures: bool,
}

/// Runs the wrapped program, and gives its picture.
pub type Runner<'a> = &'a mut dyn FnMut(&Orders) -> Result<Picture, Halt>;

/// Why the checks of `main` go no further.
pub enum Halt {
    Fault(Box<Fault>),
    /// The program does something that we do not know, and that may be right.
    Unclear,
    Stop(Stop),
}

/// Something worth saying that may be meant.
#[derive(Clone)]
pub struct Note {
    pub message: String,
    /// A file and a line.
    pub place: String,
}

/// A counter-example.
pub struct Fault {
    pub input: String,
    pub got: String,
    pub expected: String,
    pub why: String,
    /// Where in the render loop to look.
    pub spot: Spot,
    pub section: Section,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault.into())
    }
}

impl Subject<'_> {
    /// Whether the learner's function in this role has passed its tests.
    pub fn has_passed(&self, role: Function) -> bool {
        self.functions.passed.iter().any(|entry| entry.0 == role)
    }

    /// Whether the camera has passed, with a lens or without.
    pub fn has_tested_camera(&self) -> bool {
        self.has_passed(Function::GetRay) || self.has_passed(Function::GetRayFromLens)
    }

    /// One of the learner's functions, by its index.
    pub fn function(&self, index: usize) -> &Definition {
        &self.plan.outline[index]
    }

    /// Its name and its place, for a sentence.
    pub fn name_and_place(&self, index: usize) -> String {
        let Definition { name, place, .. } = self.function(index);
        say!("`{name}` at {place}", "`{name}`（{place}）")
    }

    /// The numbers of samples that the copy may have, the lowered one first.
    pub fn sample_counts(&self) -> impl Iterator<Item = u32> {
        self.lowered_samples.iter().chain(self.declared_samples).copied()
    }

    /// The function that holds this spot of the render loop, and the spot's file and line.
    pub fn place_of(&self, spot: &Spot) -> (&Definition, String) {
        let has_passed = |helper: &&usize| {
            let mut passed = self.functions.passed.iter().filter_map(|entry| entry.1.as_ref());
            passed.any(|own| own.place == self.function(**helper).place)
        };
        let helpers = self.wrapping.helpers.iter().filter(|helper| !has_passed(helper));
        let functions = self.wrapping.callers.iter().chain(helpers).map(|it| self.function(*it));
        let ray_color = self.function(self.wrapping.ray_color);
        Lines::read(self.folder, functions, ray_color).find(spot)
    }

    /// A note on this spot of the render loop.
    pub fn note(&self, spot: Spot, message: String) -> Note {
        Note { message, place: self.place_of(&spot).1 }
    }

    /// The report on a fault of the render loop.
    pub fn report_on_main(&self, fault: Fault) -> Report {
        let (Definition { name, .. }, place) = self.place_of(&fault.spot);
        let mut title = say!(
            "Your render loop is wrong. Start in `{name}`, at {place}.",
            "渲染循环有错。请从 `{name}`（{place}）查起。"
        );
        if let Some(samples) = self.lowered_samples {
            title += &say!(
                " To save time, the test set your number of samples to {samples}.",
                "为了节省时间，测试时把采样数改成了 {samples}。"
            );
        }
        self.report("main", &place, title, fault)
    }

    /// The report on a fault of any function.
    pub fn report(&self, function: &str, place: &str, title: String, fault: Fault) -> Report {
        let Fault { input, got, expected, why, section, .. } = fault;
        let lines = Report::counter_example(&input, &got, &expected, &why);
        let pointer = self.plan.dialect.pointer(None, section.topic);
        Report::worded(function, place, format!("{title}\n\n{lines}\n{pointer}"))
    }
}
