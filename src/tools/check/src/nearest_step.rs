//! Which step of the series a program is.

use super::model::{Program, Scatter, Shading, is_glass};
use raysteps::Material;
use raysteps::series::layouts::{CENTER, Layout};
use raysteps::series::{Entry, Glass, STEPS};

/// A field of view between the series' two: 20 degrees zooms in, and 90 does not.
const ZOOMED_BELOW: f64 = 50.0;

/// What sets a step's picture apart from all the others, whatever else a learner has changed.
#[derive(PartialEq)]
enum Hallmark {
    Layout(Layout),
    Flat,
    NormalsOfOneSphere,
    Normals { is_antialiased: bool },
    Acne { has_gamma: bool },
    Bounce(Scatter),
    Metal { is_fuzzy: bool },
    Glass(Glass),
}

/// The first step with the program's hallmark, leaving out one that is wrong on purpose.
pub fn nearest_step(
    layout: Layout,
    program: &Program,
    is_antialiased: bool,
) -> Option<&'static Entry> {
    let wanted = hallmark(layout, program, is_antialiased);
    STEPS.iter().find(|step| {
        let own = Program::of_step(step, 1.0);
        !step.is_wrong_on_purpose()
            && hallmark(step.layout, &own, step.settings.is_sampled) == wanted
    })
}

fn hallmark(layout: Layout, program: &Program, is_antialiased: bool) -> Hallmark {
    let camera = &program.camera;
    match (layout, program.shading) {
        (Layout::Gradient | Layout::Sky | Layout::Wide | Layout::Final, _) => {
            Hallmark::Layout(layout)
        }
        (_, Shading::Flat) => Hallmark::Flat,
        (Layout::OneSphere, _) => Hallmark::NormalsOfOneSphere,
        (_, Shading::Normals) => Hallmark::Normals { is_antialiased },
        _ if program.is_all_matte() && program.has_acne() => {
            Hallmark::Acne { has_gamma: program.tone.gamma != 1.0 }
        }
        (Layout::TwoSpheres, _) if program.is_all_matte() => Hallmark::Bounce(program.scatter),
        _ if camera.has_lens() => Hallmark::Layout(Layout::Defocus),
        _ if camera.is_at_origin() => hallmark_of_materials(program),
        _ if camera.viewpoint.vertical_fov < ZOOMED_BELOW => Hallmark::Layout(Layout::Zoom),
        _ => Hallmark::Layout(Layout::Distant),
    }
}

/// The spheres tell more than the kind of glass, which hardly shows in a solid sphere.
fn hallmark_of_materials(program: &Program) -> Hallmark {
    let mut spheres = program.present().map(|(_, sphere)| sphere);
    if !program.has_glass() {
        let is_fuzzy =
            spheres.any(|one| matches!(one.material, Material::Metal { fuzz, .. } if fuzz > 0.0));
        Hallmark::Metal { is_fuzzy }
    } else if spheres.any(|sphere| sphere.radius < 0.0) {
        Hallmark::Glass(Glass::Schlick)
    } else if is_glass(&program.spheres[CENTER]) || program.glass == Glass::AlwaysRefracts {
        Hallmark::Glass(Glass::AlwaysRefracts)
    } else {
        Hallmark::Glass(Glass::TotalReflection)
    }
}
