//! What the checker says, as plain lines or as JSON.

use crate::internal::Entry;

/// Where in a program a fault lies. Each layer can be judged once those before it are known.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Layer {
    File,
    Tone,
    Sky,
    Geometry,
    Shading,
}

impl Layer {
    pub fn name(self) -> &'static str {
        ["file", "tone", "sky", "geometry", "shading"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// A correct program makes this picture.
    Ok,
    /// A named mistake reproduces it.
    Mistake,
    /// No program that we know makes it.
    Unexplained,
}

/// One thing worth saying about a picture.
#[derive(Clone, Debug)]
pub struct Finding {
    pub id: &'static str,
    pub layer: Layer,
    /// Otherwise it is a note: a choice, or a file form that leaves the pixels whole.
    pub is_mistake: bool,
    pub message: String,
    pub fix: String,
}

impl Finding {
    pub fn note(
        id: &'static str,
        layer: Layer,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Finding {
        Finding { id, layer, is_mistake: false, message: message.into(), fix: fix.into() }
    }

    pub fn mistake(
        id: &'static str,
        layer: Layer,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Finding {
        Finding { is_mistake: true, ..Finding::note(id, layer, message, fix) }
    }

    fn severity(&self) -> &'static str {
        if self.is_mistake { "mistake" } else { "note" }
    }
}

/// The settings that fit the picture; `None` where one does not apply or the picture cannot tell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fit {
    pub scatter: Option<&'static str>,
    pub gamma: Option<f64>,
    pub acne: Option<bool>,
    pub albedo: Option<f64>,
    pub depth: Option<usize>,
}

/// A gamma as the answer words it.
pub fn gamma_words(gamma: f64) -> String {
    if gamma == 1.0 { "no gamma".into() } else { format!("gamma {gamma}") }
}

/// The whole answer.
#[derive(Debug)]
pub struct Answer {
    pub verdict: Verdict,
    pub step: Option<&'static Entry>,
    pub fit: Fit,
    pub findings: Vec<Finding>,
}

impl Answer {
    pub fn to_json(&self) -> String {
        let finding = |finding: &Finding| {
            jzon::object! {
                id: finding.id,
                layer: finding.layer.name(),
                severity: finding.severity(),
                message: finding.message.as_str(),
                fix: finding.fix.as_str(),
            }
        };
        let Fit { scatter, gamma, acne, albedo, depth } = self.fit;
        let answer = jzon::object! {
            verdict: ["ok", "mistake", "unexplained"][self.verdict as usize],
            step: self.step.map(|step| step.name),
            page: self.step.map(Entry::page),
            fit: { scatter: scatter, gamma: gamma, acne: acne, albedo: albedo, depth: depth },
            findings: self.findings.iter().map(finding).collect::<Vec<_>>(),
        };
        answer.pretty(2) + "\n"
    }

    pub fn to_text(&self) -> String {
        let name = self.step.map(|step| step.name);
        let mut text = match (self.verdict, name) {
            (Verdict::Ok, Some(name)) => format!("This is {name}, and no mistake shows in it.\n"),
            (Verdict::Mistake, Some(name)) => format!("This is {name}, with something to fix.\n"),
            (Verdict::Unexplained, Some(name)) => {
                format!("This is closest to {name}, but no known mistake explains all of it.\n")
            }
            (_, None) => "The picture does not show which step this is.\n".into(),
        };
        let Fit { scatter, gamma, acne, albedo, depth } = self.fit;
        let settings = [
            scatter.map(|rule| format!("scatter {rule}")),
            gamma.map(gamma_words),
            acne.map(|acne| if acne { "acne" } else { "no acne" }.into()),
            albedo.map(|albedo| format!("albedo {albedo}")),
            depth.map(|depth| format!("depth {depth}")),
        ];
        let settings: Vec<String> = settings.into_iter().flatten().collect();
        if !settings.is_empty() {
            text += &format!("Fit: {}.\n", settings.join(", "));
        }
        for finding in &self.findings {
            text += &format!(
                "\n{} ({}): {}\n",
                finding.severity(),
                finding.layer.name(),
                finding.message
            );
            if !finding.fix.is_empty() {
                text += &format!("  {}\n", finding.fix);
            }
        }
        if let Some(step) = self.step {
            text += &format!("\nRead: {} (中文: README.zh.md beside it)\n", step.page());
            text += &format!("Code: {}\n", step.source());
        }
        text
    }
}
