//! One way in which a learner's program differs from a step, and what it costs to assume it.

use crate::code::Part;
use crate::layer::Layer;
use crate::mistakes::{Definition, Evidence, Mistake};
use crate::model::{Choice, Edit, Parameter, Program};

/// How much of the total loss a change must remove: twice the logarithm of the odds against it, with
/// room for the noise of a render, which moves the total by about ten.
mod price {
    /// Every program makes these choices one way or another, so they cost next to nothing.
    pub const USUAL_CHOICE: f64 = 1.0;
    /// Many learners choose these, but a choice should not follow the noise of a render.
    pub const COMMON_CHOICE: f64 = 6.0;
    /// A rare choice can imitate many causes of a slight darkening or tint.
    pub const RARE_CHOICE: f64 = 30.0;
    /// A known mistake has no number to adjust, so its fit is no coincidence.
    pub const MISTAKE: f64 = 40.0;
    /// More than a mistake, so that where both fit alike the mistake is named.
    pub const EDIT: f64 = 50.0;
    /// Each free number lets a change imitate others.
    pub const PARAMETER: f64 = 8.0;
}

/// A price so high that the hypothesis is never accepted, however well it fits.
pub const INADMISSIBLE: f64 = 1e6;

/// A change without its fitted values.
#[derive(Clone, Copy, PartialEq)]
pub enum ChangeKind {
    Choice(Choice),
    Edit(Edit),
    /// A mistake, and which of the definition's variants.
    Mistake(&'static Definition, usize),
}

/// A choice, an edit or a mistake, with its fitted values.
#[derive(Clone, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    /// One for each of the kind's parameters.
    pub values: Vec<f64>,
}

impl Change {
    pub const MISTAKE_RANK: usize = 99;

    pub fn choice(choice: Choice) -> Change {
        Change { kind: ChangeKind::Choice(choice), values: Vec::new() }
    }

    pub fn edit(edit: Edit, values: &[f64]) -> Change {
        let clamped =
            edit.parameters().iter().zip(values).map(|(range, value)| range.clamp(*value));
        Change { kind: ChangeKind::Edit(edit), values: clamped.collect() }
    }

    /// The definition in each of its variants and cases, from each of its starting values.
    pub fn mistakes(definition: &'static Definition) -> impl Iterator<Item = Change> {
        let ways = (0..definition.variants.len())
            .flat_map(|variant| (0..definition.cases).map(move |case| (variant, case)));
        ways.flat_map(move |(variant, case)| {
            let (kind, case) = (ChangeKind::Mistake(definition, variant), [case as f64]);
            let values =
                move |start: &[f64]| [start, &case[..usize::from(definition.cases > 1)]].concat();
            definition.starts.iter().map(move |start| Change { kind, values: values(start) })
        })
    }

    pub fn apply(&self, program: &mut Program) {
        match self.kind {
            ChangeKind::Choice(choice) => choice.apply(program),
            ChangeKind::Edit(edit) => edit.apply(program, &self.values),
            ChangeKind::Mistake(definition, variant) if (definition.applies)(program) => {
                definition.variants[variant](program, &self.values);
            }
            ChangeKind::Mistake(..) => {}
        }
    }

