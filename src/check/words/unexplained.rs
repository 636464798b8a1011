//! What is wrong where no known mistake explains it, and which functions lie behind that.

use super::scene::object;
use crate::check::finding::{Mismatch, Suspect};
use crate::check::layer::Layer;

const NEXT: &str = "In a Rust project, `raysteps test` tests those one by one. \
    `--report report.png` draws the difference.";

/// The message and the fix.
pub fn unexplained(layer: Layer, mismatch: &Mismatch) -> (String, String) {
    let (what, functions) = match layer {
        Layer::File | Layer::Tone => (
            "The brightness is wrong.".into(),
            "what lies between the samples and the bytes: the division by the sample count, gamma, clamping and scaling".into(),
        ),
        Layer::Sky => (
            "The sky is wrong.".into(),
            "the colour of a ray that hits nothing: the ray's direction, `unit_vector`, t, and the vector's operators".into(),
        ),
        Layer::Geometry => (
            "Some outlines are not those of any scene that could be fitted.".into(),
            "the camera (`cross`, the viewport, `get_ray`) and the hit test (`dot`, the quadratic, the range of t)".into(),
        ),
        Layer::Shading => (objects(mismatch), functions(mismatch)),
    };
    let color = |[red, green, blue]: [f64; 3]| {
        format!("({:.0}, {:.0}, {:.0})", red.floor(), green.floor(), blue.floor())
    };
    let ([column, row], found, expected) =
        (mismatch.place, color(mismatch.found), color(mismatch.expected));
    let message = format!(
        "{what} It is worst near column {column:.0}, row {row:.0}, which is {found} where {expected} is expected."
    );
    (message, format!("Look at {functions}. {NEXT}"))
}

fn objects(mismatch: &Mismatch) -> String {
    let name = |&(which, suspect): &(_, Suspect)| match suspect {
        Suspect::Matte => format!("{} (matte)", object(which)),
        Suspect::Metal => format!("{} (metal)", object(which)),
        Suspect::Glass => format!("{} (glass)", object(which)),
        Suspect::Flat | Suspect::Normals => object(which).into(),
    };
    let names: Vec<String> = mismatch.objects.iter().map(name).collect();
    match &names[..] {
        [only] => format!("The outlines are right, and the fault shows on {only}."),
        [others @ .., last] if !mismatch.is_everything => {
            format!(
                "The outlines are right, and the fault shows on {} and {last}.",
                others.join(", ")
            )
        }
        _ => "The outlines are right, but every surface is wrong.".into(),
    }
}

fn functions(mismatch: &Mismatch) -> String {
    let mut suspects = mismatch.objects.iter().map(|(_, suspect)| match suspect {
        Suspect::Flat => "the colour that `ray_color` returns for a hit",
        Suspect::Normals => "the root that the hit test returns, `Ray::at`, the normal, and how it becomes a colour",
        Suspect::Matte => "the random vector, the bounce's direction, and the albedo",
        Suspect::Metal => "`reflect`, the fuzz, and the test for a ray that ends up under the surface",
        Suspect::Glass => "`refract`, the choice between reflecting and refracting, `front_face`, and the far root",
    });
    let mut all = Vec::from_iter(suspects.next());
    for functions in suspects {
        if !all.contains(&functions) {
            all.push(functions);
        }
    }
    if mismatch.is_everything && all.len() > 1 {
        return "what all surfaces share: the hit point, the normal, and the recursion in `ray_color`".into();
    }
    all.join("; then at ")
}
