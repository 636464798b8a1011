//! Runs the real binaries.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Once;

use raysteps::Language;

use crate::files::path;

/// Where Cargo puts the binaries, such as `target/debug`. It keeps a lock there, and the running
/// test somewhere below.
pub(crate) fn build_folder() -> PathBuf {
    let named = env::vars_os().find(|it| it.0.to_string_lossy().starts_with("CARGO_BIN_EXE_"));
    let program = named.map_or_else(|| env::current_exe().unwrap(), |(_, program)| program.into());
    let is_it = |folder: &&Path| folder.join(".cargo-lock").exists();
    program.ancestors().find(is_it).expect("tests run in Cargo's folder").into()
}

/// The built binary of this name.
pub fn binary(name: &str) -> PathBuf {
    // Cargo builds the steps for the tutorial's tests, but not for those of one tool alone.
    static STEPS_ARE_BUILT: Once = Once::new();
    let file = |name| build_folder().join(format!("{name}{}", env::consts::EXE_SUFFIX));
    STEPS_ARE_BUILT.call_once(|| {
        if raysteps::series::STEPS.iter().any(|step| !file(step.name).exists()) {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["build", "--target-dir"]).arg(build_folder().with_file_name(""));
            cargo.args(build_folder().ends_with("release").then_some("--release"));
            stdout(cargo.current_dir(path("")));
        }
    });
    file(name)
}

/// A command line such as `ch08_gamma --depth 5`, ready to run.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(binary(words.next().unwrap()));
    command.args(words).env_remove("RAYSTEPS_SIMD").env("RAYSTEPS_LANG", "en");
    command
}

/// The stdout of a command that must succeed.
pub fn stdout(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed: {}", stderr(&output));
    output.stdout
}

/// What it wrote on stderr.
pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The language that a step would speak here.
pub fn readers_language() -> Language {
    let tag = env::var(raysteps::language::VARIABLE).ok().or_else(sys_locale::get_locale);
    tag.and_then(|tag| Language::parse(&tag)).unwrap_or_default()
}

/// What a terminal shows when this shell line runs in `folder`. It needs util-linux's `script`.
#[cfg(target_os = "linux")]
pub fn on_terminal(folder: &Path, line: &str) -> String {
    let mut script = Command::new("script");
    script
        .args(["--quiet", "--command", line, "/dev/null"])
        .current_dir(folder)
        .stdin(std::process::Stdio::null());
    let search_path = format!(
        "{}:{}",
        binary("ch01_gradient").parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    script
        .env("PATH", search_path)
        .env("TERM", "xterm")
        .env("RAYSTEPS_LANG", "en")
        .env_remove("NO_COLOR");
    String::from_utf8(stdout(&mut script)).unwrap()
}
