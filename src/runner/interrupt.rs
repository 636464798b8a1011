//! Puts off Ctrl-C for a moment, so that work which must clean up after itself can.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    /// How many guards are alive.
    guards: Mutex<usize>,
    acts_at_once: Arc<AtomicBool>,
    /// The signal that has been put off, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let acts_at_once = Arc::new(AtomicBool::new(true));
    let signals = Signals { guards: Mutex::new(0), acts_at_once, pending: Arc::default() };
    signals.catch(SIGINT);
    signals.catch(SIGTERM);
    signals
});

impl Signals {
    fn catch(&self, signal: c_int) {
        // If this fails the signal keeps its usual effect, which is no reason to stop.
        let _ = flag::register_conditional_default(signal, Arc::clone(&self.acts_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&self.pending), signal as usize));
    }
}

/// While one of these lives, Ctrl-C is only noted. It ends the program when the last is dropped.
pub struct InterruptGuard(());

impl InterruptGuard {
    /// Starts putting off Ctrl-C and `kill`.
    pub fn hold() -> InterruptGuard {
        *SIGNALS.guards.lock().expect("counting cannot panic") += 1;
        SIGNALS.acts_at_once.store(false, SeqCst);
        InterruptGuard(())
    }

    /// From now on, guards put off the closing of the terminal too. That undoes `nohup`, so it is
    /// only for a program that has children to end.
    pub fn cover_hang_ups() {
        #[cfg(unix)]
        SIGNALS.catch(signal_hook::consts::SIGHUP);
    }

    /// Whether the user is waiting for the program to end.
    pub fn is_interrupted(&self) -> bool {
        SIGNALS.pending.load(SeqCst) != 0
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        let mut guards = SIGNALS.guards.lock().expect("counting cannot panic");
        *guards -= 1;
        if *guards == 0 {
            SIGNALS.acts_at_once.store(true, SeqCst);
            if self.is_interrupted() {
                let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as c_int);
            }
        }
    }
}
