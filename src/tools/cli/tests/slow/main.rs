//! Rounds in learners' projects, each of which waits for a compiler: `cargo test-slow`.

#[cfg(unix)]
mod cpp;
#[cfg(unix)]
mod harm;
mod learner;
#[cfg(unix)]
mod real_main;
