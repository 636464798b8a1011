//! The programs of the series' own layouts and steps.

use super::program::{Program, Scatter, Shading};
use super::view::View;
use crate::series::editions::GRADIENTS;
use crate::series::layouts::{CENTER, Layout};
use crate::series::{self, Bounce, Entry};

impl Program {
    /// The layout's finished program, for a picture of this shape.
    pub fn of_layout(layout: Layout, aspect: f64) -> Program {
        let (green_rises, blue) = GRADIENTS[0];
        let (shading, aspect) = match layout {
            // The gradient runs from edge to edge whatever the shape.
            Layout::Gradient => (Shading::Gradient { green_rises, blue }, 1.0),
            Layout::Sky => (Shading::Red, aspect),
            Layout::OneSphere => (Shading::Normals, aspect),
            Layout::TwoSpheres => (Shading::Diffuse, aspect),
            _ => (Shading::Materials, aspect),
        };
        let view = View::new(layout.viewpoint(), aspect);
        let mut program = Program::new(view, layout.spheres(), shading);
        program.tone.gamma = if program.bounces() { 2.0 } else { 1.0 };
        program
    }

    /// The step's own program, for a picture of this shape.
    pub fn of_step(step: &Entry, aspect: f64) -> Program {
        let mut program = Program::of_layout(step.layout, aspect);
        (program.tone.gamma, program.depth) = (step.settings.gamma, step.settings.depth);
        program.shade_as(step);
        program
    }

    /// Takes over the step's `ray_color` and materials, and keeps the view and the tone.
    pub fn shade_as(&mut self, step: &Entry) {
        if let Some(row) = step.row {
            let center = self.spheres[CENTER].center;
            self.spheres = row.spheres();
            self.spheres[CENTER].center = center;
        }
        match step.shading {
            series::Shading::Gradient | series::Shading::Sky => {}
            series::Shading::Red => self.shading = Shading::Red,
            series::Shading::Normals => self.shading = Shading::Normals,
            series::Shading::Materials(glass) => self.glass = glass,
            series::Shading::Diffuse { bounce, t_min } => {
                self.t_min = t_min;
                (self.scatter, self.adds_normal) = match bounce {
                    Bounce::InSphere => (Scatter::InSphere, None),
                    Bounce::UnitVector => (Scatter::UnitVector, None),
                    Bounce::Hemisphere => (Scatter::Hemisphere, None),
                    Bounce::NormalPlusHemisphere => (Scatter::Hemisphere, Some(true)),
                };
            }
        }
    }
}
