//! The choices and the mistakes that may be tried next. `edits` has the changes of scene.

use super::candidate::Candidate;
use super::change::Change;
use super::contexts::{bounce_contexts, glass_contexts, shading_contexts};
use super::grain::has_random_losses;
use super::hypothesis::{Hypothesis, Move};
use super::scorer::Scorer;
use crate::layer::Layer;
use crate::measure::picture::Format;
use crate::mistakes::{Definition, Evidence, Mistake};
use crate::model::{Acne, Choice, Edit, FULL_DEPTH, Program, Scatter, SceneRegion, is_glass};
use raysteps::series::editions::ROW_VARIANTS;
use raysteps::series::layouts::{LEFT, Layout};

/// More mistakes than this at once can imitate anything.
const MOST_MISTAKES: usize = 2;

/// What a learner may choose without leaving the book's scene.
pub fn choices(scorer: Scorer, from: &Candidate) -> Vec<Move> {
    let (layout, program) = (from.hypothesis.step.layout, from.hypothesis.correct());
    // Beside a mistake of tone, a rare gamma would only absorb what is left of the error.
    let gammas = if from.hypothesis.mistakes().any(Change::is_tone_mistake) {
        &Choice::GAMMAS[..2]
    } else {
        &Choice::GAMMAS
    };
    let mut choices: Vec<Choice> = gammas.iter().copied().map(Choice::Gamma).collect();
    choices.push(Choice::ScaleTo255);
    if scorer.grid.format != Format::Ppm {
        choices.push(Choice::ViewerOffset);
    }
    if matches!(layout, Layout::Distant | Layout::Zoom) {
        choices.push(Choice::FourthLens);
    }
    if layout.has_fixed_camera() {
        choices.push(Choice::FixedWidth);
    }
    if program.bounces() {
        let depths = Choice::DEPTHS.into_iter().filter(|depth| *depth >= program.least_depth());
        choices
            .extend(Scatter::ALL.map(Choice::Scatter).into_iter().chain(depths.map(Choice::Depth)));
    }
    if layout.has_row() {
        choices.extend(ROW_VARIANTS.iter().copied().map(Choice::Edition));
    }
    let mut moves: Vec<Move> =
        choices.into_iter().map(|one| Move::of([Change::choice(one)])).collect();
    if from.hypothesis.is_diffuse() && from.has_right_sky() {
        moves.extend(diffuse_choices(scorer, from, &program));
    }
    moves
}

/// Rule, acne, depth and albedo all darken, so each must be tried together with the others.
fn diffuse_choices(scorer: Scorer, from: &Candidate, program: &Program) -> Vec<Move> {
    let is_grainy = has_random_losses(scorer, from);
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
pub fn mistakes(scorer: Scorer, candidate: &Candidate, starts: &[Move]) -> Vec<Move> {
    let from = &candidate.hypothesis;
    if from.mistakes().count() >= MOST_MISTAKES {
        return Vec::new();
    }
    let each_mistake = |context: &Move, is_wanted: &dyn Fn(&Definition) -> bool| {
        each_mistake(scorer, from, context, is_wanted)
    };
    if !candidate.has_right_sky() {
        let mut moves =
            each_mistake(&Move::default(), &|definition| !definition.shows_on_surfaces());
        for gamma in [1.0, 2.0].into_iter().filter(|gamma| *gamma != from.book().tone.gamma) {
            let context = Move::of([Change::choice(Choice::Gamma(Some(gamma)))]);
            moves.extend(each_mistake(&context, &|definition| definition.layer <= Layer::Sky));
        }
        return moves;
    }
    let (program, regions) = (from.program(), candidate.regions());
    // Even where everything fits, an edit may be imitating a mistake.
    let has_edits = candidate.is_accepted() && from.edits().next().is_some();
    let is_off = |is_it: &dyn Fn(SceneRegion) -> bool| {
        regions.iter().any(|fit| is_it(fit.region) && (has_edits || !fit.fits_well()))
    };
    let is_of_glass = |region| matches!(region, SceneRegion::Sphere(number) if is_glass(&program.spheres[number]));
    let may_be_of_bounces = !candidate.is_good_enough()
        && (candidate.fits_well()
            || is_off(&|region| region != SceneRegion::Sky && !is_of_glass(region)));
    let could_show = |definition: &Definition| match definition.evidence {
        Evidence::Outlines => {
            is_off(&|region| matches!(region, SceneRegion::Outline | SceneRegion::Sky))
        }
        Evidence::Glass => is_off(&|region| region == SceneRegion::Outline || is_of_glass(region)),
        Evidence::Bounces => may_be_of_bounces,
        _ => true,
    };
    let mut moves = each_mistake(&Move::default(), &could_show);
    for context in bounce_contexts(from).into_iter().filter(|_| may_be_of_bounces) {
        let imitates_a_rule = |definition: &Definition| {
            definition.evidence == Evidence::Bounces
                || [Mistake::GammaOnEachSample, Mistake::LightAtDepthLimit]
                    .contains(&definition.mistake)
        };
        moves.extend(each_mistake(&context, &imitates_a_rule));
    }

    if from.step.layout.has_row() && is_off(&|region| region == SceneRegion::Sphere(LEFT)) {
        for context in glass_contexts(from) {
            moves.extend(each_mistake(&context, &|definition| {
                definition.evidence == Evidence::Glass
            }));
        }
    }
    for context in shading_contexts(from, starts) {
        let is_of_surfaces = |definition: &Definition| {
            matches!(definition.evidence, Evidence::Bounces | Evidence::Paths)
        };
        moves.extend(each_mistake(context, &is_of_surfaces));
    }
    moves
}

fn each_mistake(
    scorer: Scorer,
    from: &Hypothesis,
    context: &Move,
    is_wanted: &dyn Fn(&Definition) -> bool,
) -> Vec<Move> {
    // A mistake takes the place of a missing sphere, which it may have hidden.
    let is_removal = |change: &Change| matches!(change.scene_edit(), Some(Edit::Removed(_)));
    let program = from.after(context).without(&is_removal).program();
    let has = |definition: &Definition| {
        from.mistakes()
            .chain(&context.changes)
            .any(|change| change.mistake() == Some(definition.mistake))
    };
    let possible = scorer.prior.mistakes.iter().copied().filter(|definition| {
        definition.evidence != Evidence::Specks
            && is_wanted(definition)
            && (definition.applies)(&program)
            && !has(definition)
    });
    possible.flat_map(Change::mistakes).map(|change| context.and(&[change])).collect()
}
