//! A hypothesis that has been held to the picture, and which of two is the better.

use std::cmp::Ordering;

use super::hypothesis::Hypothesis;
use crate::check::measure::comparison::Comparison;
use crate::check::ranking::sort_by_score;

/// A misfit that no further search could improve on enough to matter.
pub const SETTLED: f64 = 1.1;
/// Beyond this misfit nothing fits, and each further unit makes penalties weigh this share more:
/// an elaborate hypothesis must then do far better to be called the nearest.
const POOR_FIT: f64 = 3.0;
const WEIGHT_OF_POOR_FIT: f64 = 0.3;

#[derive(Clone)]
pub struct Candidate {
    pub hypothesis: Hypothesis,
    pub comparison: Comparison,
}

impl Candidate {
    pub fn matches(&self) -> bool {
        self.comparison.matches()
    }

    pub fn misfit(&self) -> f64 {
        self.comparison.misfit
    }

    /// The penalised misfit. The less, the better the explanation.
    pub fn cost(&self) -> f64 {
        let excess = (self.misfit() - POOR_FIT).max(0.0);
        self.misfit() + self.hypothesis.penalty() * (1.0 + WEIGHT_OF_POOR_FIT * excess)
    }

    /// Sorts them by [`Candidate::order`].
    pub fn rank(candidates: &mut Vec<Candidate>) {
        sort_by_score(candidates, Candidate::cost);
        sort_by_score(candidates, |candidate| f64::from(!candidate.matches()));
    }

    /// Best first: any that matches comes before any that does not.
    pub fn order(&self, other: &Candidate) -> Ordering {
        other.matches().cmp(&self.matches()).then(self.cost().total_cmp(&other.cost()))
    }
}
