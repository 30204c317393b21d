//! Each level's best cost, from bounded searches on a thread of their own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::Range;
use serde_json::{Value, json};

use super::positions::LineMap;
use crate::base::limits::{Limits, MemoryPool, Timer};
use crate::front::clock;
use crate::ide::{self, CostHint, Document};
use crate::solve::STACK_BYTES;

// Nobody has asked for these searches, and each edit starts them again, so they are kept small.
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(1);
const TIME_FOR_A_FILE: Duration = Duration::from_secs(5);
const MEMORY_BYTES: u64 = 256 << 20;

/// How the client shows the costs.
#[derive(Clone, Copy)]
pub enum CostDisplay {
    InlayHints,
    CodeLenses,
}

/// The costs of one version of a file. Dropping it stops their searches.
pub struct CostSearch {
    shared: Arc<SharedSearch>,
}

/// What the threads share. The first to need the hints finds them, and the others wait.
struct SharedSearch {
    document: Arc<Document>,
    lines: Arc<LineMap>,
    hints: OnceLock<Vec<CostHint>>,
    is_outdated: Arc<AtomicBool>,
}

impl CostSearch {
    pub fn new(document: Arc<Document>, lines: Arc<LineMap>) -> Self {
        let hints = OnceLock::new();
        let is_outdated = Arc::default();
        Self { shared: Arc::new(SharedSearch { document, lines, hints, is_outdated }) }
    }

    /// Answers a request for the costs on the lines that are `shown`, or on all.
    pub fn answer_later(
        &self,
        id: RequestId,
        display: CostDisplay,
        shown: Option<Range>,
        send: impl FnOnce(Response) + Send + 'static,
    ) {
        let shared = self.shared.clone();
        let work = move || {
            let items = shared.items(display, shown);
            send(if shared.is_outdated.load(Relaxed) {
                let message = "the file has changed".into();
                Response::new_err(id, ErrorCode::ContentModified as i32, message)
            } else {
                Response::new_ok(id, items)
            });
        };
        // Without a thread there are no costs, and everything else still works.
        _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    }
}

impl Drop for CostSearch {
    fn drop(&mut self) {
        self.shared.is_outdated.store(true, Relaxed);
    }
}

impl SharedSearch {
    fn run(&self) -> Vec<CostHint> {
        let limits = Limits {
            memory: Some(MemoryPool::new(MEMORY_BYTES)),
            interrupt: Some(self.is_outdated.clone()),
            ..Limits::default()
        };
        let file_limits = limits.timed(Timer::new(clock::now, Some(TIME_FOR_A_FILE)));
        let level_timer = Timer::new(clock::now, Some(TIME_FOR_A_LEVEL));
        ide::cost_hints(&self.document, &file_limits, level_timer)
    }

    /// The protocol's hints or lenses, each of which stands at a level's name.
    fn items(&self, display: CostDisplay, shown: Option<Range>) -> Vec<Value> {
        let mut items = Vec::new();
        for CostHint { span, text } in self.hints.get_or_init(|| self.run()) {
            let name = self.lines.range(*span);
            if let Some(shown) = shown
                && !(shown.start.line..=shown.end.line).contains(&name.end.line)
            {
                continue;
            }
            items.push(match display {
                CostDisplay::InlayHints => {
                    json!({ "position": name.end, "label": text, "paddingLeft": true })
                }
                CostDisplay::CodeLenses => {
                    json!({ "range": name, "command": { "title": text, "command": "" } })
                }
            });
        }
        items
    }
}
