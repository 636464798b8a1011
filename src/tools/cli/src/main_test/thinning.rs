//! How few of a render's calls of `ray_color` to trace, so that its picture takes seconds.

use super::log::Log;
use super::summary::Summary;

/// How long a picture may take that is only looked at.
const PREVIEW_SECONDS: f64 = 1.5;
/// A render that is quicker than this is not worth thinning.
const UNNOTICED_SECONDS: f64 = 0.5;
/// The picture's search wants so many samples a pixel, and may wait so long for them.
const SEARCH_SAMPLES: u64 = 25;
const SEARCH_SECONDS: f64 = 20.0;
/// With fewer, the square root of a noisy mean is too dark to be judged.
const LEAST_SEARCH_SAMPLES: u64 = 4;
/// This share of the timings is left out, since some were interrupted by other programs.
const SLOWEST: f64 = 0.002;

/// One call in `every` is traced, and the others repeat its colour.
pub struct Thinning {
    pub every: u64,
    /// Whether that is just the picture with fewer samples, and not one with streaks.
    pub is_faithful: bool,
}

impl Thinning {
    /// For the program with this log. `is_searched` tells whether its picture is to be judged.
    pub fn of(log: &Log, summary: &Summary, is_searched: bool) -> Thinning {
        let mut timings: Vec<f64> = log.0.iter().filter_map(|entry| entry.seconds).collect();
        timings.sort_by(f64::total_cmp);
        timings.truncate(((1.0 - SLOWEST) * timings.len() as f64).ceil() as usize);
        let seconds =
            timings.iter().sum::<f64>() / timings.len().max(1) as f64 * log.calls() as f64;
        let within = |limit: f64| (seconds / limit).ceil().max(1.0) as u64;

        let samples = summary.samples.filter(|_| summary.samples_come_together).unwrap_or(1);
        let keeping = |kept: u64| (samples / kept).max(1);
        let faithful =
            within(UNNOTICED_SECONDS).min(keeping(SEARCH_SAMPLES)).max(within(SEARCH_SECONDS));
        if is_searched && faithful <= keeping(LEAST_SEARCH_SAMPLES) {
            // A divisor of the samples never lets a colour run on into the next pixel.
            let every = (1..=faithful).rfind(|every| samples.is_multiple_of(*every)).unwrap_or(1);
            return Thinning { every, is_faithful: true };
        }
        let wanted = within(PREVIEW_SECONDS);
        let every = (wanted..=samples).find(|every| samples.is_multiple_of(*every));
        Thinning {
            every: every.unwrap_or(wanted.next_multiple_of(samples)),
            is_faithful: wanted == 1,
        }
    }
}
