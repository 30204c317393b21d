//! The error for a board of more than `Board::MAX_CELLS`.

use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::model::Board;

/// `sizes` are the board's floors, if it has several, and then its rows and columns.
pub fn too_large(sizes: &[impl ToString], span: Span) -> Diagnostic {
    let sizes: Vec<String> = sizes.iter().map(ToString::to_string).collect();
    let message = format!("a board of {} cells is too large", sizes.join(" x "));
    Diagnostic::error(Code::TooLarge, span, message)
        .help(format!("a board may have {} cells", grouped(Board::MAX_CELLS)))
}
