//! What has passed, what is untested and why, and what comes next.

use raysteps::internal::spoken;

use super::dialect::{Dialect, in_the_book};
use super::plan::{Finding, Plan, Reason};
use crate::probe::Report;
use crate::probe::function::Function::{self, *};
use crate::probe::methods::function_of;
use crate::probe::outline::Definition;
use crate::probe::runner::{Results, Status, Test};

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
    pub dialect: Dialect,
    pub other_programs: Vec<String>,
    pub passed: Vec<Entry>,
    pub untested: Vec<(Entry, Reason)>,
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
        if let (Dialect::Cpp, Some(report), Some((function, section))) =
            (plan.dialect, &mut report, about)
        {
            report.text =
                report.text.replace(&section.pointer(spoken()), &in_the_book(function, section));
        }
        let own = |finding: &Finding| finding.subject.parts.first().map(|part| part.1);
        let entry = |finding: &Finding| {
            Some((function_of(&finding.test)?, own(finding).map(|own| plan.outline[own].clone())))
        };
        let with_status = |wanted: Status| {
            let tests = tests.iter().zip(&statuses).filter(move |(_, status)| **status == wanted);
            tests.map(|(test, _)| &plan.findings[test.subject.finding].0)
        };
        let unrun = plan
            .findings
            .iter()
            .enumerate()
            .filter(|(number, _)| tests.iter().all(|test| test.subject.finding != *number));
        let mut left: Vec<(&Finding, Reason)> = unrun
            .map(|(_, (finding, reason))| (finding, reason.unwrap_or(Reason::CannotCall)))
            .collect();
        left.extend(with_status(Status::NotWritten).map(|finding| (finding, Reason::NotWritten)));
        left.extend(with_status(Status::Doubted).map(|finding| (finding, Reason::InDoubt)));
        let is_tested_anyway = |finding: &Finding| {
            let mut run =
                [Status::Passed, Status::Failed, Status::Waiting].into_iter().flat_map(with_status);
            run.any(|other| {
                own(other) == own(finding) && function_of(&other.test) == function_of(&finding.test)
            })
        };
        left.retain(|(finding, reason)| {
            !finding.is_hunch && (*reason == Reason::BrokenByHand || !is_tested_anyway(finding))
        });
        let is_blame_shared = left.iter().any(|(finding, reason)| {
            *reason == Reason::CannotCall
                && own(finding)
                    .is_some_and(|own| suspects.iter().skip(1).any(|suspect| *suspect == own))
        });

        let sure = plan.findings.iter().map(|found| &found.0).filter(|finding| !finding.is_hunch);
        let found: Vec<Function> = sure.filter_map(|finding| function_of(&finding.test)).collect();
        let mut untested: Vec<_> = left
            .into_iter()
            .filter_map(|(finding, reason)| Some((entry(finding)?, reason)))
            .collect();
        let is_missing = |(chapter, function, is_needed): &&(u32, Function, bool)| {
            *is_needed && *chapter <= plan.chapter && !found.contains(function)
        };
        untested.extend(
            COURSE
                .iter()
                .filter(is_missing)
                .map(|(_, function, _)| ((*function, None), Reason::NotFound)),
        );
        untested.dedup_by_key(|((function, own), _)| {
            (*function, own.as_ref().map(|own| own.place.clone()))
        });
        Progress {
            chapter: plan.chapter,
            shading: plan.shading,
            dialect: plan.dialect,
            other_programs: plan.other_programs.clone(),
            passed: with_status(Status::Passed).filter_map(entry).collect(),
            untested,
            waiting: with_status(Status::Waiting).count(),
            failed: with_status(Status::Failed).find_map(|finding| function_of(&finding.test)),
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
