//! The tutorial's tests that are about no single step's picture.

mod command_line;
mod language;
mod layout;
mod next_week;
mod pages;
