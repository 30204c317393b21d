//! Text to a tree with byte spans, and the formatter. Knows nothing of types or boards.
//!
//! `grammar/maze.pest` describes a whole file, and is the only definition of a token. A `Reader`
//! walks what it matched and builds the `ast`. Where the grammar stops at a mistake, `mistake`
//! words it, `recovery` steps over it, and the grammar goes on. `parse_lossless` also gives every
//! byte as a `token`, for the formatter and for editors.

pub mod ast;
mod declaration;
mod encoding;
mod expression;
mod format;
mod grammar;
mod limits;
mod lines;
mod list;
mod loose;
mod mistake;
mod parse;
mod picture;
mod property;
mod reader;
mod recovery;
mod statement;
#[cfg(test)]
mod tests;
pub mod token;
mod vocabulary;
mod window;

pub use encoding::{MAX_FILE_BYTES, SavedAs, decode, decode_leniently};
pub use format::{INDENT, format};
pub use mistake::spelt_out;
pub use parse::{Parsed, parse, parse_lossless, parse_setting};
pub use reader::composed;
pub use vocabulary::keywords;
