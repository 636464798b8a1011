//! A guess at the learner's program: a step, and what they have changed in it.

use super::change::{Change, ChangeKind};
use crate::measure::grid::Grid;
use crate::mistakes::{Evidence, Mistake};
use crate::model::{Choice, Edit, Program};
use crate::sort::sort_by_score;
use raysteps::series::layouts::Layout;
use raysteps::series::{Entry, Glass};

/// A step with changes, from which a [`Program`] can be built.
#[derive(Clone)]
pub struct Hypothesis {
    pub step: &'static Entry,
    /// The picture's shape, and whether its values are held between 0 and 255.
    pub aspect: f64,
    pub clips: bool,
    /// In the order in which they are made.
    pub changes: Vec<Change>,
}

/// A way from one hypothesis to another.
#[derive(Clone, Default)]
pub struct Move {
    /// Another step to start from.
    pub step: Option<&'static Entry>,
    pub changes: Vec<Change>,
}

impl Hypothesis {
    /// The step unchanged, but free to lie a pixel or two off.
    pub fn new(step: &'static Entry, grid: &Grid) -> Hypothesis {
        let pixel = grid.bin_size.map(|size| size * grid.pixel_size());
        let changes = vec![Change::edit(Edit::PixelShift(pixel), &[0.0; 4])];
        Hypothesis { step, aspect: grid.aspect, clips: grid.is_clipped, changes }
    }

