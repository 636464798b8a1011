//! A whole answer, as text.

use super::findings::{self, finding};
use crate::check::compare::{Comparison, Difference};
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

pub fn comparison(comparison: &Comparison) -> String {
    let color = |[red, green, blue]: [f64; 3]| format!("({red:.0}, {green:.0}, {blue:.0})");
    match &comparison.difference {
        None => "The pictures are the same but for noise.".into(),
        Some(Difference::Size([[a, b], [c, d]])) => {
            format!("The pictures differ in size: the first is {a}x{b}, and the second {c}x{d}.")
        }
        Some(Difference::CutShort) => "The pictures differ: a file is cut short.".into(),
        Some(Difference::Pixels { within, worst, colors }) => format!(
            "The pictures differ by more than noise, most clearly within columns {} to {} and rows {} to {}.\n\
             Around column {}, row {}, the first is {} and the second {}.",
            within.columns.start,
            within.columns.end - 1,
            within.rows.start,
            within.rows.end - 1,
            worst.columns.start.midpoint(worst.columns.end),
            worst.rows.start.midpoint(worst.rows.end),
            color(colors[0]),
            color(colors[1]),
        ),
    }
}

pub fn panel(panel: Panel) -> &'static str {
    match panel {
        Panel::Yours => "yours",
        Panel::YoursAlone => "yours (no expected one)",
        Panel::Expected => "expected",
        Panel::First => "first",
        Panel::Second => "second",
        Panel::Difference => "red brighter, blue darker",
    }
}
