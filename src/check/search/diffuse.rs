//! Depth, albedo and acne for chapters 08 and 09, all from one render.
//!
//! The render keeps apart the light that arrives after each number of bounces. Any depth and any
//! albedo is then a weighted sum of those parts.

use crate::{Color, Random};

use super::hypothesis::Theory;
use super::scorer::{Court, Trial};
use crate::check::measure::picture::Format;
use crate::check::measure::tiles::{Estimate, Tile, compare};
use crate::check::model::scenes::GROUND;
use crate::check::model::{Program, Shading, is_ground};

const DEPTHS: [usize; 8] = [50, 1, 2, 3, 4, 5, 7, 10];

/// How far off the light may be, as a share of it: without acne, with the model's own, and with
/// fitted rates. Acne changes with every detail of a program's arithmetic.
const LEEWAYS: [f64; 3] = [0.003, 0.012, 0.035];

/// The paths of one tile that end after the same number of hits, the first on the same sphere.
#[derive(Clone, Copy, Default)]
struct Part {
    sky: Color,
    sky_squares: Color,
    /// How many paths made at least this many hits.
    reached: f64,
}

/// A render of every tile, as `parts[tile][hits][first sphere]`.
struct Tally<'a> {
    court: &'a Court<'a>,
    program: Program,
    samples: usize,
    parts: Vec<Vec<[Part; 2]>>,
}

/// The ways in which the two spheres may absorb light.
#[derive(Clone, Copy, PartialEq)]
enum Absorption {
    Usual,
    OtherGrey,
    /// A self-hit wastes a bounce or traps the ray, so more or fewer of them look like a change in
    /// each sphere's albedo.
    FittedAcne,
    OwnColors,
}

/// False if the open ground has the full half of the sky's blue, which any acne would lower.
pub fn may_have_acne(court: &Court, theory: &Theory) -> bool {
    let tone = theory.program().tone;
    let ground = court.tiles.iter().filter(|tile| tile.sphere == Some(GROUND));
    let mut blues: Vec<f64> =
        ground.map(|tile| (tile.levels(&tone)[2] / 256.0).powf(tone.gamma) / tone.gain).collect();
    blues.sort_by(f64::total_cmp);
    blues.get(blues.len() * 3 / 4).is_none_or(|blue| !(0.48..0.52).contains(blue))
}

/// The theory with t_min 0, in each of the ways that change the look of acne.
pub fn with_each_acne(theory: &Theory) -> Vec<Theory> {
    // Whether t = 0 counts as a hit, and whether normals are turned against the ray.
    let hit_tests = [(f64::MIN_POSITIVE, true), (0.0, true), (f64::MIN_POSITIVE, false)];
    let kinds = hit_tests.into_iter().flat_map(|test| [(test, false), (test, true)]);
    let with_acne = kinds.map(|((t_min, turns), single)| {
        theory.with(|p| (p.t_min, p.turns_normals, p.is_single_precision) = (t_min, turns, single))
    });
    with_acne.filter(|theory| theory.correct.shading == Shading::Diffuse).collect()
}

