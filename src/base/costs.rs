//! What the compiler can promise the search about the costs of a level's moves.

/// What is known of the costs of all moves. The more is known, the simpler the queue can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs {
    /// Every move costs 1, so a breadth-first search needs no priority queue at all.
    AllOne,
    /// No move costs less than this.
    AtLeast(u64),
}
