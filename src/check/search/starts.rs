//! The correct programs from which a search starts: every step and edition that shares a layout.

use super::hypothesis::Hypothesis;
use crate::check::model::{Choice, Scatter, Shading};
use crate::series::STEPS;
use crate::series::editions::{
    CENTER_LEVEL, CENTER_SET_BACK, EARLY_HALF_WIDTH, GRADIENTS, Variant,
};
use crate::series::layouts::Layout;

/// In a picture this close to 2:1, the early printings' viewport is the usual one.
const SAME_ASPECT: f64 = 0.02;

/// The layout in each way that moves its outlines.
pub fn by_outline(layout: Layout, aspect: f64) -> Vec<Hypothesis> {
    let usual = Hypothesis::new(layout, aspect);
    let early = (layout.has_fixed_camera() && (aspect - EARLY_HALF_WIDTH).abs() > SAME_ASPECT)
        .then(|| usual.with(|p| p.view.half = [EARLY_HALF_WIDTH, EARLY_HALF_WIDTH / aspect]));
    let set_back = layout.has_row().then(|| with_center_at(&usual, CENTER_SET_BACK));
    [Some(usual), early, set_back].into_iter().flatten().collect()
}

/// The hypothesis in each way that leaves its outlines alone.
pub fn by_surface(hypothesis: &Hypothesis) -> Vec<Hypothesis> {
    let shaded = |shading: Shading| hypothesis.with(|program| program.shading = shading);
    match hypothesis.layout {
        Layout::Gradient => GRADIENTS
            .map(|(green_rises, blue)| shaded(Shading::Gradient { green_rises, blue }))
            .to_vec(),
        Layout::OneSphere => vec![shaded(Shading::Normals), shaded(Shading::Red)],
        Layout::TwoSpheres => {
            with_each_rule(hypothesis).chain([shaded(Shading::Normals)]).collect()
        }
        Layout::ThreeInARow => (STEPS.iter().filter(|step| step.layout == hypothesis.layout))
            .map(|step| hypothesis.with(|program| program.shade_as(step)))
            .collect(),
        // These differ only in the lens, and have no outline to show where the blue sphere is.
        Layout::Zoom | Layout::ZoomedDefocus => [Layout::Zoom, Layout::ZoomedDefocus]
            .map(|layout| through_lens_of(layout, hypothesis))
            .iter()
            .flat_map(|lens| [CENTER_LEVEL, CENTER_SET_BACK].map(|z| with_center_at(lens, z)))
            .collect(),
        _ => vec![hypothesis.clone()],
    }
}

pub fn with_each_rule(hypothesis: &Hypothesis) -> impl Iterator<Item = Hypothesis> {
    Scatter::ALL.into_iter().map(|rule| hypothesis.choosing(Choice::Scatter(rule)))
}

fn with_center_at(hypothesis: &Hypothesis, z: f64) -> Hypothesis {
    hypothesis.choosing(Choice::Edition(Variant::CenterAt(z)))
}

fn through_lens_of(layout: Layout, hypothesis: &Hypothesis) -> Hypothesis {
    let lens = layout.viewpoint();
    let changed = hypothesis.with(|p| {
        (p.view.lens_radius, p.view.focus_distance) = (lens.lens_radius, lens.focus_distance);
    });
    Hypothesis { layout, ..changed }
}
