//! Compiles steps' own files into a lab, which so needs no tracer of its own.

/// Makes a module of each step, and lists their names and their `main`s as `MAINS`. To a step, the
/// caller's module `library` is `raysteps`.
macro_rules! include_steps {
    ($($folder:literal $name:ident,)*) => {
        $(mod $name {
            use super::library as raysteps;
            include!(concat!(env!("OUT_DIR"), "/chapters/", $folder, "/", stringify!($name), ".rs"));
            pub const MAIN: fn() -> ExitCode = main;
        })*

        pub const MAINS: &[(&str, fn() -> ExitCode)] = &[$((stringify!($name), $name::MAIN)),*];
    };
}
