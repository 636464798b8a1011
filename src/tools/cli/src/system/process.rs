//! Runs another program so that it can be stopped, with everything that it has started.

use std::io::{self, Read, Write};
use std::mem;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Once};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use raysteps::runner::failure::{Failure, explained};
use raysteps::runner::interrupt::InterruptGuard;
use raysteps::say;
use raysteps_check::MOST_BYTES;

const LOOK_EVERY: Duration = Duration::from_millis(5);
/// A program that prints a pixel at a time is slowed by a third if each line wakes our reader.
const SHORT_READ: usize = 1024;
const LET_IT_FILL: Duration = Duration::from_micros(500);
/// Only the end of stderr tells why a program stopped.
pub const STDERR_KEPT: usize = 1 << 16;
/// How long a pipe is read after its program has gone. Only a stray that holds it open takes this.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Why there is no result.
pub enum Stop {
    Cancelled,
    Trouble(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Trouble(failure)
    }
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    /// It had stopped making progress when its time was up.
    TimedOut(Duration),
    /// It was still at work when its time was up.
    Slow(Duration),
    /// It wrote more than any picture that we read.
    Flooded,
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }
}

/// Runs a compiler or Cargo, for as long as it takes.
pub fn run(command: &mut Command, is_cancelled: &dyn Fn() -> bool) -> Result<Finished, Stop> {
    run_within(command.stdin(Stdio::null()), Duration::MAX, &|| 0, is_cancelled)
}

/// Runs the learner's program as if `input` were typed. Also says whether it read any of that.
/// `work_done` is a number that grows while it makes progress, as what it has printed does.
pub fn run_with_input(
    command: &mut Command,
    input: &str,
    limit: Duration,
    work_done: &dyn Fn() -> u64,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<(Finished, bool), Stop> {
    let pipe = io::pipe().and_then(|(ours, writer)| Ok((ours.try_clone()?, ours, writer)));
    let (theirs, mut ours, mut writer) = pipe.map_err(|error| Failure::writing("stdin", error))?;
    let typed = input.to_owned();
    thread::spawn(move || writer.write_all(typed.as_bytes()));
    let finished = run_within(command.stdin(theirs), limit, work_done, is_cancelled)?;
    let unread = io::copy(&mut ours, &mut io::sink()).unwrap_or_default();
    Ok((finished, unread < input.len() as u64))
}

fn run_within(
    command: &mut Command,
    limit: Duration,
    work_done: &dyn Fn() -> u64,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Finished, Stop> {
    // Dropped last, so Ctrl-C takes effect once the child is gone.
    let guard = hold_interrupts();
    let mut group = ProcessGroup::spawn(command)?;
    let name = command.get_program().to_string_lossy();
    let stdout = Drain::start(group.0.stdout().take().expect("it was piped"), usize::MAX / 2);
    let stderr = Drain::start(group.0.stderr().take().expect("it was piped"), STDERR_KEPT);

    let started = Instant::now();
    let progress = || (stdout.length(), stderr.length(), work_done());
    let mut at_half_time = None;
    let ending = loop {
        if at_half_time.is_none() && started.elapsed() > limit / 2 {
            at_half_time = Some(progress());
        }
        match group.0.try_wait() {
            _ if guard.is_interrupted() || is_cancelled() => break Err(Stop::Cancelled),
            Err(error) => {
                break Err(Failure::Run(say!(
                    "lost track of '{name}': {}",
                    "无法获知 '{name}' 的状态：{}",
                    explained(&error)
                ))
                .into());
            }
            Ok(Some(status)) => break Ok(Ending::Exited(status)),
            Ok(None) if started.elapsed() > limit => {
                let has_stalled = at_half_time.is_none_or(|before| before == progress());
                break Ok(if has_stalled { Ending::TimedOut(limit) } else { Ending::Slow(limit) });
            }
            Ok(None) if stdout.length() as u64 > MOST_BYTES => break Ok(Ending::Flooded),
            Ok(None) => thread::sleep(LOOK_EVERY),
        }
    };
    drop(group);
    let (ending, stderr) = (ending?, String::from_utf8_lossy(&stderr.finish()).into());
    Ok(Finished { ending, stdout: stdout.finish(), stderr })
}

/// Ctrl-C, and the loss of the terminal, wait until this is dropped.
pub fn hold_interrupts() -> InterruptGuard {
    static HANG_UPS: Once = Once::new();
    HANG_UPS.call_once(InterruptGuard::cover_hang_ups);
    InterruptGuard::hold()
}

/// A running program, in a group with all that it starts. Dropping it ends them all.
pub struct ProcessGroup(pub Box<dyn ChildWrapper>);

impl ProcessGroup {
    /// Starts it with pipes for stdout and stderr. In a group of its own it does not get the
    /// terminal's Ctrl-C, which is therefore never taken for its own crash.
    pub fn spawn(command: &mut Command) -> Result<ProcessGroup, Failure> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut wrapped = CommandWrap::from(mem::replace(command, Command::new("")));
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            wrapped.wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP));
            wrapped.wrap(process_wrap::std::JobObject);
        }
        let child = wrapped.spawn();
        *command = wrapped.into_command();
        child.map(ProcessGroup).map_err(|error| {
            let name = command.get_program().to_string_lossy();
            Failure::Run(say!(
                "cannot run '{name}': {}",
                "无法运行 '{name}'：{}",
                explained(&error)
            ))
        })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Killing fails if every process of the group has ended already.
        let _ = self.0.kill();
    }
}

/// Reads a pipe on another thread, so that the child never waits for us.
pub struct Drain {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Drain {
    /// Keeps at least the last `kept` bytes.
    pub fn start(mut pipe: impl Read + Send + 'static, kept: usize) -> Drain {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut part = vec![0; 1 << 16];
            while let Ok(count @ 1..) = pipe.read(&mut part) {
                let mut bytes = shared.lock().expect("appending cannot panic");
                bytes.extend_from_slice(&part[..count]);
                if bytes.len() > 2 * kept {
                    bytes.drain(..kept);
                }
                drop(bytes);
                if count < SHORT_READ {
                    thread::sleep(LET_IT_FILL);
                }
            }
        });
        Drain { bytes, reader }
    }

    fn length(&self) -> usize {
        self.bytes.lock().expect("appending cannot panic").len()
    }

    pub fn finish(self) -> Vec<u8> {
        let started = Instant::now();
        while !self.reader.is_finished() && started.elapsed() < LAST_WORDS {
            thread::sleep(LOOK_EVERY);
        }
        mem::take(&mut self.bytes.lock().expect("appending cannot panic"))
    }
}
