//! A hypothesis that has been scored against the picture, and how well it does in each region.

use std::sync::Arc;

use super::change::{Change, INADMISSIBLE};
use super::hypothesis::Hypothesis;
use crate::measure::residual::Residual;
use crate::model::{AreaPaths, SceneRegion};
use crate::sort::sort_by_score;

/// Below this mean misfit in a region, nothing better is looked for. The right program has about
/// 0.3, since tolerances err on the safe side.
const GOOD_FIT: f64 = 0.65;
/// Below this misfit, a mistake or a change of scene counts as reproducing the region.
const REPRODUCED: f64 = 0.85;
/// Below this misfit, nothing is wrong with the region. It leaves room for details not modelled.
const MATCHING: f64 = 1.5;
/// The mean of few cells varies more, so limits grow by this share over the root of their number.
const SMALL_REGION_ALLOWANCE: f64 = 2.0;
/// A region is mostly right if half of its cells have a χ² below this.
const MOSTLY_RIGHT: f64 = 2.5;
/// Below this level a region looks black.
const BLACK: f64 = 32.0;
/// Fewer cells of sky may only be a gap between spheres.
const LEAST_SKY: usize = 10;
/// One of the final scene's small spheres may stand in front of this many cells.
const HIDDEN_BY_SMALL_SPHERE: usize = 4;
/// Edges follow the right outlines by about 0.8, and wrong ones by about 0.2.
const ALIGNED: f64 = 0.45;
/// Beyond this misfit over the whole picture, prices rise in proportion: where nothing fits,
/// any change gains something by chance.
const POOR_FIT: f64 = 1.5;
/// In a poor fit, a picture's height of outline that edges follow is worth this much loss for each
/// unit of dispersion over 1. Edges still show the right scene when the colours are all wrong.
const WORTH_OF_OUTLINE: f64 = 250.0;

/// A hypothesis's paths through the cells, which serve for any colours.
pub struct CellRender {
    /// The samples for a large cell.
    pub samples: usize,
    /// One for each cell.
    pub paths: Vec<AreaPaths>,
    /// The render's variance, as a share of what random samples would have.
    pub noise: f64,
    /// The length of outline that the picture's edges follow, less a share of all outline.
    pub agreement: f64,
    /// How well edges follow the outlines, from 0 to 1. `None` if no outline is in view.
    pub alignment: Option<f64>,
}

/// A hypothesis with its score.
#[derive(Clone)]
pub struct Candidate {
    pub hypothesis: Hypothesis,
    pub render: Arc<CellRender>,
    /// One for each cell.
    pub residuals: Vec<Residual>,
    /// The mean misfit, and the total loss.
    pub misfit: f64,
    pub loss: f64,
    pub price: f64,
}

/// How well one region fits.
#[derive(Clone, Copy, Debug)]
pub struct RegionFit {
    pub region: SceneRegion,
    pub cells: usize,
    pub misfit: f64,
    median_chi_square: f64,
    /// The highest level that is expected anywhere in it.
    brightest: f64,
}

impl Candidate {
    pub fn new(
        hypothesis: Hypothesis,
        render: Arc<CellRender>,
        residuals: Vec<Residual>,
        price: f64,
    ) -> Candidate {
        let misfits: f64 = residuals.iter().map(Residual::misfit).sum();
        let loss =
            misfits + residuals.iter().map(|residual| residual.variance_penalty).sum::<f64>();
        let misfit = misfits / residuals.len().max(1) as f64;
        Candidate { hypothesis, render, residuals, misfit, loss, price }
    }

    /// How many times worse than a poor fit this is, and at least 1. Prices are multiplied by it.
    pub fn dispersion(&self) -> f64 {
        (self.misfit / POOR_FIT).max(1.0)
    }

    /// The loss plus the price: the less, the better the explanation. If only some cells were
    /// scored, `share` is how much of the evidence they hold.
    pub fn cost(&self, dispersion: f64, share: f64) -> f64 {
        let of_outline = (dispersion - 1.0) * WORTH_OF_OUTLINE * self.render.agreement;
        self.loss + share * (dispersion * self.price - of_outline)
    }

    /// How much better an explanation this is than `other`.
    pub fn gain_over(&self, other: &Candidate) -> f64 {
        let dispersion = self.dispersion().min(other.dispersion());
        other.cost(dispersion, 1.0) - self.cost(dispersion, 1.0)
    }

