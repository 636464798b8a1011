//! A learner's program, in terms that fit every language. Each language lowers its source to this,
//! and [`crate::find`] sees nothing else.

mod body;
pub mod names;
mod program;
mod ty;
pub mod words;

pub use body::Body;
pub use program::{Func, Program, Type, Variable, Variant};
pub use ty::Ty;
