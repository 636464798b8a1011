//! Holds a picture to the step that it should be, so that other steps' choices become mistakes.

use super::diagnosis::Diagnosis;
use super::finding::{BounceRule, Finding, Kind, Severity, StepDifference};
use super::mistakes::Mistake;
use super::model::{Program, Shading};
use super::search::{Account, Hypothesis};
use crate::series::layouts::Layout;
use crate::series::{self, Chapter, Entry, STEPS};

/// What a picture is meant to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// This step.
    Step(&'static Entry),
    /// Any of this chapter's steps that is not wrong on purpose.
    Chapter(Chapter),
}

impl Target {
    /// The target for a step's name, or for a chapter's number such as `09`.
    pub fn parse(name: &str) -> Option<Target> {
        match name.parse() {
            Ok(number) => series::chapter(number).map(Target::Chapter),
            Err(_) => series::find(name).map(Target::Step),
        }
    }

    fn steps(self) -> impl DoubleEndedIterator<Item = &'static Entry> {
        STEPS.iter().filter(move |step| match self {
            Target::Step(wanted) => step.name == wanted.name,
            Target::Chapter(chapter) => step.chapter == chapter && !step.is_wrong_on_purpose(),
        })
    }

    pub(super) fn last(self) -> &'static Entry {
        self.steps().next_back().expect("a chapter comes from one of its steps")
    }

    /// Adds a mistake for each way in which the picture is not the closest of the target's steps.
    pub(super) fn hold(self, diagnosis: &mut Diagnosis, account: &Account) {
        let distance = |step: &&'static Entry| match differences(step, diagnosis, account) {
            Some(differences) => (differences.len(), diagnosis.step != Some(step)),
            None => (usize::MAX, true),
        };
        let wanted = self.steps().min_by_key(distance).unwrap_or(self.last());
        let aspect = diagnosis.picture.aspect();
        diagnosis.expected = expected(wanted, Some(&account.hypothesis), aspect);
        let Some(found) = diagnosis.step else { return };

        let differences = match differences(wanted, diagnosis, account) {
            Some(differences) => {
                diagnosis.step = Some(wanted);
                let on_purpose = Kind::Mistake(Mistake::ExtraNormal, Vec::new());
                for finding in &mut diagnosis.findings {
                    if wanted.is_wrong_on_purpose() && finding.kind == on_purpose {
                        finding.severity = Severity::Note;
                    }
                }
                differences
            }
            // Under a mistake that has no name, the step is only a guess.
            None if account.unexplained.is_some() => Vec::new(),
            None => vec![StepDifference::OtherStep(found)],
        };
        let mistake = |difference| Finding::mistake(Kind::NotTheStep(wanted, difference));
        diagnosis.findings.extend(differences.into_iter().map(mistake));
    }
}

/// What the picture has that the step does not, or `None` if it shows another scene.
fn differences(
    step: &Entry,
    diagnosis: &Diagnosis,
    account: &Account,
) -> Option<Vec<StepDifference>> {
    let (found, fit, theirs) = (diagnosis.step?, diagnosis.fit, &account.hypothesis.correct);
    let ours = Program::of_step(step, 1.0);
    let shading = Program::of_step(found, 1.0).shading;
    if (found.layout, found.row, shading) != (step.layout, step.row, ours.shading) {
        return None;
    }
    let has_own_albedo = (diagnosis.findings.iter())
        .any(|finding| matches!(finding.kind, Kind::OtherAlbedo(_) | Kind::OwnColors));
    // Noise hides an outline's softness once rays bounce.
    let must_be_soft = step.settings.is_sampled && ours.shading == Shading::Normals;
    let rule = fit.scatter.filter(|rule| *rule != BounceRule::Other);
    let differences = [
        (fit.gamma.is_some() && theirs.tone.gamma != ours.tone.gamma)
            .then_some(StepDifference::Gamma(theirs.tone.gamma)),
        (must_be_soft && !account.has_soft_edges).then_some(StepDifference::Jagged),
        fit.acne.filter(|acne| *acne != ours.has_acne()).map(StepDifference::Acne),
        rule.filter(|_| theirs.scatter != ours.scatter).map(StepDifference::Bounce),
        has_own_albedo.then_some(StepDifference::Albedo),
        (step.is_wrong_on_purpose() && rule == Some(BounceRule::Hemisphere))
            .then_some(StepDifference::NoExtraNormal),
    ];
    Some(differences.into_iter().flatten().collect())
}

/// The step's program with the learner's framing, depth and, where acne belongs, kind of acne.
/// `None` for the final scene, which differs for everyone.
pub fn expected(step: &Entry, theirs: Option<&Hypothesis>, aspect: f64) -> Option<Program> {
    let mut program = Program::of_step(step, aspect);
    if let Some(Hypothesis { layout, correct, .. }) = theirs {
        if *layout == step.layout {
            (program.view, program.depth) = (correct.view, correct.depth);
        }
        if program.has_acne() && correct.has_acne() {
            program = Program { tone: program.tone, scatter: program.scatter, ..correct.clone() };
        }
    }
    (step.layout != Layout::Final).then_some(program)
}
