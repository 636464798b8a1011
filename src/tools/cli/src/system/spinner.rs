//! A sign of life while the checker searches.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use raysteps::say;
use textwrap::core::display_width;

const EVERY: Duration = Duration::from_secs(1);

/// The result of `work`. On a terminal, a line counts each second that it takes, and is then wiped.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (finished, waiting) = channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut line = String::new();
            // A search is not worth stopping for its progress line, so errors are let pass.
            for seconds in
                (1..).take_while(|_| waiting.recv_timeout(EVERY) == Err(RecvTimeoutError::Timeout))
            {
                line = say!("Searching, {seconds} s", "正在查找原因，已用 {seconds} 秒");
                let _ = write!(io::stderr(), "{line}\r");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "{}\r", " ".repeat(display_width(&line)));
            }
        });
        let result = work();
        drop(finished);
        result
    })
}
