//! Work on several threads whose results still come in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use crate::solve::STACK_BYTES;

/// Stops at the first error of `take`.
pub fn in_order<'i, T: Sync, R: Send, E>(
    items: &'i [T],
    threads: usize,
    work: impl Fn(&'i T) -> R + Sync,
    mut take: impl FnMut(&'i T, R) -> Result<(), E>,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let spawn = |_| {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let worker = move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                indexes
                    .map_while(|index| Some((index, work(items.get(index)?))))
                    .all(|result| sender.send(result).is_ok())
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok()
        };
        // If the system refuses some threads, those that it gave do all the work.
        if threads < 2 || (0..threads.min(items.len())).map_while(spawn).count() == 0 {
            return items.iter().try_for_each(|item| take(item, work(item)));
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(&items[due], result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
