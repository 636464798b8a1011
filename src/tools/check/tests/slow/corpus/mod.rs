//! The checker against pictures from another tracer, whose truth is known.
//!
//! It is held to floors, and not to its last answers, so that an improvement passes.

mod cases;
mod mutants;
mod mutation;
mod numbers;
mod program;
mod scenes;
mod score;
mod slips;
mod tracer;

use std::fs;
use std::path::Path;

use crate::check;
use cases::Case;
use common::{for_each_row, path, scratch};
use rayon::prelude::*;
use score::{Group, Rating, Tally};

/// Shares no factor with the number of steps, so that the sample meets them all.
const SAMPLE_EVERY: usize = 7;
/// Faulty programs are fewer, and no two are alike.
const SAMPLE_EVERY_FAULTY: usize = 2;

/// How many of each group's sample must get its best rating. Where the checker is not yet perfect,
/// that is one under today's count, since a change that gains elsewhere may lose a borderline case.
const FLOORS: [(Group, usize); 6] = [
    (Group::Correct, 29),
    (Group::Screenshot, 5),
    (Group::OwnScene, 15),
    (Group::HeldOutScene, 27),
    (Group::ListedMistake, 51),
    (Group::UnlistedMistake, 1),
];
/// One faulty program of the sample draws nearly what another listed mistake does.
const MOST_MISNAMED: usize = 1;

#[test]
fn a_sample_stays_above_its_floors() {
    let cases = cases::all();
    let sample = FLOORS.into_iter().flat_map(|(group, _)| {
        let is_faulty = [Group::ListedMistake, Group::UnlistedMistake].contains(&group);
        let members = cases.iter().filter(move |case| Group::of(case) == group);
        members.step_by(if is_faulty { SAMPLE_EVERY_FAULTY } else { SAMPLE_EVERY })
    });
    let tally = rate(&sample.collect::<Vec<_>>(), &scratch("corpus"));
    assert_eq!(tally.names_rated(Rating::Accused), [""; 0], "these programs are correct");
    let misnamed = tally.names_rated(Rating::Misnamed);
    assert!(misnamed.len() <= MOST_MISNAMED, "misnamed: {misnamed:?}");
    for_each_row(FLOORS, |(group, floor)| tally.assert_floor(group, floor));
}

/// The first count in each row of the manual's table is the floor.
#[test]
#[ignore = "takes a quarter of an hour; it prints the manual's table"]
fn the_whole_corpus_is_as_good_as_the_manual_says() {
    let cases = cases::all();
    let tally = rate(&cases.iter().collect::<Vec<_>>(), &scratch("whole-corpus"));
    let manual = fs::read_to_string(path("chapters/manual/check.md")).unwrap();
    for (group, _) in FLOORS {
        println!("{}", tally.row(group));
    }
    assert_eq!(tally.names_rated(Rating::Accused), [""; 0], "these programs are correct");
    for_each_row(FLOORS, |(group, _)| {
        let (_, counts) = manual.split_once(&tally.heading(group)).expect("the manual has the row");
        tally.assert_floor(group, counts.split(' ').next().unwrap().parse().unwrap());
    });
}

/// The pictures are left in the folder, to be looked at and for the site's tests.
fn rate<'a>(cases: &[&'a Case], folder: &Path) -> Tally<'a> {
    Tally(cases.par_iter().map(|case| (*case, rating(case, folder))).collect())
}

fn rating(case: &Case, folder: &Path) -> Rating {
    let bytes = case.file();
    let extension = image::guess_format(&bytes).unwrap().extensions_str()[0].replace("pbm", "ppm");
    let file = folder.join(&case.name).with_extension(extension);
    fs::write(&file, &bytes).unwrap();
    Rating::of(case, &check("", &bytes))
}
