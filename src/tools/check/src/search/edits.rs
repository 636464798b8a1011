//! The changes of scene that may be tried next.

use std::f64::consts::PI;

use super::candidate::Candidate;
use super::change::Change;
use super::contexts::shading_contexts;
use super::grain::has_random_losses;
use super::hypothesis::Move;
use super::outlines::find_spheres;
use super::scorer::Scorer;
use super::stepwise::FINE;
use crate::measure::picture::Format;
use crate::model::{
    Acne, Choice, Edit, FIRST_ADDED, FULL_DEPTH, MOST_SPHERES, Program, Scatter, SceneRegion,
    Shading, View, albedo_of, is_glass, is_ground,
};
use raysteps::series::editions::Variant;
use raysteps::series::layouts::{BUBBLE, CENTER, GLASS, LEFT};
use raysteps::{Color, Material, Sphere, Vec3};

/// How many of the circles among the unexplained edges are tried as spheres.
const MOST_CIRCLES: usize = 3;
/// An edge is explained where every cell around it has a χ² below this.
const EXPLAINED: f64 = 5.0;
/// Only a sphere as huge as the ground fills a half angle with a larger sine than this.
const HUGE_SINE: f64 = 0.85;
const HUGE_RADIUS: f64 = 100.0;
/// Only shadows and reflections tell how far a sphere is, so one that has moved tries these too.
const DISTANCE_FACTORS: [f64; 3] = [0.7, 0.87, 1.25];
/// A colour has no slope to follow at 0, so a fit starts from this root at least.
const FAINTEST_ROOT: f64 = 0.35;
/// Outlines that differ by less than this share of their size are left to the fit.
const SAME_OUTLINE: f64 = 0.08;
/// Starting values: a polished and a rough metal, the usual glass and bubble, and a weak lens.
const FUZZES: [f64; 2] = [0.05, 0.6];
const INDEX: f64 = 1.5;
const BUBBLE_SHARE: f64 = 0.8;
const WEAK_LENS: f64 = 0.04;
/// Water, dense glass and diamond. From 1.5 a fit seldom gets there before `refract` is blamed.
const OTHER_INDICES: [f64; 3] = [1.33, 1.85, 2.4];

/// The changes of scene that could improve a region that does not fit well.
pub fn edits(scorer: Scorer, from: &Candidate, starts: &[Move]) -> Vec<Move> {
    let (program, regions) = (from.hypothesis.correct(), from.regions());
    let is_off =
        |region: SceneRegion| regions.iter().any(|fit| fit.region == region && !fit.fits_well());
    let mut changes = sky_edits(&program);
    if is_off(SceneRegion::Outline) || is_off(SceneRegion::Sky) {
        changes.extend(view_edits(scorer, &program));
    }
    if from.hypothesis.step.layout.has_row() {
        changes.extend(from.hypothesis.changes.iter().filter_map(from_behind));
    }
    let mut moves: Vec<Move> = changes.into_iter().map(|change| Move::of([change])).collect();
    for gamma in [1.0, 2.0].into_iter().filter(|_| !from.has_right_sky()) {
        let context = Move::of([Change::choice(Choice::Gamma(Some(gamma)))]);
        moves.extend(sky_edits(&program).into_iter().map(|sky| context.and(&[sky])));
    }
    // Light that is lost at random was not absorbed by a darker surface.
    let is_grainy = from.hypothesis.is_diffuse().then(|| has_random_losses(scorer, from)).flatten();
    let is_lost = is_grainy == Some(true) && !program.has_acne();
    for (number, sphere) in program.present().filter(|(_, sphere)| sphere.radius > 0.0) {
        if is_off(SceneRegion::Sphere(number)) && !is_lost && from.has_right_sky() {
            moves.extend(surface_moves(&program, number, sphere));
        }
        if is_off(SceneRegion::Sphere(number)) || is_off(SceneRegion::Outline) {
            moves.extend(place_moves(number, sphere));
        }
        if from.hypothesis.has(Edit::Place(number)) {
            let eye = program.camera.viewpoint.from;
            let scaled =
                |by: f64| Sphere::new(eye + by * (sphere.center - eye), by * sphere.radius);
            moves.extend(DISTANCE_FACTORS.map(|by| Move::of([place_edit(number, scaled(by))])));
        }
    }
    if program.bounces() && from.has_right_sky() && !from.is_accepted() {
        // Whoever changes one colour often changes all, and each then hides the others' gain.
        let colors = opaque_color_edits(&program);
        let conventions = if from.hypothesis.is_diffuse() {
            conventions(is_grainy)
        } else {
            vec![Move::default()]
        };
        moves.extend(conventions.iter().map(|convention| convention.and(&colors)));
    }
    for context in shading_contexts(&from.hypothesis, starts) {
        let program = from.hypothesis.after(context).correct();
        let colors: Vec<Change> =
            program.present().map(|(number, sphere)| color_edit(number, sphere)).collect();
        moves.extend((program.shading != Shading::Normals).then(|| context.and(&colors)));
    }
    // A misplaced sphere already shows in the rough rounds, so the fine ones skip this.
    let may_be_misplaced = !from.fits_well() && !FINE.has_scored(from);
    if !program.has_small_spheres && !program.spheres.is_empty() && may_be_misplaced {
        let unexplained = scorer.fine_edges.without(&|place| is_explained(scorer, from, place));
        let view = View::new(&from.hypothesis.program().camera);
        let is_new = |circle: &Sphere| {
            program.present().all(|(_, sphere)| !has_outline(sphere, view.eye, circle))
        };
        for circle in find_spheres(&unexplained, &view, MOST_CIRCLES).into_iter().filter(is_new) {
            moves.extend(moves_into_circle(&program, view.eye, &circle));
        }
    }
    moves
}

