//! Text to a tree with byte spans, and the formatter. Knows nothing of types or boards.

pub mod ast;
mod declaration;
mod encoding;
mod expression;
mod format;
mod grammar;
mod habit;
mod legacy;
mod lexeme;
mod mistake;
mod picture;
mod property;
mod reader;
mod recovery;
mod statement;
pub mod token;

pub use encoding::{MAX_FILE_BYTES, SavedAs, decode};
pub use format::format;
pub use grammar::keywords;
pub use habit::spelt_out;
pub use legacy::*;
pub use reader::{Parsed, composed, parse, parse_lossless, parse_setting};

/// How deep brackets, blocks and chains of operators may nest.
pub const MAX_DEPTH: usize = 200;
