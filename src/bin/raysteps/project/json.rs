//! A round as JSON: the checker's fields, and what came before the picture. They are promised to stay.

use jzon::{JsonValue, object};
use raysteps::internal::spoken;

use super::outcome::{Found, Outcome};
use super::process::Ending;
use super::text;

pub fn outcome(Outcome { tests, result }: &Outcome) -> String {
    let parsed = |json: String| jzon::parse(&json).expect("the library writes sound JSON");
    let mut answer = match result {
        Found::Diagnosed(_, diagnosis) => parsed(diagnosis.to_json(spoken())),
        _ => object! { verdict: null, step: null, page: null, fit: null, findings: [] },
    };
    let (mut function, mut place, mut comparison) = (None, None, JsonValue::Null);
    let problem = match result {
        Found::Build(error) | Found::Adapters(error) => {
            place = error.place.as_ref().map(|(file, line)| format!("{}:{line}", file.display()));
            Some(if matches!(result, Found::Build(_)) { "build" } else { "adapters" })
        }
        Found::NotWired => Some("adapters"),
        Found::Function { name, place: at, .. } => {
            (function, place) = (Some(name.as_str()), at.clone());
            Some("function")
        }
        Found::Run(Ending::Exited(_), _) => Some("crash"),
        Found::Run(..) => Some("timeout"),
        Found::NoPicture(..) => Some("no_picture"),
        Found::Diagnosed(..) => (answer["verdict"] != "ok").then_some("picture"),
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
    answer["functions_passed"] = tests.passed.into();
    answer["comparison"] = comparison;
    answer["message"] = text::found(result).trim_end().into();
    answer.pretty(2) + "\n"
}
