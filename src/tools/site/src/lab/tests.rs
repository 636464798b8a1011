//! The dials, held to the steps' source and to physics. `src/tools/site/tests/browser/` holds the bytes to the snapshots.

use std::fs;
use std::path::Path;

use jzon::JsonValue;

use super::{BENCHES, Lab, Settings, step};
use raysteps::series::STEPS;
use raysteps::{Color, Vec3};

/// The mean light of the pixel in this column and row of a 600×337 picture.
fn light(chapter: u32, query: &str, [column, row]: [usize; 2]) -> Color {
    let lab = Lab::open(chapter, query).unwrap();
    let samples = (0..4000).map(|n| lab.experiment.frame.one_sample_of(600 * row + column, n));
    let lights = lab.experiment.lights(samples.collect());
    lights.into_iter().fold(Color::BLACK, |sum, light| sum + light) / 4000.0
}

const TOP_OF_THE_SPHERE: [usize; 2] = [300, 90];

#[test]
fn at_a_steps_settings_each_dial_shows_that_steps_own_line() {
    for bench in BENCHES {
        for &name in bench.steps {
            let query = Lab::open(bench.chapter, "").unwrap().query_of(name);
            let settings = Lab::open(bench.chapter, &query).unwrap().settings;
            assert!(settings == Settings::of(step(name)), "the dials cannot reach {name}");
            let source =
                fs::read_to_string(Path::new(env!("OUT_DIR")).join(step(name).source())).unwrap();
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
                lab.advance(2 * lab.experiment.frame.pixel_count());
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

fn side_view(lab: &Lab, [column, row]: [u32; 2], path: usize) -> JsonValue {
    jzon::parse(&lab.side_view(column, row, path, "en")).unwrap()
}

fn point(json: &JsonValue) -> Vec3 {
    Vec3::new(json[0].as_f64().unwrap(), json[1].as_f64().unwrap(), 0.0)
}

fn height_over(circle: &JsonValue, place: Vec3) -> f64 {
    (place - point(&circle["center"])).length() - circle["radius"].as_f64().unwrap()
}

/// How far the point is from the nearest circle.
fn gap(view: &JsonValue, place: &JsonValue) -> f64 {
    let gaps = view["circles"].members().map(|circle| height_over(circle, point(place)).abs());
    gaps.fold(f64::INFINITY, f64::min)
}

#[test]
fn every_lab_has_a_preset_for_each_step_of_its_chapter() {
    for step in STEPS {
        let bench = BENCHES.iter().find(|bench| bench.chapter == step.chapter.number);
        assert!(bench.is_none_or(|bench| bench.steps.contains(&step.name)), "{}", step.name);
    }
}

/// The side views of a grid of pixels, at each step's settings and at some that are far from any.
fn many_side_views() -> impl Iterator<Item = (String, JsonValue)> {
    let of_steps = BENCHES.iter().flat_map(|bench| {
        let lab = Lab::open(bench.chapter, "").unwrap();
        bench.steps.iter().map(move |name| (bench.chapter, lab.query_of(name)))
    });
    let others = [
        (9, "t_min=0.3&depth=10"),
        (9, "rule=0&normal=0&depth=10"),
        (11, "index=0.67"),
        (13, "aperture=4&focus=3"),
    ];
    let settings = of_steps.chain(others.map(|(chapter, query)| (chapter, query.into())));
    settings.flat_map(|(chapter, query)| {
        let lab = Lab::open(chapter, &query).unwrap();
        let frame = lab.experiment.frame;
        (0..24 * 14).map(move |number| {
            let pixel = [number % 24 * frame.width / 24 + 7, number / 24 * frame.height / 14 + 5];
            (format!("{chapter} {query} {pixel:?}"), side_view(&lab, pixel, number as usize % 23))
        })
    })
}

#[test]
fn every_bend_in_the_side_view_lies_on_a_circle_or_an_arc_that_is_drawn() {
    let mut count = 0;
    for (name, view) in many_side_views() {
        let hits =
            view["rays"].members().filter(|ray| !ray["event"].to_string().contains("nothing"));
        for end in hits.map(|ray| &ray["to"]) {
            let is_on = |arc: &JsonValue| (point(&arc["through"]) - point(end)).length() < 1e-6;
            assert!(gap(&view, end) < 2e-4 || view["arcs"].members().any(is_on), "{name}");
            count += 1;
        }
        assert!(view["arcs"].len() <= view["rays"].len(), "{name} is cluttered");
    }
    assert!(count > 5000, "{count}");
}

/// Walks along each line, and sees whether it is ever clearly on both sides of a circle.
#[test]
fn a_ray_that_is_drawn_through_a_circle_says_why() {
    let (mut dashed, mut skipping, mut solid) = (0, 0, 0);
    for (name, view) in many_side_views() {
        for ray in view["rays"].members() {
            let (from, to) = (point(&ray["from"]), point(&ray["to"]));
            let crosses = view["circles"].members().any(|circle| {
                let places = (0..=200).map(|step| from + f64::from(step) / 200.0 * (to - from));
                let mut heights = places.map(|place| height_over(circle, place));
                heights.clone().any(|height| height > 0.003)
                    && heights.any(|height| height < -0.003)
            });
            let event = ray["event"].to_string();
            assert_eq!(ray["isDashed"] == true, event.contains("dashed"), "{name}");
            let (is_dashed, skips) =
                (event.contains("dashed"), event.contains("nearer than t_min"));
            assert!(!crosses || is_dashed || skips, "{name}: {event}");
            dashed += usize::from(crosses && is_dashed);
            skipping += usize::from(skips);
            solid += usize::from(!is_dashed);
        }
    }
    assert!(dashed > 100 && skipping > 0 && solid > 5000, "{dashed} {skipping} {solid}");
}

#[test]
fn the_words_are_true_of_one_path_of_a_ray_under_the_ground_and_of_index_1() {
    let events = |chapter, query, pixel| {
        let lab = Lab::open(chapter, query).unwrap();
        (0..24).map(|path| side_view(&lab, pixel, path).dump()).collect::<String>()
    };
    assert!(events(7, "samples=1", [5, 5]).contains("This pixel's one path ends in the sky."));
    assert!(events(9, "rule=1&normal=0", [100, 320]).contains("hits the ground from inside"));
    let unbent = events(11, "index=1", [110, 130]);
    assert!(unbent.contains("goes straight on") && !unbent.contains("refracted"));
}

#[test]
fn a_path_through_the_glass_shell_stays_in_the_section_and_obeys_snell() {
    let view = side_view(&Lab::open(11, "index=1.5").unwrap(), [41, 125], 0);
    let rays: Vec<_> = view["rays"].members().collect();
    assert!(rays[0]["event"].to_string().ends_with("refracted into the glass."), "{view:#}");
    for ray in rays.iter().take_while(|ray| ray["event"].to_string().contains("hits glass")) {
        assert!(gap(&view, &ray["to"]) < 1e-3 && ray["isDashed"] == false, "{view:#}");
    }
    let shell = view["circles"].members().find(|one| one["kind"] == "air").unwrap();
    let normal = (point(&rays[0]["to"]) - point(&shell["center"])).unit_vector();
    let sine = |ray: &JsonValue| point(&ray["direction"]).unit_vector().cross(normal).length();
    assert!((sine(rays[0]) / sine(rays[1]) - 1.5).abs() < 0.01);
}

#[test]
fn the_rays_from_a_lens_aim_at_one_point() {
    let view = side_view(&Lab::open(13, "focus=8").unwrap(), [300, 130], 0);
    assert_eq!(view["fan"].len(), 24);
    for path in view["fan"].members() {
        assert!((point(&path["aim"]) - point(&view["focus"])).length() < 0.01, "{path}");
    }
}

#[test]
fn the_side_view_shows_why_the_shadow_is_black_and_where_acne_strikes() {
    let summary =
        |query| side_view(&Lab::open(9, query).unwrap(), [300, 269], 0)["summary"].to_string();
    assert_eq!(summary(""), "How this pixel's first 24 paths end: 24 black, out of depth.");
    assert!(summary("normal=0").contains("in the sky") && !summary("normal=0").contains("acne"));
    assert!(summary("t_min=0").contains("acne"));
    // Any t_min above 0 lets a path off its spot, though not out of acne.
    assert!(summary("t_min=0&depth=50").contains("one spot"));
    assert!(!summary("t_min=1e-16&depth=50").contains("one spot"));
}

#[test]
fn a_trapped_path_counts_its_hits_on_the_spot() {
    let lab = Lab::open(9, "t_min=0&depth=50").unwrap();
    let last = |path| side_view(&lab, [300, 275], path)["rays"][49]["event"].to_string();
    let words =
        "Ray 50 of 50 hits its own start at t = 0, for the 49th time. The depth has run out";
    assert!((0..24).any(|path| last(path).starts_with(words)));
}
