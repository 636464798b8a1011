//! A learner's program, as settings: one of the series' steps, after one of the book's editions.

use super::numbers::Dice;
use super::slips::Slip;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Gradient,
    Red,
    Normals,
    Bounces,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    InSphere,
    UnitVector,
    Hemisphere,
}

#[derive(Clone, Copy)]
pub enum Stuff {
    Matte([f64; 3]),
    Metal([f64; 3], f64),
    /// With its index.
    Glass(f64),
}

#[derive(Clone, Copy)]
pub struct Ball(pub [f64; 3], pub f64, pub Stuff);

#[derive(Clone)]
pub struct Program {
    pub step: &'static str,
    pub seed: u64,
    pub edition: u32,
    pub is_f32: bool,
    pub width: u32,
    pub height: u32,
    /// 0 for one ray through each pixel, with no jitter.
    pub samples: u32,
    pub depth: u32,
    pub gamma: f64,
    pub look: Look,
    pub rule: Rule,
    pub t_min: f64,
    pub balls: Vec<Ball>,
    pub reflects_totally: bool,
    pub has_schlick: bool,
    /// The top of the sky.
    pub zenith: [f64; 3],
    pub eye: [f64; 3],
    pub target: [f64; 3],
    pub fov: f64,
    pub aperture: f64,
    pub slip: Option<Slip>,
}

const GLASS: Stuff = Stuff::Glass(1.5);
const AHEAD: [f64; 3] = [0.0, 0.0, -1.0];
const UNDERFOOT: [f64; 3] = [0.0, -100.5, -1.0];

impl Program {
    /// The step as the 3rd edition has it, 256 wide with 50 samples.
    pub fn of(step: &'static str, seed: u64) -> Program {
        let chapter: u32 = step[2..4].parse().unwrap();
        let (eye, fov, aperture) = match step {
            "ch12_distant_view" => ([-2.0, 2.0, 1.0], 90.0, 0.0),
            "ch12_zoom" => ([-2.0, 2.0, 1.0], 20.0, 0.0),
            "ch13_defocus" => ([3.0, 3.0, 2.0], 20.0, 2.0),
            _ => ([0.0; 3], 90.0, 0.0),
        };
        Program {
            step,
            seed,
            edition: 3,
            is_f32: false,
            width: 256,
            height: if chapter == 1 { 256 } else { 144 },
            samples: if chapter < 7 { 0 } else { 50 },
            depth: 50,
            gamma: if chapter < 8 || step == "ch08_diffuse" { 1.0 } else { 2.0 },
            look: match chapter {
                1 => Look::Gradient,
                2 | 3 => Look::Red,
                4..=7 => Look::Normals,
                _ => Look::Bounces,
            },
            rule: match step {
                "ch08_diffuse" | "ch08_gamma" | "ch09_acne_fix" => Rule::InSphere,
                "ch09_hemisphere" => Rule::Hemisphere,
                _ => Rule::UnitVector,
            },
            t_min: if chapter < 9 { 0.0 } else { 0.001 },
            balls: balls(step, chapter),
            reflects_totally: step != "ch11_refraction",
            has_schlick: step == "ch11_hollow_glass" || chapter > 11,
            zenith: [0.5, 0.7, 1.0],
            eye,
            target: AHEAD,
            fov,
            aperture,
            slip: None,
        }
    }

    /// The same step with a learner's own choices, none of them wrong.
    pub fn varied(mut self, dice: &mut Dice) -> Program {
        self.edition = dice.pick(&[1, 3, 3, 4]);
        self.is_f32 = dice.pick(&[false, false, true]);
        self.width = dice.pick(&[100, 160, 200, 256, 320, 384, 400, 600]);
        self.height = match (self.look, self.edition) {
            (Look::Gradient, 3..) => self.width,
            (_, 1) => self.width / 2,
            _ => self.width * 9 / 16,
        };
        if self.samples > 0 {
            // Large pictures get few samples, so that the whole corpus renders in minutes.
            let affordable = 3_000_000 / (self.width * self.height);
            self.samples = dice.pick(&[1, 4, 10, 30, 100, 100]).min(affordable);
        }
        if self.look == Look::Bounces {
            // Acne traps a ray for the whole depth, which is slow.
            self.depth = dice.pick(if self.t_min == 0.0 { &[2, 10] } else { &[10, 20, 50, 50] });
        }
        if self.t_min > 0.0 && self.balls.len() == 2 && self.step < "ch10" {
            self.gamma = dice.pick(&[2.0, 2.0, 2.0, 1.0, 2.2]);
            let albedo = dice.pick(&[0.5, 0.5, 0.5, 0.3, 0.7]);
            self.balls.iter_mut().for_each(|ball| ball.2 = Stuff::Matte([albedo; 3]));
        }
        self
    }
}

fn balls(step: &str, chapter: u32) -> Vec<Ball> {
    let grey = Stuff::Matte([0.5; 3]);
    let (red, blue) = (Stuff::Matte([0.7, 0.3, 0.3]), Stuff::Matte([0.1, 0.2, 0.5]));
    let row = |left, middle, gold_fuzz| {
        vec![
            Ball(AHEAD, 0.5, middle),
            Ball(UNDERFOOT, 100.0, Stuff::Matte([0.8, 0.8, 0.0])),
            Ball([1.0, 0.0, -1.0], 0.5, Stuff::Metal([0.8, 0.6, 0.2], gold_fuzz)),
            Ball([-1.0, 0.0, -1.0], 0.5, left),
        ]
    };
    let r = std::f64::consts::FRAC_1_SQRT_2;
    match (chapter, step) {
        (1 | 2, _) => vec![],
        (3..=5, _) => vec![Ball(AHEAD, 0.5, Stuff::Matte([1.0, 0.0, 0.0]))],
        (6..=9, _) => vec![Ball(AHEAD, 0.5, grey), Ball(UNDERFOOT, 100.0, grey)],
        (_, "ch10_metal") => row(Stuff::Metal([0.8; 3], 0.0), red, 0.0),
        (_, "ch10_fuzz") => row(Stuff::Metal([0.8; 3], 0.3), red, 1.0),
        (_, "ch11_refraction") => row(GLASS, GLASS, 1.0),
        (_, "ch11_total_reflection") => row(GLASS, blue, 0.0),
        (_, "ch12_wide_view") => vec![
            Ball([-r, 0.0, -1.0], r, Stuff::Matte([0.0, 0.0, 1.0])),
            Ball([r, 0.0, -1.0], r, Stuff::Matte([1.0, 0.0, 0.0])),
        ],
        _ => [row(GLASS, blue, 0.0), vec![Ball([-1.0, 0.0, -1.0], -0.4, GLASS)]].concat(),
    }
}
