//! Runs the function tests against a driver, which calls the learner's code from a process of its
//! own. Nothing here knows what language that code is in.

mod cleared;
mod crash;
pub mod dialect;
mod driver;
mod progress;

use std::process::Command;

use crate::plan::Plan;
pub use progress::{Entry, Progress};

use crate::system::process::Stop;
use driver::Driver;
use raysteps_probe::Bench;
use raysteps_probe::Subject;
use raysteps_probe::function_of;
use raysteps_probe::probe::{Design, Probe};

/// `command` starts the driver. `None` if that stopped before it offered any test.
pub fn test(
    plan: &Plan,
    command: Command,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Option<Progress>, Stop> {
    let (driver, offered) = Driver::start(command, is_cancelled)?;
    if offered.is_empty() && plan.findings.iter().any(|(_, reason)| reason.is_none()) {
        return driver.check_for_stop().map(|()| None);
    }
    let mut probe = Probe::chapter(plan.shading);
    // The program may have printed lines of its own as it started.
    let offers = offered.lines().filter_map(|line| {
        let mut words = line.split(' ');
        let number = words.next()?.parse().ok().filter(|number| *number < plan.findings.len())?;
        Some((number, words.next().filter(|test| function_of(test).is_some())?, words))
    });
    for (place, (number, test, words)) in offers.enumerate() {
        let is_named = |choice: &Design| words.clone().any(|word| word == format!("{choice:?}"));
        let design: Vec<Design> = Design::ALL.iter().copied().filter(is_named).collect();
        probe.subject = Subject { finding: number, ..plan.findings[number].0.subject.clone() };
        let driver = &driver;
        probe.given(&design).connect(test, move |request, read| driver.call(place, request, read));
    }
    let results =
        raysteps_probe::run(&probe.tests, &Bench::new(plan.shading, &|_| {}), &plan.outline);
    driver.check_for_stop()?;
    Ok(Some(Progress::new(plan, &probe.tests, results)))
}
