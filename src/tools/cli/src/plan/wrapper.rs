//! The numbers that the wrapper works by. Each language's copy of it gets them from here.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $ty:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $ty = $value;)*

        /// Each constant's name, its type in Rust, and its value as both languages write it.
        pub fn constants() -> Vec<(&'static str, &'static str, String)> {
            vec![$((stringify!($name), stringify!($ty), format!("{:?}", $name))),*]
        }
    };
}

constants! {
    /// One call of `ray_color` in so many is logged. It is prime, so that it falls on every column and
    /// on every sample of a pixel in turn.
    STRIDE: u64 = 1021;
    /// The first calls are logged more often, so that a small picture also gives thousands.
    EARLY_STRIDE: u64 = 127;
    EARLY_CALLS: u64 = 1 << 20;
    FIRST_STRIDE: u64 = 13;
    FIRST_CALLS: u64 = 1 << 14;
    /// An odd number whose bits look random, which turns a count into a toss of a coin.
    MIXER: u64 = 0x5851_f42d_4c95_7f2d;

    /// A logged call is really traced, and timed.
    TRACE: u64 = 1;
    /// Or it is traced, and each `hit` of the world on its path is given the queries below.
    EXAMINE: u64 = 2;
    /// An examined path takes as long as fifty others.
    EXAMINE_EVERY: u64 = 8;
    /// Beyond this, the two may take only half of a run's time.
    FREE_MICROSECONDS: u64 = 1_000_000;
    /// A path that is trapped in a corner would only ask about that corner again and again.
    MOST_WORLDS_ASKED: u64 = 6;

    /// The query that has the path's own ray and range.
    SAME: usize = 0;
    /// With `t_max` just before the hit, and just after it.
    SHORTER: usize = 1;
    LONGER: usize = 2;
    /// Four parallel rays close by: a pair to either side, and a pair at right angles to that.
    FIRST_SHIFTED: usize = 3;
    /// With every test of a hierarchy's boxes answered "yes", and answered "no".
    BOXES_OPEN: usize = 7;
    BOXES_SHUT: usize = 8;
    /// With a later time.
    LATER: usize = 9;
    QUERIES: usize = 10;
    /// Marks the path's real call in the log.
    REAL: usize = QUERIES;
    /// "Just before" as a share of `t`, which is far more than the rounding of an `f32`.
    GAP: f64 = 0.01;
    /// "Close by" as a share of the hit's distance: about a pixel.
    SHIFT: f64 = 0.003;
    /// Half of the book's shutter time.
    LATER_BY: f64 = 0.5;
    /// The queries are repeated and logged in full if a normal is off by this much, or any answer is
    /// odd. It is well under what the laws allow, so the tool sees every case that could break one.
    ODD: f64 = 0.03;
    /// They are also repeated once in so many times, which shows which types have been hit.
    REPEAT_EVERY: u64 = 8;
}
