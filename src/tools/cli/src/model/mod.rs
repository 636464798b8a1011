//! A learner's program, in terms that fit every language.

pub mod body;
pub mod names;
pub mod ty;
pub mod words;
