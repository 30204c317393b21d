//! The worker that the engine runs in: its clock, its messages to the page, and replies.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::base::limits::{Limits, MemoryPool, Timer, WorkStatus};

/// Often enough for progress to look alive. Each message costs the page a redraw.
const MILLIS_BETWEEN_NEWS: u64 = 100;
/// The page would hang while it took in more.
const MOST_REPLY_BYTES: usize = 16 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);

    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(json: &str) -> JsValue;
}

/// The error is a sentence for the user. JavaScript gets it as a thrown string.
pub type Reply<T> = Result<Ts<T>, String>;

/// Reads a value that JavaScript has passed.
pub fn argument<T: Tsify<JsType: Clone> + DeserializeOwned>(given: &Ts<T>) -> Result<T, String> {
    given.to_rust().map_err(|error| error.to_string())
}

/// Makes a value for JavaScript, by way of JSON.
pub fn reply<T: Tsify + Serialize>(value: T) -> Reply<T> {
    let json = serde_json::to_string(&value).map_err(|error| error.to_string())?;
    if json.len() > MOST_REPLY_BYTES {
        return Err("That is too much for a page to show.".into());
    }
    Ok(Ts::new_unchecked(parse(&json)))
}

pub fn replies<T: Tsify + Serialize>(
    values: impl IntoIterator<Item = T>,
) -> Result<Vec<Ts<T>>, String> {
    values.into_iter().map(reply).collect()
}

/// Sends the page a message while the work goes on.
pub fn post(news: impl Tsify + Serialize) {
    if let Ok(news) = reply(news) {
        post_message(news.into());
    }
}

/// News of how long work is getting on.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "progress")]
pub struct Progress {
    pub text: String,
    /// How much of the work is done, from 0 to 1, if that can be told.
    pub share: Option<f32>,
    /// What is known of the answer by now, if some route is in hand.
    pub verdict: Option<String>,
}

impl From<String> for Progress {
    fn from(text: String) -> Self {
        Self { text, share: None, verdict: None }
    }
}

/// A panic and a lack of memory end in the same trap, so a panic says so first.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "panic")]
pub struct Panic {
    text: String,
}

#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // That is what a `Vec` says when it would outgrow 32 bits.
        if !text.ends_with("capacity overflow") {
            post(Panic { text });
        }
    }));
}

/// The limits of a search, timed by the browser's clock.
pub fn limits(mebibytes: u32, timeout: Option<Duration>) -> Limits {
    let clock = || Duration::from_secs_f64(milliseconds() / 1e3);
    let memory = Some(MemoryPool::new(u64::from(mebibytes) << 20));
    Limits { memory, ..Limits::default() }.timed(Timer::new(clock, timeout))
}

/// Limits with no timeout, which post what `describe` says of the work now and then.
pub fn limits_with_progress(
    mebibytes: u32,
    describe: impl Fn(&WorkStatus) -> Progress + Send + Sync + 'static,
) -> Limits {
    // When the next news is due, in milliseconds of the work.
    let due = AtomicU64::new(MILLIS_BETWEEN_NEWS);
    let post_if_due = move |status: &WorkStatus| {
        let now = status.elapsed().as_millis() as u64;
        if now >= due.load(Relaxed) {
            due.store(now + MILLIS_BETWEEN_NEWS, Relaxed);
            post(describe(status));
        }
    };
    Limits { on_progress: Some(Arc::new(post_if_due)), ..limits(mebibytes, None) }
}
