//! Text to a tree with byte spans, and the formatter. Knows nothing of types or boards.

pub mod ast;
mod declaration;
mod encoding;
mod expression;
mod format;
mod grammar;
mod habit;
mod lexeme;
mod mistake;
mod picture;
mod property;
mod reader;
mod recovery;
mod statement;
mod token;

pub use encoding::{MAX_FILE_BYTES, SavedAs, decode};
pub use format::format;
pub use grammar::{DECLARATION_WORDS, OTHER_WORDS, PROPERTY_WORDS, STATEMENT_WORDS};
pub use habit::spelt_out;
pub use reader::{composed, parse, parse_setting, tokens};
pub use token::TokenKind;

/// How deep brackets, blocks and chains of operators may nest.
pub const MAX_DEPTH: usize = 200;
