//! A list of spheres, which must answer with the nearest hit in range.

use super::hits::{AHEAD, ANY_T, check_record, describe_range, hit_or_miss, usable_hit};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::design::Design;
use crate::probe::function::Function::{ListAdd, ListHit};
use crate::probe::plain::{Ball, Hit, Line};
use crate::probe::triple::{Show, close, describe_ray};
use crate::say;

type OnList<'a> = &'a dyn Fn(&[Ball], Line, f64, f64) -> Option<Hit>;

pub fn list(bench: &Bench, tested: OnList) -> Outcome {
    let nearest = pick(
        "The nearest hit wins, wherever it is in the list: each hit becomes the next t_max.",
        "不管物体在列表里的顺序如何，都要返回最近的交点：每打中一次，就把这次的 t 当作新的 t_max。",
    );
    let added = pick(
        "The list answers for the objects that were added to it.",
        "光线打中了列表里的物体，列表就应该返回这个交点。",
    );
    let empty = pick("There is nothing to hit.", "列表是空的，光线不可能打中任何物体。");
    let later_miss = pick(
        "A later miss leaves an earlier hit standing.",
        "即使没打中后面的物体，前面已经找到的交点也要保留。",
    );
    let earlier_miss =
        pick("A miss does not end the search.", "没打中某个物体时，还要继续检查后面的物体。");
    let beyond = pick(
        "The hit lies beyond t_max, which every object must be given.",
        "交点的 t 大于 t_max，不能算打中。列表要把 t_max 传给每个物体。",
    );
    let below = pick(
        "The first lies below t_min, which every object must be given.",
        "第一个球的交点 t 小于 t_min，不能算打中。列表要把 t_min 传给每个物体。",
    );
    // Each sphere has radius 1 and lies this far ahead; one behind the ray is a miss.
    let cases: [(&[f64], _, _, _); 10] = [
        (&[3.0], ANY_T, Some(2.0), added),
        (&[], ANY_T, None, empty),
        (&[3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[6.0, 3.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 3.0, 6.0], ANY_T, Some(2.0), nearest),
        (&[9.0, 6.0, 3.0], ANY_T, Some(2.0), nearest),
        (&[3.0, -6.0], ANY_T, Some(2.0), later_miss),
        (&[-6.0, 3.0], ANY_T, Some(2.0), earlier_miss),
        (&[6.0], [0.001, 4.0], None, beyond),
        (&[3.0, 9.0], [5.0, 100.0], Some(8.0), below),
    ];
    for (distances, [t_min, t_max], expected, why) in cases {
        if bench.has(Design::NoRange) && [t_min, t_max] != ANY_T {
            continue;
        }
        let balls: Vec<_> = distances.iter().map(|far| Ball::new([0.0, 0.0, -far], 1.0)).collect();
        let centers: Vec<_> = balls.iter().map(|ball| ball.center.show()).collect();
        let spheres = say!(
            "spheres of radius 1 at [{}]",
            "列表里各个球的球心依次是 [{}]，半径都是 1",
            centers.join(", ")
        );
        bench.set_inputs(&[spheres, describe_ray(AHEAD), describe_range([t_min, t_max])]);
        match (usable_hit(bench, tested(&balls, AHEAD, t_min, t_max), AHEAD), expected) {
            (None, None) => {}
            (Some(hit), Some(t)) if close(hit.t, t) => {
                check_record(bench, hit, AHEAD, [0.0, 0.0, 1.0])?
            }
            (got, _) => {
                let failure =
                    bench.failure(&hit_or_miss(got.map(|hit| hit.t)), &hit_or_miss(expected), why);
                let never_hits = got.is_none() && balls.len() == 1;
                return Err(if never_hits {
                    failure.blame_either(ListHit, ListAdd)
                } else {
                    failure
                });
            }
        }
    }
    Ok(())
}
