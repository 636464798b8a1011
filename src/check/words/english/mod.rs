//! The checker in English.

mod findings;
mod mistakes;
mod unreadable;

pub use findings::finding;
#[cfg(test)]
pub use findings::mistake_with;
pub use unreadable::unreadable;

use crate::check::diagnosis::{Diagnosis, Fit, Verdict};
use crate::check::finding::{Finding, Severity};
use crate::check::report::Panel;

pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    let mut text = match (diagnosis.verdict, diagnosis.step.map(|step| step.name)) {
        (Verdict::Ok, Some(name)) => format!("This is {name}, and no mistake shows in it.\n"),
        (Verdict::Mistake, Some(name)) => format!("This is {name}, with something to fix.\n"),
        (Verdict::Unexplained, Some(name)) => {
            format!("This is closest to {name}, but no known mistake explains all of it.\n")
        }
        (_, None) => "The picture does not show which step this is.\n".into(),
    };
    text += &fit(diagnosis.fit);
    text.extend(diagnosis.findings.iter().map(paragraph));
    if let Some(step) = diagnosis.step {
        text += &format!("\nRead: {} (中文: README.zh.md beside it)\n", step.page());
        text += &format!("Code: {}\n", step.source());
    }
    text
}

fn fit(Fit { scatter, gamma, acne, albedo, depth }: Fit) -> String {
    let settings = [
        scatter.map(|rule| format!("scatter {}", rule.id())),
        gamma.map(findings::gamma),
        acne.map(|acne| if acne { "acne" } else { "no acne" }.into()),
        albedo.map(|albedo| format!("albedo {albedo}")),
        depth.map(|depth| format!("depth {depth}")),
    ];
    let settings: Vec<String> = settings.into_iter().flatten().collect();
    if settings.is_empty() { String::new() } else { format!("Fit: {}.\n", settings.join(", ")) }
}

fn paragraph(found: &Finding) -> String {
    let (message, fix) = finding(&found.kind);
    let severity = match found.severity {
        Severity::Mistake => "mistake",
        Severity::Note => "note",
    };
    let fix = if fix.is_empty() { fix } else { format!("  {fix}\n") };
    format!("\n{severity} ({}): {message}\n{fix}", found.layer().id())
}

pub fn panel(panel: Panel) -> &'static str {
    match panel {
        Panel::Yours => "yours",
        Panel::YoursAlone => "yours (no expected one)",
        Panel::Expected => "expected",
        Panel::Difference => "red brighter, blue darker",
    }
}
