//! Tests that are a table of rows, of cases or of steps.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Tries every row of a table, so that one failure hides no other. `test` fails by panicking.
#[track_caller]
pub fn for_each_row<Row>(rows: impl IntoIterator<Item = Row>, test: impl Fn(Row)) {
    let outcomes: Vec<_> =
        rows.into_iter().map(|row| catch_unwind(AssertUnwindSafe(|| test(row)))).collect();
    let failures = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    assert!(!outcomes.is_empty(), "the table is empty");
    assert!(failures == 0, "{failures} of {} rows failed", outcomes.len());
}

/// Fails a test that a reader runs: with these words, in their language, and nothing about a panic.
#[macro_export]
macro_rules! fail {
    ($($words:tt)*) => {{
        println!("{}", raysteps::say_in!($crate::readers_language(), $($words)*));
        std::panic::resume_unwind(Box::new(()))
    }};
}

/// A module with one test for each case, which calls the function of the module's name.
#[macro_export]
macro_rules! for_each_case {
    ($test:ident: $($case:ident($($argument:expr),*),)*) => {
        mod $test {
            #[allow(unused_imports, reason = "only some arguments need it")]
            use super::*;
            $(#[test] fn $case() { super::$test($($argument),*) })*
        }
    };
}

/// A module for each step, with these tests, so that `cargo test ch05_half_b` picks that step's.
/// Each calls the function of its name with the step's row in the table.
#[macro_export]
macro_rules! for_each_step {
    ($($test:ident),*) => {
        raysteps::with_steps!($crate::for_each_step, [$($test),*]);
    };
    ($tests:tt $($number:literal $folder:literal $method:ident $step:ident $facts:tt)*) => {
        $($crate::for_each_step!($step $tests);)*
    };
    ($step:ident [$($test:ident),*]) => {
        mod $step {
            $(#[test] fn $test() { super::$test(raysteps::series::find(stringify!($step)).unwrap()) })*
        }
    };
}
