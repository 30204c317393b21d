//! A search that shares its layers among threads answers exactly as one that does not.

use std::sync::Arc;

use super::oracle::Truth;
use super::*;
use crate::base::diagnostic::Sources;
use crate::base::limits::ThreadPool;
use crate::present::render::{Style, answer};

#[derive(Default)]
struct TwoMore {
    calls: std::sync::atomic::AtomicUsize,
}

impl ThreadPool for TwoMore {
    fn has_idle_threads(&self) -> bool {
        true
    }

    fn broadcast(&self, work: &(dyn Fn() + Sync)) {
        self.calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        std::thread::scope(|scope| {
            scope.spawn(work);
            scope.spawn(work);
            work();
        });
    }
}

/// Holds all that is said of a level with a thread pool against what is said without. Gives its status.
fn hold_threads(text: &str, thresholds: Thresholds) -> &'static str {
    let level = level_of(text).unwrap();
    let thread_pool = Arc::new(TwoMore::default());
    let mut sources = Sources::default();
    sources.add("test.maze", text.into());
    let world = World::new(&level);
    let request = Request { count: true, list: 3, explanation: true, thresholds, ..Request::ROUTE };
    let [alone, helped] =
        [None, Some(thread_pool.clone() as Arc<dyn ThreadPool>)].map(|thread_pool| {
            let Answer { outcome, stats } =
                solve(&world, request, &Limits { thread_pool, ..Limits::default() });
            let text = answer::outcome(&world, &outcome, None, &sources, Style::default());
            let error =
                if let Outcome::Error(error) = &outcome { Some(error.note.clone()) } else { None };
            (outcome.status(), Truth::of(&outcome), text, error, stats.states)
        });
    assert_eq!(alone, helped);
    // A bound leaves no layer that is worth sharing.
    assert!(
        thresholds.is_eager || thread_pool.calls.load(std::sync::atomic::Ordering::Relaxed) > 0
    );
    alone.0
}

#[test]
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
