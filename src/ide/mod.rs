//! What an editor asks about a file, answered in our own types: byte offsets, spans and enums.
//!
//! Nothing here knows of a protocol, a disk, a thread or a clock, so any front end can call it.
//! One makes a [`Document`] for each version of the text, and passes it to the functions here.
//! Those in `features` say something about the text. Those in `level_edits` give an [`Edit`] of it.

mod document;
mod edit;
mod features;
mod level_edits;

pub use document::Document;
pub use edit::Edit;
pub use features::completion::{CompletionKind, completions};
pub use features::costs::{CostHint, CostSummary, best_cost, cost_hints};
pub use features::definition::definition;
pub use features::diagnostics::{QuickFix, diagnostics, quick_fixes};
pub use features::highlight::{HighlightKind, highlights};
pub use features::hover::hover;
pub use level_edits::canvas;
pub use level_edits::import::{boards_as_levels, import_levels};
pub use level_edits::improve::{ImproveRequest, Improvement, Improver};
pub use level_edits::list::{ListChange, arrange};
pub use level_edits::restate::restate;
pub use level_edits::sprites::{WrittenSprite, resprite, sitters};
