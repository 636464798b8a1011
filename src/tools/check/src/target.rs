//! Compares a picture with the step that it should be. Other steps' choices become mistakes.

use super::diagnosis::Diagnosis;
use super::finding::{BounceRule, Finding, Kind, Severity, StepDifference};
use super::measure::antialiasing::is_antialiased;
use super::mistakes::Mistake;
use super::model::{Edit, Program, Shading};
use super::scene::SceneChange;
use super::search::{ChangeKind, Conclusion, Hypothesis};
use raysteps::series::layouts::Layout;
use raysteps::series::{self, Chapter, Entry, first_book};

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
    /// The target for a step's name, or for a chapter's number such as `09`. Only the first
    /// book's can be targets.
    pub fn parse(name: &str) -> Option<Target> {
        let target = match name.parse() {
            Ok(number) => series::chapter(number).map(Target::Chapter),
            Err(_) => series::find(name).map(Target::Step),
        };
        target.filter(|target| target.steps().next().is_some())
    }

    pub(super) fn steps(self) -> impl DoubleEndedIterator<Item = &'static Entry> {
        first_book().iter().filter(move |step| match self {
            Target::Step(wanted) => step.name == wanted.name,
            Target::Chapter(chapter) => step.chapter == chapter && !step.is_wrong_on_purpose(),
        })
    }

    pub(super) fn last(self) -> &'static Entry {
        self.steps().next_back().expect("a chapter comes from one of its steps")
    }

    /// Makes a mistake of each way in which the picture is not the closest of the target's steps.
    pub(super) fn add_differences(self, diagnosis: &mut Diagnosis, conclusion: &Conclusion) {
        let Some(found) = diagnosis.step else { return };
        let distance = |step: &&'static Entry| {
            let is_other =
                |other: &Entry| (other.layout != step.layout, !have_same_scene(other, step));
            (is_other(found), differences(step, diagnosis, conclusion).len(), found != *step)
        };
        let wanted = self.steps().min_by_key(distance).unwrap_or(self.last());
        let hypothesis = &conclusion.hypothesis;
        let is_same_scene = have_same_scene(found, wanted) && conclusion.discrepancy.is_none();
        let theirs = Some((hypothesis, is_same_scene));
        diagnosis.expected = expected(wanted, theirs, diagnosis.picture.aspect());

        // If anything else is wrong, the nearest step is only a guess.
        let is_clean = conclusion.discrepancy.is_none()
            && hypothesis.changes.iter().all(|one| {
                one.mistake().is_none() && one.scene_edit().is_none_or(|edit| edit == Edit::Crop)
            });
        let differences = if is_same_scene || (!is_clean && hypothesis.step.layout == wanted.layout)
        {
            (diagnosis.step, diagnosis.is_step_given) = (Some(wanted), true);
            differences(wanted, diagnosis, conclusion)
        } else {
            vec![StepDifference::OtherStep(found)]
        };
        for finding in &mut diagnosis.findings {
            match finding.kind {
                Kind::Mistake(Mistake::ExtraNormal, _) if wanted.is_wrong_on_purpose() => {
                    finding.severity = Severity::Note;
                }
                Kind::Scene(SceneChange::Colored(..)) => {}
                Kind::Scene(_) => finding.severity = Severity::Mistake,
                _ => {}
            }
        }
        let mistake = |difference| Finding::mistake(Kind::NotTheStep(wanted, difference));
        diagnosis.findings.extend(differences.into_iter().map(mistake));
    }
}

fn have_same_scene(a: &Entry, b: &Entry) -> bool {
    let [a, b] = [a, b].map(|step| (step.layout, step.row, Program::of_step(step, 1.0).shading));
    a == b
}

/// The settings that the picture has and the step does not.
fn differences(
    step: &Entry,
    diagnosis: &Diagnosis,
    conclusion: &Conclusion,
) -> Vec<StepDifference> {
    let (fit, theirs, ours) =
        (diagnosis.fit, conclusion.hypothesis.correct(), Program::of_step(step, 1.0));
    let has_own_albedo = (diagnosis.findings.iter()).any(|one| {
        matches!(one.kind, Kind::OtherAlbedo(_) | Kind::Scene(SceneChange::Colored(..)))
    });
    // Noise hides an outline's softness once rays bounce.
    let must_be_soft = step.settings.is_sampled
        && ours.shading == Shading::Normals
        && conclusion.discrepancy.is_none();
    let rule = fit.scatter.filter(|rule| *rule != BounceRule::Other);
    let differences = [
        (fit.gamma.is_some() && theirs.tone.gamma != ours.tone.gamma)
            .then_some(StepDifference::Gamma(theirs.tone.gamma)),
        (must_be_soft && !is_antialiased(&diagnosis.picture, &conclusion.hypothesis.program()))
            .then_some(StepDifference::Jagged),
        fit.acne.filter(|acne| *acne != ours.has_acne()).map(StepDifference::Acne),
        rule.filter(|_| theirs.scatter != ours.scatter).map(StepDifference::Bounce),
        has_own_albedo.then_some(StepDifference::Albedo),
        (step.is_wrong_on_purpose() && rule == Some(BounceRule::Hemisphere))
            .then_some(StepDifference::NoExtraNormal),
    ];
    differences.into_iter().flatten().collect()
}

/// The step's program, with the learner's framing, and with their edition and depth if their picture
/// is known to be like it. `None` for the final scene, which differs for everyone.
pub fn expected(step: &Entry, theirs: Option<(&Hypothesis, bool)>, aspect: f64) -> Option<Program> {
    let own = Program::of_step(step, aspect);
    let mut program = own.clone();
    if let Some((hypothesis, is_same_scene)) = theirs {
        let book = hypothesis.book();
        if is_same_scene && book.has_acne() == own.has_acne() {
            program = Program {
                tone: own.tone,
                scatter: own.scatter,
                adds_normal: own.adds_normal,
                ..book
            };
        }
        for change in &hypothesis.changes {
            if matches!(change.kind, ChangeKind::Edit(Edit::Crop | Edit::PixelShift(_))) {
                change.apply(&mut program);
            }
        }
    }
    (step.layout != Layout::Final).then_some(program)
}
