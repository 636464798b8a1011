//! Changes to the scene, with numbers of the learner's own. None of them is a mistake.

use std::f64::consts::PI;

use super::parameter::Parameter;
use super::program::{Program, Shading, albedo_of, is_ground};
use raysteps::series::layouts::{BUBBLE, GLASS};
use raysteps::{Color, Material, Sphere, Vec3};

/// Spheres that the learner has added have indices from here on.
pub const FIRST_ADDED: usize = BUBBLE + 1;
pub const MOST_SPHERES: usize = 12;

/// A colour is fitted as its square root, to which a level is about proportional.
const ROOT_OF_COLOR: Parameter = Parameter::new(0.0, 1.0, 0.01);
const COORDINATE: Parameter = Parameter::new(-300.0, 300.0, 0.02);
/// Bearing and height angle, the logarithms of the distance and of half the height in view there,
/// and how far the camera is turned to the right and up, in those half heights.
const POSE: [Parameter; 6] = [
    Parameter::new(-PI, PI, 0.035),
    Parameter::new(-0.2, 1.5, 0.015),
    Parameter::new(-0.4, 3.2, 0.1),
    Parameter::new(-0.8, 1.9, 0.02),
    Parameter::new(-1.2, 1.2, 0.02),
    Parameter::new(-1.0, 1.0, 0.02),
];

/// One way in which a scene may differ from the book's. A `usize` is a sphere's index.
///
/// Each variant's text gives the values that are fitted for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// The view shifted and scaled by a pixel or two of this size, since programs differ in that.
    PixelShift([f64; 2]),
    /// A part of the view: its middle, and the logarithm of its size.
    Crop,
    /// The logarithm of a factor on the viewport.
    Zoom,
    /// The camera somewhere else, looking at the same point.
    Orbit,
    /// The camera somewhere else, looking anywhere.
    Pose,
    /// The lens's radius over the focus distance, and the logarithm of that distance.
    Lens,
    SkyTop,
    /// Both ends of the sky's blend.
    Sky,
    /// Chapter 01's blue, and its slopes.
    GradientBlue,
    /// One grey for every sphere.
    Albedo,
    /// More or less acne than the model's arithmetic gives. A self-hit wastes a bounce or traps the
    /// ray, so this looks like one factor on the spheres' albedo and one on the ground's.
    AcneRate,
    /// The height of the ground's top, and the logarithm of its radius.
    Ground(usize),
    /// A centre, a radius, and the logarithm of a factor that scales both from the camera. The
    /// factor changes only the distance, which a fit would otherwise find slowly.
    Place(usize),
    Removed(usize),
    Matte(usize),
    /// Made of metal, with a fuzz.
    Metal(usize),
    /// Made of glass, with an index of refraction.
    Glass(usize),
    /// Hollow, with this share of the radius.
    Bubble(usize),
    Color(usize),
}

