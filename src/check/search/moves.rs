//! The choices and the mistakes that may be tried next. `edits` has the changes of scene.

use super::candidate::Candidate;
use super::change::Change;
use super::grain::has_random_losses;
use super::hypothesis::{Hypothesis, Move};
use super::trial::Trial;
use super::twins::{bounce_twins, glass_twins, look_twins, rule_twins};
use crate::check::layer::Layer;
use crate::check::measure::picture::Format;
use crate::check::mistakes::{self, Definition, Evidence};
use crate::check::model::{
    Acne, Choice, Edit, FULL_DEPTH, PROFILES, Program, Region, Scatter, is_glass,
};
use crate::series::editions::ROW_VARIANTS;
use crate::series::layouts::LEFT;

/// A colour profile shifts a few levels. Allowing for one would ease any greater misfit too.
const MOST_FROM_A_PROFILE: f64 = 6.0;
/// More mistakes than this at once can imitate anything.
const MOST_FAULTS: usize = 3;

/// The correct ways from light to levels.
pub fn tones(trial: Trial, from: &Candidate) -> Vec<Move> {
    let mut choices = Choice::GAMMAS.map(Choice::Gamma).to_vec();
    choices.push(Choice::ScaleTo255);
    // A profile shifts every colour, so it shows in the largest region if anywhere.
    let regions = from.regions().into_iter().filter(|fit| fit.region != Region::Outline);
    let is_shifted =
        regions.max_by_key(|fit| fit.cells).is_some_and(|largest| !largest.fits_well());
    if trial.grid.format != Format::Ppm && is_shifted && from.misfit < MOST_FROM_A_PROFILE {
        choices.extend((0..PROFILES.len()).map(Choice::Profile));
    }
    choices.into_iter().map(|one| Move::of([Change::choice(one)])).collect()
}

/// The mistakes that the sky shows, under either of the book's gammas.
pub fn of_sky_and_tone(from: &Hypothesis) -> Vec<Move> {
    let twins =
        [Some(2.0), Some(1.0)].map(|gamma| Move::of([Change::choice(Choice::Gamma(gamma))]));
    let is_of_sky =
        |fault: &Definition| fault.layer <= Layer::Sky && from.faults().count() < MOST_FAULTS;
    twins.iter().flat_map(|twin| each_fault(from, twin, &is_of_sky)).collect()
}

/// What a learner may choose without leaving the book's scene.
pub fn choices(trial: Trial, from: &Candidate) -> Vec<Move> {
    let (layout, program) = (from.hypothesis.step.layout, from.hypothesis.correct());
    let mut choices = Vec::new();
    if layout.has_fixed_camera() {
        choices.push(Choice::FixedWidth);
    }
    if program.bounces() {
        choices.extend(
            Scatter::ALL.map(Choice::Scatter).into_iter().chain(Choice::DEPTHS.map(Choice::Depth)),
        );
    }
    if layout.has_row() {
        choices.extend(ROW_VARIANTS.iter().copied().map(Choice::Edition));
    }
    let mut moves: Vec<Move> =
        choices.into_iter().map(|one| Move::of([Change::choice(one)])).collect();
    moves.extend(tones(trial, from));
    if from.hypothesis.is_diffuse() && from.has_right_sky() {
        moves.extend(diffuse_choices(trial, from, &program));
    }
    moves
}

/// Rule, acne, depth and albedo all darken, so each must be tried together with the others.
fn diffuse_choices(trial: Trial, from: &Candidate, program: &Program) -> Vec<Move> {
    let is_grainy = has_random_losses(trial, from);
    let kinds = Acne::all().map(Some).chain([None]);
    let mut moves = Vec::new();
    for (rule, acne) in
        Scatter::ALL.into_iter().flat_map(|rule| kinds.clone().map(move |acne| (rule, acne)))
    {
        let with = |depth| {
            [Choice::Depth(depth), Choice::Acne(acne), Choice::Scatter(rule)].map(Change::choice)
        };
        let deep = Move::of(with(program.depth.max(FULL_DEPTH / 5)));
        if acne.is_some() && is_grainy != Some(false) {
            moves.push(deep.and(&[Change::edit(Edit::AcneRate, &[1.0; 2])]));
        } else if acne.is_none() && is_grainy != Some(true) {
            let paler = [Change::edit(Edit::Albedo, &[0.7])];
            moves.extend([deep.and(&paler), Move::of(with(3)).and(&paler)]);
        }
        moves.extend([deep, Move::of(with(2))]);
    }
    moves
}

/// Each mistake that the hypothesis could have. `starts` are the steps that it may really be.
pub fn faults(candidate: &Candidate, starts: &[Move]) -> Vec<Move> {
    let from = &candidate.hypothesis;
    if from.faults().count() >= MOST_FAULTS {
        return Vec::new();
    }
    if !candidate.has_right_sky() {
        return each_fault(from, &Move::default(), &|fault| !fault.shows_on_surfaces());
    }
    let (program, regions) = (from.program(), candidate.regions());
    let is_off = |is_it: &dyn Fn(Region) -> bool| {
        regions.iter().any(|fit| is_it(fit.region) && !fit.fits_well())
    };
    let is_of_glass =
        |region| matches!(region, Region::Sphere(number) if is_glass(&program.spheres[number]));
    let may_be_of_bounces = !candidate.is_settled()
        && (candidate.fits_well()
            || is_off(&|region| region != Region::Sky && !is_of_glass(region)));
    let could_show = |fault: &Definition| match fault.evidence {
        Evidence::Outlines => is_off(&|region| matches!(region, Region::Outline | Region::Sky)),
        Evidence::Glass => is_off(&|region| region == Region::Outline || is_of_glass(region)),
        Evidence::Bounces => may_be_of_bounces,
        _ => true,
    };
    let mut moves = each_fault(from, &Move::default(), &could_show);
    for twin in bounce_twins(from).into_iter().filter(|_| may_be_of_bounces) {
        moves.extend(each_fault(from, &twin, &|fault| fault.evidence == Evidence::Bounces));
    }

    if from.step.layout.has_row() && is_off(&|region| region == Region::Sphere(LEFT)) {
        for twin in glass_twins(from) {
            moves.extend(each_fault(from, &twin, &|fault| fault.evidence == Evidence::Glass));
        }
    }
    for twin in rule_twins(from).into_iter().filter(|_| may_be_of_bounces) {
        moves.extend(each_fault(from, &twin, &|fault| {
            fault.evidence == Evidence::Paths && fault.shows_on_surfaces()
        }));
    }
    for twin in look_twins(from, starts) {
        let is_of_surfaces =
            |fault: &Definition| matches!(fault.evidence, Evidence::Bounces | Evidence::Paths);
        moves.extend(each_fault(from, twin, &is_of_surfaces));
    }
    moves
}

fn each_fault(
    from: &Hypothesis,
    twin: &Move,
    is_wanted: &dyn Fn(&Definition) -> bool,
) -> Vec<Move> {
    let (program, has) = (from.after(twin).program(), |fault: &Definition| {
        from.faults().chain(&twin.changes).any(|change| change.mistake() == Some(fault.mistake))
    });
    let possible = mistakes::all().filter(|fault| {
        fault.evidence != Evidence::Specks
            && is_wanted(fault)
            && (fault.applies)(&program)
            && !has(fault)
    });
    possible.flat_map(Change::faults).map(|fault| twin.and(&[fault])).collect()
}
