//! Text to a tree with byte spans, and the formatter. Knows nothing of types or boards.
//!
//! `grammar/maze.pest` describes a whole file, and is the only definition of a token. `read` walks
//! what it matched and builds the `ast`. Where the grammar stops at a mistake, `mistake` words it,
//! `read::recovery` steps over it, and the grammar goes on. `parse_lossless` also gives every byte
//! as a `token`, for the formatter and for editors.
//!
//! An *item* is a declaration, a statement, a property or a piece's variable. Its *head* is all of
//! it that comes before its block or its grid.

pub mod ast;
mod continuation;
mod decoder;
mod encoding;
mod format;
mod grammar;
mod limits;
mod lines;
mod loose;
mod mistake;
mod parse;
mod read;
#[cfg(test)]
mod tests;
pub mod token;
mod vocabulary;
mod window;

pub use continuation::{Continuations, continuations};
pub use encoding::{MAX_FILE_BYTES, SavedAs, decode, decode_leniently};
pub use format::{INDENT, format};
pub use loose::effective_tokens;
pub use mistake::spelt_out;
pub use parse::{Parsed, parse, parse_condition, parse_lossless, parse_setting};
pub use vocabulary::{ItemKind, keywords, usage};
