//! Each difference from the book's scene.

use crate::check::scene::{Object, SceneChange};
use crate::{Material, Vec3};

const IF_NOT_CHOSEN: &str = "If you did not choose that,";

/// The message, and what to look at in case it is a typo.
pub fn scene_change(change: &SceneChange) -> (String, String) {
    let (message, check) = match *change {
        SceneChange::Zoom(factor, degrees) => (
            format!(
                "Everything is {} times as large as in the book, as with a field of view of {degrees:.0} degrees, or in a crop.",
                number(factor)
            ),
            "check that the viewport is 2 high at distance 1, or `2.0 * (fov / 2.0).tan()` with the angle in radians.",
        ),
        SceneChange::View(from, at, degrees) => (
            format!(
                "The camera is not the book's. It stands near {}, looks toward {}, and sees {degrees:.0} degrees.",
                triple(from),
                triple(at)
            ),
            "check the camera's arguments and their order.",
        ),
        SceneChange::Lens(aperture, _) if aperture < 0.01 => (
            "Nothing is blurred: the lens is a pinhole.".into(),
            "check that `get_ray` uses the lens's radius.",
        ),
        SceneChange::Lens(aperture, focus) => (
            format!(
                "The lens is not the book's. Its aperture is about {}, and it is focused about {} away.",
                number(aperture),
                number(focus)
            ),
            "check the aperture and the focus distance.",
        ),
        SceneChange::Sky([below, above]) => (
            format!(
                "The sky is a blend from about {} below to {} above.",
                triple(below),
                triple(above)
            ),
            "blend from (1, 1, 1) to (0.5, 0.7, 1).",
        ),
        SceneChange::Blue(blue) => {
            (format!("The blue is about {}.", number(blue)), "make it 0.25.")
        }
        SceneChange::Moved(which, center, radius) => (
            format!(
                "{} is not where the book has it. It looks as it would at {} with radius {}.",
                capital(which),
                triple(center),
                number(radius)
            ),
            "check its centre and its radius.",
        ),
        SceneChange::Added(center, radius, made_of) => (
            format!(
                "There is another sphere. It looks as it would at {} with radius {}{}.",
                triple(center),
                number(radius),
                made_of.map_or(String::new(), |made_of| format!(", and is {}", material(made_of))),
            ),
            "check what is added to the world.",
        ),
        SceneChange::Missing(which) => (
            format!("{} does not show.", capital(which)),
            "check that it is in the world and in front of the camera, and that the list tries every object.",
        ),
        SceneChange::Colored(which, color) => (
            format!("{} has a colour of its own, about {}.", capital(which), triple(color)),
            "check its albedo.",
        ),
        SceneChange::MadeOf(which, made_of) => (
            format!("{} is {}, unlike the book's.", capital(which), material(made_of)),
            "check its material.",
        ),
        SceneChange::Hollow(which, radius) => (
            format!("{} is hollow, with air of radius {}.", capital(which), number(radius)),
            "check the inner sphere's radius.",
        ),
    };
    (message, format!("{IF_NOT_CHOSEN} {check}"))
}

pub fn object(object: Object) -> &'static str {
    match object {
        Object::Ground => "the ground",
        Object::Sphere => "the small sphere",
        Object::Left => "the left sphere",
        Object::Middle => "the middle sphere",
        Object::Right => "the right sphere",
        Object::Added => "the extra sphere",
    }
}

fn capital(which: Object) -> String {
    object(which).replacen('t', "T", 1)
}

fn material(material: Material) -> String {
    match material {
        Material::Lambertian { albedo } => format!("plain, in about {}", triple(albedo)),
        Material::Metal { albedo, fuzz } => {
            format!("metal of about {} with fuzz {fuzz:.1}", triple(albedo))
        }
        Material::Glass { index } => format!("glass of index {}", number(index)),
        Material::Custom(_) => "of a material of your own".into(),
    }
}

/// To two decimals. Adding 0 turns -0 into 0.
pub fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn triple(Vec3 { x, y, z }: Vec3) -> String {
    format!("({}, {}, {})", number(x), number(y), number(z))
}
