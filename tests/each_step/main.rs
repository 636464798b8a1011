//! What `cargo test ch05_half_b` runs: that step's snapshot, its physics, and `--fast`.
//!
//! The steps' source is compiled in, so this program is built again after every edit to a step. What
//! does not need that source belongs in `tests/quick/`.

mod fast;
mod measured;
mod physics;
mod snapshots;

mod steps {
    use crate::{fast::fast, physics::physics, snapshots::snapshot};

    common::for_each_step!(snapshot, physics, fast);
}

raysteps::with_steps!(common::ray_colors);
