//! Tests the learner's real `main` and their real world, whatever the scene and the language.
//!
//! Their program runs with a wrapper around `ray_color`. When that gives known colours, the picture
//! is a known function of them. It also logs some of the rays, and asks the world about those.

mod chart;
mod color_slips;
mod colors;
mod flat_picture;
mod grid;
mod header;
mod laws;
mod lens;
mod light;
mod log;
mod motion;
mod orders;
mod places;
pub mod samples;
mod scene;
mod subject;
mod summary;
mod thinning;
mod tone;
mod viewport;

pub use log::Log;
pub use orders::Orders;
pub use subject::{Halt, Note, Runner, Subject, Trial};
pub use summary::{Check, Summary};
pub use thinning::Thinning;
pub use {header::endless_rows, places::Spot};

use crate::system::process::Stop;
use raysteps_probe::probe::Report;

/// The orders for the first run, whose picture and log [`test`] begins with.
pub fn first_orders(most_calls: Option<u64>, probing: u64) -> Orders {
    let usual = Orders::flat(flat_picture::GIVEN);
    Orders { most_calls: most_calls.unwrap_or(usual.most_calls), probing, ..usual }
}

/// What was checked, and the first thing that is wrong. `run` runs the program once more.
pub fn test(
    subject: &Subject,
    first: &Trial,
    run: Runner,
) -> Result<(Summary, Option<Report>), Stop> {
    let mut summary = Summary::new(subject, &first.log);
    let of_main = test_main(subject, first, run, &mut summary);
    let report = match of_main {
        Err(Halt::Stop(stop)) => return Err(stop),
        Err(Halt::Fault(fault)) => Some(subject.report_on_main(*fault)),
        Ok(()) | Err(Halt::Unclear) => test_world(subject, &first.log, &mut summary).err(),
    };
    Ok((summary, report))
}

/// Each check relies on those before it: the grid is read through the gamma, and so on.
fn test_main(
    subject: &Subject,
    first: &Trial,
    run: Runner,
    summary: &mut Summary,
) -> Result<(), Halt> {
    let picture = first.picture.as_ref().ok_or(Halt::Unclear)?;
    let size = header::check(picture)?;
    let samples = first.log.calls().div_ceil((size[0] * size[1]) as u64);
    summary.pass(Check::Header);
    (summary.size, summary.samples) = (Some(size), Some(samples));

    let curve = colors::check(subject, picture, &first.log, samples, run)?;
    summary.pass(Check::Colors);
    summary.gamma = Some(curve.gamma());
    summary.notes.extend(colors::notes(subject, curve, samples));
    // The rays of several pictures are mixed in the log.
    if first.has_more_pictures {
        return Err(Halt::Unclear);
    }

    grid::check_width_of_view(&first.log)?;
    let viewport = viewport::Viewport::of(&first.log).ok_or(Halt::Unclear)?;
    let grid = grid::check(subject, &viewport, &first.log, size, curve, run, &mut summary.notes)?;
    summary.pass(Check::Grid);
    summary.notes.extend(lens::note(subject, &viewport, &grid, &first.log));
    summary.samples_come_together = chart::samples_come_together(&viewport, &grid, &first.log);

    let test =
        chart::Test { subject, log: &first.log, viewport: &viewport, grid: &grid, curve, samples };
    test.check(run, &mut summary.notes)?;
    grid::check_center(subject, &viewport, &grid, &mut summary.notes)?;
    summary.pass(Check::Jitter);
    Ok(())
}

fn test_world(subject: &Subject, log: &Log, summary: &mut Summary) -> Result<(), Report> {
    light::check_depth(subject, log, summary)?;
    laws::check(subject, log, summary)?;
    light::check_for_light(subject, log)?;
    motion::check(subject, log, &mut summary.notes)
}
