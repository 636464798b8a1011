//! A guess at the learner's program: a correct one, and the faults made in it.

use super::minimise::minimise;
use crate::check::mistakes::{self, Definition, Evidence};
use crate::check::model::{Choice, FULL_DEPTH, Program};
use crate::series::layouts::Layout;

/// Complexity penalties, in units of misfit: how much better a hypothesis must fit for having each.
pub mod penalty {
    /// The unit. A fault must remove as much misfit as noise leaves.
    pub const FAULT: f64 = 1.0;
    /// Each free number of a fault lets it imitate others.
    pub const PARAMETER: f64 = 0.15;
    /// Crops are common, but have three free numbers.
    pub const CROP: f64 = 0.5;
    /// Acne is common too, but its comparison is lenient.
    pub const ACNE: f64 = 0.4;
    /// More than a fault, although it is none: two free rates can mimic almost any darkening.
    pub const FITTED_ACNE: f64 = 1.4;
    /// Three free numbers a sphere can mimic most faults of shading.
    pub const OWN_COLORS: f64 = 1.2;
    /// One free number, which few learners change.
    pub const OTHER_ALBEDO: f64 = 0.6;
    /// Gamma 2.2 is rare, and lies close to gamma 2 with a wrong scale.
    pub const OTHER_GAMMA: f64 = 0.3;
    /// Only breaks the tie with the book's 256.
    pub const SCALE_TO_255: f64 = 0.1;
    /// Only breaks the tie with a full depth.
    pub const LIMITED_DEPTH: f64 = 0.08;
    /// Few people choose 3 to 9, and those can stand in for many a slight darkening.
    pub const RARE_DEPTH: f64 = 0.35;
}

/// The widest view that any edition has, in units of the usual half height.
const WIDEST_VIEW: [f64; 2] = [2.03, 1.14];
/// A crop that keeps less of the view's height shows too little to be placed.
const SMALLEST_CROP: f64 = 0.45;

/// One way of making a known mistake.
#[derive(Clone)]
pub struct Fault {
    pub definition: &'static Definition,
    pub variant: usize,
    pub parameters: Vec<f64>,
}

impl Fault {
    /// Whether it has a free number.
    pub fn is_fitted(&self) -> bool {
        !self.parameters.is_empty()
    }

    /// Whether it has enough free numbers to imitate other faults.
    pub fn is_flexible(&self) -> bool {
        self.parameters.len() > 1
    }
}

#[derive(Clone)]
pub struct Hypothesis {
    pub layout: Layout,
    /// The program with the learner's choices and none of the faults.
    pub correct: Program,
    pub faults: Vec<Fault>,
    pub is_cropped: bool,
    /// Whether the acne is of no kind that the model's own arithmetic gives, but has fitted rates.
    pub has_fitted_acne: bool,
    pub has_own_colors: bool,
}

impl Hypothesis {
    pub fn new(layout: Layout, aspect: f64) -> Hypothesis {
        Hypothesis {
            layout,
            correct: Program::of_layout(layout, aspect),
            faults: Vec::new(),
            is_cropped: false,
            has_fitted_acne: false,
            has_own_colors: false,
        }
    }

    /// The program as the learner has it.
    pub fn program(&self) -> Program {
        let mut program = self.correct.clone();
        for fault in &self.faults {
            fault.definition.variants[fault.variant](&mut program, &fault.parameters);
        }
        program
    }

    /// This hypothesis with a change to its correct program.
    pub fn with(&self, change: impl FnOnce(&mut Program)) -> Hypothesis {
        let mut hypothesis = self.clone();
        change(&mut hypothesis.correct);
        hypothesis
    }

    pub fn choosing(&self, choice: Choice) -> Hypothesis {
        self.with(|program| choice.apply(program))
    }

    /// This hypothesis with one more fault, in every way that this kind of evidence could show.
    pub fn with_each_fault(&self, evidence: Evidence) -> Vec<Hypothesis> {
        self.with_each_fault_that(&|fault| fault.definition.evidence == evidence)
    }

