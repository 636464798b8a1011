//! Finds cameras and spheres from the picture's edges alone.
//!
//! An outline costs a hundredth of a render, so this can search far and wide. What it finds is only
//! proposed: a render decides.

use super::agreement::{LEAST_OUTLINE, agreement};
use super::change::Change;
use super::hypothesis::Hypothesis;
use super::minimise::minima;
use super::scorer::Scorer;
use crate::measure::edges::Edges;
use crate::model::View;
use crate::sort::sort_by_score;
use raysteps::{Random, Sphere, Vec3};

/// The length of outline, in picture heights, that a change must gain for each unit of its price.
pub const LENGTH_PER_PRICE: f64 = 0.002;
/// Random starts for a change with one, two, three or more numbers.
const STARTS: [usize; 4] = [16, 60, 150, 700];
/// Triples of edge points that are tried for a sphere, and how strong their edges must be.
const TRIPLES: usize = 1200;
const STRONG_EDGE: f64 = 0.45;
/// Spheres whose angles differ by less than this share of their size are one.
const SAME_SPHERE: f64 = 0.3;

/// The change with the numbers that best suit the coarse and then the fine edges, in up to `most`
/// ways, each with its agreement.
pub fn fit(scorer: Scorer, base: &Hypothesis, change: &Change, most: usize) -> Vec<(f64, Change)> {
    let with = |values: &[f64]| Change { values: values.to_vec(), ..change.clone() };
    let start = base.program();
    let score = |edges: &Edges, values: &[f64]| {
        let mut program = start.clone();
        with(values).apply(&mut program);
        agreement(edges, &View::new(&program.camera), &program.spheres)
    };
    let ranges: Vec<_> = change.parameters().iter().map(|parameter| parameter.range).collect();
    let found = match ranges.len() {
        0 => vec![change.values.clone()],
        size => minima(
            &ranges,
            &change.values,
            STARTS[size.min(STARTS.len()) - 1],
            most,
            [&|values| -score(scorer.coarse_edges, values), &|values| {
                -score(scorer.fine_edges, values)
            }],
        ),
    };
    found.iter().map(|values| (score(scorer.fine_edges, values), with(values))).collect()
}

/// Spheres at distance 1 from the eye whose outlines follow these edges, best first (RANSAC).
pub fn find_spheres(edges: &Edges, view: &View, most: usize) -> Vec<Sphere> {
    let (places, mut rng) = (edges.places(STRONG_EDGE), Random::new(0));
    let score = |sphere: &Sphere| agreement(edges, view, std::slice::from_ref(sphere));
    let mut found: Vec<(f64, Sphere)> = (0..TRIPLES.min(places.len().pow(2)))
        .map(|_| sphere_through(view, nearby_triple(&places, &mut rng)))
        .filter(|sphere| sphere.radius > 0.0)
        .map(|sphere| (score(&sphere), sphere))
        .collect();
    sort_by_score(&mut found, |(score, _)| -score);
    let mut distinct: Vec<Sphere> = Vec::new();
    for (_, sphere) in found.into_iter().take_while(|(score, _)| *score > LEAST_OUTLINE) {
        let is_known = |known: &Sphere| {
            let apart =
                (known.center - sphere.center).length() + (known.radius - sphere.radius).abs();
            apart < SAME_SPHERE * known.radius
        };
        if distinct.len() < most && !distinct.iter().any(is_known) {
            distinct.push(sphere);
        }
    }
    distinct
}

/// One place at random, and two more that are each the nearest to it of a few.
fn nearby_triple(places: &[[f64; 2]], rng: &mut Random) -> [[f64; 2]; 3] {
    let few = 1 << (rng.between(0.0, 5.0) as usize);
    let mut any = || places[rng.between(0.0, places.len() as f64) as usize];
    let first = any();
    let distance = |place: &[f64; 2]| (place[0] - first[0]).powi(2) + (place[1] - first[1]).powi(2);
    let mut near = || (0..few).map(|_| any()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    [first, near().unwrap_or(first), near().unwrap_or(first)]
}

/// The sphere at distance 1 whose outline passes through these places. Rays that graze a sphere all
/// make one angle with its direction, so the tips of their unit vectors lie in a plane.
fn sphere_through(view: &View, places: [[f64; 2]; 3]) -> Sphere {
    let [a, b, c] = places.map(|place| view.pinhole_ray(place).direction.unit_vector());
    let normal: Vec3 = (b - a).cross(c - a).unit_vector();
    let cosine = normal.dot(a);
    Sphere::new(view.eye + cosine.signum() * normal, (1.0 - cosine * cosine).sqrt())
}
