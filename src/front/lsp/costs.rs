//! Each level's best cost, from bounded searches on a thread of their own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lsp_server::{ErrorCode, RequestId, Response};
use lsp_types::Range;
use serde_json::{Value, json};

use super::positions::Lines;
use crate::base::limits::{Limits, MemoryPool, Timer};
use crate::front::clock;
use crate::ide::{self, CostHint, Document};
use crate::solve::STACK_BYTES;

const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(1);
const TIME_FOR_A_FILE: Duration = Duration::from_secs(5);
const MEMORY: u64 = 256 << 20;

/// How the client shows the costs.
#[derive(Clone, Copy)]
pub enum Form {
    InlayHints,
    CodeLenses,
}

/// Belongs to one version of a file. Dropping it stops its searches.
pub struct Costs(Arc<Searches>);

/// What the threads share. The first to need the hints finds them, and the others wait.
struct Searches {
    document: Arc<Document>,
    lines: Arc<Lines>,
    hints: OnceLock<Vec<CostHint>>,
    is_outdated: Arc<AtomicBool>,
}

impl Costs {
    pub fn new(document: Arc<Document>, lines: Arc<Lines>) -> Self {
        let (hints, is_outdated) = Default::default();
        Self(Arc::new(Searches { document, lines, hints, is_outdated }))
    }

    /// Answers a request for the costs on the lines that are `shown`, or on all.
    pub fn answer_later(
        &self,
        id: RequestId,
        form: Form,
        shown: Option<Range>,
        send: impl FnOnce(Response) + Send + 'static,
    ) {
        let searches = self.0.clone();
        let work = move || {
            let items = searches.items(form, shown);
            send(if searches.is_outdated.load(Relaxed) {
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

impl Drop for Costs {
    fn drop(&mut self) {
        self.0.is_outdated.store(true, Relaxed);
    }
}

impl Searches {
    fn run(&self) -> Vec<CostHint> {
        let limits = Limits {
            memory: Some(MemoryPool::new(MEMORY)),
            interrupt: Some(self.is_outdated.clone()),
            ..Limits::default()
        };
        let timer = |time| Timer::new(clock::now, Some(time));
        ide::cost_hints(
            &self.document,
            &limits.timed(timer(TIME_FOR_A_FILE)),
            timer(TIME_FOR_A_LEVEL),
        )
    }

    fn items(&self, form: Form, shown: Option<Range>) -> Vec<Value> {
        let item = |CostHint { span, text }: &CostHint| {
            let name = self.lines.range(*span);
            let is_shown =
                |shown: Range| (shown.start.line..=shown.end.line).contains(&name.end.line);
            shown.is_none_or(is_shown).then(|| match form {
                Form::InlayHints => {
                    json!({ "position": name.end, "label": text, "paddingLeft": true })
                }
                Form::CodeLenses => {
                    json!({ "range": name, "command": { "title": text, "command": "" } })
                }
            })
        };
        self.hints
            .get_or_init(|| self.run())
            .iter()
            .filter_map(item)
            .collect()
    }
}
