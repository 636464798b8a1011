//! The tutorial's tests that a reader need not wait for: `cargo test-slow`.

mod engine;
mod figures;
mod workflow;

raysteps::with_steps!(common::ray_colors);
