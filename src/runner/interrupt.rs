//! Puts off Ctrl-C for a moment, so that work which must clean up after itself can.

use std::sync::Mutex;

/// How many guards are alive.
static GUARDS: Mutex<usize> = Mutex::new(0);

/// While one of these lives, Ctrl-C is only noted. It ends the program when the last is dropped.
pub struct InterruptGuard(());

impl InterruptGuard {
    /// Starts putting off Ctrl-C and `kill`.
    pub fn hold() -> InterruptGuard {
        let mut guards = GUARDS.lock().expect("counting cannot panic");
        *guards += 1;
        system::put_off();
        InterruptGuard(())
    }

    /// From now on, guards put off Ctrl-\ and the closing of the terminal too. That undoes `nohup`,
    /// so it is only for a program that has children to end.
    pub fn cover_hang_ups() {
        system::cover_hang_ups();
    }

    /// Whether the user is waiting for the program to end.
    pub fn is_interrupted(&self) -> bool {
        system::is_interrupted()
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        let mut guards = GUARDS.lock().expect("counting cannot panic");
        *guards -= 1;
        if *guards == 0 {
            system::act_at_once();
        }
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    struct Signals {
        acts_at_once: Arc<AtomicBool>,
        /// The signal that has been put off, or 0.
        pending: Arc<AtomicUsize>,
    }

    static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
        let signals = Signals { acts_at_once: Arc::new(true.into()), pending: Arc::default() };
        signals.catch(SIGINT);
        signals.catch(SIGTERM);
        signals
    });

    impl Signals {
        fn catch(&self, signal: c_int) {
            // If this fails the signal keeps its usual effect, which is no reason to stop.
            let _ = flag::register_conditional_default(signal, Arc::clone(&self.acts_at_once))
                .and_then(|_| {
                    flag::register_usize(signal, Arc::clone(&self.pending), signal as usize)
                });
        }
    }

    pub fn put_off() {
        SIGNALS.acts_at_once.store(false, SeqCst);
    }

    pub fn cover_hang_ups() {
        SIGNALS.catch(SIGHUP);
        SIGNALS.catch(SIGQUIT);
    }

    pub fn is_interrupted() -> bool {
        SIGNALS.pending.load(SeqCst) != 0
    }

    pub fn act_at_once() {
        SIGNALS.acts_at_once.store(true, SeqCst);
        if is_interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as c_int);
        }
    }
}

/// Windows has no signals: the console calls a handler on a thread of its own.
#[cfg(windows)]
mod system {
    use std::process;
    use std::sync::Once;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    /// `STATUS_CONTROL_C_EXIT`, by which a shell knows that a program was interrupted.
    const INTERRUPTED: u32 = 0xC000_013A;

    static ACTS_AT_ONCE: AtomicBool = AtomicBool::new(true);
    static PENDING: AtomicBool = AtomicBool::new(false);

    pub fn put_off() {
        static HANDLER: Once = Once::new();
        ACTS_AT_ONCE.store(false, SeqCst);
        // If this fails Ctrl-C keeps its usual effect, which is no reason to stop.
        HANDLER.call_once(|| drop(ctrlc::set_handler(note)));
    }

    fn note() {
        PENDING.store(true, SeqCst);
        if ACTS_AT_ONCE.load(SeqCst) {
            act_at_once();
        }
    }

    /// Closing a console ends every program on it.
    pub fn cover_hang_ups() {}

    pub fn is_interrupted() -> bool {
        PENDING.load(SeqCst)
    }

    pub fn act_at_once() {
        ACTS_AT_ONCE.store(true, SeqCst);
        if is_interrupted() {
            process::exit(INTERRUPTED.cast_signed());
        }
    }
}
