//! The laws of any world: the nearest hit wins, its point is on the ray, and its normal is of unit
//! length and at right angles to the surface. They need no rule for any shape.
//!
//! A law counts as broken only if the whole world breaks it, since an outer `hit` may mend what an
//! inner one gives. The innermost `hit` that breaks it too is then named.

use raysteps::section::{SPHERE_HIT, WORLD};
use raysteps::{Vec3, say};
use raysteps_probe::probe::Report;

use super::log::{Answer, Examination, Log, median, shown};
use super::places::Spot;
use super::subject::{Fault, Subject};
use super::summary::{Check, Summary};
use crate::find::HitFunction;
use crate::plan::wrapper::{BOXES_OPEN, BOXES_SHUT, FIRST_SHIFTED, GAP, LONGER, SAME, SHORTER};

/// Rounding can break a law for a ray that grazes a surface, but not for so many.
const LEAST_BREACHES: usize = 4;
/// Nearer than this share of the usual distance from the camera, a hit may be acne or mere rounding.
const NEAREST_JUDGED: f64 = 0.05;
/// A normal's length may be off by this much.
const LENGTH_ERROR: f64 = 0.05;
/// A normal may lean by this many degrees. A box that the book turns leans by 15° or more.
const MOST_LEAN: f64 = 6.0;
/// Three nearby hits lie on one smooth surface if the middle one is within this share of their chord
/// from its middle.
const SMOOTH: f64 = 0.01;

#[derive(Clone, Copy, PartialEq)]
enum Law {
    Nearest,
    /// A hierarchy's box hides what is in it.
    Boxes,
    Range,
    OnTheRay,
    UnitNormal,
    RightAngle,
}

/// One call that breaks a law.
struct Breach<'a> {
    law: Law,
    answer: &'a Answer,
    /// The hit that should have won, or the surface's true normal.
    nearer_t: f64,
    surface: Vec3,
    /// The function of the object that a box has hidden.
    hidden: Option<usize>,
}

struct Test<'a> {
    subject: &'a Subject<'a>,
    /// The least distance of a hit that is judged.
    nearest: f64,
}

/// Holds every examined hit to the laws.
pub fn check(subject: &Subject, log: &Log, summary: &mut Summary) -> Result<(), Report> {
    let hits = log
        .examinations()
        .flat_map(|it| [Some(&it.real), it.answer(BOXES_OPEN), it.answer(BOXES_SHUT)]);
    let from_camera = log.first_hits().map(|(answer, _)| answer).filter_map(distance);
    let Some(usual) = median(from_camera).or_else(|| median(hits.flatten().filter_map(distance)))
    else {
        return Ok(());
    };
    let test = Test { subject, nearest: NEAREST_JUDGED * usual };
    let breaches: Vec<Breach> = log.examinations().filter_map(|it| test.breach(it)).collect();
    let alike = |one: &Breach| {
        breaches
            .iter()
            .filter(|it| (it.law, it.answer.function) == (one.law, one.answer.function))
            .count()
    };
    if let Some(breach) =
        breaches.iter().rev().max_by_key(|it| alike(it)).filter(|it| alike(it) >= LEAST_BREACHES)
    {
        return Err(test.report(breach));
    }
    let winners = log.examinations().flat_map(|it| it.winners(SAME));
    summary.lawful_hits = winners.map(|it| subject.function(it.function).place.clone()).collect();
    summary.lawful_hits.sort();
    summary.lawful_hits.dedup();
    if !summary.lawful_hits.is_empty() {
        summary.pass(Check::World);
    }
    Ok(())
}

fn distance(answer: &Answer) -> Option<f64> {
    Some(answer.t()? * answer.ray.direction.length())
}

impl<'a> Test<'a> {
    fn hit_function(&self, answer: &Answer) -> &HitFunction {
        let found = self.subject.wrapping.hits.iter().find(|it| it.function == answer.function);
        found.expect("only these have a prelude")
    }

    fn is_judged(&self, answer: &Answer) -> bool {
        distance(answer).is_some_and(|distance| distance > self.nearest)
    }

