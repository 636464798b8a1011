//! The answer as JSON. Its fields are promised to stay.

use jzon::{JsonValue, object};

use super::findings;
use crate::compare::{Comparison, Difference, Region};
use crate::diagnosis::{Diagnosis, Fit};
use crate::finding::{BounceRule, Finding, Severity};
use crate::mistakes::Mistake;
use raysteps::Language;
use raysteps::series::Entry;

pub fn diagnosis(diagnosis: &Diagnosis, language: Language) -> JsonValue {
    let finding = |finding: &Finding| {
        let (message, fix) = findings::finding(finding, language);
        let severity = if finding.severity == Severity::Mistake { "mistake" } else { "note" };
        let (id, layer) = (finding.id(), finding.layer().id());
        let cause = finding.kind.cause().map(Mistake::id);
        object! { id: id, layer: layer, severity: severity, message: message, fix: fix, cause: cause }
    };
    let Fit { scatter, gamma, acne, albedo, depth } = diagnosis.fit;
    let scatter = scatter.map(BounceRule::id);
    object! {
        verdict: diagnosis.verdict.id(),
        step: diagnosis.step.map(|step| step.name),
        page: diagnosis.step.map(Entry::page),
        read: diagnosis.section().map(|section| section.link(language)),
        fit: { scatter: scatter, gamma: gamma, acne: acne, albedo: albedo, depth: depth },
        findings: diagnosis.findings.iter().map(finding).collect::<Vec<_>>(),
    }
}

pub fn comparison(comparison: &Comparison, message: &str) -> JsonValue {
    let region = |Region { columns, rows }: &Region| {
        object! { x: columns.start, y: rows.start, width: columns.len(), height: rows.len() }
    };
    let (kind, within, worst) = match &comparison.difference {
        None => (None, None, None),
        Some(Difference::Size(_)) => (Some("size"), None, None),
        Some(Difference::CutShort) => (Some("cut_short"), None, None),
        Some(Difference::NotANumber) => (Some("not_a_number"), None, None),
        Some(Difference::Pixels { within, worst, .. }) => {
            (Some("pixels"), Some(region(within)), Some(region(worst)))
        }
    };
    object! { same: kind.is_none(), difference: kind, region: within, worst: worst, message: message }
}
