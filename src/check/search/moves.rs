//! The choices and the mistakes that may be tried next. `edits` has the changes of scene.

use super::candidate::Candidate;
use super::change::{Cause, Change};
use super::grain::has_random_losses;
use super::hypothesis::{Hypothesis, Move};
use super::trial::Trial;
use crate::check::layer::Layer;
use crate::check::measure::picture::Format;
use crate::check::mistakes::{self, Definition, Evidence, Mistake};
use crate::check::model::{
    Acne, Choice, Edit, FULL_DEPTH, PROFILES, Program, Region, Scatter, is_glass,
};
use crate::series::editions::{InnerCosine, ROW_VARIANTS, Variant};
use crate::series::layouts::{GLASS, LEFT};
use crate::series::{Entry, Glass};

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

/// Whatever darkens the shadows hides the rule and the depth that it came with.
fn rule_twins(from: &Hypothesis) -> Vec<Move> {
    let program = from.correct();
    let deep = |rule: Scatter| vec![Choice::Depth(FULL_DEPTH), Choice::Scatter(rule)];
    let mut twins = vec![deep(Scatter::UnitVector)];
    if from.is_diffuse() {
        // Which way normals point only matters once a mistake sends rays into a sphere.
        let acne = Acne::all().find(|acne| !acne.turns_normals).filter(|_| program.has_acne());
        twins = Scatter::ALL.map(deep).to_vec();
        twins.push(
            [deep(Scatter::InSphere), vec![Choice::Acne(acne), Choice::OutwardNormals]].concat(),
        );
    }
    twins
        .into_iter()
        .filter(|_| program.bounces())
        .map(|twin| Move::of(twin.into_iter().map(Change::choice)))
        .collect()
}

/// A wrong bounce hides which rule and which acne it came with.
fn bounce_twins(from: &Hypothesis) -> Vec<Move> {
    let program = from.correct();
    let mut habits = vec![Vec::new()];
    if from.is_diffuse() {
        let (deep, clean) = (Choice::Depth(FULL_DEPTH), Choice::Acne(None));
        habits = vec![
            vec![deep, clean],
            vec![deep, clean, Choice::OutwardNormals],
            vec![Choice::Depth(2), clean],
        ];
        let usual = Acne::all().filter(|acne| !acne.is_single_precision);
        habits.extend(usual.map(|acne| vec![deep, Choice::Acne(Some(acne))]));
    }
    let rules = Scatter::ALL
        .into_iter()
        .filter(|rule| program.bounces() && (from.is_diffuse() || *rule != program.scatter));
    let twin = |rule, habit: &Vec<Choice>| {
        Move::of(habit.iter().copied().chain([Choice::Scatter(rule)]).map(Change::choice))
    };
    rules.flat_map(|rule| habits.iter().map(move |habit| twin(rule, habit))).collect()
}

/// Wrong glass hides whether it is hollow, how far it was written, and a missing far root.
fn glass_twins(from: &Hypothesis) -> Vec<Move> {
    let left = |bubble| Change::choice(Choice::Edition(Variant::Left(GLASS, bubble)));
    let glass = |stage| Change::choice(Choice::Edition(Variant::Glass(stage, InnerCosine::AsItIs)));
    let mut twins = vec![
        Move::of([left(None), glass(Glass::AlwaysRefracts)]),
        Move::of([left(None), glass(Glass::Schlick)]),
        Move::of([left(Some(0.4)), glass(Glass::Schlick)]),
        Move::of([left(Some(0.45)), glass(Glass::Schlick)]),
        Move::of([
            Change::choice(Choice::Edition(Variant::Center(GLASS))),
            left(None),
            glass(Glass::AlwaysRefracts),
        ]),
        Move::of([left(None), glass(Glass::TotalReflection)]),
    ];
    if from.faults().next().is_none() {
        let no_far_root: Vec<Change> =
            Change::faults(Mistake::FarRootMissing.definition()).collect();
        twins.extend([1, 2, 3].map(|twin| twins[twin].and(&no_far_root)));
    }
    twins
}

/// A mistake can hide whether spheres were meant to show their normals or to be matte.
pub fn look_twins<'a>(from: &Hypothesis, starts: &'a [Move]) -> Vec<&'a Move> {
    let look = |step: &Entry| Program::of_step(step, 1.0).shading;
    let mut twins: Vec<&Move> = Vec::new();
    for start in starts.iter().rev() {
        let Some(step) = start.step.filter(|step| step.layout == from.step.layout) else {
            continue;
        };
        let is_other = |known: Option<&Entry>| known.is_some_and(|known| look(known) != look(step));
        let is_plain = !start
            .changes
            .iter()
            .any(|one| matches!(one.cause, Cause::Choice(Choice::Gradient(..))));
        if is_plain && is_other(Some(from.step)) && twins.iter().all(|twin| is_other(twin.step)) {
            twins.push(start);
        }
    }
    twins
}
