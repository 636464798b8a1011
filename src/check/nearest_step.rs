//! Which step of the series a program is.

use super::model::{Program, Scatter, Shading, is_glass};
use crate::material::Material;
use crate::series::layouts::{BUBBLE, CENTER, LEFT, Layout, RIGHT};
use crate::series::{Entry, Glass, STEPS};

/// What sets a step's picture apart from all the others, whatever else a learner has changed.
#[derive(PartialEq)]
enum Hallmark {
    Layout(Layout),
    Red,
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
    match (layout, program.shading) {
        (Layout::OneSphere, Shading::Red) => Hallmark::Red,
        (Layout::OneSphere, Shading::Normals) => Hallmark::NormalsOfOneSphere,
        (Layout::TwoSpheres, Shading::Normals) => Hallmark::Normals { is_antialiased },
        (_, Shading::Diffuse) if program.has_acne() => {
            Hallmark::Acne { has_gamma: program.tone.gamma != 1.0 }
        }
        (_, Shading::Diffuse) => Hallmark::Bounce(program.scatter),
        (Layout::ThreeInARow, _) => hallmark_of_row(program),
        _ => Hallmark::Layout(layout.in_series()),
    }
}

/// The spheres tell more than the kind of glass, which hardly shows in a solid sphere.
fn hallmark_of_row(Program { spheres, glass, .. }: &Program) -> Hallmark {
    let is_fuzzy = |place: usize| matches!(spheres[place].material, Material::Metal { fuzz, .. } if fuzz > 0.0);
    if !is_glass(&spheres[LEFT]) && !is_glass(&spheres[CENTER]) {
        Hallmark::Metal { is_fuzzy: is_fuzzy(LEFT) || is_fuzzy(RIGHT) }
    } else if spheres.len() > BUBBLE {
        Hallmark::Glass(Glass::Schlick)
    } else if is_glass(&spheres[CENTER]) || *glass == Glass::AlwaysRefracts {
        Hallmark::Glass(Glass::AlwaysRefracts)
    } else {
        Hallmark::Glass(Glass::TotalReflection)
    }
}
