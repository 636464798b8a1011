//! A round as JSON: the checker's fields, and what came before the picture. They are promised to stay.

use jzon::{JsonValue, object};
use raysteps::language::spoken;

use super::text;
use crate::main_test::{Check, Summary};
use crate::plan::Reason;
use crate::project::outcome::{Found, Outcome};
use crate::system::process::Ending;

pub fn outcome(outcome @ Outcome { functions, main, result }: &Outcome) -> String {
    let parsed = |json: String| jzon::parse(&json).expect("the library writes sound JSON");
    let mut answer = match result {
        Found::Diagnosed(_, diagnosis) => parsed(diagnosis.to_json(spoken())),
        _ => object! { verdict: null, step: null, page: null, fit: null, findings: [] },
    };
    let (mut function, mut place, mut comparison) = (None, None, JsonValue::Null);
    let problem = match result {
        Found::Build(error) => {
            place = error.place.as_ref().map(|(file, line)| format!("{}:{line}", file.display()));
            Some("build")
        }
        Found::Function(report) => {
            let is_certain = functions.as_ref().is_none_or(|progress| !progress.is_blame_shared);
            (function, place) = (
                Some(&*report.function).filter(|name| is_certain && !name.is_empty()),
                report.place.clone(),
            );
            Some("function")
        }
        Found::Passed | Found::NothingToTest => None,
        Found::NotJudged(problem, _) => Some(*problem),
        Found::Run(Ending::Exited(_), _) => Some("crash"),
        Found::Run(Ending::Slow(_), _) => Some("slow"),
        Found::Run(..) => Some("timeout"),
        Found::NoPicture(..) => Some("no_picture"),
        Found::Diagnosed(origin, _) => {
            place = origin.place.clone();
            (answer["verdict"] != "ok").then_some("picture")
        }
        Found::Compared(_, compared, ..) => {
            comparison = parsed(compared.to_json(spoken()));
            answer["verdict"] =
                if compared.difference.is_none() { "ok" } else { "unexplained" }.into();
            compared.difference.as_ref().map(|_| "picture")
        }
    };
    answer["problem"] = problem.into();
    answer["function"] = function.into();
    answer["place"] = place.into();
    let all_passed = functions.as_ref().filter(|progress| progress.report.is_none());
    answer["functions_passed"] = all_passed.map(|progress| progress.passed.len()).into();
    answer["chapter"] = functions.as_ref().map(|progress| progress.chapter).into();
    answer["tested"] =
        functions.as_ref().map(|progress| progress.tested()).unwrap_or_default().into();
    let untested = functions.iter().flat_map(|progress| &progress.untested).map(|((function, own), reason)| {
        object! { function: function.facts().name, place: own.as_ref().map(|own| &*own.place), reason: reason.words() }
    });
    let without_a_test =
        functions.iter().flat_map(|progress| &progress.without_a_test).map(|own| {
            object! { function: &*own.name, place: &*own.place, reason: Reason::NoTest.words() }
        });
    answer["book"] = functions.as_ref().map(|progress| progress.book).into();
    answer["main"] = main.as_ref().map(summary).into();
    answer["untested"] = untested.chain(without_a_test).collect::<Vec<_>>().into();
    let kept = match result {
        Found::Diagnosed(origin, ..) | Found::Compared(origin, ..) => origin.kept.as_ref(),
        _ => None,
    };
    answer["picture"] = kept.map(|file| file.display().to_string()).into();
    answer["comparison"] = comparison;
    answer["message"] = text::message(outcome).trim_end().into();
    answer.pretty(2) + "\n"
}

fn summary(summary: &Summary) -> JsonValue {
    let ids = |checks: &[Check]| checks.iter().map(|check| check.id()).collect::<Vec<_>>();
    let notes = summary.notes.iter().map(|it| object! { message: &*it.message, place: &*it.place });
    object! {
        checked: ids(&summary.passed),
        unchecked: ids(&summary.unchecked),
        width: summary.size.map(|size| size[0]),
        height: summary.size.map(|size| size[1]),
        samples: summary.samples,
        gamma: summary.gamma,
        depth: summary.depth,
        own_scene: summary.is_own_scene,
        thinned: summary.is_thinned(),
        notes: notes.collect::<Vec<_>>(),
    }
}
