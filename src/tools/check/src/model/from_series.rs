//! The programs of the series' own steps.

use super::camera::Camera;
use super::program::{Program, Scatter, Shading};
use raysteps::series::editions::GRADIENTS;
use raysteps::series::layouts::{CENTER, Layout};
use raysteps::series::{self, Bounce, Entry};
use raysteps::{Color, Material};

impl Program {
    /// The step's own program, for a picture of this shape.
    pub fn of_step(step: &Entry, aspect: f64) -> Program {
        // The gradient runs from edge to edge whatever the shape.
        let aspect = if step.layout == Layout::Gradient { 1.0 } else { aspect };
        let camera = Camera::new(step.layout.viewpoint(), aspect);
        let spheres = step.row.map_or_else(|| step.layout.spheres(), |row| row.spheres());
        let mut program = Program::new(camera, spheres, Shading::Bounces);
        (program.tone.gamma, program.depth) = (step.settings.gamma, step.settings.depth);
        program.has_small_spheres = step.layout == Layout::Final;
        match step.shading {
            series::Shading::Gradient => {
                let (green_rises, blue) = GRADIENTS[0];
                program.shading = Shading::Gradient { green_rises, blue: [blue, 0.0, 0.0] };
            }
            series::Shading::Sky => program.shading = Shading::Flat,
            series::Shading::Red => {
                program.shading = Shading::Flat;
                program.spheres[CENTER].material = Material::lambertian(Color::new(1.0, 0.0, 0.0));
            }
            series::Shading::Normals => program.shading = Shading::Normals,
            series::Shading::Materials(glass) => program.glass = glass,
            series::Shading::Diffuse { bounce, t_min } => {
                program.t_min = t_min;
                (program.scatter, program.adds_normal) = match bounce {
                    Bounce::InSphere => (Scatter::InSphere, None),
                    Bounce::UnitVector => (Scatter::UnitVector, None),
                    Bounce::Hemisphere => (Scatter::Hemisphere, None),
                    Bounce::NormalPlusHemisphere => (Scatter::Hemisphere, Some(true)),
                };
            }
        }
        program
    }
}
