//! Results as text for a terminal, JSON, SVG, HTML and DOT. Nothing here searches, or does I/O.

pub mod analysis;
pub mod answer;
pub mod board;
pub mod diagnostic;
pub mod json;
mod looks;
mod moves;
mod style;

pub use style::{Ink, Style, clean};
