//! `--step`: holds a picture to one step, so that other steps' choices become mistakes.

use crate::internal::Entry;

use super::answer::{Answer, Finding, Layer, gamma_words};
use super::model::scenes::{Layout, ROW_STEPS};
use super::model::{Program, Scatter, Shading};
use super::search::Diagnosis;

/// What a step's own picture is made of.
pub struct Expectation {
    pub layout: Layout,
    pub program: Program,
    pub has_acne: bool,
    /// The mistake that the step makes on purpose.
    pub fault: Option<&'static str>,
}

impl Expectation {
    pub fn of(step: &Entry, aspect: f64) -> Expectation {
        let chapter: u32 = step.folder[..2].parse().unwrap_or_default();
        let layout = match (chapter, step.name) {
            (1, _) => Layout::Gradient,
            (2, _) => Layout::Sky,
            (3..=5, _) => Layout::OneSphere,
            (6..=9, _) => Layout::TwoSpheres,
            (10 | 11, _) => Layout::ThreeInARow,
            (_, "ch12_wide_view") => Layout::Wide,
            (_, "ch12_distant_view") => Layout::Distant,
            (12, _) => Layout::Zoom,
            (13, _) => Layout::Defocus,
            _ => Layout::Final,
        };
        let mut program = layout.program(aspect);
        program.depth = if (8..=9).contains(&chapter) { 2 } else { 50 };
        match step.name {
            "ch03_sphere" => program.shading = Shading::Red,
            "ch06_world" | "ch07_antialiasing" => {
                (program.shading, program.tone.gamma) = (Shading::Normals, 1.0)
            }
            "ch08_diffuse" => (program.scatter, program.tone.gamma) = (Scatter::InSphere, 1.0),
            "ch08_gamma" | "ch09_acne_fix" => program.scatter = Scatter::InSphere,
            "ch09_hemisphere" | "ch09_hemisphere_as_published" => {
                program.scatter = Scatter::Hemisphere
            }
            name => ROW_STEPS
                .iter()
                .filter(|(step, _)| *step == name)
                .for_each(|(_, set)| set(&mut program)),
        }
        let fault = (step.name == "ch09_hemisphere_as_published").then_some("extra_normal");
        Expectation { layout, program, has_acne: chapter == 8, fault }
    }

    /// The step's program with the learner's framing, depth and, where acne belongs, rate of acne.
    pub fn beside(&self, theirs: &super::search::Theory) -> Program {
        let mut program = self.program.clone();
        if theirs.layout == self.layout {
            (program.view, program.depth) = (theirs.correct.view, theirs.correct.depth);
        }
        if self.has_acne && theirs.correct.has_acne() {
            program =
                Program { tone: program.tone, scatter: program.scatter, ..theirs.correct.clone() };
        } else if self.has_acne {
            program.t_min = 0.0;
        }
        program.adds_normal = self.fault.map(|_| true);
        program
    }
}

/// Adds a mistake to the answer for each way in which the picture is not `wanted`.
pub fn hold_to(wanted: &'static Entry, diagnosis: &Diagnosis, answer: &mut Answer) {
    let (Some(theory), Some(found)) = (&diagnosis.theory, answer.step) else { return };
    let (expected, theirs) = (Expectation::of(wanted, 1.0), Expectation::of(found, 1.0));
    let (name, fit) = (wanted.name, answer.fit.clone());
    let compare = format!("Compare your code with {}.", wanted.source());
    let mut differences = Vec::new();
    let mut differs = |id, layer, message: String| {
        differences.push(Finding::mistake(id, layer, message, &compare))
    };

    let same_scene =
        theirs.layout == expected.layout && theirs.program.shading == expected.program.shading;
    if !same_scene || (expected.layout == Layout::ThreeInARow && found.name != name) {
        // Under a mistake that has no name, the step is only a guess.
        if diagnosis.unexplained.is_none() {
            let layer =
                if theirs.layout == expected.layout { Layer::Shading } else { Layer::Geometry };
            differs("other_step", layer, format!("The picture is {}, not {name}.", found.name));
            answer.findings.extend(differences);
        }
        return;
    }
    let gamma = expected.program.tone.gamma;
    if fit.gamma.is_some() && theory.correct.tone.gamma != gamma {
        differs(
            "step_gamma",
            Layer::Tone,
            format!(
                "The picture has {}, but {name} has {}.",
                gamma_words(theory.correct.tone.gamma),
                gamma_words(gamma)
            ),
        );
    }
    if name == "ch07_antialiasing" && !diagnosis.has_soft_edges {
        differs(
            "step_antialiasing",
            Layer::Geometry,
            format!("Outlines are jagged, but {name} averages rays from all over each pixel."),
        );
    }
    if fit.acne.is_some_and(|acne| acne != expected.has_acne) {
        let (theirs, ours) =
            if expected.has_acne { ("no acne", "still has it") } else { ("acne", "has none") };
        differs(
            "step_acne",
            Layer::Shading,
            format!("The picture has {theirs}, but {name} {ours}."),
        );
    }
    if fit.scatter.is_some_and(|rule| rule != "other")
        && theory.correct.scatter != expected.program.scatter
    {
        differs(
            "step_scatter",
            Layer::Shading,
            format!(
                "The bounce rule is {}, which is not that of {name}.",
                fit.scatter.unwrap_or_default()
            ),
        );
    }
    if answer.findings.iter().any(|finding| ["other_albedo", "own_colors"].contains(&finding.id)) {
        differs("step_albedo", Layer::Shading, format!("The albedo is not that of {name}."));
    }
    if let Some(id) = expected.fault {
        match answer.findings.iter_mut().find(|finding| finding.id == id) {
            Some(finding) => finding.is_mistake = false,
            None if fit.scatter == Some("hemisphere") => differs(
                "step_scatter",
                Layer::Shading,
                format!("No normal is added to the hemisphere vector, but {name} adds it."),
            ),
            None => {}
        }
    }
    answer.step = Some(wanted);
    answer.findings.extend(differences);
}
