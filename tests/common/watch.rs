//! A running `raysteps watch`, and what it says.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::project::Project;

pub struct Watch {
    pub child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    pub fn start(project: &Project, flags: &str) -> Watch {
        Watch::of(&mut project.command(&format!("watch {flags}")))
    }

    pub fn of(command: &mut Command) -> Watch {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        Watch { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// All that it says until it waits again.
    pub fn round(&mut self) -> String {
        let lines = self.lines.by_ref().map(Result::unwrap);
        lines.take_while(|line| !line.starts_with("Waiting for")).collect()
    }

    /// How many rounds it begins. It gives up at ten, where a `watch` may be starting over for ever.
    pub fn rounds_until_it_waits(&mut self) -> usize {
        let lines = self.lines.by_ref().map(Result::unwrap);
        let lines = lines.take_while(|line| !line.starts_with("Waiting for"));
        1 + lines.filter(|line| line.starts_with("Saved again")).take(9).count()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
