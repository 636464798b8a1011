//! Our end of the talk with a driver.
//!
//! A message is a count as a `u32` and so many `f64`, all little-endian. We send the test's place,
//! how many calls we want, and the arguments. The driver prints `MARK`, then how many calls it made
//! and their results. Whatever came before the mark is text that the calls printed or returned. Its
//! first message has no numbers, and its text is a line for each test: a finding's number, the
//! test's name, and its design.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{panic, thread};

use raysteps::runner::interrupt::InterruptGuard;

use super::crash;
use crate::plan::DRIVER;
use crate::system::process::{self, Drain, ProcessGroup, STDERR_KEPT, Stop};
use raysteps_probe::{Death, MOST_TICKS, OVERFLOWN, TICK};
use raysteps_probe::{Message, Wire};

/// No UTF-8 text has this byte.
const MARK: u8 = 0xff;
/// A call that is repeated is asked for twice as often each time, up to this.
const MOST_CALLS: usize = 4096;
/// More than any reply needs. It bounds what an endless loop that prints can pile up.
const MOST_BYTES: u64 = 1 << 24;
/// A virus scanner may hold a new program back for a while.
const TICKS_TO_START: usize = 6000;

pub struct Driver<'a> {
    command: RefCell<Command>,
    /// `None` after a call has killed it.
    process: RefCell<Option<Process>>,
    batch: RefCell<Batch>,
    is_cancelled: &'a dyn Fn() -> bool,
    was_stopped: Cell<bool>,
    /// Dropped last, so Ctrl-C takes effect once the process is gone.
    guard: InterruptGuard,
}

struct Process {
    group: ProcessGroup,
    replies: Receiver<Message>,
    stderr: Option<Drain>,
}

/// The results that are in hand for one request.
#[derive(Default)]
struct Batch {
    request: Vec<f64>,
    size: usize,
    left: usize,
    results: Message,
}

impl<'a> Driver<'a> {
    /// Also gives the tests that it offers.
    pub fn start(
        mut command: Command,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Result<(Driver<'a>, String), Stop> {
        command.env("RUST_BACKTRACE", "0").stdin(Stdio::piped());
        let guard = process::hold_interrupts();
        let mut process = Process::start(&mut command)?;
        let (command, batch, was_stopped) = (command.into(), RefCell::default(), Cell::new(false));
        let driver =
            Driver { command, process: None.into(), batch, is_cancelled, was_stopped, guard };
        let offered =
            driver.reply(&mut process, TICKS_TO_START).map(|hello| hello.text).unwrap_or_default();
        driver.process.replace(Some(process));
        Ok((driver, offered))
    }

    pub fn check_for_stop(&self) -> Result<(), Stop> {
        if self.was_stopped.get() || self.guard.is_interrupted() {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Lets `read` take one call's result. If there is none, it unwinds with a [`Death`].
    pub fn call(&self, test: usize, request: Message, read: &dyn Fn(&mut Message)) {
        let request: Vec<f64> = [test as f64].into_iter().chain(request.numbers).collect();
        let mut batch = self.batch.borrow_mut();
        if batch.request != request || batch.left == 0 {
            let size = if batch.request == request { MOST_CALLS.min(2 * batch.size) } else { 1 };
            let mut results = self
                .ask(&request, size)
                .unwrap_or_else(|death| panic::resume_unwind(Box::new(death)));
            *batch =
                Batch { request, size, left: (u32::take(&mut results) as usize).max(1), results };
        }
        batch.left -= 1;
        read(&mut batch.results);
    }

    fn ask(&self, request: &[f64], calls: usize) -> Result<Message, Death> {
        let mut process = match self.process.take() {
            _ if self.was_stopped.get() => return Err(Death::BadCall),
            Some(process) => process,
            None => {
                let mut process =
                    Process::start(&mut self.command.borrow_mut()).map_err(|_| Death::BadCall)?;
                self.reply(&mut process, TICKS_TO_START).map_err(|_| Death::BadCall)?;
                process
            }
        };
        let numbers = [&[request[0], calls as f64], &request[1..]].concat();
        let mut bytes = (numbers.len() as u32).to_le_bytes().to_vec();
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        // If it has died, the want of a reply will show that.
        let _ = process.group.0.stdin().as_mut().map(|stdin| stdin.write_all(&bytes));
        let reply = self.reply(&mut process, MOST_TICKS)?;
        self.process.replace(Some(process));
        Ok(reply)
    }

    fn reply(&self, process: &mut Process, most_ticks: usize) -> Result<Message, Death> {
        for _ in 0..most_ticks {
            if self.guard.is_interrupted() || (self.is_cancelled)() {
                self.was_stopped.set(true);
                return Err(Death::BadCall);
            }
            match process.replies.recv_timeout(TICK) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => return Err(process.cause_of_death()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Death::Hang)
    }
}

impl Process {
    fn start(command: &mut Command) -> Result<Process, Stop> {
        let mut group = ProcessGroup::spawn(command)?;
        let stderr = group.0.stderr().take().map(|stderr| Drain::start(stderr, STDERR_KEPT));
        let (mut stdout, (sender, replies)) =
            (BufReader::new(group.0.stdout().take().expect("it was piped")), mpsc::channel());
        thread::spawn(move || {
            while read_message(&mut stdout).is_ok_and(|reply| sender.send(reply).is_ok()) {}
        });
        Ok(Process { group, replies, stderr })
    }

    fn cause_of_death(&mut self) -> Death {
        let said = self.stderr.take().map(Drain::finish).unwrap_or_default();
        let said = String::from_utf8_lossy(&said);
        match said.rfind("panicked at").and_then(|at| said[at..].split("\nnote: ").next()) {
            _ if said.contains(OVERFLOWN) => Death::Overflow,
            Some(panic) if panic.contains(DRIVER) => Death::BadCall,
            Some(panic) => Death::Panic(panic.trim().into()),
            None => crash::of(&said).unwrap_or(Death::Exit),
        }
    }
}

fn read_message(pipe: &mut impl BufRead) -> io::Result<Message> {
    let (mut text, mut count) = (Vec::new(), [0; 4]);
    while text.last() != Some(&MARK) {
        text.clear();
        if pipe.take(MOST_BYTES).read_until(MARK, &mut text)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    text.pop();
    pipe.read_exact(&mut count)?;
    let mut bytes = vec![0; MOST_BYTES.min(8 * u64::from(u32::from_le_bytes(count))) as usize];
    pipe.read_exact(&mut bytes)?;
    let numbers = bytes.as_chunks().0.iter().map(|number| f64::from_le_bytes(*number)).collect();
    Ok(Message { numbers, text: String::from_utf8_lossy(&text).into() })
}
