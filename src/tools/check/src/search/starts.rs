//! The correct programs from which a search starts: each step, in each edition that looks different.

use super::change::Change;
use super::hypothesis::Move;
use crate::model::{Acne, Choice, Edit, FULL_DEPTH};
use raysteps::series::editions::{EARLY_HALF_WIDTH, FOURTH_EDITION, GRADIENTS, Variant};
use raysteps::series::layouts::{GROUND, Layout};
use raysteps::series::{Bounce, Entry, Shading};

/// In a picture this close to 2:1, the early printings' viewport is the usual one.
const SAME_ASPECT: f64 = 0.02;

/// The starts for this step: one for each edition.
pub fn of_step(step: &'static Entry, is_cluttered: bool) -> Vec<Move> {
    let fourth = |more: &[Choice]| [&FOURTH_EDITION.map(Choice::Edition), more].concat();
    let (deep, rough_gold) = (Choice::Depth(FULL_DEPTH), Choice::Edition(Variant::GoldFuzz(1.0)));
    let mut editions = vec![Vec::new()];
    match (step.layout, step.shading) {
        (Layout::Gradient, _) => {
            editions.extend(
                GRADIENTS[1..].iter().map(|&(rises, blue)| vec![Choice::Gradient(rises, blue)]),
            );
        }
        // The 4th edition brings gamma in last.
        (_, Shading::Diffuse { .. }) => {
            editions.extend([vec![deep], vec![deep, Choice::Gamma(Some(1.0))]]);
            let has_acne = matches!(step.shading, Shading::Diffuse { t_min: 0.0, .. });
            let others = Acne::all()
                .filter(|acne| has_acne && !acne.counts_zero && !acne.is_single_precision);
            editions.extend(others.map(|acne| vec![deep, Choice::Acne(Some(acne))]));
        }
        // Some learners add gamma before they add bounces.
        (_, Shading::Normals) => editions.insert(0, vec![Choice::Gamma(Some(2.0))]),
        (Layout::Final, _) if !is_cluttered => editions[0].push(Choice::NoSmallSpheres),
        (Layout::Zoom, _) => {
            editions.extend([fourth(&[rough_gold]), fourth(&[Choice::FourthLens, rough_gold])]);
        }
        (layout, _) if layout.has_row() => {
            let is_rough = step.chapter.number > 10;
            editions.push(fourth(if is_rough { std::slice::from_ref(&rough_gold) } else { &[] }));
        }
        _ => {}
    }
    let start = |choices: Vec<Choice>| Move {
        step: Some(step),
        changes: choices.into_iter().map(Change::choice).collect(),
    };
    let mut starts: Vec<Move> = editions.into_iter().map(start).collect();
    if let Shading::Diffuse { bounce: Bounce::UnitVector, .. } | Shading::Normals = step.shading
        && step.layout == Layout::TwoSpheres
    {
        // With no ground the scene looks like an earlier chapter, from which no move leads here.
        starts.insert(0, starts[1].and(&[Change::edit(Edit::Removed(GROUND), &[])]));
    }
    starts
}

/// The steps, less those that the model draws like an earlier one. It ignores antialiasing.
pub fn distinct(steps: impl Iterator<Item = &'static Entry>) -> Vec<&'static Entry> {
    let program = |step: &Entry| (step.layout, step.row, step.shading, step.settings.gamma);
    let mut distinct: Vec<&Entry> = Vec::new();
    for step in steps.filter(|step| !step.is_wrong_on_purpose()) {
        if distinct.iter().all(|known| program(known) != program(step)) {
            distinct.push(step);
        }
    }
    distinct
}

/// The starts that look different with the early printings' viewport, with that viewport.
pub fn with_early_viewport(starts: &[Move], aspect: f64) -> Vec<Move> {
    let is_changed = |start: &&Move| {
        start.step.is_some_and(|step| step.layout.has_fixed_camera())
            && (aspect - EARLY_HALF_WIDTH).abs() > SAME_ASPECT
    };
    starts
        .iter()
        .filter(is_changed)
        .map(|start| start.and(&[Change::choice(Choice::FixedWidth)]))
        .collect()
}
