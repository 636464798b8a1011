//! How a run ends when it cannot finish.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::language::with_flag_in_commands;
use crate::say;

/// A reason to stop.
#[derive(Debug)]
pub enum Failure {
    /// The command line is wrong.
    Usage(String),
    /// The command line is right, but the work could not be done.
    Run(String),
    /// Whoever was reading our output has stopped, as `| head` does. That is no error.
    ClosedPipe,
}

impl Failure {
    /// The failure to write to `place`.
    pub fn writing(place: impl Display, error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Run(say!(
                "cannot write {place}: {}",
                "无法写入 {place}：{}",
                explained(&error)
            )),
        }
    }

    /// Explains itself in one line on stderr, and gives the exit status.
    pub fn report(self, program: &str) -> ExitCode {
        let (status, message) = match self {
            Failure::Usage(message) => (2, message),
            Failure::Run(message) => (1, message),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        tell(&format!("{program}: {message}"));
        ExitCode::from(status)
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Failure {
        use lexopt::Error::{MissingValue, UnexpectedArgument, UnexpectedOption, UnexpectedValue};
        let chinese = match &error {
            MissingValue { option: Some(flag) } => format!("{flag} 后面缺少一个值"),
            UnexpectedOption(flag) => format!("没有 {flag} 这个选项"),
            UnexpectedArgument(value) => format!("多余的参数 {value:?}"),
            UnexpectedValue { option, value } => format!("{option} 不接受值，却给了 {value:?}"),
            other => other.to_string(),
        };
        Failure::Usage(say!("{error}; see --help", "{chinese}；请看 --help"))
    }
}

/// The system's words for an error. Those are English, so the usual ones are glossed.
pub fn explained(error: &io::Error) -> String {
    let gloss = match error.kind() {
        io::ErrorKind::NotFound => "文件或文件夹不存在",
        io::ErrorKind::PermissionDenied => "没有权限",
        io::ErrorKind::IsADirectory => "这是一个文件夹",
        io::ErrorKind::NotADirectory => "路径里有一段不是文件夹",
        io::ErrorKind::StorageFull => "磁盘已满",
        io::ErrorKind::ReadOnlyFilesystem => "磁盘是只读的",
        _ => return error.to_string(),
    };
    say!("{error}", "{gloss}（{error}）")
}

/// Writes to stdout. Unlike `print!`, it does not panic when that fails.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout();
    let written =
        stdout.write_all(with_flag_in_commands(text).as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::writing("stdout", error))
}

/// Writes one line to stderr, with control characters spelled out so that a file name or a quote
/// from a file cannot steer the terminal.
pub fn tell(line: &str) {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(
        io::stderr(),
        "{}",
        with_flag_in_commands(line).chars().map(spell).collect::<String>()
    );
}
