//! Scores hypotheses against the picture's cells.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::agreement::agreement_and_alignment;
use super::candidate::{Candidate, CellRender};
use super::hypothesis::Hypothesis;
use super::prior::Prior;
use crate::measure::cells::Cell;
use crate::measure::edges::Edges;
use crate::measure::grid::Grid;
use crate::measure::residual::Residual;
use crate::model::{AreaPaths, Edit, SceneRegion, View};
use crate::parallel::in_parallel;

/// The share of the light by which acne may differ from the model's: as it is, and with a fitted
/// rate. Acne changes with every detail of a program's arithmetic.
const ACNE_LEEWAYS: [f64; 2] = [0.012, 0.035];
/// A render's noise is taken to be this much more than it was measured as, and within this range of
/// what random samples would have.
const NOISE_MARGIN: f64 = 1.3;
const NOISE_RANGE: [f64; 2] = [0.35, 1.4];
/// After this many rays in all, no new round is begun. That is about three seconds of two cores.
const MOST_RAYS: usize = 16_000_000;
/// Cells that a thread takes at a time.
const BATCH: usize = 40;

/// Which cells are scored, and with how many samples for each large one.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub grid: &'a Grid,
    pub cells: &'a [Cell],
    pub coarse_edges: &'a Edges,
    pub fine_edges: &'a Edges,
    pub prior: &'a Prior,
    pub samples: usize,
    /// Counts the rays of the whole search.
    pub rays_traced: &'a AtomicUsize,
}

impl Scorer<'_> {
    pub fn score(&self, hypothesis: Hypothesis) -> Candidate {
        let render = self.render(&hypothesis);
        self.score_with(hypothesis, render)
    }

    /// Scores the hypothesis, with the render of `known` if the two differ only in their colours.
    pub fn score_reusing(&self, hypothesis: Hypothesis, known: &Candidate) -> Candidate {
        if hypothesis.has_paths_of(&known.hypothesis) {
            self.score_with(hypothesis, known.render.clone())
        } else {
            self.score(hypothesis)
        }
    }

    fn score_with(&self, hypothesis: Hypothesis, render: Arc<CellRender>) -> Candidate {
        let residuals = self.residuals(&hypothesis, &render);
        let price = self.prior.price(&hypothesis);
        Candidate::new(hypothesis, render, residuals, price)
    }

    pub fn render(&self, hypothesis: &Hypothesis) -> Arc<CellRender> {
        let program = hypothesis.program();
        let (view, attenuations) = (View::new(&program.camera), program.attenuations());
        let batches = in_parallel(self.cells.chunks(BATCH).collect(), &|batch: &[Cell]| {
            // A small cell has more noise of its own, so it needs less from the render.
            let samples = |cell: &Cell| if cell.is_large { self.samples } else { self.samples / 2 };
            let trace = |cell: &Cell| {
                AreaPaths::trace(&program, &view, &attenuations, &cell.area, samples(cell))
            };
            batch.iter().map(trace).collect::<Vec<_>>()
        });
        let paths: Vec<AreaPaths> = batches.into_iter().flatten().collect();
        self.rays_traced.fetch_add(paths.iter().map(|one| one.rays).sum(), Ordering::Relaxed);
        let [seen, random] =
            [0, 1].map(|which| paths.iter().map(|one| one.split_half[which]).sum::<f64>());
        let noise = if random > 0.0 {
            (NOISE_MARGIN * seen / random).clamp(NOISE_RANGE[0], NOISE_RANGE[1])
        } else {
            NOISE_RANGE[0]
        };
        let (agreement, alignment) =
            agreement_and_alignment(self.fine_edges, &view, &program.spheres);
        Arc::new(CellRender { samples: self.samples, paths, noise, agreement, alignment })
    }

    /// The cells in which the candidate's camera sees one of these regions.
    pub fn cells_in(&self, candidate: &Candidate, regions: &[SceneRegion]) -> Vec<Cell> {
        let seen = self.cells.iter().zip(&candidate.residuals);
        let wanted = seen.filter(|(_, residual)| regions.contains(&residual.region));
        wanted.map(|(cell, _)| cell.clone()).collect()
    }

    /// Whether the search has used up its budget of rays.
    pub fn is_over_budget(&self) -> bool {
        self.rays_traced.load(Ordering::Relaxed) > MOST_RAYS
    }

    pub fn residuals(&self, hypothesis: &Hypothesis, render: &CellRender) -> Vec<Residual> {
        // A cell's residual takes about as long as a ray.
        self.rays_traced.fetch_add(self.cells.len(), Ordering::Relaxed);
        let program = hypothesis.program();
        let attenuations = program.attenuations();
        let of_acne = ACNE_LEEWAYS[usize::from(hypothesis.has(Edit::AcneRate))];
        let leeway = if program.bounces() && program.has_acne() { of_acne } else { 0.0 };
        let residual = |(cell, paths): (&Cell, &AreaPaths)| {
            let (mut estimate, region) = (paths.estimate(&program, &attenuations), paths.region);
            estimate.variance = render.noise * estimate.variance;
            let leeway = if region == SceneRegion::Sky { 0.0 } else { leeway };
            Residual::new(self.grid, cell, (estimate, region), &program.tone, leeway)
        };
        self.cells.iter().zip(&render.paths).map(residual).collect()
    }
}
