//! An answer in parts, for the site's page to lay out.

use jzon::{JsonValue, object};

use super::{answer, findings};
use crate::{Diagnosis, Finding, Mistake, Severity};
use raysteps::Language;
use raysteps::section::Section;

pub fn layout(diagnosis: &Diagnosis, language: Language) -> JsonValue {
    let reading = |section: Section| object! { heading: section.heading(language), file: section.link(language) };
    let finding = |found: &Finding| {
        let (message, fix) = findings::finding(found, language);
        let is_mistake = found.severity == Severity::Mistake;
        object! {
            label: answer::label(found, language),
            // A second cause belongs with the first.
            isMistake: is_mistake || found.kind.cause().is_some(),
            message: message,
            fix: fix,
            cause: found.kind.cause().map(Mistake::id),
            place: found.kind.place().map(Vec::from),
            reading: diagnosis.section_about(found).filter(|_| is_mistake).map(reading),
        }
    };
    object! {
        verdict: diagnosis.verdict.id(),
        headline: answer::headline(diagnosis, language),
        findings: diagnosis.findings.iter().map(finding).collect::<Vec<_>>(),
        settings: answer::settings(diagnosis, language),
        advice: answer::next_tool(diagnosis, language).trim(),
        reading: diagnosis.step.map(|step| reading(step.section)),
    }
}
