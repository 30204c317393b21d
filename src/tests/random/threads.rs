//! A search that shares its layers among threads answers exactly as one that does not.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::oracle::Truth;
use super::*;
use crate::base::diagnostic::Sources;
use crate::base::limits::ThreadPool;
use crate::present::render::{Style, answer};

/// A thread pool that always has two idle threads, and counts how often it is given work.
#[derive(Default)]
pub struct TwoMore {
    calls: AtomicUsize,
}

impl ThreadPool for TwoMore {
    fn has_idle_threads(&self) -> bool {
        true
    }

    fn broadcast(&self, work: &(dyn Fn() + Sync)) {
        self.calls.fetch_add(1, Ordering::Relaxed);
        std::thread::scope(|scope| {
            scope.spawn(work);
            scope.spawn(work);
            work();
        });
    }
}

/// All that is said of a level.
#[derive(Debug, PartialEq)]
struct Said {
    status: &'static str,
    truth: Truth,
    text: String,
    /// The note of an error in the rules, which has the moves that lead to it.
    error_note: Option<String>,
    states: u64,
}

/// Holds all that is said of a level with a thread pool against what is said without. Gives its status.
fn hold_threads(text: &str, thresholds: Thresholds) -> &'static str {
    let level = level_of(text).unwrap();
    let thread_pool = Arc::new(TwoMore::default());
    let mut sources = Sources::default();
    sources.add("test.maze", text.into());
    let world = world_of(&level);
    let request = Request { count: true, list: 3, explanation: true, thresholds, ..Request::ROUTE };
    let said_with = |thread_pool: Option<Arc<dyn ThreadPool>>| {
        let limits = Limits { thread_pool, ..Limits::default() };
        let answer = solve(&world, request, &limits);
        let Answer { outcome, stats, .. } = &answer;
        Said {
            status: outcome.status(),
            truth: Truth::of(outcome),
            text: answer::report(&world, &answer, None, &sources, Style::default()),
            error_note: error_of(outcome).and_then(|error| error.note.clone()),
            states: stats.states,
        }
    };
    let alone = said_with(None);
    let helped = said_with(Some(thread_pool.clone()));
    assert_eq!(alone, helped);
    // A bound leaves no layer that is worth sharing.
    assert!(thresholds.is_eager || thread_pool.calls.load(Ordering::Relaxed) > 0);
    alone.status
}

#[test]
#[ignore = "long"]
fn threads_change_no_route_count_error_or_explanation() {
    let tiles = |cost: &str, more: &str, rows: &str| {
        format!(
            "tile '.'; tile '1'..'7' holds tiles; pieces tiles solid; var n: 0..1 = 0
            def home(t: piece) = int(t.name) == (t.row - 1) * cols + t.col
            move slide(t: tiles, d: dir) {cost} {{ step t d }}; {more}
            goal all(t in tiles: home(t)); grid \"\"\"\n{rows}\n\"\"\""
        )
    };
    let hard = ".721\n4365";
    let odd = "2134\n567.";
    let fault = "move fail { require count(t in tiles: home(t)) == 5; n = 1 / n }";
    let never = "move never(t: tiles) { require count(o in tiles: home(o)) == 4; n = 2 }";
    for thresholds in [PLAIN, KERNEL, BOUNDED] {
        assert_eq!(hold_threads(&tiles("", "", hard), thresholds), "solved");
    }
    assert_eq!(hold_threads(&tiles("cost t.row", "", hard), KERNEL), "solved");
    assert_eq!(hold_threads(&tiles("", fault, hard), KERNEL), "error");
    assert_eq!(hold_threads(&tiles("", never, odd), KERNEL), "unsolvable");
}