/// The usual ways of writing chapters 08 and 09, with acne or without as the grain allows.
fn conventions(is_grainy: Option<bool>) -> Vec<Move> {
    let with_acne =
        Acne::all().filter(|acne| is_grainy != Some(false) && !acne.is_single_precision);
    let clean = Scatter::ALL.into_iter().filter(|_| is_grainy != Some(true));
    let pairs =
        with_acne.map(|acne| (Scatter::InSphere, Some(acne))).chain(clean.map(|rule| (rule, None)));
    pairs
        .map(|(rule, acne)| {
            Move::of(
                [Choice::Depth(FULL_DEPTH), Choice::Acne(acne), Choice::Scatter(rule)]
                    .map(Change::choice),
            )
        })
        .collect()
}

/// The sky, or chapter 01's blue, in colours of the learner's own.
fn sky_edits(program: &Program) -> Vec<Change> {
    let [low, high] = program.sky_colors.map(roots);
    match program.shading {
        Shading::Gradient { blue, .. } => vec![Change::edit(Edit::GradientBlue, &blue)],
        _ => {
            vec![Change::edit(Edit::SkyTop, &high), Change::edit(Edit::Sky, &[low, high].concat())]
        }
    }
}

/// The moved camera on the far side of a row of spheres, from where the outlines look the same.
fn from_behind(change: &Change) -> Option<Change> {
    let mut turned = change.clone();
    let azimuth = turned.values.first_mut()?;
    *azimuth -= PI.copysign(*azimuth);
    change.moves_camera().then_some(turned)
}

/// The values of an [`Edit::Pose`] that leaves the camera where it is.
pub fn pose_of(program: &Program) -> [f64; 6] {
    let back = program.camera.viewpoint.from - program.camera.viewpoint.at;
    let (distance, height) = (back.length(), libm::asin(back.unit_vector().y));
    [
        libm::atan2(back.x, back.z),
        height,
        libm::log(distance),
        libm::log(distance * program.camera.tangent()),
        0.0,
        0.0,
    ]
}

/// Frees the colour of every sphere that is not glass.
pub fn opaque_color_edits(program: &Program) -> Vec<Change> {
    let opaque = program.present().filter(|(_, sphere)| !is_glass(sphere));
    opaque.map(|(number, sphere)| color_edit(number, sphere)).collect()
}

