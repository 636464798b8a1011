//! Glass. During chapter 11 it may be at any of its three stages, until Schlick's term is written.

use super::materials::{BALL, Scatter, UP, given, none_absorbed, onward};
use super::optics::{refracted, schlick};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome};
use crate::probe::function::Function;
use crate::probe::plain::{Ball, Triple};
use crate::probe::statistics::{is_plausible, percent, share};
use crate::probe::triple::{Show, all_close, reflect, scale, unit};
use crate::say;
use crate::section;

/// Calls for each angle: enough to miss Schlick's least share, 4%, if it is absent.
const CALLS: usize = 2000;
/// Glass may be tinted by choice, but some colour still gets this much through.
const LEAST_KEPT: f64 = 0.8;

/// The index and a ray's direction, downward to enter and upward to leave. None has length 1.
const REFRACTABLE: [(f64, Triple); 6] = [
    (1.5, [3.0, -4.0, 0.0]),
    (1.5, [0.0, -1.0, 5.0]),
    (1.5, [1.0, 2.0, 0.0]),
    (1.5, [0.0, 0.7, 0.6]),
    (2.5, [4.0, -3.0, 0.0]),
    (1.1, [2.0, 1.5, 0.0]),
];
/// The first is just past the critical angle, where the fourth above is just short of it.
const TRAPPED: [(f64, Triple); 3] =
    [(1.5, [2.0, 2.1, 0.0]), (1.5, [0.0, 1.0, 3.0]), (2.5, [1.0, 2.0, 0.0])];

pub fn dielectric(bench: &Bench, theirs: Scatter) -> Outcome {
    let scatter = |(index, direction): (f64, Triple)| -> Outcome<Vec<Triple>> {
        given(bench, &say!("index {index}", "折射率 {index}"), direction);
        let bounces = onward(bench, theirs, (Ball { index, ..BALL }, direction), CALLS, &|kept| {
            let is_clear = kept.iter().all(|share| (0.0..=1.0).contains(share))
                && kept.iter().any(|share| *share >= LEAST_KEPT);
            let why = pick("Glass absorbs nothing.", "玻璃不吸收光。");
            if is_clear {
                Ok(())
            } else {
                bench.triple(pick("attenuation", "衰减"), kept, [1.0; 3], why)
            }
        })?;
        none_absorbed(
            bench,
            &bounces,
            CALLS,
            pick("Glass reflects or refracts every ray.", "玻璃对每条光线要么反射，要么折射。"),
        )?;
        Ok(bounces.into_iter().map(unit).collect())
    };
    let mut has_schlick = bench.chapter > 11 || bench.tests(Function::Reflectance);
    for case in REFRACTABLE {
        let reflected = reflected_share(bench, case, &scatter(case)?)?;
        has_schlick |= reflected > 0.0;
        if has_schlick {
            check_schlick(bench, case, reflected)?;
        }
    }
    let mut has_total_reflection = has_schlick;
    for case in TRAPPED {
        let (bounces, mirrored) = match scatter(case) {
            // Until total reflection is written, the book's own `refract` has no answer here.
            Err(_) if !has_total_reflection => continue,
            bounces => (bounces?, unit(reflect(case.1, UP))),
        };
        has_total_reflection |= all_close(bounces[0], mirrored);
        let why = pick(
            "Leaving at this angle, ratio * sin(theta) is over 1, so the ray must be reflected.",
            "以这个角度离开玻璃时，ratio * sin(theta) 大于 1，光线只能反射。",
        );
        for bounce in bounces.into_iter().filter(|_| has_total_reflection) {
            let outcome = bench.triple(pick("unit direction", "单位方向"), bounce, mirrored, why);
            outcome.map_err(|failure| failure.read(section::TOTAL_REFLECTION))?;
        }
    }
    Ok(())
}

/// The normal against the ray, and the ratio of indices.
fn facing((index, direction): (f64, Triple)) -> (Triple, f64) {
    if direction[1] < 0.0 { (UP, 1.0 / index) } else { (scale(UP, -1.0), index) }
}

/// Fails unless every bounce is the reflection or the refraction.
fn reflected_share(bench: &Bench, case: (f64, Triple), bounces: &[Triple]) -> Outcome<f64> {
    let (incoming, (normal, ratio)) = (unit(case.1), facing(case));
    let (mirrored, bent) = (reflect(incoming, normal), refracted(incoming, normal, ratio));
    let is_stray = |bounce: &&Triple| !all_close(**bounce, mirrored) && !all_close(**bounce, bent);
    let Some(stray) = bounces.iter().find(is_stray) else {
        return Ok(share(bounces, |bounce| all_close(*bounce, mirrored)));
    };
    let way = if ratio < 1.0 {
        pick("enters, so the ratio is 1 / index", "正在进入玻璃，所以 ratio 是 1 / 折射率")
    } else {
        pick("leaves, so the ratio is the index", "正在离开玻璃，所以 ratio 就是折射率")
    };
    let why = say!(
        "The ray {way}, and its unit direction is refracted by that.",
        "光线{way}，用它来折射光线的单位方向。"
    );
    let expected =
        say!("{}, or its reflection {}", "{}，或者反射方向 {}", bent.show(), mirrored.show());
    let is_inverted = all_close(*stray, refracted(incoming, normal, 1.0 / ratio));
    let symptom = is_inverted.then(|| say!("Your ratio is upside down here. Look at how front_face picks it, and at what `refract` is given.", "这里的 ratio 取反了。看看 front_face 是怎样选它的，以及传给 `refract` 的是什么。"));
    Err(bench
        .failure(&say!("unit direction = {}", "单位方向 = {}", stray.show()), &expected, &why)
        .looking(symptom))
}

fn check_schlick(bench: &Bench, case: (f64, Triple), reflected: f64) -> Outcome {
    let (cosine, ratio) = (unit(case.1)[1].abs(), facing(case).1);
    // For a ray that leaves, the first editions scale the cosine or take the outer angle's.
    let outer = (1.0 - ratio * ratio * (1.0 - cosine * cosine)).sqrt();
    let cosines = if ratio < 1.0 { [cosine; 3] } else { [cosine, cosine * ratio, outer] };
    if cosines.iter().any(|&cosine| is_plausible(reflected, schlick(cosine, ratio), CALLS)) {
        return Ok(());
    }
    let expected = schlick(cosine, ratio);
    let symptom = match reflected {
        0.0 => Some(pick(
            "Nothing is reflected. Is Schlick's term used, and held to a new random number?",
            "没有任何光线被反射。Schlick 近似用上了吗？每次都和新的随机数比较了吗？",
        )),
        1.0 => Some(pick(
            "All is reflected: look at the test for total reflection, and at the random number.",
            "所有光线都被反射了：请检查全反射的判断和随机数。",
        )),
        _ if is_plausible(reflected, 1.0 - expected, CALLS) => {
            Some(pick("The comparison is the wrong way round.", "比较的方向写反了。"))
        }
        _ => None,
    };
    let got = say!(
        "{} of {CALLS} rays are reflected",
        "{CALLS} 条光线中有 {} 被反射",
        percent(reflected)
    );
    let why = say!(
        "A ray reflects if the reflectance at cosine {} is above a random number from 0 to 1.",
        "余弦为 {} 时的反射率如果大于一个 0 到 1 的随机数，光线就反射。",
        cosine.show()
    );
    let failure = bench.failure(&got, &say!("about {}", "大约 {}", percent(expected)), &why);
    Err(failure.looking(symptom.map(String::from)).read(section::SCHLICK))
}
