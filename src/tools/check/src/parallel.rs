//! Shares independent work among the cores.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex};
use std::thread;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

thread_local! {
    /// Work inside shared work stays on its thread, since the other cores are busy.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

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
    let threads = CORES.min(most);
    if threads <= 1 || IS_SHARING.get() {
        return work();
    }
    let share = || {
        IS_SHARING.set(true);
        work();
        IS_SHARING.set(false);
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(share);
        }
        share();
    });
}
