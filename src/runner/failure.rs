//! How a run ends when it cannot finish.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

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
            _ => Failure::Run(format!("cannot write {place}: {error}")),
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
        Failure::Usage(format!("{error}; see --help"))
    }
}

/// Writes to stdout. Unlike `print!`, it does not panic when that fails.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| Failure::writing("to stdout", error))
}

/// Writes one line to stderr, with control characters spelled out so that a file name or a quote
/// from a file cannot steer the terminal.
pub fn tell(line: &str) {
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", line.chars().map(spell).collect::<String>());
}
