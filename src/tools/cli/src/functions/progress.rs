//! What has passed, what is untested and why, and what comes next.

use crate::find::Finding;
use crate::plan::{Dialect, Plan, Reason};
use raysteps_probe::Definition;
use raysteps_probe::Function::{self, *};
use raysteps_probe::function_of;
use raysteps_probe::probe::Report;
use raysteps_probe::{Results, Status, Test};

/// What each chapter has a reader write. Those that are `true` are in every tracer from then on, so
/// it is worth saying when one is not found.
const COURSE: [(u32, Function, bool); 14] = [
    (2, RayAt, false),
    (2, RayColor, true),
    (3, HitSphere, false),
    (6, SphereHit, true),
    (6, ListHit, true),
    (7, GetRay, true),
    (8, InUnitSphere, false),
    (9, RandomUnitVector, false),
    (9, InHemisphere, false),
    (10, Lambertian, true),
    (10, Metal, true),
    (11, Dielectric, true),
    (11, Reflectance, false),
    (13, InUnitDisk, false),
];

/// A role, and the learner's function in it.
pub type Entry = (Function, Option<Definition>);

pub struct Progress {
    pub chapter: u32,
    /// The chapter whose `ray_color` it has.
    pub shading: u32,
    /// Which of the three books it has reached.
    pub book: u32,
    pub dialect: Dialect,
    pub other_programs: Vec<String>,
    pub passed: Vec<Entry>,
    pub untested: Vec<(Entry, Reason)>,
    /// The functions that shape the picture, and that there is no test for.
    pub without_a_test: Vec<Definition>,
    /// How many tests have not been run, because one has failed.
    pub waiting: usize,
    pub report: Option<Report>,
    /// Whether the fault may just as well be in a function that could not be tested.
    pub is_blame_shared: bool,
    /// The roles that it has a function for, tested or not.
    found: Vec<Function>,
    failed: Option<Function>,
}

impl Progress {
    pub(super) fn new(plan: &Plan, tests: &[Test], results: Results) -> Progress {
        let Results { statuses, mut report, about, suspects } = results;
        if let (Some(report), Some((function, section))) = (&mut report, about) {
            let pointer = plan.dialect.pointer(Some(function), section.topic);
            report.text = report.text.replace(&section.pointer(), &pointer);
        }
        let verdicts = Verdicts { plan, tests, statuses: &statuses };
        let left_out = verdicts.left_out();
        let is_blame_shared = left_out.iter().any(|(finding, reason)| {
            *reason == Reason::CannotCall
                && own(finding)
                    .is_some_and(|own| suspects.iter().skip(1).any(|suspect| *suspect == own))
        });

        let sure =
            plan.findings.iter().map(|found| &found.0).filter(|finding| !finding.is_optional);
        let found: Vec<Function> = sure.filter_map(role).collect();
        let mut untested: Vec<_> = left_out
            .into_iter()
            .filter_map(|(finding, reason)| Some((entry(plan, finding)?, reason)))
            .chain(missing(plan.chapter, &found).map(|role| ((role, None), Reason::NotFound)))
            .collect();
        untested.dedup_by_key(|((function, own), _)| {
            (*function, own.as_ref().map(|own| own.place.clone()))
        });
        Progress {
            chapter: plan.chapter,
            shading: plan.shading,
            book: plan.book,
            without_a_test: plan
                .without_a_test
                .iter()
                .map(|it| plan.outline[*it].clone())
                .collect(),
            dialect: plan.dialect,
            other_programs: plan.other_programs.clone(),
            passed: verdicts.with(Status::Passed).filter_map(|it| entry(plan, it)).collect(),
            untested,
            waiting: verdicts.with(Status::Waiting).count(),
            failed: verdicts.with(Status::Failed).find_map(role),
            report: report.or_else(|| plan.report_without_a_test()),
            is_blame_shared,
            found,
        }
    }

    /// The articles' names of the functions that have passed or failed.
    pub fn tested(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in self
            .passed
            .iter()
            .map(|entry| entry.0)
            .chain(self.failed)
            .map(|function| function.facts().name)
        {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// The first function of this chapter or the next that has yet to be written.
    pub fn next_to_write(&self) -> Option<Function> {
        let is_stub = |function| {
            self.untested
                .iter()
                .any(|(entry, reason)| entry.0 == function && *reason == Reason::NotWritten)
        };
        let is_due = |(chapter, function, _): &&(u32, Function, bool)| {
            // Many keep the camera in `main`, and never need more.
            let is_absent = !self.found.contains(function) && *function != GetRay;
            is_stub(*function) || (is_absent && (self.chapter..=self.chapter + 1).contains(chapter))
        };
        COURSE.iter().find(is_due).map(|(_, function, _)| *function)
    }
}

/// How the tests of a plan's findings came out.
struct Verdicts<'a> {
    plan: &'a Plan,
    tests: &'a [Test<'a>],
    /// One for each test.
    statuses: &'a [Status],
}

impl<'a> Verdicts<'a> {
    fn with(&self, wanted: Status) -> impl Iterator<Item = &'a Finding> {
        let tests = self.tests.iter().zip(self.statuses).filter(move |(_, it)| **it == wanted);
        tests.map(|(test, _)| &self.plan.findings[test.subject.finding].0)
    }

    /// The findings that got no verdict and are worth a word, each with its reason.
    fn left_out(&self) -> Vec<(&'a Finding, Reason)> {
        let has_test = |number| self.tests.iter().any(|test| test.subject.finding == number);
        let unrun = self.plan.findings.iter().enumerate().filter(|(number, _)| !has_test(*number));
        unrun
            .map(|(_, (finding, reason))| (finding, reason.unwrap_or(Reason::CannotCall)))
            .chain(self.with(Status::NotWritten).map(|finding| (finding, Reason::NotWritten)))
            .chain(self.with(Status::Unprovided).map(|finding| (finding, Reason::Unprovided)))
            .chain(self.with(Status::Doubted).map(|finding| (finding, Reason::InDoubt)))
            .filter(|(finding, reason)| {
                !finding.is_optional
                    && (*reason == Reason::BrokenByHand || !self.is_tested_anyway(finding))
            })
            .collect()
    }

    /// Whether another finding has the same function in the same role.
    fn is_tested_anyway(&self, finding: &Finding) -> bool {
        [Status::Passed, Status::Failed, Status::Waiting]
            .into_iter()
            .flat_map(|status| self.with(status))
            .any(|other| own(other) == own(finding) && role(other) == role(finding))
    }
}

fn role(finding: &Finding) -> Option<Function> {
    function_of(&finding.test)
}

/// The learner's function, by its place in the outline.
fn own(finding: &Finding) -> Option<usize> {
    finding.subject.parts.first().map(|part| part.1)
}

fn entry(plan: &Plan, finding: &Finding) -> Option<Entry> {
    Some((role(finding)?, own(finding).map(|own| plan.outline[own].clone())))
}

/// The roles that every tracer has by this chapter, and this one lacks.
fn missing(chapter: u32, found: &[Function]) -> impl Iterator<Item = Function> {
    let needed = COURSE.iter().filter(move |(from, _, is_needed)| *is_needed && *from <= chapter);
    needed.map(|(_, function, _)| *function).filter(|function| !found.contains(function))
}
