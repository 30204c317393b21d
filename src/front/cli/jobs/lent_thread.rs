//! A thread that is kept between the layers of a search, and runs work that borrows from its caller.
//!
//! Starting a thread, or waking one whose core has gone to sleep, can take as long as a layer. So
//! each side stays awake for a moment while it waits for the other.

use std::sync::mpsc::{Receiver, RecvError, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

/// How long a thread waits before it sleeps. It is enough for the work that one thread does alone
/// between most layers.
const TIME_AWAKE: Duration = Duration::from_millis(1);

type Work<'w> = &'w (dyn Fn() + Sync);

/// The thread ends when this is dropped.
pub struct LentThread {
    work: Sender<Work<'static>>,
    finished: Receiver<()>,
}

/// Threads that have been given work. Dropping this waits for them, even during a panic.
struct Busy<'t> {
    threads: Vec<&'t LentThread>,
}

impl LentThread {
    /// Starts a thread, which runs `prepare` first. `None` if the system has no more threads.
    pub fn start(
        builder: thread::Builder,
        prepare: impl FnOnce() + Send + 'static,
    ) -> Option<Self> {
        let (work, given_work) = channel::<Work>();
        let (report_finished, finished) = channel();
        let serve = move || {
            prepare();
            while let Ok(work) = receive(&given_work) {
                work();
                _ = report_finished.send(());
            }
        };
        builder.spawn(serve).ok()?;
        Some(Self { work, finished })
    }
}

/// Runs `work` on this thread and on each of `threads`, and returns when all have finished.
pub fn run_on_all(threads: &[LentThread], work: Work) {
    // SAFETY: a thread uses the work only until it reports that it has finished, or ends. `busy`
    // waits for that before this function is left in any way, and so while the work still lives.
    let unbounded = unsafe { std::mem::transmute::<Work, Work<'static>>(work) };
    let mut busy = Busy { threads: Vec::with_capacity(threads.len()) };
    for thread in threads {
        if thread.work.send(unbounded).is_ok() {
            busy.threads.push(thread);
        }
    }
    work();
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        let mut has_panicked = false;
        for thread in &self.threads {
            has_panicked |= receive(&thread.finished).is_err();
        }
        assert!(!has_panicked, "a lent thread has panicked");
    }
}

/// Waits for a message, at first without sleeping.
fn receive<T>(receiver: &Receiver<T>) -> Result<T, RecvError> {
    let began = Instant::now();
    loop {
        match receiver.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Empty) if began.elapsed() < TIME_AWAKE => thread::yield_now(),
            Err(_) => return receiver.recv(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn each_thread_has_done_borrowed_work_by_the_time_that_it_returns() {
        let start = |_| LentThread::start(thread::Builder::new(), || {}).unwrap();
        let threads: Vec<_> = (0..3).map(start).collect();
        for _ in 0..20 {
            let ids = Mutex::new(std::collections::HashSet::new());
            run_on_all(&threads, &|| _ = ids.lock().unwrap().insert(thread::current().id()));
            assert_eq!(ids.into_inner().unwrap().len(), 4);
        }
    }
}
