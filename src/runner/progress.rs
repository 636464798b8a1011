//! A line on the terminal that says how much longer a render will take.

use std::time::{Duration, Instant};

use console::{Term, measure_text_width};

use crate::say;

const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// Each line is padded to this many columns, which wipes the one before it.
const LONGEST_LINE: usize = 36;

/// The progress line. It wipes itself when dropped.
pub struct Progress {
    terminal: Option<Term>,
    total: usize,
    done: usize,
    started: Instant,
    next_redraw: Duration,
}

impl Progress {
    /// Starts the clock. Nothing is ever drawn unless stderr is a terminal.
    pub fn start(total: usize, quiet: bool) -> Progress {
        let terminal = Some(Term::stderr()).filter(|stderr| stderr.is_term() && !quiet);
        Progress { terminal, total, done: 0, started: Instant::now(), next_redraw: Duration::ZERO }
    }

    pub fn advance(&mut self, pixels: usize) {
        self.done += pixels;
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_redraw {
            self.next_redraw = elapsed + REDRAW_EVERY;
            let share = self.done as f64 / self.total as f64;
            let left = (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64;
            let percent = 100.0 * share;
            self.draw(&say!(
                "Rendering {percent:3.0}%, {}:{:02} left",
                "正在渲染 {percent:3.0}%，还需 {}:{:02}",
                left / 60,
                left % 60
            ));
        }
    }

    fn draw(&self, line: &str) {
        if let Some(terminal) = &self.terminal {
            // A line that reaches the last column would wrap, and the next one would scroll.
            let room = LONGEST_LINE.min(usize::from(terminal.size().1).saturating_sub(1));
            // A render is not worth stopping for its progress line.
            let _ = terminal.write_str(&format!("\r{}\r", filling(line, room)));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.draw("");
    }
}

/// The line cut or padded to this many columns. A Chinese character takes two.
fn filling(line: &str, columns: usize) -> String {
    let mut line = line.to_owned();
    while measure_text_width(&line) > columns {
        line.pop();
    }
    let padding = " ".repeat(columns - measure_text_width(&line));
    line + &padding
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_wide_character_takes_two_columns() {
        assert_eq!(super::filling("渲染 5%", 9), "渲染 5%  ");
        assert_eq!(super::filling("渲染 5%", 3), "渲 ");
    }
}