    /// The changes that have a price.
    pub fn assumptions(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !change.is_pixel_shift())
    }

    /// The program as the learner has it.
    pub fn program(&self) -> Program {
        self.program_of(&|_| true)
    }

    /// The learner's program without its mistakes.
    pub fn correct(&self) -> Program {
        self.program_of(&|change| change.mistake().is_none())
    }

    /// The book's program, in the learner's edition.
    pub fn book(&self) -> Program {
        self.program_of(&|change| matches!(change.kind, ChangeKind::Choice(_)))
    }

    fn program_of(&self, is_made: &dyn Fn(&Change) -> bool) -> Program {
        let mut program = Program::of_step(self.step, self.aspect);
        program.tone.clips = self.clips;
        let (mistakes, others): (Vec<_>, Vec<_>) = self
            .changes
            .iter()
            .filter(|one| is_made(one))
            .partition(|one| one.rank() >= Change::MISTAKE_RANK);
        others.into_iter().for_each(|change| change.apply(&mut program));
        // In a scene from after Schlick's term, leaving it out is a mistake and no choice.
        if program.needs_schlick() {
            program.glass = Glass::Schlick;
        }
        mistakes.into_iter().for_each(|change| change.apply(&mut program));
        program
    }

    /// The hypothesis that this move leads to.
    pub fn after(&self, next: &Move) -> Hypothesis {
        let mut hypothesis = next.step.map_or_else(|| self.clone(), |step| self.restarted(step));
        // A mistake and an edit that can imitate each other may not both stay.
        hypothesis.changes.retain(|old| next.changes.iter().all(|new| !old.competes_with(new)));
        for change in &next.changes {
            hypothesis.changes.retain(|old| !old.excludes(change) && !old.compensated_for(change));
            hypothesis.changes.push(change.clone());
        }
        sort_by_score(&mut hypothesis.changes, |change| change.rank() as f64);
        hypothesis
    }

    /// This hypothesis without the changes that are `unwanted`.
    pub fn without(&self, unwanted: &dyn Fn(&Change) -> bool) -> Hypothesis {
        let mut hypothesis = self.clone();
        hypothesis.changes.retain(|change| !unwanted(change));
        hypothesis
    }

    /// The other step, with those of the changes that mean the same there.
    fn restarted(&self, step: &'static Entry) -> Hypothesis {
        let is_same_scene = self.has_spheres_of(step);
        let kept = self.without(&|change| match change.kind {
            ChangeKind::Choice(Choice::FixedWidth) => !step.layout.has_fixed_camera(),
            ChangeKind::Choice(Choice::ScaleTo255 | Choice::ViewerOffset) => false,
            ChangeKind::Choice(_)
            | ChangeKind::Edit(Edit::AcneRate | Edit::Albedo | Edit::Lens) => true,
            ChangeKind::Edit(edit) => edit.sphere().is_some() && !is_same_scene,
            ChangeKind::Mistake(..) => false,
        });
        Hypothesis { step, ..kept }
    }

    /// Whether an index means the same sphere in the hypothesis's step and in `step`.
    pub fn has_spheres_of(&self, step: &Entry) -> bool {
        step.layout == self.step.layout || (step.layout.has_row() && self.step.layout.has_row())
    }

    /// Whether it is the final scene, small spheres included, from a camera that has been moved.
    pub fn is_own_view_of_final_scene(&self) -> bool {
        self.correct().has_small_spheres && (self.has(Edit::Orbit) || self.has(Edit::Pose))
    }

    /// Whether the two differ in nothing but their colours.
    pub fn has_paths_of(&self, other: &Hypothesis) -> bool {
        let [ours, theirs] =
            [self, other].map(|one| one.changes.iter().filter(|change| !change.is_color_only()));
        self.step.name == other.step.name && ours.eq(theirs)
    }

    /// Whether it has no edit and no mistake.
    pub fn has_only_choices(&self) -> bool {
        self.assumptions().all(|change| matches!(change.kind, ChangeKind::Choice(_)))
    }

    /// Whether the two have the same scene and camera of the book's, choices aside.
    pub fn has_view_of(&self, other: &Hypothesis) -> bool {
        self.step.layout == other.step.layout && self.has_only_choices() && other.has_only_choices()
    }

    pub fn has(&self, wanted: Edit) -> bool {
        self.changes.iter().any(|change| change.kind == ChangeKind::Edit(wanted))
    }

    /// Whether it is the matte scene of chapters 08 and 09.
    pub fn is_diffuse(&self) -> bool {
        self.step.layout == Layout::TwoSpheres && self.correct().is_all_matte()
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.mistake().is_some())
    }

    /// Whether it has a mistake that shows in this way.
    pub fn has_mistake(&self, evidence: Evidence) -> bool {
        self.mistakes().any(
            |change| matches!(change.kind, ChangeKind::Mistake(own, _) if own.evidence == evidence),
        )
    }

    /// Whether the picture cannot tell one of its mistakes from one of its edits, or two of its
    /// mistakes hide each other: a sky that is turned over twice shows neither.
    pub fn is_confounded(&self) -> bool {
        let has = |mistake| self.mistakes().any(|change| change.mistake() == Some(mistake));
        (has(Mistake::UpsideDown) && has(Mistake::SkyColorsSwapped))
            || self
                .mistakes()
                .any(|change| self.edits().any(|edit| change.is_confounded_with(edit)))
    }

    /// The changes to the scene.
    pub fn edits(&self) -> impl Iterator<Item = Edit> + Clone {
        self.changes.iter().filter_map(Change::scene_edit)
    }
}

impl Move {
    pub fn of(changes: impl IntoIterator<Item = Change>) -> Move {
        Move { step: None, changes: changes.into_iter().collect() }
    }

    /// This move, and then these changes.
    pub fn and(&self, more: &[Change]) -> Move {
        Move { step: self.step, changes: [&self.changes, more].concat() }
    }

    /// Whether the move makes this change, or another that sets the same thing.
    pub fn decides(&self, change: &Change) -> bool {
        self.changes.iter().any(|own| own.excludes(change))
    }

    /// This move, with the values that were fitted for it in a hypothesis.
    pub fn with_values_from(&self, hypothesis: &Hypothesis) -> Move {
        let own = hypothesis.changes.iter().filter(|change| self.decides(change));
        Move { step: self.step, changes: own.cloned().collect() }
    }

    /// Whether the two are variations of one idea.
    pub fn is_variation_of(&self, other: &Move) -> bool {
        let steps = [self, other].map(|one| one.step.map(|step| step.layout));
        match (self.changes.last(), other.changes.last()) {
            (Some(ours), Some(theirs)) => steps[0] == steps[1] && ours.excludes(theirs),
            _ => false,
        }
    }
}
