//! What the rules promise of the costs of their moves.

/// What is known of all moves' costs. The more that is, the simpler the queue can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs {
    AllOne,
    AtLeast(u64),
}
