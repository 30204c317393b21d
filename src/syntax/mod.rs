//! Text to a tree with byte spans. Knows nothing of types or boards.

pub mod ast;

use crate::diagnostic::{Diagnostic, FileId, Sources};

/// How deep brackets, blocks and chains of operators may nest.
pub const MAX_DEPTH: usize = 200;

/// Reads a file. There is always a tree, however many errors come with it.
pub fn parse(_sources: &Sources, _file: FileId) -> (ast::File, Vec<Diagnostic>) {
    todo!()
}

/// Reads a source whose whole text is `NAME=EXPR`.
pub fn parse_setting(_sources: &Sources, _file: FileId) -> Result<ast::Setting, Vec<Diagnostic>> {
    todo!()
}
