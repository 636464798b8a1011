//! Glass. During chapter 11 it may be at any of its three stages, until Schlick's term is written.

use super::materials::{BALL, Scatter, none_absorbed, scatter_many, set_input};
use super::optics::{refracted, schlick};
use crate::language::pick;
use crate::probe::bench::{Bench, Outcome, Quantity::*, about};
use crate::probe::function::Function;
use crate::probe::plain::{Ball, Triple};
use crate::probe::statistics::{is_plausible, percent, share};
use crate::probe::triple::{Show, UP, all_close, reflect, scale, unit};
use crate::say;
use crate::section;

/// Calls for each angle: enough to notice if Schlick's least share, 4%, is not reflected.
const CALLS: usize = 2000;
/// Glass may be tinted by choice, but some colour still gets this much through.
const MIN_ATTENUATION: f64 = 0.8;

/// The index and a ray's direction, downward to enter and upward to leave. None has length 1.
const REFRACTABLE: [(f64, Triple); 6] = [
    (1.5, [3.0, -4.0, 0.0]),
    (1.5, [0.0, -1.0, 5.0]),
    (1.5, [1.0, 2.0, 0.0]),
    (1.5, [0.0, 0.7, 0.6]),
    (2.5, [4.0, -3.0, 0.0]),
    (1.1, [2.0, 1.5, 0.0]),
];
/// The first is just past the critical angle, and `REFRACTABLE[3]` is just short of it.
const TOTALLY_REFLECTED: [(f64, Triple); 3] =
    [(1.5, [2.0, 2.1, 0.0]), (1.5, [0.0, 1.0, 3.0]), (2.5, [1.0, 2.0, 0.0])];

pub fn dielectric(bench: &Bench, tested: Scatter) -> Outcome {
    let scatter = |(index, direction): (f64, Triple)| -> Outcome<Vec<Triple>> {
        set_input(bench, say!("index {index}", "折射率是 {index}"), direction);
        let bounces =
            scatter_many(bench, tested, (Ball { index, ..BALL }, direction), CALLS, &|kept| {
                let is_clear = kept.iter().all(|share| (0.0..=1.0).contains(share))
                    && kept.iter().any(|share| *share >= MIN_ATTENUATION);
                let why =
                    pick("Glass absorbs nothing.", "玻璃不吸收光，所以衰减的三个分量都是 1。");
                if is_clear { Ok(()) } else { bench.triple(Attenuation, kept, [1.0; 3], why) }
            })?;
        let why = pick(
            "Glass reflects or refracts every ray.",
            "射到玻璃上的光线不是被反射，就是被折射，不会被吸收。",
        );
        none_absorbed(bench, &bounces, CALLS, why)?;
        Ok(bounces.into_iter().map(unit).collect())
    };
    let mut has_schlick = bench.chapter > 11 || bench.has_test(Function::Reflectance);
    for case in REFRACTABLE {
        let reflected = reflected_share(bench, case, &scatter(case)?)?;
        has_schlick |= reflected > 0.0;
        if has_schlick {
            check_schlick(bench, case, reflected)?;
        }
    }
    let mut has_total_reflection = has_schlick;
    for case in TOTALLY_REFLECTED {
        let (bounces, mirrored) = match scatter(case) {
            // Until total reflection is written, the book's own `refract` has no answer here.
            Err(_) if !has_total_reflection => continue,
            bounces => (bounces?, unit(reflect(case.1, UP))),
        };
        has_total_reflection |= all_close(bounces[0], mirrored);
        let why = pick(
            "Leaving at this angle, ratio * sin(theta) is over 1, so the ray must be reflected.",
            "光线以这个角度离开玻璃时，ratio * sin(theta) 大于 1，无法折射，只能发生全反射。",
        );
        for bounce in bounces.into_iter().filter(|_| has_total_reflection) {
            let outcome = bench.triple(UnitDirection, bounce, mirrored, why);
            outcome.map_err(|failure| failure.in_section(section::TOTAL_REFLECTION))?;
        }
    }
    Ok(())
}

/// The normal against the ray, and the ratio of indices.
fn normal_and_ratio((index, direction): (f64, Triple)) -> (Triple, f64) {
    if direction[1] < 0.0 { (UP, 1.0 / index) } else { (scale(UP, -1.0), index) }
}

/// Fails unless every bounce is the reflection or the refraction.
fn reflected_share(bench: &Bench, case: (f64, Triple), bounces: &[Triple]) -> Outcome<f64> {
    let (incoming, (normal, ratio)) = (unit(case.1), normal_and_ratio(case));
    let (mirrored, bent) = (reflect(incoming, normal), refracted(incoming, normal, ratio));
    let is_stray = |bounce: &&Triple| !all_close(**bounce, mirrored) && !all_close(**bounce, bent);
    let Some(stray) = bounces.iter().find(is_stray) else {
        return Ok(share(bounces, |bounce| all_close(*bounce, mirrored)));
    };
    let why = if ratio < 1.0 {
        pick(
            "The ray enters, so the ratio is 1 / index, and its unit direction is refracted by that.",
            "光线正在进入玻璃，所以 ratio 等于折射率的倒数。折射之前，要先把方向化成单位向量。",
        )
    } else {
        pick(
            "The ray leaves, so the ratio is the index, and its unit direction is refracted by that.",
            "光线正在离开玻璃，所以 ratio 等于折射率。折射之前，要先把方向化成单位向量。",
        )
    };
    let expected = say!(
        "{}, or its reflection {}",
        "应该是折射方向 {}，或者反射方向 {}",
        bent.show(),
        mirrored.show()
    );
    let is_inverted = all_close(*stray, refracted(incoming, normal, 1.0 / ratio));
    let symptom = is_inverted.then(|| {
        say!(
            "Your ratio is upside down here. Look at how front_face picks it, and at what \
            `refract` is given.",
            "这里 ratio 的分子和分母取反了。请检查根据 front_face 选择 ratio 的代码，以及传给 `refract` 的参数。"
        )
    });
    Err(bench.failure(&UnitDirection.state(stray), &expected, why).with_symptom(symptom))
}

fn check_schlick(bench: &Bench, case: (f64, Triple), reflected: f64) -> Outcome {
    let (cosine, ratio) = (unit(case.1)[1].abs(), normal_and_ratio(case).1);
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
            "没有一条光线被反射。请检查是否用到了 Schlick 近似，以及是否每次都拿它和一个新的随机数比较。",
        )),
        1.0 => Some(pick(
            "All is reflected: look at the test for total reflection, and at the random number.",
            "所有光线都被反射了。请检查全反射的判断条件，以及用来比较的随机数。",
        )),
        _ if is_plausible(reflected, 1.0 - expected, CALLS) => Some(pick(
            "The comparison is the wrong way round.",
            "比较反射率和随机数时，大于号和小于号写反了。",
        )),
        _ => None,
    };
    let got = say!(
        "{} of {CALLS} rays are reflected",
        "在 {CALLS} 条光线中，有 {} 被反射",
        percent(reflected)
    );
    let why = say!(
        "A ray reflects if the reflectance at cosine {} is above a random number from 0 to 1.",
        "这里入射角的余弦是 {}。用它算出反射率，再取一个 0 到 1 之间的随机数；反射率大于随机数时，光线才反射。",
        cosine.show()
    );
    let failure = bench.failure(&got, &about(expected), &why);
    Err(failure.with_symptom(symptom.map(String::from)).in_section(section::SCHLICK))
}