fn color_edit(number: usize, sphere: &Sphere) -> Change {
    Change::edit(Edit::Color(number), &roots(albedo_of(sphere)).map(|root| root.max(FAINTEST_ROOT)))
}

fn roots(color: Color) -> [f64; 3] {
    color.to_array().map(f64::sqrt)
}

fn view_edits(scorer: Scorer, program: &Program) -> Vec<Change> {
    let (viewpoint, has_rays) =
        (program.camera.viewpoint, !matches!(program.shading, Shading::Gradient { .. }));
    let to_target = (viewpoint.from - viewpoint.at).length();
    let focus = if program.camera.has_lens() { viewpoint.focus_distance } else { to_target };
    let lens = |factor: f64| {
        let width = factor * (viewpoint.lens_radius / focus).max(WEAK_LENS);
        program.bounces().then(|| Change::edit(Edit::Lens, &[width, libm::log(focus)]))
    };
    let changes = [
        (scorer.grid.format != Format::Ppm).then(|| Change::edit(Edit::Crop, &[0.0, 0.0, -0.05])),
        has_rays.then(|| Change::edit(Edit::Zoom, &[0.0])),
        (!program.spheres.is_empty()).then(|| Change::edit(Edit::Pose, &pose_of(program))),
        lens(0.5),
        lens(1.3),
    ];
    changes.into_iter().flatten().collect()
}

/// The edit that gives the sphere at this index another centre and radius.
pub fn place_edit(number: usize, Sphere { center, radius, .. }: Sphere) -> Change {
    Change::edit(Edit::Place(number), &[center.x, center.y, center.z, radius, 0.0])
}

fn place_moves(number: usize, sphere: &Sphere) -> [Move; 2] {
    let moved = if is_ground(sphere) && sphere.center.y < 0.0 && number < FIRST_ADDED {
        Change::edit(
            Edit::Ground(number),
            &[sphere.center.y + sphere.radius, libm::log(sphere.radius)],
        )
    } else {
        place_edit(number, *sphere)
    };
    [moved, Change::edit(Edit::Removed(number), &[])].map(|change| Move::of([change]))
}

/// Each colour and material that the sphere could have instead.
fn surface_moves(program: &Program, number: usize, sphere: &Sphere) -> Vec<Move> {
    let color = color_edit(number, sphere);
    let mut moves = Vec::new();
    match (program.shading, sphere.material) {
        (Shading::Flat, _) => return vec![Move::of([color])],
        (Shading::Bounces, Material::Glass { index }) => {
            moves.push(Move::of([Change::edit(Edit::Bubble(number), &[BUBBLE_SHARE])]));
            let indices = [index].into_iter().chain(OTHER_INDICES);
            moves.extend(
                indices.map(|index| Move::of([Change::edit(Edit::Glass(number), &[index])])),
            );
        }
        (Shading::Bounces, Material::Metal { fuzz, .. }) => {
            moves.extend(
                [color.clone(), Change::edit(Edit::Metal(number), &[fuzz])]
                    .map(|one| Move::of([one])),
            );
        }
        (Shading::Bounces, _) => moves.push(Move::of([color.clone()])),
        _ => return moves,
    }
    // A ground of glass is far rarer than the chance that it imitates something.
    let kinds = if is_glass(sphere) || is_ground(sphere) { 3 } else { 4 };
    moves.extend(materials(number, color).into_iter().take(kinds));
    moves
}

/// Matte, the metals and glass, all but the last with this colour to start from.
fn materials(number: usize, color: Change) -> [Move; 4] {
    let colored = |edit, values: &[f64]| Move::of([color.clone(), Change::edit(edit, values)]);
    [
        colored(Edit::Matte(number), &[]),
        colored(Edit::Metal(number), &FUZZES[..1]),
        colored(Edit::Metal(number), &FUZZES[1..]),
        Move::of([Change::edit(Edit::Glass(number), &[INDEX])]),
    ]
}

