//! A list of spheres, which must answer with the nearest hit in range.

use super::hits::{AHEAD, ANY_T, as_a_caller_sees, check_record, hit_or_miss};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::design::Design;
use crate::probe::function::Function::{ListAdd, ListHit};
use crate::probe::plain::{Ball, Hit, Line};
use crate::probe::triple::{Show, close};
use crate::say;

type OnList<'a> = &'a dyn Fn(&[Ball], Line, f64, f64) -> Option<Hit>;

pub fn list(bench: &Bench, theirs: OnList) -> Outcome {
    let nearest = pick(
        "The nearest hit wins, wherever it is in the list: each hit becomes the next t_max.",
        "不管排在列表的哪里，都是最近的交点胜出：每次打中的 t 都成为下一次的 t_max。",
    );
    // Each sphere has radius 1 and lies this far ahead; one behind the ray is a miss.
    let cases: [(&[f64], _, _, _); 10] = [
        (
            &[3.0],
            ANY_T,
            Some(2.0),
            pick(
                "The list answers for the objects that were added to it.",
                "加进列表的物体，列表都要替它回答。",
            ),
        ),
        (&[], ANY_T, None, pick("There is nothing to hit.", "没有东西可打。")),
        (&[3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[6.0, 3.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 6.0, 3.0], ANY_T, Some(2.0), nearest),
        (
            &[3.0, -6.0],
            ANY_T,
            Some(2.0),
            pick(
                "A later miss leaves an earlier hit standing.",
                "后面的物体没打中，不影响前面已有的交点。",
            ),
        ),
        (
            &[-6.0, 3.0],
            ANY_T,
            Some(2.0),
            pick("A miss does not end the search.", "一个物体没打中，还要接着试后面的。"),
        ),
        (
            &[6.0],
            [0.001, 4.0],
            None,
            pick(
                "The hit lies beyond t_max, which every object must be given.",
                "交点超出了 t_max；每个物体都要收到 t_max。",
            ),
        ),
        (
            &[3.0, 9.0],
            [5.0, 100.0],
            Some(8.0),
            pick(
                "The first lies below t_min, which every object must be given.",
                "第一个交点小于 t_min；每个物体都要收到 t_min。",
            ),
        ),
    ];
    for (distances, [t_min, t_max], expected, why) in cases {
        if bench.has(Design::NoRange) && [t_min, t_max] != ANY_T {
            continue;
        }
        let balls: Vec<_> = distances.iter().map(|far| Ball::new([0.0, 0.0, -far], 1.0)).collect();
        let centers: Vec<_> = balls.iter().map(|ball| ball.center.show()).collect();
        let spheres =
            say!("spheres of radius 1 at [{}]", "半径为 1 的球，球心在 [{}]", centers.join(", "));
        bench.given(say!(
            "{spheres}; {}; t from {t_min} to {t_max}",
            "{spheres}；{}；t 从 {t_min} 到 {t_max}",
            AHEAD.show()
        ));
        match (as_a_caller_sees(bench, theirs(&balls, AHEAD, t_min, t_max), AHEAD), expected) {
            (None, None) => {}
            (Some(hit), Some(t)) if close(hit.t, t) => {
                check_record(bench, hit, AHEAD, [0.0, 0.0, 1.0])?
            }
            (got, _) => {
                let failure =
                    bench.failure(&hit_or_miss(got.map(|hit| hit.t)), &hit_or_miss(expected), why);
                let never_hits = got.is_none() && balls.len() == 1;
                return Err(if never_hits { failure.between(ListHit, ListAdd) } else { failure });
            }
        }
    }
    Ok(())
}