    fn breach(&self, examination: &'a Examination) -> Option<Breach<'a>> {
        let has_range = self.hit_function(&examination.real).takes_range;
        let lost = |found, lost| self.lost_hit(examination, found, lost);
        (self.beyond_range(examination).filter(|_| has_range))
            .or_else(|| lost(SHORTER, SAME).filter(|_| has_range))
            .or_else(|| lost(BOXES_OPEN, SAME).or_else(|| lost(BOXES_SHUT, SAME)))
            .or_else(|| lost(SAME, LONGER).filter(|_| has_range))
            .or_else(|| self.wrong_record(examination))
    }

    /// The winner lies beyond the limit that a nearer hit had set.
    fn beyond_range(&self, examination: &'a Examination) -> Option<Breach<'a>> {
        let is_beyond = |it: &&Answer| it.t().is_some_and(|t| t * (1.0 - GAP) > it.t_max);
        let answer = examination.winners(SAME).into_iter().find(is_beyond)?;
        let is_real = answer.t_max * answer.ray.direction.length() > self.nearest;
        is_real.then_some(Breach {
            law: Law::Range,
            answer,
            nearer_t: answer.t_max,
            surface: Vec3::ZERO,
            hidden: None,
        })
    }

    /// One query has found a hit that another, whose range holds it, has not.
    fn lost_hit(
        &self,
        examination: &'a Examination,
        found: usize,
        lost: usize,
    ) -> Option<Breach<'a>> {
        let nearer_t = examination.answer(found).filter(|it| self.is_judged(it))?.t()?;
        let loses_it = |it: &Answer| {
            (it.t_min..it.t_max).contains(&nearer_t)
                && it.t().is_none_or(|t| t * (1.0 - GAP / 2.0) > nearer_t)
        };
        examination.answer(lost).filter(|it| loses_it(it))?;
        let winners = examination.winners(found);
        let in_lost = |winner: &Answer| {
            let mut answers = examination.answers.iter();
            answers.find(|it| it.query == lost && it.is_of_same_object(winner) && loses_it(it))
        };
        let (place, answer) =
            winners.iter().enumerate().find_map(|(at, it)| Some((at, in_lost(it)?)))?;
        let is_hierarchy = |it: &Answer| self.hit_function(it).is_hierarchy;
        // If the next one in was not even asked, a box has turned the ray away.
        let was_asked = |inner: &Answer| {
            examination.answers.iter().any(|it| it.query == lost && it.is_of_same_object(inner))
        };
        let is_turned_away = is_hierarchy(answer)
            && answer.hit.is_none()
            && !winners[..place].iter().any(|it| was_asked(it));
        let is_by_box =
            is_turned_away || (is_hierarchy(answer) && [BOXES_OPEN, BOXES_SHUT].contains(&found));
        let hidden = winners[..place].iter().rfind(|it| !is_hierarchy(it)).map(|it| it.function);
        Some(Breach {
            law: if is_by_box { Law::Boxes } else { Law::Nearest },
            answer,
            nearer_t,
            surface: Vec3::ZERO,
            hidden,
        })
    }

    fn wrong_record(&self, examination: &'a Examination) -> Option<Breach<'a>> {
        let winners = examination.winners(SAME);
        let world = winners.last().filter(|it| self.is_judged(it))?;
        let (law, _) = broken_by_record(examination, world)?;
        if law != Law::OnTheRay && winners.iter().any(|it| self.hit_function(it).may_bend_normal) {
            return None;
        }
        winners.into_iter().find_map(|answer| {
            let (law, surface) = broken_by_record(examination, answer)?;
            Some(Breach { law, answer, nearer_t: 0.0, surface, hidden: None })
        })
    }

    fn report(&self, breach: &Breach) -> Report {
        let (subject, own) = (self.subject, self.subject.function(breach.answer.function));
        let named = |it: &usize| subject.name_and_place(*it);
        let unwrapped = subject.wrapping.hits.iter().map(|it| &it.function);
        let mut unwrapped =
            unwrapped.filter(|it| !subject.wrapping.wraps(**it) && own.calls.contains(it));
        let (mut fault, name) = (fault(breach), named(&breach.answer.function));
        let is_sure = breach.law != Law::Boxes && unwrapped.next().is_none();
        if breach.law == Law::Boxes {
            let hidden = breach
                .hidden
                .iter()
                .map(|it| subject.function(*it).name.split("::").next().unwrap_or_default());
            fault.why.extend(hidden.map(|ty| {
                say!(
                    " What is lost here is a `{ty}`, so look at its bounding box.",
                    "这里丢掉的是一个 `{ty}`，请检查它的包围盒。"
                )
            }));
            let tests = subject.wrapping.box_tests.iter().map(named);
            fault.why.extend(
                tests.map(|test| {
                    say!(" The boxes are tested by {test}.", "包围盒的求交在 {test}里。")
                }),
            );
        }
        let title = if is_sure {
            say!("{name} is wrong.", "{name}有错。")
        } else {
            say!(
                "{name}, or something that it relies on, is wrong.",
                "{name}有错，或者它依赖的代码有错。"
            )
        };
        subject.report(if is_sure { &own.name } else { "" }, &own.place, title, fault)
    }
}

/// The law that this call's record breaks, and the normal of the surface that the nearby rays find.
fn broken_by_record(examination: &Examination, answer: &Answer) -> Option<(Law, Vec3)> {
    let (hit, place) = (answer.hit?, |it: &Answer| Some(it.ray.at(it.t()?)));
    let beside = |side: usize| {
        let winners = examination.winners(FIRST_SHIFTED + side);
        place(winners.into_iter().find(|it| it.is_of_same_object(answer))?)
    };
    let middle = place(answer)?;
    let chord = |side: usize| {
        let (a, b) = (beside(side)?, beside(side + 1)?);
        ((a + b - 2.0 * middle).length() < 2.0 * SMOOTH * (a - b).length()).then_some(a - b)
    };
    // Fog, an edge and rounding all leave no smooth surface, and so no law to keep.
    let surface = chord(0)?.cross(chord(2)?).unit_vector();
    let surface = surface * -surface.dot(answer.ray.direction).signum();
    let length = hit.normal.length();
    let law = if (hit.point - middle).length() > 2.0 * GAP * distance(answer)? {
        Law::OnTheRay
    } else if length.is_nan() || (length - 1.0).abs() > LENGTH_ERROR {
        Law::UnitNormal
    } else if (hit.normal.dot(surface) / length).abs() < MOST_LEAN.to_radians().cos() {
        Law::RightAngle
    } else {
        return None;
    };
    Some((law, surface))
}

fn fault(&Breach { law, answer, nearer_t, surface, .. }: &Breach) -> Fault {
    let [origin, direction] = [answer.ray.origin, answer.ray.direction].map(shown);
    let input = say!(
        "in your own world, the ray from {origin} along {direction}",
        "在你自己的场景里，从 {origin} 出发、方向为 {direction} 的光线"
    );
    let found = match answer.t() {
        Some(t) => say!("a hit at t = {t:.3}", "t = {t:.3} 处的交点"),
        None => say!("a miss", "没有打中"),
    };
    let nearer = say!("the hit at t = {nearer_t:.3}", "t = {nearer_t:.3} 处的交点");
    let [point, normal] = answer.hit.map(|it| [it.point, it.normal]).unwrap_or_default();
    let with_normal = say!("the normal {}", "法线 {}", shown(normal));
    let true_normal =
        say!("the normal {}, or its opposite", "法线 {}，或者它的反方向", shown(surface));
    let (got, expected, why) = match law {
        Law::Nearest => (
            found,
            nearer,
            say!(
                "The nearest hit must win. After a hit, lower `t_max` to its `t` for whatever is asked next.",
                "必须取最近的交点。打中之后，要把 `t_max` 缩小到这个交点的 `t`，再去问其余的物体。"
            ),
        ),
        Law::Boxes => (
            found,
            nearer,
            say!(
                "A box turns the ray away from an object that it hits. The box is too small, or its test is wrong.",
                "光线本来能打中物体，却被包围盒挡掉了。要么是包围盒太小，要么是包围盒的求交有错。"
            ),
        ),
        Law::Range => (
            found,
            say!(
                "a miss, since `t_max` is {nearer_t:.3}",
                "没有打中，因为 `t_max` 是 {nearer_t:.3}"
            ),
            say!(
                "A hit beyond `t_max` must be refused, or it covers up a nearer object.",
                "超出 `t_max` 的交点必须舍弃，否则它会盖住更近的物体。"
            ),
        ),
        Law::OnTheRay => (
            say!("the point {}", "交点 {}", shown(point)),
            say!("the point {}", "交点 {}", shown(answer.ray.at(answer.t().unwrap_or_default()))),
            say!(
                "A hit's point is `origin + t * direction`. If the ray was moved or turned, move the point back.",
                "交点应该等于 `origin + t * direction`。如果光线被平移或旋转过，就要把交点变换回去。"
            ),
        ),
        Law::UnitNormal => (
            with_normal,
            true_normal,
            say!(
                "A normal must have the length 1, and this has {:.3}.",
                "法线的长度必须是 1，这里却是 {:.3}。",
                normal.length()
            ),
        ),
        Law::RightAngle => (
            with_normal,
            true_normal,
            say!(
                "A normal is at right angles to the surface that the rays around it find. Look for another \
             axis's normal, or one that is not turned back as the point is.",
                "法线必须垂直于周围光线打到的那个表面。请看看是不是用了另一个轴的法线，或者法线没有像交点那样旋转回去。"
            ),
        ),
    };
    let section =
        if matches!(law, Law::Nearest | Law::Boxes | Law::Range) { WORLD } else { SPHERE_HIT };
    Fault { input, got, expected, why, spot: Spot::Sum, section }
}
