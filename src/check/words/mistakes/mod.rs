//! What each known mistake looks like, what causes it, and how to mend it.

mod english;

pub use english::mistake;
