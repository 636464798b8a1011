//! Things that move need rays at many times, and a bounce keeps its ray's time.

use raysteps::say;
use raysteps::section::MATERIALS;
use raysteps_probe::probe::Report;

use super::log::{Entry, Examination, Log};
use super::places::Spot;
use super::subject::{Fault, Note, Subject};
use crate::plan::wrapper::{LATER, SAME};

/// Fewer rays than this could differ through some rare chance, such as fog's.
const LEAST_RAYS: usize = 3;

/// Does nothing unless something in the world moves.
pub fn check(subject: &Subject, log: &Log, notes: &mut Vec<Note>) -> Result<(), Report> {
    let moves = |it: &&Examination| {
        it.answer(LATER).zip(it.answer(SAME)).is_some_and(|(later, same)| later.t() != same.t())
    };
    if !subject.wrapping.has_time || log.examinations().filter(moves).count() < LEAST_RAYS {
        return Ok(());
    }
    let time = log.0[0].time;
    if log.0.iter().all(|entry| entry.time == time) {
        let message = say!(
            "Things in your world move, but every ray has the time {time}, so none is blurred. Give each \
             of the camera's rays a random time while the shutter is open.",
            "场景里有物体在运动，但每条光线的时间都是 {time}，所以不会出现运动模糊。请给相机的每条光线一个快门打开期间的随机时间。"
        );
        notes.push(subject.note(Spot::Across, message));
        return Ok(());
    }
    let dropped: Vec<&Entry> = log.0.iter().filter(|entry| drops_its_time(entry)).collect();
    let [first, others @ ..] = &subject.wrapping.timeless_scatters[..] else { return Ok(()) };
    if dropped.len() < LEAST_RAYS {
        return Ok(());
    }
    let named = |it: &usize| {
        say!("`{}` at {}", "`{}`（{}）", subject.function(*it).name, subject.function(*it).place)
    };
    let mut why = say!(
        "Light is instant, so a whole path has one time. Pass the incoming ray's time to the new ray.",
        "光的传播是瞬间完成的，所以整条路径的时间都相同。请把入射光线的时间传给新的光线。"
    );
    if !others.is_empty() {
        let others = others.iter().map(named).collect::<Vec<_>>().join(", ");
        why += &say!(
            " These do not pass it on either: {others}.",
            "这些函数也没有传递时间：{others}。"
        );
    }
    let fault = Fault {
        input: say!(
            "a ray at the time {:.3}, among things that move",
            "时间为 {:.3} 的一条光线，场景里有物体在运动",
            dropped[0].time
        ),
        got: say!("after a bounce its time is 0", "反弹之后，它的时间变成了 0"),
        expected: say!("the same time", "时间保持不变"),
        why,
        spot: Spot::Sum,
        section: MATERIALS,
    };
    let (own, title) =
        (subject.function(*first), say!("{} is probably wrong.", "{}很可能有错。", named(first)));
    Err(subject.report(&own.name, &own.place, title, fault))
}

/// Only the world's own `hit` counts. The third book also asks its lamps, with no time.
fn drops_its_time(entry: &Entry) -> bool {
    let [first, later @ ..] = &entry.examinations[..] else { return false };
    entry.time != 0.0
        && later.iter().any(|it| it.real.is_of_same_object(&first.real) && it.real.time == 0.0)
}
