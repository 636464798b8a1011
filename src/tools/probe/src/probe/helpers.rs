//! What a closure needs to make a learner's values from plain numbers.

use ::std::any::Any;
use ::std::cell::RefCell;
use ::std::collections::hash_map::RandomState;
use ::std::hash::{BuildHasher, Hasher};
use ::std::panic::Location;

/// A reference that lasts for ever, for a type that borrows what it holds.
pub fn keep<T>(value: T) -> &'static mut T {
    // A test run is short, and leaks a few megabytes at most.
    Box::leak(Box::new(value))
}

/// The value that the calling line made for this key before, or else a new one. A camera may be
/// slow to make, and a generator must not start again on every call.
#[track_caller]
pub fn remember<K: PartialEq + 'static, T: 'static>(
    key: K,
    make: impl FnOnce() -> T,
) -> &'static T {
    thread_local!(static MADE: RefCell<Vec<&'static dyn Any>> = RefCell::default());
    let key = (Location::caller(), key);
    let old = MADE.with(|made| {
        let made = made.borrow();
        let mut alike = made.iter().filter_map(|entry| entry.downcast_ref::<((&Location, K), T)>());
        alike.rfind(|entry| entry.0 == key)
    });
    let entry = old.unwrap_or_else(|| {
        let new = &*keep((key, make()));
        MADE.with(|made| made.borrow_mut().push(new));
        new
    });
    &entry.1
}

/// A seed for a generator. It fits every integer type from `i32` up.
pub fn seed() -> u64 {
    // `hash_one` would be shorter, but a learner's Rust may be too old to have it.
    RandomState::new().build_hasher().finish() >> 33
}
