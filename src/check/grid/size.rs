//! The error for a board of more than `Board::MAX_CELLS`.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::model::Board;

pub fn too_large(rows: impl ToString, cols: impl ToString, span: Span) -> Diagnostic {
    let message =
        format!("a board of {} x {} cells is too large", rows.to_string(), cols.to_string());
    Diagnostic::error(Code::TooLarge, span, message)
        .help(format!("a board may have {} cells", grouped(Board::MAX_CELLS)))
}
