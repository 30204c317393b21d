//! The bounds on what a file may hold, which keep the stack and the memory of every stage small.

/// How deep brackets and blocks may nest.
pub const MAX_DEPTH: usize = 200;

/// How many operators may each work on the result of the one before, as those of a sum do. Each
/// makes the tree one deeper, and the later stages walk it by recursion.
pub const MAX_CHAIN: usize = 399;

/// The longest declaration or statement, not counting its block or the rows of its grid. An item is
/// matched whole, so this bounds the memory that pest needs.
pub const MAX_ITEM_BYTES: usize = 512 << 10;
