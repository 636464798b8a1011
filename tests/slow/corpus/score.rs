//! Holds the checker's answers to the truth about each case, and adds them up.

use jzon::JsonValue;

use super::cases::{Case, Truth};
use super::slips::{Expected, UNLISTED};

/// One line of `answers.tsv`: the case, its step, how the answer rates, and the answer.
pub fn line(case: &Case, answer: &JsonValue) -> String {
    let ids: Vec<_> =
        answer["findings"].members().map(|finding| finding["id"].to_string()).collect();
    let fit: Vec<_> = answer["fit"].entries().map(|(_, value)| value.to_string()).collect();
    let (name, step, rating) = (&case.name, case.program.step, rating(case, answer));
    let (verdict, found) = (&answer["verdict"], &answer["step"]);
    format!("{name}\t{step}\t{rating}\t{verdict}\t{found}\t{}\t{}", fit.join(" "), ids.join(" "))
        .trim_end()
        .to_owned()
}

fn rating(case: &Case, answer: &JsonValue) -> &'static str {
    let blamed = answer["findings"].members().filter(|finding| finding["severity"] == "mistake");
    let blamed: Vec<_> = blamed.collect();
    let is_named = answer["verdict"] == "mistake";
    match case.truth {
        Truth::Faulty(_) if answer["verdict"] == "ok" => "missed",
        Truth::Faulty(&Expected(_, _, layers, id)) => {
            let is_in_place = |finding: &&JsonValue| layers.contains(&finding["layer"].to_string());
            if is_named && blamed.iter().all(|finding| finding["id"] == id) {
                "named"
            } else if is_named {
                "misnamed"
            } else if !answer["step"].is_null() && blamed.iter().all(is_in_place) {
                "placed in the right layer"
            } else {
                "not placed"
            }
        }
        _ if answer["verdict"] == "ok" => "passed",
        _ if is_named => "accused",
        _ => "unexplained",
    }
}

/// The rows of the manual's table of accuracy, from each case's line.
pub fn figures(cases: &[Case], lines: &[&str]) -> Vec<String> {
    let group = |case: &Case| match case.truth {
        Truth::Correct => "correct programs",
        Truth::Screenshot => "screenshots of correct programs",
        Truth::OwnScene => "correct programs with a scene of their own",
        Truth::HeldOutScene => "more such scenes, held out from tuning",
        Truth::Faulty(Expected(.., UNLISTED)) => "programs with a mistake that is not listed",
        Truth::Faulty(_) => "programs with a listed mistake",
    };
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    for (case, line) in cases.iter().zip(lines) {
        let rating = line.split('\t').nth(2).unwrap();
        match groups.iter_mut().find(|(name, _)| *name == group(case)) {
            Some((_, ratings)) => ratings.push(rating),
            None => groups.push((group(case), vec![rating])),
        }
    }
    let row = |(name, mut ratings): (&str, Vec<&str>)| {
        ratings.sort_unstable();
        let mut runs: Vec<_> = ratings.chunk_by(|a, b| a == b).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        let counts: Vec<_> = runs.iter().map(|run| format!("{} {}", run.len(), run[0])).collect();
        format!("| {} {name} | {} |", ratings.len(), counts.join(", "))
    };
    groups.into_iter().map(row).collect()
}
