//! Each stage of the search by itself, on pictures from the model.

use super::candidate::Candidate;
use super::hypothesis::Hypothesis;
use super::scorer::Scorer;
use super::tally::Tally;
use super::{choices, outline, sky, skyless, starts, surfaces};
use crate::Color;
use crate::check::measure::comparison::Comparison;
use crate::check::measure::grid::Grid;
use crate::check::measure::picture::{Format, Picture};
use crate::check::measure::skyline::Skylines;
use crate::check::mistakes::{Evidence, Mistake};
use crate::check::model::{Choice, Scatter, render};
use crate::series::editions::Variant;
use crate::series::layouts::{BUBBLE, Layout};

fn plain(layout: Layout) -> Hypothesis {
    Hypothesis::new(layout, 16.0 / 9.0)
}

fn with_fault(layout: Layout, mistake: Mistake, parameters: &[f64]) -> Hypothesis {
    let mut faulty = plain(layout).with_each_fault_that(&|f| f.definition.mistake == mistake);
    faulty[0].faults[0].parameters = parameters.to_vec();
    faulty.swap_remove(0)
}

fn grid_of(truth: &Hypothesis) -> Grid {
    let image = render(&truth.program(), 160, 90, 24);
    let levels = image.pixels().map(|pixel| pixel.0.map(f32::from)).collect();
    Grid::new(&Picture::new(160, 90, levels, Format::Ppm), &[])
}

fn mistakes_in(hypothesis: &Hypothesis) -> Vec<Mistake> {
    hypothesis.faults.iter().map(|fault| fault.definition.mistake).collect()
}

#[test]
fn a_fault_must_earn_its_penalty_and_a_match_beats_any_mismatch() {
    let scored = |hypothesis: &Hypothesis, misfit| Candidate {
        hypothesis: hypothesis.clone(),
        comparison: Comparison { misfit, ..Comparison::default() },
    };
    let correct = plain(Layout::TwoSpheres);
    let faulty = with_fault(Layout::TwoSpheres, Mistake::MissingNormal, &[]);
    assert!(scored(&correct, 1.2).order(&scored(&faulty, 0.5)).is_lt());
    assert!(scored(&correct, 1.7).order(&scored(&faulty, 0.5)).is_gt());
    assert!(scored(&correct, 1.9).order(&scored(&faulty, 1.7)).is_gt());
}

#[test]
fn a_fault_is_added_only_once_and_only_where_it_can_be() {
    let added: Vec<_> = with_fault(Layout::TwoSpheres, Mistake::MissingNormal, &[])
        .with_each_fault(Evidence::Surfaces)
        .iter()
        .map(|faulty| mistakes_in(faulty)[1])
        .collect();
    assert!(added.contains(&Mistake::TargetAsDirection));
    assert!(
        !added.contains(&Mistake::MissingNormal) && !added.contains(&Mistake::GlassNeverScatters)
    );
}

#[test]
fn the_outline_gives_the_layout_and_measures_a_zoom() {
    let grid = grid_of(&with_fault(Layout::TwoSpheres, Mistake::WrongZoom, &[0.7]));
    let found = &outline::fit(&grid, &Skylines::measure(&grid)).hypotheses[0];
    assert_eq!((found.layout, mistakes_in(found)), (Layout::TwoSpheres, vec![Mistake::WrongZoom]));
    // Part of the zoom may be put down to an edition's viewport, so look at the whole view.
    assert!((found.program().view.half[1] - 1.0 / 0.7).abs() < 0.03);
}

#[test]
fn the_sky_gives_the_gamma() {
    for gamma in [1.0, 2.0, 2.2] {
        let grid = grid_of(&plain(Layout::TwoSpheres).choosing(Choice::Gamma(gamma)));
        let skies = sky::fit(&grid, &Skylines::measure(&grid), &[plain(Layout::TwoSpheres)]);
        let found = &skies[0].hypothesis;
        assert_eq!((found.correct.tone.gamma, mistakes_in(found)), (gamma, vec![]));
    }
}

#[test]
fn a_scene_with_no_sky_is_recognised_through_a_disguise() {
    let truth = with_fault(Layout::Defocus, Mistake::ChannelsSwapped, &[]);
    let found = skyless::recognise(&grid_of(&truth)).unwrap();
    assert_eq!((found.layout, mistakes_in(&found)), (Layout::Defocus, mistakes_in(&truth)));
}

#[test]
fn one_tally_gives_what_a_render_at_each_depth_and_albedo_would() {
    let (start, grid) = (plain(Layout::TwoSpheres), grid_of(&plain(Layout::TwoSpheres)));
    let tiling = Scorer::new(&grid, &start).fine;
    let tally = Tally::new(&tiling, start.program(), 50);
    let albedos = [Color::new(0.2, 0.4, 0.6), Color::new(0.7, 0.5, 0.3)];
    for depth in [2, 5] {
        let direct = start.with(|p| (p.albedos, p.depth) = (albedos, depth)).program();
        for (ours, its) in tally.estimates(albedos, depth).iter().zip(tiling.render(&direct, 50)) {
            assert!((ours.light - its.light).length() < 1e-9, "depth {depth}");
        }
    }
}

#[test]
fn the_right_bounce_rule_wins_among_the_finalists() {
    let setting = plain(Layout::TwoSpheres);
    for rule in Scatter::ALL {
        let grid = grid_of(&setting.choosing(Choice::Scatter(rule)));
        let best = &Scorer::new(&grid, &setting).finalists(starts::by_surface(&setting))[0];
        assert!(best.matches() && best.hypothesis.correct.scatter == rule, "{rule:?}");
    }
}

#[test]
fn climbing_finds_an_editions_variant() {
    let start = plain(Layout::ThreeInARow);
    let grid = grid_of(&start.choosing(Choice::Edition(Variant::Bubble(0.45))));
    let scorer = Scorer::new(&grid, &start);
    let best = choices::climb(&scorer, scorer.score(start));
    assert!(best.matches() && best.hypothesis.correct.spheres[BUBBLE].radius == -0.45);
}

#[test]
fn no_fault_is_sought_below_an_unexplained_layer() {
    let grid = grid_of(&with_fault(Layout::TwoSpheres, Mistake::TargetAsDirection, &[]));
    let blamed = |may_blame| {
        mistakes_in(&surfaces::fit(&grid, &plain(Layout::TwoSpheres), may_blame).best.hypothesis)
    };
    assert_eq!((blamed(true), blamed(false)), (vec![Mistake::TargetAsDirection], vec![]));
}
