//! The dials, held to the steps' source and to physics. `tests/site/` holds the bytes to the snapshots.

use std::fs;

use super::{BENCHES, Lab, Settings, step};
use crate::Color;

/// The mean light of the pixel in this column and row of a 600×337 picture.
fn light(chapter: u32, query: &str, [column, row]: [usize; 2]) -> Color {
    let lab = Lab::open(chapter, query).unwrap();
    let samples = (0..4000).map(|sample| lab.experiment.light(600 * row + column, sample));
    samples.fold(Color::BLACK, |sum, light| sum + light) / 4000.0
}

const TOP_OF_THE_SPHERE: [usize; 2] = [300, 90];

#[test]
fn at_a_steps_settings_each_dial_shows_that_steps_own_line() {
    for bench in BENCHES {
        for &name in bench.steps {
            let query = Lab::open(bench.chapter, "").unwrap().query_of(name);
            let settings = Lab::open(bench.chapter, &query).unwrap().settings;
            assert!(settings == Settings::of(step(name)), "the dials cannot reach {name}");
            let source = fs::read_to_string(step(name).source()).unwrap();
            for line in bench.dials.iter().map(|dial| (dial.line)(&settings)) {
                assert!(source.lines().any(|own| own.trim() == line), "{name} lacks {line}");
            }
        }
    }
}

#[test]
fn every_dial_changes_the_picture() {
    for bench in BENCHES {
        for dial in bench.dials {
            let [low, high] = [dial.stops[0], dial.stops[dial.stops.len() - 1]].map(|value| {
                let mut lab = Lab::open(bench.chapter, &format!("{}={value}", dial.name)).unwrap();
                lab.advance(2 * lab.sums.len());
                lab.picture()
            });
            assert!(low != high, "{} in chapter {}", dial.name, bench.chapter);
        }
    }
}

#[test]
fn a_value_that_is_not_on_its_dial_is_ignored() {
    let usual = Lab::open(8, "").unwrap().settings;
    assert!(Lab::open(8, "depth=1e9&gamma=NaN&albedo=&fov=90&=&x").unwrap().settings == usual);
    assert!(Lab::open(6, "").is_none());
}

#[test]
fn one_bounce_is_proportional_to_the_albedo() {
    let [usual, bright] = ["", "albedo=0.8"].map(|query| light(8, query, TOP_OF_THE_SPHERE).z);
    assert!(usual > 0.0 && (bright / usual - 1.6).abs() < 1e-9);
}

/// The sky's blue is 1 everywhere, so that channel counts the bounces that get out.
#[test]
fn without_the_normal_half_of_the_bounces_are_lost() {
    let blue = |query| light(9, query, TOP_OF_THE_SPHERE).z;
    let share = blue("rule=1&normal=0") / blue("rule=2&normal=0");
    assert!((share - 0.5).abs() < 0.03, "{share}");
}

#[test]
fn the_side_view_shows_why_the_shadow_is_black_and_where_acne_strikes() {
    let summary = |query| {
        let view = Lab::open(9, query).unwrap().side_view(300, 269, "en");
        jzon::parse(&view).unwrap()["summary"].to_string()
    };
    assert_eq!(summary(""), "24 of 24 run out of depth, and are black. ");
    assert!(summary("normal=0").contains("reach the sky") && !summary("normal=0").contains("acne"));
    assert!(summary("t_min=0").contains("acne"));
    // Any t_min above 0 lets a path off its spot, though not out of acne.
    assert!(summary("t_min=0&depth=50").contains("one spot"));
    assert!(!summary("t_min=1e-16&depth=50").contains("one spot"));
}
