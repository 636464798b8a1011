//! Tells the three bounce rules from everything else, by the cosine between bounce and normal.

use crate::probe::bench::{Bench, Outcome};
use crate::probe::section;
use crate::probe::statistics::{is_plausible, percent, share};

/// The chance of a cosine up to μ is μ to this power, for N + s, N + unit(s) and the hemisphere.
const POWERS: [i32; 3] = [4, 2, 1];
const LIMITS: [f64; 4] = [0.25, 0.5, 0.75, 0.9];
/// A bounce that is all but cancelled has a direction that rounding decides.
const SLACK: f64 = 0.01;

pub fn check(bench: &Bench, cosines: &[f64]) -> Outcome {
    let why = "A bounce is the normal plus a random point of the ball or its surface, or is anywhere \
        in the normal's hemisphere.";
    bench.share(cosines, ("bounces go into the surface", 0.0), |cosine| *cosine < -SLACK, why)?;

    let below = |limit: f64| share(cosines, |cosine| *cosine <= limit);
    let fits =
        |power| LIMITS.iter().all(|&mu| is_plausible(below(mu), mu.powi(power), cosines.len()));
    if POWERS.into_iter().any(fits) {
        return Ok(());
    }
    let got = format!("{} of the bounces lean over 45° from the normal", percent(below(0.7)));
    let failure =
        bench.failure(&got, "25%, 50% or 71%, spread as one of the three rules has them", why);
    Err(if below(1.0 - SLACK) == 0.0 {
        failure.looking(Some("Every bounce runs along the normal: nothing random is added.".into()))
    } else if below(0.7) == 0.0 {
        let symptom = "That is what adding the normal to the hemisphere vector does, as article 09's \
            code has it. Drop `+ normal` from the target.";
        failure.looking(Some(symptom.into())).read(section::HEMISPHERE)
    } else {
        failure
    })
}
