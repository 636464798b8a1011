//! A hypothesis that has been held to the picture, and how well it does in each region.

use std::sync::Arc;

use super::change::Change;
use super::hypothesis::Hypothesis;
use super::prior;
use crate::check::measure::residual::Residual;
use crate::check::model::{Region, Transport};
use crate::check::ranking::sort_by_score;

/// The right program's mean misfit in a region is about 0.3, since tolerances err on the safe side.
/// Up to here nothing better is looked for,
const SETTLED: f64 = 0.65;
/// up to here a fit is close enough to accuse by when another account matches too,
const CONVINCING: f64 = 1.0;
/// and up to here the region still matches. That leaves room for details that are not modelled.
const MATCHING: f64 = 1.5;
/// The mean of few cells varies more: by this much over the root of their number.
const SCATTER: f64 = 2.0;
/// A region is mostly right if half of its cells have a square below this.
const MOSTLY_RIGHT: f64 = 2.5;
/// Fewer cells of sky may only be a gap between spheres.
const LEAST_SKY: usize = 10;
/// Beyond this misfit over the whole picture, prices rise in proportion: where nothing fits,
/// any change gains something by chance.
const POOR_FIT: f64 = 1.5;
/// And for each such rise, a height's length of outline that edges follow is worth this much loss.
/// Edges know the right scene when the colours are all wrong.
const WORTH_OF_OUTLINE: f64 = 250.0;

/// What a hypothesis draws, whatever its colours are.
pub struct Render {
    /// The samples for a large cell.
    pub samples: usize,
    /// One for each cell.
    pub transports: Vec<Transport>,
    /// Its variance, as a share of what random samples would have.
    pub noise: f64,
    /// How much of its outline the picture's edges follow.
    pub agreement: f64,
}

#[derive(Clone)]
pub struct Candidate {
    pub hypothesis: Hypothesis,
    pub render: Arc<Render>,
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
    pub region: Region,
    pub cells: usize,
    pub misfit: f64,
    median_square: f64,
}

impl Candidate {
    pub fn new(hypothesis: Hypothesis, render: Arc<Render>, residuals: Vec<Residual>) -> Candidate {
        let misfits: f64 = residuals.iter().map(Residual::misfit).sum();
        let loss = misfits + residuals.iter().map(|residual| residual.vagueness).sum::<f64>();
        let misfit = misfits / residuals.len().max(1) as f64;
        Candidate { price: prior::price(&hypothesis), hypothesis, render, residuals, misfit, loss }
    }

    /// What prices are multiplied by, for comparing others with this one.
    pub fn inflation(&self) -> f64 {
        (self.misfit / POOR_FIT).max(1.0)
    }

    /// The loss and the price together. The less, the better the explanation. The loss is over
    /// cells that hold this `share` of the evidence.
    pub fn cost(&self, inflation: f64, share: f64) -> f64 {
        let of_outline = (inflation - 1.0) * WORTH_OF_OUTLINE * self.render.agreement;
        self.loss + share * (inflation * self.price - of_outline)
    }

    /// How much better an explanation this is than `other`.
    pub fn gain_over(&self, other: &Candidate) -> f64 {
        let inflation = self.inflation().min(other.inflation());
        other.cost(inflation, 1.0) - self.cost(inflation, 1.0)
    }

    pub fn regions(&self) -> Vec<RegionFit> {
        let mut regions: Vec<RegionFit> = Vec::new();
        for Residual { region, .. } in &self.residuals {
            if regions.iter().all(|known| known.region != *region) {
                regions.push(RegionFit::new(*region, &self.residuals));
            }
        }
        regions
    }

    /// Whether the sky is mostly right, if any shows. Until it is, a surface says nothing of itself.
    pub fn has_right_sky(&self) -> bool {
        self.regions()
            .iter()
            .all(|fit| fit.region != Region::Sky || fit.cells < LEAST_SKY || fit.is_mostly_right())
    }

    pub fn matches(&self) -> bool {
        self.regions().iter().all(RegionFit::matches)
    }

    pub fn is_convincing(&self) -> bool {
        self.regions().iter().all(|region| region.is_within(CONVINCING))
    }

    pub fn fits_well(&self) -> bool {
        self.regions().iter().all(RegionFit::fits_well)
    }

    /// Whether there is no need to look further. A rare choice or an oddity may be standing in for a mistake.
    pub fn is_settled(&self) -> bool {
        self.fits_well()
            && !self.hypothesis.changes.iter().any(Change::is_rare_choice)
            && prior::oddities(&self.hypothesis) == 0
    }
}

impl RegionFit {
    fn new(region: Region, residuals: &[Residual]) -> RegionFit {
        let mut own: Vec<&Residual> = residuals.iter().filter(|one| one.region == region).collect();
        sort_by_score(&mut own, |residual| residual.square);
        RegionFit {
            region,
            cells: own.len(),
            misfit: own.iter().map(|residual| residual.misfit()).sum::<f64>() / own.len() as f64,
            median_square: own[own.len() / 2].square,
        }
    }

    pub fn matches(&self) -> bool {
        self.is_within(MATCHING)
    }

    pub fn fits_well(&self) -> bool {
        self.is_within(SETTLED)
    }

    pub fn is_mostly_right(&self) -> bool {
        self.median_square < MOSTLY_RIGHT
    }

    fn is_within(&self, limit: f64) -> bool {
        self.misfit <= limit * (1.0 + SCATTER / (self.cells as f64).sqrt())
    }
}
