//! Which step of the series a program is.

use super::model::{Program, Scatter, Shading, is_glass};
use raysteps::Material;
use raysteps::series::layouts::{CENTER, Layout};
use raysteps::series::{Entry, Glass, first_book};

/// A field of view between the series' two: 20 degrees zooms in, and 90 does not.
const ZOOMED_BELOW: f64 = 50.0;

/// What sets a step's picture apart from all the others, whatever else a learner has changed.
#[derive(PartialEq)]
enum StepFeature {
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
    let wanted = feature(layout, program, is_antialiased);
    first_book().iter().find(|step| {
        let own = Program::of_step(step, 1.0);
        !step.is_wrong_on_purpose()
            && feature(step.layout, &own, step.settings.is_sampled) == wanted
    })
}

fn feature(layout: Layout, program: &Program, is_antialiased: bool) -> StepFeature {
    let camera = &program.camera;
    match (layout, program.shading) {
        (Layout::Gradient | Layout::Sky | Layout::Wide | Layout::Final, _) => {
            StepFeature::Layout(layout)
        }
        (_, Shading::Flat) => StepFeature::Flat,
        (Layout::OneSphere, _) => StepFeature::NormalsOfOneSphere,
        (_, Shading::Normals) => StepFeature::Normals { is_antialiased },
        _ if program.is_all_matte() && program.has_acne() => {
            StepFeature::Acne { has_gamma: program.tone.gamma != 1.0 }
        }
        (Layout::TwoSpheres, _) if program.is_all_matte() => StepFeature::Bounce(program.scatter),
        _ if camera.has_lens() => StepFeature::Layout(Layout::Defocus),
        _ if camera.is_at_origin() => feature_of_materials(program),
        _ if camera.viewpoint.vertical_fov < ZOOMED_BELOW => StepFeature::Layout(Layout::Zoom),
        _ => StepFeature::Layout(Layout::Distant),
    }
}

/// The spheres tell more than the kind of glass, which hardly shows in a solid sphere.
fn feature_of_materials(program: &Program) -> StepFeature {
    let mut spheres = program.present().map(|(_, sphere)| sphere);
    if !program.has_glass() {
        let is_fuzzy =
            spheres.any(|one| matches!(one.material, Material::Metal { fuzz, .. } if fuzz > 0.0));
        StepFeature::Metal { is_fuzzy }
    } else if spheres.any(|sphere| sphere.radius < 0.0) {
        StepFeature::Glass(Glass::Schlick)
    } else if is_glass(&program.spheres[CENTER]) || program.glass == Glass::AlwaysRefracts {
        StepFeature::Glass(Glass::AlwaysRefracts)
    } else {
        StepFeature::Glass(Glass::TotalReflection)
    }
}
