//! Each level's best cost, from bounded searches on a thread of their own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::Range;
use serde_json::{Value, json};

use super::document::Document;
use crate::check::Checked;
use crate::diagnostic::grouped;
use crate::eval::World;
use crate::render::{Style, answer};
use crate::search::{Limits, MemoryPool, Stopped, Timer};
use crate::solve::{Outcome, Request, STACK_BYTES, solve};

const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(1);
const TIME_FOR_A_FILE: Duration = Duration::from_secs(5);
const MEMORY: u64 = 256 << 20;

/// Belongs to one version of a file. Dropping it stops its searches.
#[derive(Default)]
pub struct Costs {
    labels: Arc<OnceLock<Vec<Option<String>>>>,
    is_outdated: Arc<AtomicBool>,
}

impl Drop for Costs {
    fn drop(&mut self) {
        self.is_outdated.store(true, Relaxed);
    }
}

/// Answers a request for inlay hints, or for code lenses.
pub fn answer_later(
    document: &Document,
    id: RequestId,
    as_lenses: bool,
    shown: Option<Range>,
    send: impl FnOnce(Response) + Send + 'static,
) {
    let (checked, labels, is_outdated) = (
        document.checked.clone(),
        document.costs.labels.clone(),
        document.costs.is_outdated.clone(),
    );
    let lines = document.lines(document.root);
    let spans = checked.levels.iter().map(|level| {
        level.level.as_ref().map(|level| level.span).filter(|span| span.file == document.root)
    });
    let is_shown = |name: &Range| {
        shown.is_none_or(|shown| (shown.start.line..=shown.end.line).contains(&name.end.line))
    };
    let names: Vec<Option<Range>> =
        spans.map(|span| span.map(|span| lines.range(span)).filter(is_shown)).collect();
    let work = move || {
        let labels = labels.get_or_init(|| search_all(&checked, &is_outdated));
        let item = |(name, label): (&Option<Range>, &Option<String>)| {
            let (name, label) = name.zip(label.as_ref())?;
            Some(match as_lenses {
                true => json!({ "range": name, "command": { "title": label, "command": "" } }),
                false => json!({ "position": name.end, "label": label, "paddingLeft": true }),
            })
        };
        send(match is_outdated.load(Relaxed) {
            true => Response::new_err(
                id,
                ErrorCode::ContentModified as i32,
                "the file has changed".into(),
            ),
            false => Response::new_ok(
                id,
                names.iter().zip(labels).filter_map(item).collect::<Vec<Value>>(),
            ),
        })
    };
    // Without a thread there are no costs, and everything else still works.
    _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
}

fn search_all(checked: &Checked, is_outdated: &Arc<AtomicBool>) -> Vec<Option<String>> {
    let (started, memory) = (Instant::now(), Some(MemoryPool::new(MEMORY)));
    let limits = Limits {
        timer: Timer::new(crate::clock::now, Some(TIME_FOR_A_LEVEL)),
        memory,
        interrupt: Some(is_outdated.clone()),
        ..Limits::default()
    };
    let label = |level| match solve(&World::new(level), Request::COST, &limits).outcome {
        Outcome::Solved(solution) => format!("best cost {}", grouped(solution.cost)),
        Outcome::Stopped(Stopped { ruled_out: Some(cost), .. }) => {
            format!("no solution up to cost {}; search stopped", grouped(cost))
        }
        Outcome::Error(error) => format!("error: {}", error.message),
        other => answer::summary(Some(&other), Style::default()),
    };
    let has_time = || started.elapsed() < TIME_FOR_A_FILE && !limits.is_interrupted();
    checked
        .levels
        .iter()
        .map(|checked| checked.level.as_ref().filter(|_| has_time()).map(label))
        .collect()
}