impl Edit {
    pub fn parameters(self) -> &'static [Parameter] {
        match self {
            Edit::PixelShift(_) => const { &[Parameter::new(-1.8, 1.8, 0.7); 4] },
            Edit::Crop => {
                const {
                    let middle = Parameter::new(-0.3, 0.3, 0.006);
                    &[middle, middle, Parameter::new(-0.9, 0.5, 0.015)]
                }
            }
            Edit::Zoom => const { &[Parameter::new(-2.0, 2.0, 0.015)] },
            Edit::Orbit => &POSE[..4],
            Edit::Pose => &POSE,
            Edit::Lens => {
                const { &[Parameter::new(0.0, 0.5, 0.03), Parameter::new(-1.0, 3.5, 0.06)] }
            }
            Edit::SkyTop | Edit::Color(_) => &[ROOT_OF_COLOR; 3],
            Edit::Sky => &[ROOT_OF_COLOR; 6],
            Edit::GradientBlue => const { &[Parameter::new(-1.0, 1.0, 0.02); 3] },
            Edit::Albedo => &[ROOT_OF_COLOR],
            Edit::AcneRate => const { &[Parameter::new(0.55, 1.4, 0.02); 2] },
            Edit::Ground(_) => {
                const { &[Parameter::new(-3.0, 0.5, 0.02), Parameter::new(1.7, 8.0, 0.15)] }
            }
            Edit::Place(_) => {
                const {
                    let (radius, factor) =
                        (Parameter::new(0.02, 300.0, 0.015), Parameter::new(-2.0, 2.0, 0.08));
                    &[COORDINATE, COORDINATE, COORDINATE, radius, factor]
                }
            }
            Edit::Removed(_) | Edit::Matte(_) => &[],
            Edit::Metal(_) => const { &[Parameter::new(0.0, 1.0, 0.12)] },
            Edit::Glass(_) => const { &[Parameter::new(0.6, 3.0, 0.04)] },
            Edit::Bubble(_) => const { &[Parameter::new(0.1, 0.99, 0.02)] },
        }
    }

    /// Whether it changes only colours, and no path.
    pub fn is_color_only(self) -> bool {
        matches!(self, Edit::SkyTop | Edit::Sky | Edit::Albedo | Edit::AcneRate | Edit::Color(_))
    }

    /// Whether it changes how the scene is seen, and nothing in it.
    pub fn changes_view(self) -> bool {
        self.rank() >= Edit::Zoom.rank()
    }

    /// The index of the sphere that is edited.
    pub fn sphere(self) -> Option<usize> {
        use Edit::{Bubble, Color, Glass, Ground, Matte, Metal, Place, Removed};
        match self {
            Ground(sphere) | Place(sphere) | Removed(sphere) | Matte(sphere) | Metal(sphere)
            | Glass(sphere) | Bubble(sphere) | Color(sphere) => Some(sphere),
            _ => None,
        }
    }

    /// Edits are made in this order, and a program has one of each rank for each sphere.
    pub fn rank(self) -> usize {
        match self {
            Edit::Ground(_) | Edit::Place(_) | Edit::Removed(_) => 0,
            Edit::Matte(_) | Edit::Metal(_) | Edit::Glass(_) => 1,
            Edit::Bubble(_) => 2,
            Edit::Albedo | Edit::GradientBlue => 3,
            Edit::Color(_) => 4,
            Edit::AcneRate => 5,
            Edit::SkyTop | Edit::Sky => 6,
            Edit::Crop | Edit::Zoom | Edit::Orbit | Edit::Pose => 7,
            Edit::Lens => 8,
            Edit::PixelShift(_) => 9,
        }
    }

    pub fn apply(self, program: &mut Program, values: &[f64]) {
        let color = |roots: &[f64]| {
            let root = Color::new(roots[0], roots[1], roots[2]);
            root * root
        };
        let camera = &mut program.camera;
        match self {
            Edit::PixelShift([x, y]) => {
                let growth = [1.0 + values[2] * x, 1.0 + values[3] * y];
                camera.reframe([values[0] * x, values[1] * y], growth);
            }
            Edit::Crop => camera.reframe([values[0], values[1]], [libm::exp(values[2]); 2]),
            Edit::Zoom => camera.set_tangent(camera.tangent() * libm::exp(values[0])),
            Edit::Orbit | Edit::Pose => place_camera(program, values),
            Edit::Lens => {
                camera.viewpoint.focus_distance = libm::exp(values[1]);
                camera.viewpoint.lens_radius = values[0] * libm::exp(values[1]);
            }
            Edit::SkyTop => program.sky_colors[1] = color(values),
            Edit::Sky => program.sky_colors = [color(values), color(&values[3..])],
            Edit::GradientBlue => {
                if let Shading::Gradient { blue, .. } = &mut program.shading {
                    blue.copy_from_slice(values);
                }
            }
            Edit::Albedo => {
                let grey = color(&[values[0]; 3]);
                program.spheres.iter_mut().for_each(|sphere| paint(sphere, grey));
            }
            Edit::AcneRate if !program.has_acne() => {}
            Edit::AcneRate => {
                for sphere in &mut program.spheres {
                    paint(sphere, values[usize::from(is_ground(sphere))] * albedo_of(sphere));
                }
            }
            Edit::Color(number) => paint(sphere_at(program, number), color(values)),
            _ => self.apply_to_sphere(program, values),
        }
    }

    fn apply_to_sphere(self, program: &mut Program, values: &[f64]) {
        let Some(number) = self.sphere() else { return };
        let (eye, before) = (program.camera.viewpoint.from, *sphere_at(program, number));
        let sphere = sphere_at(program, number);
        match self {
            Edit::Ground(_) => {
                (sphere.center.y, sphere.radius) =
                    (values[0] - libm::exp(values[1]), libm::exp(values[1]));
            }
            Edit::Place(_) => {
                let (center, factor) =
                    (Vec3::new(values[0], values[1], values[2]), libm::exp(values[4]));
                (sphere.center, sphere.radius) =
                    (eye + factor * (center - eye), factor * values[3]);
            }
            Edit::Removed(_) => sphere.radius = 0.0,
            Edit::Matte(_) => sphere.material = Material::lambertian(albedo_of(sphere)),
            Edit::Metal(_) => sphere.material = Material::metal(albedo_of(sphere), values[0]),
            Edit::Glass(_) => sphere.material = Material::glass(values[0]),
            _ => {
                let inside = Sphere::new(before.center, -values[0] * before.radius);
                *sphere_at(program, BUBBLE) = inside.made_of(GLASS);
            }
        }
        // A bubble goes with the sphere that it is in.
        let after = program.spheres[number];
        if let Some(bubble) = program.spheres.get_mut(BUBBLE)
            && bubble.radius < 0.0
            && bubble.center == before.center
        {
            let is_glass = matches!(after.material, Material::Glass { .. });
            let share = if is_glass { bubble.radius / before.radius } else { 0.0 };
            *bubble = Sphere::new(after.center, share * after.radius).made_of(after.material);
        }
    }
}

/// The sphere at this index. The list is lengthened if need be.
fn sphere_at(program: &mut Program, number: usize) -> &mut Sphere {
    let length = program.spheres.len().max(number + 1);
    program.spheres.resize(length, Sphere::new(Vec3::ZERO, 0.0));
    &mut program.spheres[number]
}

fn paint(sphere: &mut Sphere, color: Color) {
    if let Material::Lambertian { albedo } | Material::Metal { albedo, .. } = &mut sphere.material {
        *albedo = color;
    }
}

fn place_camera(program: &mut Program, values: &[f64]) {
    let camera = &mut program.camera;
    let (bearing, height, distance) = (values[0], values[1], libm::exp(values[2]));
    let back = Vec3::new(
        libm::sin(bearing) * libm::cos(height),
        libm::sin(height),
        libm::cos(bearing) * libm::cos(height),
    );
    let (half_height, viewpoint) = (libm::exp(values[3]), &mut camera.viewpoint);
    if viewpoint.lens_radius > 0.0 {
        viewpoint.focus_distance *= distance / (viewpoint.from - viewpoint.at).length();
    }
    viewpoint.from = viewpoint.at + distance * back;
    camera.set_tangent(half_height / distance);
    if let [.., right, up] = values[4..] {
        let [u, v, _] = camera.basis();
        camera.viewpoint.at += half_height * (right * u + up * v);
    }
}
