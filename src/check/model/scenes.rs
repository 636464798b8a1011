//! The scenes of the series, and the ways in which the book's editions vary them.

use crate::{
    Color, Hittable, Material, Sphere, Vec3, hollow_glass_scene, reflectance, two_spheres,
};

use super::{Glass, Program, Scatter, Shading, View};

/// A scene and a camera that can be told from the others by outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Gradient,
    Sky,
    OneSphere,
    TwoSpheres,
    ThreeInARow,
    Wide,
    Distant,
    Zoom,
    Defocus,
    /// The 4th edition blurs the zoomed view instead.
    ZoomedDefocus,
    Final,
}

/// Places in the list of the scene with three in a row. The bubble may be absent.
pub const CENTER: usize = 0;
pub const GROUND: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;
pub const BUBBLE: usize = 4;

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -1.0);
const SILVER: Color = Color::new(0.8, 0.8, 0.8);
const GOLD: Color = Color::new(0.8, 0.6, 0.2);
const RED: Material = Material::lambertian(Color::new(0.7, 0.3, 0.3));
const BLUE: Material = Material::lambertian(Color::new(0.1, 0.2, 0.5));
const GLASS: Material = Material::glass(1.5);

impl Layout {
    /// The layouts with open sky along the top.
    pub const OPEN: [Layout; 7] = [
        Layout::Sky,
        Layout::OneSphere,
        Layout::TwoSpheres,
        Layout::ThreeInARow,
        Layout::Wide,
        Layout::Distant,
        Layout::Final,
    ];
    /// Those without.
    pub const CLOSED: [Layout; 4] =
        [Layout::Gradient, Layout::Zoom, Layout::Defocus, Layout::ZoomedDefocus];

    /// The layout's last step, for a picture of this shape.
    pub fn program(self, aspect: f64) -> Program {
        let from = |x, y, z, fov| View::new(Vec3::new(x, y, z), AHEAD, fov, aspect);
        let lens = |view: View, lens_radius, focus_distance| {
            let mut view = view;
            (view.lens_radius, view.focus_distance) = (lens_radius, focus_distance);
            view
        };
        let ball = |x, y, z, radius| Sphere::new(Vec3::new(x, y, z), radius);
        let two = two_spheres().spheres().unwrap_or_default();
        let hollow = hollow_glass_scene().spheres().unwrap_or_default();
        let row = [3, 0, 1, 4, 2].map(|place| hollow[place]).to_vec();
        let plain = from(0.0, 0.0, 0.0, 90.0);

        let (view, spheres, shading) = match self {
            Layout::Gradient => (
                View::new(Vec3::ZERO, AHEAD, 90.0, 1.0),
                vec![],
                Shading::Gradient { green_rises: true, blue: 0.25 },
            ),
            Layout::Sky => (plain, vec![], Shading::Red),
            Layout::OneSphere => (plain, two[..1].to_vec(), Shading::Normals),
            Layout::TwoSpheres => (plain, two, Shading::Diffuse),
            Layout::ThreeInARow => (plain, row, Shading::Materials),
            Layout::Wide => {
                let r = 0.5_f64.sqrt();
                let matte = |x, red| {
                    ball(x, 0.0, -1.0, r).made_of(Material::lambertian(Color::new(
                        red,
                        0.0,
                        1.0 - red,
                    )))
                };
                (plain, vec![matte(-r, 0.0), matte(r, 1.0)], Shading::Materials)
            }
            Layout::Distant => (from(-2.0, 2.0, 1.0, 90.0), row, Shading::Materials),
            Layout::Zoom => (from(-2.0, 2.0, 1.0, 20.0), row, Shading::Materials),
            Layout::Defocus => {
                (lens(from(3.0, 3.0, 2.0, 20.0), 1.0, 27_f64.sqrt()), row, Shading::Materials)
            }
            Layout::ZoomedDefocus => (
                lens(from(-2.0, 2.0, 1.0, 20.0), 3.4 * 5_f64.to_radians().tan(), 3.4),
                row,
                Shading::Materials,
            ),
            Layout::Final => {
                let fixed = [
                    ball(0.0, -1000.0, 0.0, 1000.0),
                    ball(-4.0, 1.0, 0.0, 1.0),
                    ball(0.0, 1.0, 0.0, 1.0).made_of(GLASS),
                    ball(4.0, 1.0, 0.0, 1.0),
                ];
                (
                    View::new(Vec3::new(13.0, 2.0, 3.0), Vec3::ZERO, 20.0, aspect),
                    fixed.to_vec(),
                    Shading::Materials,
                )
            }
        };
        let mut program = Program::new(view, spheres, shading);
        program.tone.gamma = if program.bounces() { 2.0 } else { 1.0 };
        program
    }