    /// This hypothesis with one more fault, for each that is `wanted` and that it could have.
    pub fn with_each_fault_that(&self, wanted: &dyn Fn(&Fault) -> bool) -> Vec<Hypothesis> {
        let program = self.program();
        let is_possible = |definition: &&Definition| {
            (definition.applies)(&program)
                && self.faults.iter().all(|fault| fault.definition.mistake != definition.mistake)
        };
        let mut hypotheses = Vec::new();
        for definition in mistakes::all().filter(is_possible) {
            for variant in 0..definition.variants.len() {
                let middles = definition.parameters.iter().map(|p| p.range[0].midpoint(p.range[1]));
                let fault = Fault { definition, variant, parameters: middles.collect() };
                if wanted(&fault) {
                    let mut hypothesis = self.clone();
                    hypothesis.faults.push(fault);
                    hypotheses.push(hypothesis);
                }
            }
        }
        hypotheses
    }

    /// Sets the newest fault's parameters to where `cost` is least.
    pub fn fitted(mut self, starts: usize, cost: &dyn Fn(&Program) -> f64) -> Hypothesis {
        let Some(last) = self.faults.len().checked_sub(1) else { return self };
        let parameters = self.faults[last].definition.parameters;
        let ranges: Vec<_> = parameters.iter().map(|parameter| parameter.range).collect();
        self.faults[last].parameters = minimise(&ranges, starts, &mut |values| {
            self.faults[last].parameters = values.to_vec();
            cost(&self.program())
        });
        self
    }

    /// This hypothesis as a part of the usual view, placed where `cost` is least.
    pub fn cropped(&self, starts: usize, cost: &dyn Fn(&Program) -> f64) -> Hypothesis {
        let [half_width, half_height] = self.correct.view.half;
        let aspect = half_width / half_height;
        // Across, up, and the size.
        let crop = |values: &[f64]| {
            self.with(|program| {
                let size = values[2] * WIDEST_VIEW[1].min(WIDEST_VIEW[0] / aspect);
                let half = [size * aspect, size];
                program.view.half = half.map(|half| half * half_height);
                program.view.middle = [0, 1]
                    .map(|axis| values[axis] * (WIDEST_VIEW[axis] - half[axis]) * half_height);
            })
        };
        let ranges = [[-1.0, 1.0], [-1.0, 1.0], [SMALLEST_CROP, 1.0]];
        let values = minimise(&ranges, starts, &mut |values| cost(&crop(values).program()));
        Hypothesis { is_cropped: true, ..crop(&values) }
    }

    pub fn has_rare_depth(&self) -> bool {
        (3..10).contains(&self.correct.depth)
    }

    /// Whether the gamma is one of the two that the series has.
    pub fn has_usual_gamma(&self) -> bool {
        [1.0, 2.0].contains(&self.correct.tone.gamma)
    }

    pub fn scales_to_255(&self) -> bool {
        self.correct.tone.full_scale != 256.0
    }

    /// How much better than the plainest hypothesis this one must fit to be preferred.
    pub fn penalty(&self) -> f64 {
        let extras = [
            (self.is_cropped, penalty::CROP),
            (self.correct.has_acne(), penalty::ACNE),
            (self.has_fitted_acne, penalty::FITTED_ACNE),
            (self.has_own_colors, penalty::OWN_COLORS),
            (!self.has_fitted_acne && self.correct.albedos[0].x != 0.5, penalty::OTHER_ALBEDO),
            (!self.has_usual_gamma(), penalty::OTHER_GAMMA),
            (self.scales_to_255(), penalty::SCALE_TO_255),
            (self.correct.depth < FULL_DEPTH, penalty::LIMITED_DEPTH),
            (self.has_rare_depth(), penalty::RARE_DEPTH),
        ];
        let of_fault =
            |fault: &Fault| penalty::FAULT + penalty::PARAMETER * fault.parameters.len() as f64;
        let extras = extras.into_iter().filter_map(|(has, penalty)| has.then_some(penalty));
        self.faults.iter().map(of_fault).chain(extras).sum()
    }
}
