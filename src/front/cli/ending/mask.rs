//! Holds back the signals that end a process without asking it.
//!
//! They are blocked and not handled, so each keeps its meaning: one that `nohup` ignores stays ignored.

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// While it lives, the signals do not reach this thread. A thread that is started meanwhile never
/// gets them, and so cannot end the process while the main thread writes.
pub struct BlockedSignals {
    #[cfg(unix)]
    mask_before: nix::Result<SigSet>,
}

impl BlockedSignals {
    #[cfg(unix)]
    pub fn new() -> Self {
        use Signal::{SIGALRM, SIGHUP, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
        let fatal = [SIGALRM, SIGHUP, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU];
        Self { mask_before: SigSet::from_iter(fatal).thread_swap_mask(SigmaskHow::SIG_BLOCK) }
    }

    /// Other systems have no such signals.
    #[cfg(not(unix))]
    pub fn new() -> Self {
        Self {}
    }
}

#[cfg(unix)]
impl Drop for BlockedSignals {
    fn drop(&mut self) {
        if let Ok(mask) = &self.mask_before {
            _ = mask.thread_set_mask();
        }
    }
}