/// The theory, with the depth and the albedos that suit the picture best.
pub fn trial(court: &Court, theory: Theory, samples: usize) -> Trial {
    let tally = Tally::new(court, theory.program(), samples);
    let program = &tally.program;
    let absorptions: &[Absorption] = match (program.albedo_is_known, program.has_acne()) {
        (true, _) => &[Absorption::Usual],
        (false, true) => &[Absorption::Usual, Absorption::FittedAcne],
        (false, false) => &[Absorption::Usual, Absorption::OtherGrey, Absorption::OwnColors],
    };
    let trial = |(depth, absorption): (usize, Absorption)| {
        let mut theory = theory
            .with(|program| (program.depth, program.albedos) = (depth, [0.5 * Color::WHITE; 2]));
        theory.has_fitted_acne = absorption == Absorption::FittedAcne;
        theory.has_own_colors = absorption == Absorption::OwnColors;
        if absorption != Absorption::Usual {
            theory.correct.albedos = tally.fit_albedos(absorption, depth);
        }
        let albedos =
            if program.albedo_is_known { program.albedos } else { theory.correct.albedos };
        let estimates = tally.estimates(albedos, depth);
        let is_possible = absorption == Absorption::Usual
            || is_plausible(absorption, albedos, program, extra_grain(court, &estimates));
        let leeway = LEEWAYS[usize::from(program.has_acne()) + usize::from(theory.has_fitted_acne)];
        is_possible.then(|| Trial {
            theory,
            comparison: compare(court.grid, &program.tone, &court.tiles, &estimates, leeway),
        })
    };
    let settings = DEPTHS
        .into_iter()
        .flat_map(|depth| absorptions.iter().map(move |&absorption| (depth, absorption)));
    // With no bounce, there is no albedo to fit.
    let settings =
        settings.filter(|&(depth, absorption)| depth > 1 || absorption == Absorption::Usual);
    settings.filter_map(trial).min_by(Trial::order).expect("the usual albedo is always possible")
}

/// Whether fitted albedos still mean what they were fitted for.
fn is_plausible(
    absorption: Absorption,
    [small, ground]: [Color; 2],
    program: &Program,
    extra_grain: f64,
) -> bool {
    let is_colored =
        |albedo: Color| (albedo.x - albedo.y).abs().max((albedo.y - albedo.z).abs()) > 0.08;
    match absorption {
        Absorption::Usual => true,
        Absorption::OtherGrey => {
            small.x < 0.96 && (small.x - 0.5).abs() > 0.008 && extra_grain < 0.15
        }
        Absorption::OwnColors => (is_colored(small) || is_colored(ground)) && extra_grain < 0.15,
        Absorption::FittedAcne => {
            // The milder the kind of acne, the less it can be lightened and still be acne.
            let lightest = if program.t_min == 0.0 {
                0.9
            } else if program.turns_normals {
                0.58
            } else {
                0.53
            };
            [small.x, ground.x].iter().all(|albedo| (0.27..lightest).contains(albedo))
                && extra_grain > -0.35
        }
    }
}

