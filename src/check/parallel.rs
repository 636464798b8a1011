//! Shares independent work among the cores.

use std::sync::Mutex;
use std::thread;

/// `work` on every item, with the results in the items' order.
///
/// The calling thread takes part, so nothing is spawned where there is one core, as in a browser.
pub fn in_parallel<Item: Send, Output: Send>(
    items: Vec<Item>,
    work: &(dyn Fn(Item) -> Output + Sync),
) -> Vec<Output> {
    let count = items.len();
    let slots: Vec<Mutex<Option<Output>>> = (0..count).map(|_| Mutex::default()).collect();
    let waiting = Mutex::new(items.into_iter().zip(&slots));
    let next = || waiting.lock().ok()?.next();
    on_all_cores(count, &|| {
        while let Some((item, slot)) = next() {
            *slot.lock().expect("only this thread has the slot") = Some(work(item));
        }
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
}

/// Not generic, so that the threads' code is compiled once.
fn on_all_cores(most: usize, work: &(dyn Fn() + Sync)) {
    let helpers = thread::available_parallelism().map_or(1, usize::from).min(most).max(1) - 1;
    if helpers == 0 {
        return work();
    }
    thread::scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(work);
        }
        work();
    });
}