    pub fn regions(&self) -> Vec<RegionFit> {
        let mut regions: Vec<RegionFit> = Vec::new();
        for Residual { region, .. } in &self.residuals {
            if regions.iter().all(|known| known.region != *region) {
                regions.push(RegionFit::new(*region, &self.residuals));
            }
        }
        if regions.iter().any(|fit| fit.region == SceneRegion::SmallSpheres) {
            regions.retain(|fit| fit.cells > HIDDEN_BY_SMALL_SPHERE);
        }
        regions
    }

    /// Whether the sky is mostly right, or hardly shows. Surfaces reflect it, so it comes first.
    pub fn has_right_sky(&self) -> bool {
        self.regions().iter().all(|fit| {
            fit.region != SceneRegion::Sky || fit.cells < LEAST_SKY || fit.is_mostly_right()
        })
    }

    /// Whether enough sky shows to tell, and it is mostly right.
    pub fn shows_right_sky(&self) -> bool {
        self.regions().iter().any(|fit| {
            fit.region == SceneRegion::Sky && fit.cells >= LEAST_SKY && fit.is_mostly_right()
        })
    }

    /// Whether the sky is right, and a mistake of tone is part of the explanation.
    pub fn has_tone_mistake_and_right_sky(&self) -> bool {
        self.has_right_sky() && self.hypothesis.mistakes().any(Change::is_tone_mistake)
    }

    /// Whether the picture's edges follow its outlines. `None` if it has none in view.
    pub fn is_aligned(&self) -> Option<bool> {
        self.render.alignment.map(|how| how > ALIGNED)
    }

    /// Whether the fit may be reported. The more changes it reports, the better it must be.
    pub fn is_accepted(&self) -> bool {
        let reported = self.hypothesis.changes.iter().filter(|change| change.is_reported()).count();
        // A picture that is too bright clips each pixel, and the model only a cell's mean.
        let is_clipped = |fit: &RegionFit| {
            fit.region == SceneRegion::Outline && self.hypothesis.program().tone.gain > 1.0
        };
        let limit =
            |fit: &RegionFit| if reported > 0 && !is_clipped(fit) { REPRODUCED } else { MATCHING };
        // Two changes together can match any smooth picture, but not its outlines. So can one that
        // fills the view with the final scene's small spheres.
        let allowed_unaligned = usize::from(!self.hypothesis.program().has_small_spheres);
        let has_evidence = reported <= allowed_unaligned || self.is_aligned() == Some(true);
        // Black is never a choice, though a dark enough colour or sky will draw it.
        let is_painted_black = self.hypothesis.edits().next().is_some()
            && self.hypothesis.mistakes().next().is_none()
            && self.regions().iter().any(RegionFit::is_black);
        has_evidence
            && !is_painted_black
            && self.price < INADMISSIBLE
            && self.regions().iter().all(|fit| fit.is_within(limit(fit)))
    }

    pub fn matches(&self) -> bool {
        self.regions().iter().all(RegionFit::matches)
    }

    pub fn fits_well(&self) -> bool {
        self.regions().iter().all(RegionFit::fits_well)
    }

    /// Whether the search can stop. Not with an edit or a rare choice, which may imitate a mistake.
    pub fn is_good_enough(&self) -> bool {
        self.fits_well()
            && self.hypothesis.edits().next().is_none()
            && !self.hypothesis.changes.iter().any(Change::is_rare_choice)
    }
}

impl RegionFit {
    fn new(region: SceneRegion, residuals: &[Residual]) -> RegionFit {
        let mut own: Vec<&Residual> = residuals.iter().filter(|one| one.region == region).collect();
        sort_by_score(&mut own, |residual| residual.chi_square);
        RegionFit {
            region,
            cells: own.len(),
            misfit: own.iter().map(|residual| residual.misfit()).sum::<f64>() / own.len() as f64,
            median_chi_square: own[own.len() / 2].chi_square,
            brightest: own.iter().flat_map(|residual| residual.expected).fold(0.0, f64::max),
        }
    }

    pub fn matches(&self) -> bool {
        self.is_within(MATCHING)
    }

    pub fn fits_well(&self) -> bool {
        self.is_within(GOOD_FIT)
    }

    pub fn is_mostly_right(&self) -> bool {
        self.median_chi_square < MOSTLY_RIGHT
    }

    fn is_black(&self) -> bool {
        self.brightest < BLACK
    }

    fn is_within(&self, limit: f64) -> bool {
        self.misfit <= limit * (1.0 + SMALL_REGION_ALLOWANCE / (self.cells as f64).sqrt())
    }
}
