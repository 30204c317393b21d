//! The bounds on what a file may hold, which keep the stack and the memory of every stage small.

/// How deep brackets, blocks and chains of operators may nest.
pub const MAX_DEPTH: usize = 200;

/// The longest declaration or statement, not counting its block or the rows of its grid.
pub const MAX_ITEM_BYTES: usize = 512 << 10;