    /// Whether this is the scene with three in a row, from any camera.
    pub fn has_row(self) -> bool {
        use Layout::{Defocus, Distant, ThreeInARow, Zoom, ZoomedDefocus};
        matches!(self, ThreeInARow | Distant | Zoom | Defocus | ZoomedDefocus)
    }
}

/// A change that leaves a program correct.
pub type Choice = fn(&mut Program);

/// The steps of chapters 10 and 11, each as a change to the scene with three in a row.
pub const ROW_STEPS: [(&str, Choice); 5] = [
    ("ch10_metal", |p| set_row(p, Material::metal(SILVER, 0.0), RED, 0.0, Glass::Schlick)),
    ("ch10_fuzz", |p| set_row(p, Material::metal(SILVER, 0.3), RED, 1.0, Glass::Schlick)),
    ("ch11_refraction", |p| set_row(p, GLASS, GLASS, 1.0, Glass::AlwaysRefracts)),
    ("ch11_total_reflection", |p| set_row(p, GLASS, BLUE, 0.0, Glass::TotalReflection)),
    ("ch11_hollow_glass", |p| {
        set_row(p, GLASS, BLUE, 0.0, Glass::Schlick);
        hollow(p, 0.4);
    }),
];

/// What the editions put in the row. Learners mix them, so each is tried by itself.
pub const ROW_CHOICES: &[Choice] = &[
    |p| p.spheres[CENTER].material = RED,
    |p| p.spheres[CENTER].material = Material::lambertian(Color::new(0.8, 0.3, 0.3)),
    |p| p.spheres[CENTER].material = BLUE,
    |p| p.spheres[CENTER].material = GLASS,
    |p| p.spheres[CENTER].center.z = -1.0,
    |p| p.spheres[CENTER].center.z = -1.2,
    |p| set_left(p, Material::metal(SILVER, 0.0)),
    |p| set_left(p, Material::metal(SILVER, 0.3)),
    |p| set_left(p, Material::metal(SILVER, 1.0)),
    |p| set_left(p, GLASS),
    |p| set_left(p, Material::glass(1.0 / 1.33)),
    |p| hollow(p, 0.4),
    |p| hollow(p, 0.45),
    |p| p.spheres[RIGHT].material = Material::metal(GOLD, 0.0),
    |p| p.spheres[RIGHT].material = Material::metal(GOLD, 0.3),
    |p| p.spheres[RIGHT].material = Material::metal(GOLD, 1.0),
    |p| p.fuzz_is_unit = !p.fuzz_is_unit,
    |p| p.glass = Glass::AlwaysRefracts,
    |p| p.glass = Glass::TotalReflection,
    |p| (p.glass, p.reflectance) = (Glass::Schlick, reflectance),
    // From inside, the first edition scales the cosine, and the second takes the outer angle's.
    |p| {
        (p.glass, p.reflectance) =
            (Glass::Schlick, |cos, ratio: f64| reflectance(cos * ratio.max(1.0), ratio))
    },
    |p| {
        p.glass = Glass::Schlick;
        p.reflectance = |cos, ratio| {
            reflectance((1.0 - ratio.max(1.0).powi(2) * (1.0 - cos * cos)).sqrt(), ratio)
        };
    },
];

/// What any scene with materials may vary.
pub const BOUNCE_CHOICES: &[Choice] = &[
    |p| p.scatter = Scatter::InSphere,
    |p| p.scatter = Scatter::UnitVector,
    |p| p.scatter = Scatter::Hemisphere,
    |p| p.depth = 1,
    |p| p.depth = 2,
    |p| p.depth = 3,
    |p| p.depth = 4,
    |p| p.depth = 5,
    |p| p.depth = 6,
    |p| p.depth = 7,
    |p| p.depth = 8,
    |p| p.depth = 10,
    |p| p.depth = 15,
    |p| p.depth = 50,
];

fn set_row(program: &mut Program, left: Material, center: Material, gold_fuzz: f64, glass: Glass) {
    set_left(program, left);
    program.spheres[CENTER].material = center;
    program.spheres[RIGHT].material = Material::metal(GOLD, gold_fuzz);
    program.glass = glass;
}

fn set_left(program: &mut Program, material: Material) {
    program.spheres.truncate(BUBBLE);
    program.spheres[LEFT].material = material;
}

/// The 4th edition's sphere of air inside the glass gives the same picture as a negative radius.
fn hollow(program: &mut Program, inner_radius: f64) {
    set_left(program, GLASS);
    program.spheres.push(Sphere::new(program.spheres[LEFT].center, -inner_radius).made_of(GLASS));
}
