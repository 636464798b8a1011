//! How a learner's scene differs from the book's, as values.

use super::model::{FIRST_ADDED, is_ground};
use raysteps::series::layouts::{BUBBLE, CENTER, LEFT, Layout};
use raysteps::{Color, Material, Vec3};

/// One of the things in a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Object {
    /// The huge sphere underneath.
    Ground,
    /// The one small sphere of chapters 03 to 09.
    Sphere,
    /// The left sphere of a row.
    Left,
    /// The middle sphere of a row.
    Middle,
    /// The right sphere of a row.
    Right,
    /// A sphere that the book does not have.
    Added,
}

/// One difference from the book's scene. A picture hardly shows how far away a thing is, so a
/// position given here is only one of those that would look the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SceneChange {
    /// Everything is this many times as large, as with this field of view in degrees.
    Zoom(f64, f64),
    /// The camera stands at the first point, looks at the second, and has this field of view.
    View(Vec3, Vec3, f64),
    /// The lens has this aperture and this focus distance.
    Lens(f64, f64),
    /// The sky is a blend from the first colour, below, to the second.
    Sky([Color; 2]),
    /// Chapter 01's picture has this much blue.
    Blue(f64),
    /// Chapter 01's blue changes across the picture, as its red and green do.
    BlueGradient,
    /// The object has this centre and radius.
    Moved(Object, Vec3, f64),
    /// There is another sphere of this centre and radius, and of this material where one shows.
    Added(Vec3, f64, Option<Material>),
    /// The object is not there.
    Missing(Object),
    /// The object has this colour.
    Colored(Object, Color),
    /// The object is made of this.
    MadeOf(Object, Material),
    /// The object is hollow, with air of this radius.
    Hollow(Object, f64),
}

impl Object {
    /// The object at this index in the layout's list of spheres.
    pub(super) fn at(layout: Layout, number: usize) -> Object {
        match (layout, number) {
            (_, FIRST_ADDED..) => Object::Added,
            _ if layout.spheres().get(number).is_some_and(is_ground) => Object::Ground,
            (Layout::OneSphere | Layout::TwoSpheres, _) => Object::Sphere,
            (Layout::Wide | Layout::Final, 0) => Object::Left,
            (Layout::Final, 2) | (_, CENTER) => Object::Middle,
            (_, LEFT | BUBBLE) => Object::Left,
            _ => Object::Right,
        }
    }
}
