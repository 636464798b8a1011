//! Reads a hypothesis's edits as differences from the book's scene.

use super::model::{Edit, Program, Shading, is_glass, is_ground};
use super::scene::{Object, SceneChange};
use super::search::Hypothesis;
use raysteps::series::layouts::{BUBBLE, Layout};
use raysteps::{Material, Sphere};

/// A sphere that sticks out of another by less than this share of that one's radius does not show.
const LEAST_PROTRUSION: f64 = 0.05;
/// A blue that changes by less than this, which is about two levels, is even.
const EVEN_BLUE: f64 = 0.01;

/// Each difference between the hypothesis's scene and the book's.
pub fn changes(hypothesis: &Hypothesis) -> Vec<SceneChange> {
    let (book, theirs) = (hypothesis.book(), hypothesis.correct());
    let edits = hypothesis.changes.iter().filter_map(|change| change.scene_edit());
    let mut changes: Vec<SceneChange> = Vec::new();
    for change in edits.filter_map(|edit| describe(edit, hypothesis.step.layout, &book, &theirs)) {
        // A new material and its colour are two edits, but one difference.
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    changes
}

fn describe(edit: Edit, layout: Layout, book: &Program, theirs: &Program) -> Option<SceneChange> {
    let view = theirs.camera.viewpoint;
    let Some(number) = edit.sphere() else {
        return match (edit, theirs.shading) {
            (Edit::Zoom, _) => Some(SceneChange::Zoom(
                book.camera.tangent() / theirs.camera.tangent(),
                view.vertical_fov,
            )),
            (Edit::Orbit | Edit::Pose, _) => {
                Some(SceneChange::View(view.from, view.at, view.vertical_fov))
            }
            (Edit::Lens, _) => Some(SceneChange::Lens(2.0 * view.lens_radius, view.focus_distance)),
            (Edit::SkyTop | Edit::Sky, _) => Some(SceneChange::Sky(theirs.sky_colors)),
            (Edit::GradientBlue, Shading::Gradient { blue: [blue, right, up], .. }) => {
                let is_even = right.abs() + up.abs() < EVEN_BLUE;
                Some(if is_even { SceneChange::Blue(blue) } else { SceneChange::BlueGradient })
            }
            _ => None,
        };
    };
    let (object, Sphere { center, radius, material, .. }) =
        (Object::at(layout, number), theirs.spheres[number]);
    let was = book.spheres.get(number).map(|sphere| sphere.material);
    Some(match (edit, was, material) {
        (Edit::Removed(_), ..) if object != Object::Added => SceneChange::Missing(object),
        _ if radius == 0.0 => return None,
        _ if is_hidden(theirs, number) && object == Object::Added => return None,
        _ if is_hidden(theirs, number) => SceneChange::Missing(object),
        _ if object == Object::Added => SceneChange::Added(
            center,
            radius,
            (theirs.shading != Shading::Normals).then_some(material),
        ),
        (Edit::Ground(_) | Edit::Place(_), ..) => SceneChange::Moved(object, center, radius),
        (Edit::Bubble(_), ..) => SceneChange::Hollow(object, -theirs.spheres[BUBBLE].radius),
        (_, Some(Material::Lambertian { .. }), Material::Lambertian { albedo }) => {
            SceneChange::Colored(object, albedo)
        }
        _ => SceneChange::MadeOf(object, material),
    })
}

/// Whether the sphere lies inside an opaque one. A fit may hide a sphere so instead of removing it.
fn is_hidden(program: &Program, number: usize) -> bool {
    let own = &program.spheres[number];
    let encloses = |other: &Sphere| {
        let reach = (own.center - other.center).length() + own.radius.abs();
        !is_glass(other) && !is_ground(other) && reach < (1.0 + LEAST_PROTRUSION) * other.radius
    };
    program.present().any(|(other, sphere)| other != number && encloses(sphere))
}
