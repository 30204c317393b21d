//! What the snapshots of diagnostics and the fuzz test do not show.

mod reading;
mod tokens;
mod words;

use crate::base::diagnostic::{FileId, Sources};

fn source(text: &str) -> (Sources, FileId) {
    let mut sources = Sources::default();
    let file = sources.add("test.maze", text.into());
    (sources, file)
}
