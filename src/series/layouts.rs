//! Where the steps put their spheres and their camera.

use crate::material::Material;
use crate::sphere::Sphere;
use crate::vec3::{Color, Vec3};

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
    Final,
    /// Any scene of the later books. Neither the checker nor `--fast` knows those.
    Later,
}

/// Where a camera stands, and what it is set to.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub from: Vec3,
    pub at: Vec3,
    pub vertical_fov: f64,
    pub lens_radius: f64,
    pub focus_distance: f64,
}

/// What the three spheres in a row are made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub left: Material,
    pub center: Material,
    /// The right one is always gold.
    pub gold_fuzz: f64,
    /// The radius of the air inside the left one.
    pub bubble: Option<f64>,
}

// Places in the list of spheres, for every layout but `Wide` and `Final`.
pub const CENTER: usize = 0;
pub const GROUND: usize = 1;
pub const LEFT: usize = 2;
pub const RIGHT: usize = 3;
pub const BUBBLE: usize = 4;

pub const SILVER: Color = Color::new(0.8, 0.8, 0.8);
pub const GOLD: Color = Color::new(0.8, 0.6, 0.2);
pub const RED: Material = Material::lambertian(Color::new(0.7, 0.3, 0.3));
pub const BLUE: Material = Material::lambertian(Color::new(0.1, 0.2, 0.5));
pub const GLASS: Material = Material::glass(1.5);
const YELLOW: Material = Material::lambertian(Color::new(0.8, 0.8, 0.0));

const fn ball(x: f64, y: f64, z: f64, radius: f64) -> Sphere {
    Sphere::new(Vec3::new(x, y, z), radius)
}

const SMALL: Sphere = ball(0.0, 0.0, -1.0, 0.5);
const HUGE: Sphere = ball(0.0, -100.5, -1.0, 100.0);

impl Row {
    pub const MIRRORS: Row =
        Row { left: Material::metal(SILVER, 0.0), center: RED, gold_fuzz: 0.0, bubble: None };
    pub const BRUSHED: Row =
        Row { left: Material::metal(SILVER, 0.3), gold_fuzz: 1.0, ..Row::MIRRORS };
    pub const TWO_GLASSES: Row = Row { left: GLASS, center: GLASS, gold_fuzz: 1.0, bubble: None };
    pub const SOLID_GLASS: Row = Row { left: GLASS, center: BLUE, gold_fuzz: 0.0, bubble: None };
    pub const HOLLOW_GLASS: Row = Row { bubble: Some(0.4), ..Row::SOLID_GLASS };

    pub fn spheres(self) -> Vec<Sphere> {
        let mut spheres = vec![
            SMALL.made_of(self.center),
            HUGE.made_of(YELLOW),
            ball(-1.0, 0.0, -1.0, 0.5).made_of(self.left),
            ball(1.0, 0.0, -1.0, 0.5).made_of(Material::metal(GOLD, self.gold_fuzz)),
        ];
        spheres.extend(self.bubble.map(|radius| ball(-1.0, 0.0, -1.0, -radius).made_of(GLASS)));
        spheres
    }
}

impl Layout {
    /// Whether this is the scene with three in a row, from any camera.
    pub fn has_row(self) -> bool {
        use Layout::{Defocus, Distant, ThreeInARow, Zoom};
        matches!(self, ThreeInARow | Distant | Zoom | Defocus)
    }

    /// Whether the camera is given by its viewport, as it is until chapter 12.
    pub fn has_fixed_camera(self) -> bool {
        matches!(self, Layout::Sky | Layout::OneSphere | Layout::TwoSpheres | Layout::ThreeInARow)
    }

    pub fn viewpoint(self) -> Viewpoint {
        let pinhole = |x, y, z, vertical_fov| Viewpoint {
            from: Vec3::new(x, y, z),
            at: SMALL.center,
            vertical_fov,
            lens_radius: 0.0,
            focus_distance: 1.0,
        };
        match self {
            Layout::Distant => pinhole(-2.0, 2.0, 1.0, 90.0),
            Layout::Zoom => pinhole(-2.0, 2.0, 1.0, 20.0),
            Layout::Defocus => Viewpoint {
                lens_radius: 1.0,
                focus_distance: 27_f64.sqrt(),
                ..pinhole(3.0, 3.0, 2.0, 20.0)
            },
            Layout::Final => Viewpoint {
                at: Vec3::ZERO,
                lens_radius: 0.05,
                focus_distance: 10.0,
                ..pinhole(13.0, 2.0, 3.0, 20.0)
            },
            _ => pinhole(0.0, 0.0, 0.0, 90.0),
        }
    }

    /// The spheres of its last step; for the final scene, those that everyone shares.
    pub fn spheres(self) -> Vec<Sphere> {
        let matte = |red, green, blue| Material::lambertian(Color::new(red, green, blue));
        let r = 0.5_f64.sqrt();
        match self {
            Layout::Gradient | Layout::Sky | Layout::Later => vec![],
            Layout::OneSphere => vec![SMALL],
            Layout::TwoSpheres => vec![SMALL, HUGE],
            Layout::Wide => vec![
                ball(-r, 0.0, -1.0, r).made_of(matte(0.0, 0.0, 1.0)),
                ball(r, 0.0, -1.0, r).made_of(matte(1.0, 0.0, 0.0)),
            ],
            Layout::Final => vec![
                ball(-4.0, 1.0, 0.0, 1.0).made_of(matte(0.4, 0.2, 0.1)),
                ball(0.0, -1000.0, 0.0, 1000.0),
                ball(0.0, 1.0, 0.0, 1.0).made_of(GLASS),
                ball(4.0, 1.0, 0.0, 1.0).made_of(Material::metal(Color::new(0.7, 0.6, 0.5), 0.0)),
            ],
            _ => Row::HOLLOW_GLASS.spheres(),
        }
    }
}
