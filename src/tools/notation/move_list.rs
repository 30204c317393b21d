//! Reads a player's list of moves by their names, such as `go(N) x3, wait`.

use super::letters::Letter;
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::check::{WrittenMove, written_moves};

/// The most moves of one list. Counts let a short text ask for a replay that would never end.
pub const MOST_MOVES: u64 = 100_000_000;

/// One move, made `count` times in a row.
pub struct Written {
    pub spelling: Spelling,
    pub count: u64,
    pub span: Span,
}

/// How a move is written.
pub enum Spelling {
    /// By its name and arguments, without blanks that do not matter.
    Name(String),
    Letter(Letter),
}

impl From<WrittenMove> for Written {
    fn from(WrittenMove { text, count, span, .. }: WrittenMove) -> Self {
        Self { spelling: Spelling::Name(text), count, span }
    }
}

/// Reads the moves of `text`, which stands at `whole`.
pub fn read_list(text: &str, whole: Span) -> Result<Vec<Written>, Box<Diagnostic>> {
    let mut moves = Vec::new();
    let mut total: u64 = 0;
    for written in written_moves(text, whole) {
        total = total.saturating_add(written.count);
        if total > MOST_MOVES {
            let message = format!("this makes more than {} moves", grouped(MOST_MOVES));
            let span = written.count_span.unwrap_or(written.span);
            let error = Diagnostic::error(Code::TooLarge, span, message).help("check the count");
            return Err(Box::new(error));
        }
        moves.push(written.into());
    }
    Ok(moves)
}
