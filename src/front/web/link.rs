//! Packs a puzzle into the text of a link, and unpacks it.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, reply};
use crate::front::project::{Project, link};

#[wasm_bindgen]
pub fn pack(project: &Ts<Project>) -> Result<String, String> {
    let too_large = "This puzzle is too large for a link. Send it as a file or a page.";
    Ok(link::packed(&argument(project)?).ok_or(too_large)?)
}

#[wasm_bindgen]
pub fn unpack(text: &str) -> Reply<Project> {
    reply(link::unpacked(text)?)
}

/// The most characters of a link that is safe to send in a chat.
#[wasm_bindgen(js_name = mostInAChat)]
pub fn most_in_a_chat() -> usize {
    link::MOST_IN_A_CHAT
}