impl<'a> Tally<'a> {
    fn new(court: &'a Court, program: Program, samples: usize) -> Tally<'a> {
        // Later bounces only show when little is absorbed, and trapped rays make them costly.
        let brightest = court.tiles.iter().map(|tile| tile.mean[2] / 256.0).fold(0.0, f64::max);
        let most_hits = match brightest.powf(program.tone.gamma) / program.tone.gain {
            0.62.. => 24,
            0.52.. => 12,
            _ if samples < 1000 => 6,
            _ => 8,
        };
        let tally_tile = |(tile, seed): (&Tile, u64)| {
            let mut parts = vec![[Part::default(); 2]; most_hits + 1];
            for sample in 0..samples {
                let mut rng = Random::new(seed << 32 | sample as u64);
                let (u, v) = tile.sample_place(court.grid, sample, samples, &mut rng);
                let (mut ray, mut first) = (program.view.sharp_ray(u, v), None);
                for part in &mut parts {
                    let part = &mut part[first.unwrap_or(0)];
                    part.reached += 1.0;
                    let Some(hit) = program.hit(&ray) else {
                        let sky = program.tone.summand(program.sky(ray.direction));
                        if !sky.length_squared().is_nan() {
                            part.sky += sky;
                            part.sky_squares += sky * sky;
                        }
                        break;
                    };
                    first.get_or_insert(usize::from(is_ground(&program.spheres[hit.sphere])));
                    ray = program.bounce(&hit, &mut rng);
                }
            }
            parts.retain(|[small, ground]| small.reached + ground.reached > 0.0);
            parts
        };
        let parts = court.tiles.iter().zip(0..).map(tally_tile).collect();
        Tally { court, program, samples, parts }
    }

    fn estimates(&self, albedos: [Color; 2], depth: usize) -> Vec<Estimate> {
        let albedos = albedos.map(|albedo| self.program.tone.summand(albedo));
        let estimate = |parts: &Vec<[Part; 2]>| {
            let (mut sum, mut squares) = (Color::BLACK, Color::BLACK);
            for first in 0..2 {
                let mut kept = Color::WHITE;
                for (hits, part) in
                    parts.iter().map(|parts| parts[first]).enumerate().take(depth + 1)
                {
                    let exhausted = self.program.exhausted;
                    let (light, square) = if hits < depth {
                        (part.sky, part.sky_squares)
                    } else {
                        (part.reached * exhausted, part.reached * exhausted * exhausted)
                    };
                    sum += kept * light;
                    squares += kept * kept * square;
                    // Spheres bulge outward, so a path goes from one to the other and back.
                    kept = kept * albedos[(first + hits) % 2];
                }
            }
            Estimate::of(sum, squares, self.samples)
        };
        self.parts.iter().map(estimate).collect()
    }

    /// Light is nearly proportional to the first sphere's albedo, so a few rescalings settle it.
    fn fit_albedos(&self, absorption: Absorption, depth: usize) -> [Color; 2] {
        let tone = &self.program.tone;
        let mut albedos = [[0.5; 3]; 2];
        for _ in 0..4 {
            let (mut found, mut expected) = ([[1e-9; 3]; 2], [[1e-9; 3]; 2]);
            let estimates = self.estimates(albedos.map(|[r, g, b]| Color::new(r, g, b)), depth);
            for (tile, estimate) in self.court.tiles.iter().zip(estimates) {
                let is_ground = tile.sphere == Some(GROUND) && absorption != Absorption::OtherGrey;
                let (seen, rendered) = (tile.levels(tone), tone.levels(estimate.light));
                for c in 0..3 {
                    let channel =
                        if absorption == Absorption::OwnColors { tone.channels[c] } else { 0 };
                    found[usize::from(is_ground)][channel] += seen[c];
                    expected[usize::from(is_ground)][channel] += rendered[c];
                }
            }
            for (sphere, channel) in
                (0..2).flat_map(|sphere| (0..3).map(move |channel| (sphere, channel)))
            {
                let s = if absorption == Absorption::OtherGrey { 0 } else { sphere };
                let c = if absorption == Absorption::OwnColors { channel } else { 0 };
                let ratio = (found[s][c] / expected[s][c]).max(0.0).powf(0.9 * tone.gamma);
                albedos[sphere][channel] = (albedos[sphere][channel] * ratio).min(1.0);
            }
        }
        albedos.map(|[r, g, b]| Color::new(r, g, b))
    }
}

/// How much more the picture loses light at random, as to acne, than the render does.
///
/// The sky's blue is the same in every direction, so open ground has almost no noise in blue,
/// while the shadow has plenty. Random losses make both noisy. 0 if the picture cannot tell.
fn extra_grain(court: &Court, estimates: &[Estimate]) -> f64 {
    // Rounding to whole levels is a noise of its own.
    let rounding = 1.0 / 12.0 / (court.grid.side * court.grid.side) as f64;
    let ground = court
        .tiles
        .iter()
        .zip(estimates)
        .filter(|(tile, estimate)| tile.sphere == Some(GROUND) && estimate.light.z > 0.0);
    let mut noises: Vec<[f64; 3]> = ground
        .map(|(tile, estimate)| {
            [
                estimate.variance.z / estimate.light.z.powi(2),
                (tile.noise[2] - rounding) / tile.mean[2].powi(2),
                tile.noise[2],
            ]
        })
        .collect();
    noises.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let part = noises.len() / 4;
    let mean = |noises: &[[f64; 3]], which: usize| {
        noises.iter().map(|noise| noise[which]).sum::<f64>() / part as f64
    };
    let (open, shaded) = (&noises[..part], &noises[noises.len() - part..]);
    if part < 3
        || court.grid.format == Format::Jpeg
        || court.grid.blur > 1.0
        || mean(shaded, 2) < 0.2
    {
        return 0.0;
    }
    mean(open, 1) / mean(shaded, 1) - mean(open, 0) / mean(shaded, 0)
}
