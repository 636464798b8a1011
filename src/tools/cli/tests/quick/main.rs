//! Each command, through the real binary.

mod check;
mod compare;
mod diff;
mod language;
mod layers;
mod learner;
mod list;
mod pages;
