//! How much better than the bare step a whole hypothesis must fit to be preferred.

use super::change::{Cause, Change};
use super::hypothesis::Hypothesis;
use crate::Sphere;
use crate::check::mistakes::{Evidence, Mistake};
use crate::check::model::{Choice, Edit, Program, albedo_of, is_glass, is_ground};
use crate::series::layouts::Layout;

/// A mistake costs this much more for each other mistake, and for each edit: together they can
/// imitate nearly anything.
const BESIDE_A_FAULT: f64 = 20.0;
const BESIDE_AN_EDIT: f64 = 8.0;
/// A camera that moves comes after materials, so one in a scene without them costs this much more.
const EARLY_CAMERA: f64 = 150.0;
/// The price of a thing that hardly any learner does, but that a fit does to imitate a mistake.
const ODDITY: f64 = 250.0;
/// Albedos past these keep all of the light, or none.
const WHITE: f64 = 0.96;
const BLACK: f64 = 0.02;
/// Nobody changes an albedo by less than this.
const LEAST_RECOLORING: f64 = 0.03;

pub fn price(hypothesis: &Hypothesis) -> f64 {
    let (faults, edits) = (hypothesis.faults().count() as f64, hypothesis.edits().count() as f64);
    let of_company = faults * (BESIDE_A_FAULT * (faults - 1.0) / 2.0 + BESIDE_AN_EDIT * edits);
    let is_of_camera = |edit: &Edit| matches!(edit, Edit::Orbit | Edit::Pose | Edit::Lens);
    let is_early =
        hypothesis.step.chapter.number < 10 && hypothesis.edits().any(|edit| is_of_camera(&edit));
    hypothesis.changes.iter().map(Change::price).sum::<f64>()
        + of_company
        + EARLY_CAMERA * f64::from(is_early)
        + ODDITY * (oddities(hypothesis) as f64 + f64::from(has_free_tone(hypothesis)))
}

/// A colour profile and a fitted scale or gamma, which together can bend any sky into shape.
fn has_free_tone(hypothesis: &Hypothesis) -> bool {
    let is_profile = |one: &Change| matches!(one.cause, Cause::Choice(Choice::Profile(_)));
    let is_fitted =
        |fault: &Change| matches!(fault.mistake(), Some(Mistake::WrongScale | Mistake::OddGamma));
    hypothesis.changes.iter().any(is_profile) && hypothesis.faults().any(is_fitted)
}

pub fn oddities(hypothesis: &Hypothesis) -> usize {
    if hypothesis.edits().next().is_none() {
        return 0;
    }
    let (book, theirs) = (hypothesis.book(), hypothesis.correct());
    let is_glass_wrong = hypothesis.has_fault(Evidence::Glass);
    let is_camera_fitted = hypothesis.faults().any(|fault| {
        !fault.parameters().is_empty() && fault.mistake() == Some(Mistake::CameraSkewed)
    });
    let is_mirrored = hypothesis.faults().any(|fault| fault.mistake() == Some(Mistake::Mirrored));
    // These only move or exchange the sky's colours, so a sky of the learner's own hides them.
    let is_sky_recolored = hypothesis.faults().any(|fault| {
        use Mistake::{ChannelsSwapped, SkyBrackets, SkyColorsSwapped, SkyTIsY};
        matches!(fault.mistake(), Some(ChannelsSwapped | SkyBrackets | SkyColorsSwapped | SkyTIsY))
    });
    let has_materials =
        |number| hypothesis.has(Edit::Matte(number)) || hypothesis.has(Edit::Metal(number));
    let is_odd = |edit: &Edit| match *edit {
        // With its spheres changed, a scene is as much the book's as the mirror image of it.
        _ if is_mirrored && edit.sphere().is_some() => true,
        Edit::Albedo => is_odd_color(&book, &theirs, 0),
        Edit::Color(number) if has_materials(number) => is_extreme(&theirs.spheres[number]),
        Edit::Color(number) => theirs.bounces() && is_odd_color(&book, &theirs, number),
        Edit::Glass(number) => is_glass_wrong && book.spheres.get(number).is_some_and(is_glass),
        // A sky alone says too little to tell two changes by.
        _ if hypothesis.step.layout == Layout::Sky
            && hypothesis.edits().count() + hypothesis.faults().count() > 1 =>
        {
            true
        }
        Edit::Sky | Edit::SkyTop => is_sky_recolored || imitates_gamma(&book, &theirs),
        _ if edit.is_of_view() && *edit != Edit::Lens => is_camera_fitted,
        Edit::Removed(_) => theirs.present().next().is_none(),
        _ => false,
    };
    hypothesis.edits().filter(is_odd).count() + overlaps(&theirs)
}

fn is_odd_color(book: &Program, theirs: &Program, number: usize) -> bool {
    let Some(own) = theirs.spheres.get(number) else { return false };
    let is_as_good_as = |was: &Sphere| {
        was.radius != 0.0
            && (albedo_of(own) - albedo_of(was))
                .to_array()
                .iter()
                .all(|by| by.abs() < LEAST_RECOLORING)
    };
    is_extreme(own) || book.spheres.get(number).is_some_and(is_as_good_as)
}

/// Whether the top of the sky is the book's, squared or with its root taken.
fn imitates_gamma(book: &Program, theirs: &Program) -> bool {
    let (usual, own) = (book.sky_colors[1].to_array(), theirs.sky_colors[1].to_array());
    [2.0, 0.5].into_iter().any(|power| {
        (0..3).all(|c| (libm::pow(usual[c], power) - own[c]).abs() < 2.0 * LEAST_RECOLORING)
    })
}

fn is_extreme(sphere: &Sphere) -> bool {
    let albedo = albedo_of(sphere).to_array();
    !is_glass(sphere)
        && (albedo.iter().all(|part| *part > WHITE) || albedo.iter().all(|part| *part < BLACK))
}

/// The pairs of spheres that lie mostly inside each other.
fn overlaps(program: &Program) -> usize {
    let small = program.present().filter(|(_, sphere)| sphere.radius > 0.0 && !is_ground(sphere));
    let pairs = small
        .clone()
        .flat_map(|a| small.clone().filter(move |b| a.0 < b.0).map(move |b| (a.1, b.1)));
    pairs.filter(|(a, b)| (a.center - b.center).length() < 0.5 * (a.radius + b.radius)).count()
}
