//! Contexts: correct programs that a mistake would make look alike, so that it is tried on each.

use super::change::Change;
use super::hypothesis::{Hypothesis, Move};
use crate::mistakes::Mistake;
use crate::model::{Acne, Choice, Edit, FULL_DEPTH, Program, Scatter};
use raysteps::series::editions::{InnerCosine, Variant};
use raysteps::series::layouts::{GLASS, GROUND, Layout};
use raysteps::series::{Entry, Glass};

/// Each bounce rule and kind of acne, since a wrong bounce hides which the program has.
pub fn bounce_contexts(from: &Hypothesis) -> Vec<Move> {
    let program = from.correct();
    let mut conventions = vec![Vec::new()];
    if from.is_diffuse() {
        let (deep, clean) = (Choice::Depth(FULL_DEPTH), Choice::Acne(None));
        conventions = vec![
            vec![deep, clean],
            vec![deep, clean, Choice::OutwardNormals],
            vec![Choice::Depth(2), clean],
        ];
        let usual = Acne::all().filter(|acne| !acne.is_single_precision);
        conventions.extend(usual.map(|acne| vec![deep, Choice::Acne(Some(acne))]));
    }
    let rules = Scatter::ALL
        .into_iter()
        .filter(|rule| program.bounces() && (from.is_diffuse() || *rule != program.scatter));
    let context = |rule, convention: &Vec<Choice>| {
        Move::of(convention.iter().copied().chain([Choice::Scatter(rule)]).map(Change::choice))
    };
    rules
        .flat_map(|rule| conventions.iter().map(move |convention| context(rule, convention)))
        .collect()
}

/// Each version of the glass, since a mistake hides a bubble, Schlick's term or a missing far root.
pub fn glass_contexts(from: &Hypothesis) -> Vec<Move> {
    let left = |bubble| Change::choice(Choice::Edition(Variant::Left(GLASS, bubble)));
    let glass = |stage| Change::choice(Choice::Edition(Variant::Glass(stage, InnerCosine::AsItIs)));
    let mut contexts = vec![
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
    if from.mistakes().next().is_none() {
        let no_far_root: Vec<Change> =
            Change::mistakes(Mistake::FarRootMissing.definition()).collect();
        contexts.extend([1, 2, 3].map(|context| contexts[context].and(&no_far_root)));
    }
    contexts
}

/// The same scene with other shading, since a mistake can hide whether normals or matte were meant.
pub fn shading_contexts<'a>(from: &Hypothesis, starts: &'a [Move]) -> Vec<&'a Move> {
    let look = |step: &Entry| Program::of_step(step, 1.0).shading;
    let is_alone = from.is_diffuse() && from.has(Edit::Removed(GROUND));
    let layout = if is_alone { Layout::OneSphere } else { from.step.layout };
    let mut contexts: Vec<&Move> = Vec::new();
    for start in starts.iter().rev().filter(|_| from.step.layout != Layout::Gradient) {
        let Some(step) = start.step.filter(|step| step.layout == layout) else {
            continue;
        };
        let is_other = |known: Option<&Entry>| known.is_some_and(|known| look(known) != look(step));
        if is_other(Some(from.step)) && contexts.iter().all(|context| is_other(context.step)) {
            contexts.push(start);
        }
    }
    contexts
}
