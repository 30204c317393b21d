//! Results as text for a terminal, JSON, SVG, HTML and DOT. Nothing here searches, or does I/O.

pub mod analysis;
pub mod answer;
pub mod board;
pub mod booklet;
mod conserved;
pub mod contributions;
pub mod dead_end;
pub mod diagnostic;
pub mod dot;
pub mod generated;
pub mod html;
pub mod json;
pub mod moves;
pub mod overview;
pub mod passage;
pub mod picture;
pub mod signs;
mod style;
pub mod svg;
pub mod value;
pub mod variables;
pub mod verification;
mod wrap;

pub use style::{Ink, Style, clean};
pub use wrap::wrap;
