//! Tests that would fail if a snapshot had locked a wrong picture.

mod bounces;
mod camera;
mod geometry;
mod lamp;
mod later_books;
mod law;
mod materials;
mod published;

use common::fail;
use raysteps::Vec3;
use raysteps::series::Entry;

use crate::snapshots::way_back;
use common::readers_language;
use law::Broken;

/// Holds a step to its laws. The most basic come first, and the first to break is the one to report.
pub fn physics(step: &Entry) {
    let all = match step.is_of_first_book() {
        true => vec![bounces::LAWS, materials::LAWS, published::LAWS],
        false => vec![later_books::LAWS],
    };
    let laws: Vec<_> = all.into_iter().flatten().filter(|law| (law.binds)(step)).collect();
    assert!(!laws.is_empty(), "no law in tests/each_step/physics/ binds {}", step.name);
    for law in laws {
        if let Err(Broken { measured, expected }) = (law.holds)(step) {
            let (name, says) = (step.name, readers_language().pick(law.english, law.chinese));
            fail!(
                "{name} breaks this law:\n  {says}\n  Measured: {measured}. Expected: {expected}.{}",
                "{name} 不再符合这条规律：\n  {says}\n  实测：{measured}。应为：{expected}。{}",
                way_back(step)
            );
        }
    }
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3, tolerance: f64) {
    assert!((found - expected).length() <= tolerance, "found {found:?}, expected {expected:?}");
}
