//! The steps' code and snapshots, carried inside the tool so that it needs no checkout.

use raysteps::series::Entry;
use raysteps_check::Render;

/// A step's name, its source, and its snapshot as a PNG.
type Carried = (&'static str, &'static str, &'static [u8]);

macro_rules! carried {
    ($($number:literal $folder:literal $method:ident $step:ident $facts:tt)*) => {
        &[$((
            stringify!($step),
            include_str!(concat!(env!("OUT_DIR"), "/chapters/", $folder, "/", stringify!($step), ".rs")),
            include_bytes!(concat!(env!("OUT_DIR"), "/snapshots/", stringify!($step), ".snap.png")),
        ),)*]
    };
}

const CARRIED: &[Carried] = raysteps::with_steps!(carried);

fn carried(step: &Entry) -> &'static Carried {
    CARRIED.iter().find(|(name, ..)| *name == step.name).expect("both come from one table")
}

pub fn source(step: &Entry) -> &'static str {
    carried(step).1
}

pub fn picture(step: &Entry) -> Render {
    Render::read(carried(step).2).expect("a snapshot is a PNG")
}
