//! The tutorial's tests. They are one program, so that it is built once and reports once.

mod command_line;
mod fast;
mod language;
mod layout;
mod pages;
mod physics;
mod snapshots;
mod steps;

raysteps::with_steps!(common::ray_colors);
