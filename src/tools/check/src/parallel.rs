//! Shares independent work among the cores.

/// `work` on every item, with the results in the items' order.
#[cfg(not(target_family = "wasm"))]
pub fn in_parallel<Item: Send, Output: Send>(
    items: Vec<Item>,
    work: &(dyn Fn(Item) -> Output + Sync),
) -> Vec<Output> {
    use rayon::prelude::*;
    // Some items take far longer than others, so a thread takes one at a time.
    items.into_par_iter().with_max_len(1).map(work).collect()
}

/// A browser gives us no threads, so `rayon` would only make the download larger.
#[cfg(target_family = "wasm")]
pub fn in_parallel<Item, Output>(items: Vec<Item>, work: &dyn Fn(Item) -> Output) -> Vec<Output> {
    items.into_iter().map(work).collect()
}
