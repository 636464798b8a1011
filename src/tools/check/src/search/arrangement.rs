//! Starting points with spheres moved, added or removed, as the picture's edges suggest.

use super::agreement::agreement;
use super::change::Change;
use super::edits::{place_edit, resting_distance};
use super::hypothesis::{Hypothesis, Move};
use super::outlines::{LENGTH_PER_PRICE, find_spheres};
use super::scorer::Scorer;
use super::views::{one_for_each_view, view_of};
use crate::measure::edges::Edges;
use crate::model::{Edit, FIRST_ADDED, Program, View, is_ground};
use crate::parallel::in_parallel;
use raysteps::{Material, Sphere, Vec3};

/// How many circles are looked for.
const CIRCLES: usize = 5;
/// Moving three spheres could imitate any camera. Stepwise selection may still change more.
const MOST_CHANGES: usize = 2;
/// A circle whose half angle has a larger sine is a horizon. The book's widest sphere has 0.58.
const WIDEST_SINE: f64 = 0.65;
/// An edge within this many outline pieces of one of the book's outlines belongs to that outline.
const SMEAR: f64 = 0.6;
/// Of two spheres that could fill a circle the nearer is likelier, so each radian costs this much.
const LENGTH_PER_RADIAN: f64 = 0.1;
/// A sphere that would rest on the ground within this share of its distance is taken to do so.
const NEARLY_RESTING: f64 = 0.2;

/// A sphere's index, and the circle that it fills, or `None` if it is removed.
type Assignment = (usize, Option<Sphere>);

/// An outline does not tell a smaller sphere from a further one, so both are tried.
#[derive(Clone, Copy)]
enum Keeping {
    Distance,
    Radius,
}

/// Each start with the first, and then with all, of the changes that suit the edges in its view.
pub fn rearranged(scorer: Scorer, base: &Hypothesis, starts: &[Move]) -> Vec<Move> {
    let arrangements = in_parallel(one_for_each_view(base, starts), &|example: &Move| {
        (view_of(base, example), arrange(scorer.fine_edges, &base.after(example).program()))
    });
    let mut moves = Vec::new();
    for (view, assignments) in arrangements {
        for start in starts.iter().filter(|start| view_of(base, start) == view) {
            let program = base.after(start).program();
            for keeping in [Keeping::Distance, Keeping::Radius] {
                let changes: Vec<_> =
                    assignments.iter().map(|one| change(&program, *one, keeping)).collect();
                moves.extend((1..=changes.len()).map(|count| start.and(&changes[..count])));
            }
        }
    }
    moves
}

/// The assignments that gain more outline than they cost, the best first.
fn arrange(edges: &Edges, book: &Program) -> Vec<Assignment> {
    if book.has_small_spheres {
        return Vec::new();
    }
    let view = View::new(&book.camera);
    let score = |assignments: &[Assignment]| score(edges, &view, book, assignments);
    let circles = new_circles(edges, &view, book);
    let mut made: Vec<Assignment> = Vec::new();
    while made.len() < MOST_CHANGES {
        let small = book.present().filter(|(_, one)| one.radius > 0.0 && !is_ground(one));
        let numbers = small.map(|(number, _)| number).chain([FIRST_ADDED]);
        let options = numbers.flat_map(|number| {
            circles.iter().copied().map(Some).chain([None]).map(move |circle| (number, circle))
        });
        // One at most is added or removed: two would make another of the book's scenes.
        let is_free = |next: &Assignment| made.iter().all(|own| own.0 != next.0 && own.1 != next.1);
        let scored = options.filter(is_free).map(|one| (score(&[&made, &[one][..]].concat()), one));
        match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((better, next)) if better > score(&made) => made.push(next),
            _ => break,
        }
    }
    // The greedy choice may have given each of two spheres the other's circle, so try a swap.
    match made[..] {
        [a, b] if score(&[(b.0, a.1), (a.0, b.1)]) > score(&made) => vec![(b.0, a.1), (a.0, b.1)],
        _ => made,
    }
}

/// The length of outline that edges follow once the assignments are made, less what they cost.
fn score(edges: &Edges, view: &View, book: &Program, assignments: &[Assignment]) -> f64 {
    let (mut program, mut cost) = (book.clone(), 0.0);
    for &(number, circle) in assignments {
        let change = change(book, (number, circle), Keeping::Distance);
        change.apply(&mut program);
        // An outline of glass is scored leniently, so a glass sphere would win every circle.
        program.spheres[number].material = Material::GREY;
        let both = book.spheres.get(number).zip(circle);
        let moved_by =
            both.map(|(own, circle)| angle(own.center - view.eye, circle.center - view.eye));
        cost += LENGTH_PER_PRICE * change.price() + LENGTH_PER_RADIAN * moved_by.unwrap_or(0.0);
    }
    agreement(edges, view, &program.spheres) - cost
}

/// The circles among the edges that the book's outlines leave, or a horizon would crowd them out.
fn new_circles(edges: &Edges, view: &View, book: &Program) -> Vec<Sphere> {
    let smear = SMEAR * edges.spacing() * view.angle();
    let is_known = |place: [f64; 2]| {
        let way = view.pinhole_ray(place).direction;
        book.present().any(|(_, sphere)| {
            let to_center = sphere.center - view.eye;
            let half_width = libm::asin(sphere.radius.abs() / to_center.length());
            (angle(way, to_center) - half_width).abs() < smear
        })
    };
    let mut circles = find_spheres(&edges.without(&is_known), view, CIRCLES);
    circles.retain(|circle| circle.radius < WIDEST_SINE);
    circles
}

fn change(book: &Program, (number, circle): Assignment, keeping: Keeping) -> Change {
    let Some(circle) = circle else { return Change::edit(Edit::Removed(number), &[]) };
    let view = book.camera.viewpoint;
    let (way, sine) = (circle.center - view.from, circle.radius);
    let resting = resting_distance(book, view.from, way, sine);
    let ahead = (view.at - view.from).unit_vector();
    let as_deep_as = |point: Vec3| (point - view.from).dot(ahead) / way.dot(ahead);
    let guess = match (book.spheres.get(number), keeping) {
        (Some(own), Keeping::Distance) => as_deep_as(own.center),
        (Some(own), Keeping::Radius) => own.radius / sine,
        (None, Keeping::Distance) => as_deep_as(view.at),
        (None, Keeping::Radius) => resting.unwrap_or(as_deep_as(view.at)),
    };
    let far = resting.filter(|far| (far / guess - 1.0).abs() < NEARLY_RESTING).unwrap_or(guess);
    place_edit(number, Sphere::new(view.from + far * way, far * sine))
}

fn angle(a: Vec3, b: Vec3) -> f64 {
    libm::acos(a.unit_vector().dot(b.unit_vector()).clamp(-1.0, 1.0))
}