/// Whether the sphere already has this outline.
fn has_outline(sphere: &Sphere, eye: Vec3, circle: &Sphere) -> bool {
    let (way, own) = (circle.center - eye, sphere.center - eye);
    let apart = (way - own.unit_vector()).length()
        + (libm::asin(circle.radius) - libm::asin(sphere.radius / own.length())).abs();
    // A horizon is so flat that a wider cone, turned away by as much, has nearly the same one.
    let is_horizon = is_ground(sphere) && circle.radius > HUGE_SINE && way.dot(own) > 0.0;
    is_horizon || apart < SAME_OUTLINE * circle.radius
}

/// Each sphere moved into the circle, and a new one there, at each likely distance.
fn moves_into_circle(program: &Program, eye: Vec3, circle: &Sphere) -> Vec<Move> {
    let (way, sine) = (circle.center - eye, circle.radius);
    let at = |distance: f64| Sphere::new(eye + distance * way, distance * sine);
    let resting = resting_distance(program, eye, way, sine);
    let mut moves = Vec::new();
    for (number, sphere) in program.present().filter(|(_, sphere)| sphere.radius > 0.0) {
        if is_ground(sphere) == (sine > HUGE_SINE) {
            let as_deep = Some((sphere.center.z - eye.z) / way.z).filter(|far| *far > 0.0);
            let distances = [
                Some(sphere.radius / sine),
                resting.filter(|_| sine < HUGE_SINE),
                as_deep.filter(|_| sine < HUGE_SINE),
            ];
            let is_hollow = number == LEFT
                && program.spheres.get(BUBBLE).is_some_and(|bubble| bubble.radius < 0.0);
            let solid = Move::of([Change::choice(Choice::Edition(Variant::Left(GLASS, None)))]);
            for moved in distances.into_iter().flatten().map(|far| [place_edit(number, at(far))]) {
                let is_opaque = program.shading != Shading::Normals && !is_glass(sphere);
                moves.extend(is_opaque.then(|| Move::of([color_edit(number, sphere)]).and(&moved)));
                moves.extend(
                    is_hollow.then(|| solid.and(&moved)).into_iter().chain([Move::of(moved)]),
                );
            }
        }
    }
    let number = program.spheres.len().max(FIRST_ADDED);
    let level = program.spheres.get(CENTER).map(|center| (center.center.z - eye.z) / way.z);
    let distances =
        if sine > HUGE_SINE { [Some(HUGE_RADIUS / sine), None] } else { [resting, level] };
    for far in distances.into_iter().flatten().filter(|far| *far > 0.0 && number < MOST_SPHERES) {
        let (added, color) = (place_edit(number, at(far)), color_edit(number, &at(far)));
        let surfaces = match program.shading {
            Shading::Bounces if sine < HUGE_SINE => {
                let [_, metal, _, glass] = materials(number, color.clone());
                vec![Move::of([color]), metal, glass]
            }
            Shading::Normals => vec![Move::default()],
            _ => vec![Move::of([color])],
        };
        moves.extend(surfaces.iter().map(|surface| surface.and(std::slice::from_ref(&added))));
    }
    moves
}

/// How far along `way` a sphere rests on the ground, given the sine of its apparent radius.
pub fn resting_distance(program: &Program, eye: Vec3, way: Vec3, sine: f64) -> Option<f64> {
    let ground = program.spheres.iter().find(|sphere| is_ground(sphere))?;
    let from_center = eye - ground.center;
    let (a, half_b) = (1.0 - sine * sine, from_center.dot(way) - ground.radius * sine);
    let c = from_center.length_squared() - ground.radius * ground.radius;
    Some((-half_b - (half_b * half_b - a * c).sqrt()) / a).filter(|distance| *distance > 0.0)
}

/// Whether the candidate matches the picture around this place.
pub fn is_explained(scorer: Scorer, candidate: &Candidate, place: [f64; 2]) -> bool {
    let mut around = scorer.cells.iter().zip(&candidate.residuals).filter(|(cell, _)| {
        (0..2).all(|axis| {
            (0.0..cell.area.size[axis]).contains(&(place[axis] - cell.area.corner[axis]))
        })
    });
    around.all(|(_, residual)| residual.chi_square < EXPLAINED)
}
