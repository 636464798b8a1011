//! Shares a picture among threads as bands of consecutive pixels, and collects them in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::failure::Failure;
use crate::frame::{Frame, STACK_BYTES};
use crate::say;

/// Long enough that handing a band over costs nothing, short enough that no core waits at the end.
const SAMPLES_A_BAND: usize = 1 << 17;

/// Runs `paint` on every band, and passes the bytes to `deliver` from the top left on.
pub fn render(
    frame: &Frame,
    threads: usize,
    paint: &(dyn Fn(Range<usize>) -> Vec<u8> + Sync),
    deliver: &mut dyn FnMut(&[u8]) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let total = frame.pixel_count();
    let longest = (SAMPLES_A_BAND / frame.samples as usize).min(total / (4 * threads)).min(8192);
    let band_length = longest.max(1).next_multiple_of(8);
    let next_start = AtomicUsize::new(0);

    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(4 * threads);
        for _ in 0..threads {
            let (sender, next_start) = (sender.clone(), &next_start);
            let work = move || {
                loop {
                    let start = next_start.fetch_add(band_length, Ordering::Relaxed);
                    let end = total.min(start + band_length);
                    // Sending fails once the output has failed, which ends the work early.
                    if start >= total || sender.send((start, paint(start..end))).is_err() {
                        return;
                    }
                }
            };
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            started.map_err(|error| {
                Failure::Run(say!("cannot start a thread: {error}", "无法启动线程：{error}"))
            })?;
        }
        drop(sender);

        let mut early = BTreeMap::new();
        let mut due = 0;
        for (start, bytes) in finished {
            early.insert(start, bytes);
            while let Some(bytes) = early.remove(&due) {
                deliver(&bytes)?;
                due += band_length;
            }
        }
        Ok(())
    })
}
