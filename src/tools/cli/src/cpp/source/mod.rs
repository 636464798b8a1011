//! The classes and functions of a C++ program. It reads declarations, and keeps bodies as tokens.
//!
//! What it misreads is caught later, when the call that was written for it does not compile.

mod body;
mod calls;
mod declarations;
mod lower;
mod parsed;
mod parser;
mod tokens;
mod ty;

pub use parsed::{Func, Slot, Source};
pub use tokens::{Include, Lexed, Token, closing, lex};
