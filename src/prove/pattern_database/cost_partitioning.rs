//! How the cost of a move is shared among pattern databases, which decides whether they may be
//! added.

/// Which moves a pattern database pays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CostPartitioning {
    /// It pays for every move. Such a database is never added to another: a move of a token that it
    /// lacks looks to it like a step of a driver, and would count twice.
    Full,
    /// A *zero-one* partitioning: each move's whole cost goes to the first follower that it shifts.
    /// A database pays just for its own followers, so those that share none may be added.
    ZeroOne,
}