    pub fn parameters(&self) -> &'static [Parameter] {
        match self.kind {
            ChangeKind::Choice(_) => &[],
            ChangeKind::Edit(edit) => edit.parameters(),
            ChangeKind::Mistake(definition, _) => definition.parameters,
        }
    }

    pub fn mistake(&self) -> Option<Mistake> {
        match self.kind {
            ChangeKind::Mistake(definition, _) => Some(definition.mistake),
            _ => None,
        }
    }

    /// The edit, unless it is one that says nothing about the scene.
    pub fn scene_edit(&self) -> Option<Edit> {
        match self.kind {
            ChangeKind::Edit(Edit::PixelShift(_) | Edit::AcneRate) => None,
            ChangeKind::Edit(edit) => Some(edit),
            _ => None,
        }
    }

    /// Whether it changes only colours, and so can be tried and fitted with no new render.
    pub fn is_color_only(&self) -> bool {
        match self.kind {
            ChangeKind::Choice(choice) => {
                matches!(choice, Choice::Gamma(_) | Choice::ScaleTo255 | Choice::ViewerOffset)
            }
            ChangeKind::Edit(edit) => edit.is_color_only(),
            ChangeKind::Mistake(definition, _) => definition.evidence == Evidence::Colors,
        }
    }

    /// Changes are made in this order: a mistake is made in the learner's own scene, and the
    /// picture is framed last.
    pub fn rank(&self) -> usize {
        match self.kind {
            ChangeKind::Choice(_) => 0,
            ChangeKind::Edit(Edit::Crop | Edit::PixelShift(_)) => Change::MISTAKE_RANK + 1,
            ChangeKind::Edit(edit) => 1 + edit.rank(),
            ChangeKind::Mistake(..) => Change::MISTAKE_RANK,
        }
    }

    /// Whether the two set the same thing, so that a program has only one of them.
    pub fn excludes(&self, other: &Change) -> bool {
        match (self.kind, other.kind) {
            (ChangeKind::Choice(ours), ChangeKind::Choice(theirs)) => ours.excludes(theirs),
            (ChangeKind::Edit(ours), ChangeKind::Edit(theirs)) => {
                (ours.rank(), ours.sphere()) == (theirs.rank(), theirs.sphere())
            }
            _ => self.mistake().is_some() && self.mistake() == other.mistake(),
        }
    }

    /// Whether this change was fitted to make up for the kind of acne that `new` replaces.
    pub fn compensated_for(&self, new: &Change) -> bool {
        matches!(
            (self.kind, new.kind),
            (ChangeKind::Edit(Edit::AcneRate | Edit::Albedo), ChangeKind::Choice(Choice::Acne(_)))
        )
    }

    /// Whether this is a mistake whose effect the edit's free numbers could imitate or cancel.
    pub fn is_confounded_with(&self, edit: Edit) -> bool {
        let ChangeKind::Mistake(definition, _) = self.kind else { return false };
        match edit {
            // A bounce shows only in the shadows, and in the part of the sky that it brings back.
            Edit::Place(_) | Edit::Ground(_) if definition.evidence == Evidence::Bounces => true,
            Edit::Sky | Edit::SkyTop if definition.evidence == Evidence::Bounces => true,
            Edit::Sky | Edit::SkyTop | Edit::GradientBlue => {
                definition.layer <= Layer::Sky || definition.evidence == Evidence::Outlines
            }
            // Removing a sphere also removes the evidence for any mistake on it.
            Edit::Removed(_) => true,
            Edit::Zoom | Edit::Orbit | Edit::Pose | Edit::Lens => {
                definition.evidence == Evidence::Outlines
                    || definition.mistake.parts().contains(&Part::Camera)
            }
            Edit::Place(_) | Edit::Ground(_) => {
                definition.layer == Layer::Geometry && definition.evidence != Evidence::Glass
            }
            Edit::Glass(_) | Edit::Bubble(_) => definition.shows_on_surfaces(),
            Edit::Albedo | Edit::Color(_) | Edit::Matte(_) | Edit::Metal(_) => {
                definition.shows_on_surfaces() && definition.evidence != Evidence::Glass
            }
            Edit::PixelShift(_) | Edit::Crop | Edit::AcneRate => false,
        }
    }

    /// Whether one is a mistake and the other an edit that it is confounded with.
    pub fn competes_with(&self, other: &Change) -> bool {
        let is_rival = |mistake: &Change, other: &Change| {
            other.scene_edit().is_some_and(|edit| mistake.is_confounded_with(edit))
        };
        is_rival(self, other) || is_rival(other, self)
    }

    /// Whether it changes the colour of open sky, and no outline.
    pub fn changes_tone_or_sky(&self) -> bool {
        match self.kind {
            ChangeKind::Choice(_) => self.is_color_only(),
            ChangeKind::Edit(edit) => matches!(edit, Edit::Sky | Edit::SkyTop),
            ChangeKind::Mistake(definition, _) => definition.layer <= Layer::Sky,
        }
    }

    pub fn is_tone_mistake(&self) -> bool {
        matches!(self.kind, ChangeKind::Mistake(definition, _) if definition.layer == Layer::Tone)
    }

    /// Whether it names a sphere by its index, which means another sphere in another scene.
    pub fn targets_sphere(&self) -> bool {
        matches!(self.kind, ChangeKind::Choice(Choice::Edition(_)))
            || self.scene_edit().and_then(Edit::sphere).is_some()
    }

    pub fn moves_camera(&self) -> bool {
        matches!(self.kind, ChangeKind::Edit(Edit::Orbit | Edit::Pose))
    }

    pub fn is_pixel_shift(&self) -> bool {
        matches!(self.kind, ChangeKind::Edit(Edit::PixelShift(_)))
    }

    /// Whether few learners choose it, though it is no change of scene.
    pub fn is_rare_choice(&self) -> bool {
        match self.kind {
            ChangeKind::Choice(Choice::Gamma(power)) => !matches!(power, Some(1.0 | 2.0)),
            ChangeKind::Choice(choice) => {
                matches!(choice, Choice::Depth(3..10) | Choice::ViewerOffset)
            }
            ChangeKind::Edit(edit) => edit == Edit::AcneRate,
            ChangeKind::Mistake(..) => false,
        }
    }

    /// Whether the learner would be told that their program differs from the book's in this way.
    pub fn is_reported(&self) -> bool {
        self.mistake().is_some()
            || self.scene_edit().is_some_and(|edit| edit != Edit::Crop)
            || matches!(self.kind, ChangeKind::Choice(Choice::Depth(3..10)))
    }

    pub fn price(&self) -> f64 {
        use Choice::{Acne, Depth, Gamma, Scatter};
        let numbers = price::PARAMETER * self.parameters().len() as f64;
        let mut fitted = self.parameters().iter().zip(&self.values);
        // A number at the end of its range, or at next to nothing, has explained nothing.
        let is_at_limit = fitted.clone().any(|(range, value)| range.is_at_limit(*value))
            || (numbers > 0.0 && fitted.all(|(range, value)| range.is_negligible(*value)));
        match self.kind {
            ChangeKind::Mistake(..) | ChangeKind::Edit(Edit::AcneRate | Edit::Albedo)
                if is_at_limit =>
            {
                INADMISSIBLE
            }
            _ if self.is_rare_choice() => price::RARE_CHOICE + numbers,
            ChangeKind::Choice(Acne(None) | Depth(_) | Gamma(_) | Scatter(_)) => {
                price::USUAL_CHOICE
            }
            ChangeKind::Choice(_) => price::COMMON_CHOICE,
            ChangeKind::Edit(Edit::PixelShift(_)) => 0.0,
            ChangeKind::Edit(Edit::Albedo) => price::RARE_CHOICE + numbers,
            // A new material comes with a colour, which is paid for too.
            ChangeKind::Edit(Edit::Matte(_) | Edit::Metal(_)) => price::RARE_CHOICE + numbers,
            // A sky's free colours also absorb small errors of framing, unlike a mistake of tone.
            ChangeKind::Edit(Edit::Sky | Edit::SkyTop) => 2.0 * price::EDIT + numbers,
            ChangeKind::Edit(_) => price::EDIT + numbers,
            // A mistake with a number to fit is no likelier than a change of scene.
            ChangeKind::Mistake(..) => price::MISTAKE + 2.0 * numbers,
        }
    }
}
