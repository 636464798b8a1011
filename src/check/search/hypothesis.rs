//! A guess at the learner's program: a correct one, and the mistakes made in it.

use crate::check::mistakes::{self, Evidence, Mistake};
use crate::check::model::Program;
use crate::check::model::scenes::Layout;

/// One way of making a known mistake.
#[derive(Clone)]
pub struct Fault {
    pub mistake: &'static Mistake,
    pub effect: usize,
    pub dials: Vec<f64>,
}

#[derive(Clone)]
pub struct Theory {
    pub layout: Layout,
    /// The program with the learner's choices and none of the faults.
    pub correct: Program,
    pub faults: Vec<Fault>,
    pub is_cropped: bool,
    /// Whether the acne is of no kind that the model's own arithmetic gives, but has fitted rates.
    pub has_fitted_acne: bool,
    pub has_own_colors: bool,
}

impl Theory {
    pub fn new(layout: Layout, aspect: f64) -> Theory {
        Theory {
            layout,
            correct: layout.program(aspect),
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
            fault.mistake.effects[fault.effect](&mut program, &fault.dials);
        }
        program
    }

    /// This theory with a change to its correct program.
    pub fn with(&self, change: impl FnOnce(&mut Program)) -> Theory {
        let mut theory = self.clone();
        change(&mut theory.correct);
        theory
    }

    /// This theory with one more fault, in every way that this kind of evidence could show.
    pub fn with_each_fault(&self, evidence: Evidence) -> Vec<Theory> {
        let program = self.program();
        let is_new =
            |mistake: &Mistake| self.faults.iter().all(|fault| fault.mistake.id != mistake.id);
        let possible = mistakes::all()
            .filter(|m| m.evidence == evidence && is_new(m) && (m.applies)(&program));
        let mut theories = Vec::new();
        for mistake in possible {
            for effect in 0..mistake.effects.len() {
                let dials = mistake
                    .dials
                    .iter()
                    .map(|dial| dial.range[0].midpoint(dial.range[1]))
                    .collect();
                let mut theory = self.clone();
                theory.faults.push(Fault { mistake, effect, dials });
                theories.push(theory);
            }
        }
        theories
    }

    /// Sets the newest fault's dials to where `cost` is least.
    pub fn tuned(mut self, starts: usize, cost: &dyn Fn(&Program) -> f64) -> Theory {
        let Some(last) = self.faults.len().checked_sub(1) else { return self };
        let ranges: Vec<_> =
            self.faults[last].mistake.dials.iter().map(|dial| dial.range).collect();
        self.faults[last].dials = super::minimise::minimise(&ranges, starts, &mut |dials| {
            self.faults[last].dials = dials.to_vec();
            cost(&self.program())
        });
        self
    }

    /// This theory as a part of the usual view, placed where `cost` is least.
    pub fn cropped(&self, starts: usize, cost: &dyn Fn(&Program) -> f64) -> Theory {
        // The widest view that any edition has, in units of the usual half height.
        const WHOLE: [f64; 2] = [2.03, 1.14];
        let [half_width, half_height] = self.correct.view.half;
        let aspect = half_width / half_height;
        let crop = |dials: &[f64]| {
            self.with(|program| {
                let size = dials[2] * WHOLE[1].min(WHOLE[0] / aspect);
                let half = [size * aspect, size];
                program.view.half = half.map(|half| half * half_height);
                program.view.middle =
                    [0, 1].map(|axis| dials[axis] * (WHOLE[axis] - half[axis]) * half_height);
            })
        };
        let ranges = [[-1.0, 1.0], [-1.0, 1.0], [0.45, 1.0]];
        let dials =
            super::minimise::minimise(&ranges, starts, &mut |dials| cost(&crop(dials).program()));
        Theory { is_cropped: true, ..crop(&dials) }
    }

    /// How much better than the plainest theory this one must fit to be preferred.
    ///
    /// Fitted acne costs more than a fault although it is no mistake. Its two free rates can mimic almost
    /// any darkening, so a fault that needs no such freedom is the likelier cause.
    pub fn price(&self) -> f64 {
        let tone = self.correct.tone;
        let extras = [
            (self.is_cropped, 0.5),
            (self.correct.has_acne(), 0.4),
            (self.has_fitted_acne, 1.4),
            (self.has_own_colors, 1.2),
            (!self.has_fitted_acne && self.correct.albedos[0].x != 0.5, 0.6),
            (tone.gamma != 1.0 && tone.gamma != 2.0, 0.3),
            (tone.full_scale != 256.0, 0.1),
            (self.correct.depth < 50, 0.08),
            // Few people choose these depths, and they can stand in for many a slight darkening.
            ((3..10).contains(&self.correct.depth), 0.35),
        ];
        let faults = self.faults.iter().map(|fault| 1.0 + 0.15 * fault.dials.len() as f64);
        faults.chain(extras.into_iter().filter_map(|(has, price)| has.then_some(price))).sum()
    }
}
