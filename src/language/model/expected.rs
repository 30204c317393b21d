//! What `maze test` is to check of a level.

use num_bigint::BigUint;

use super::rules::Expr;
use crate::base::diagnostic::Span;

/// A level's `expect` lines.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub best: Option<ExpectedBest>,
    pub solutions: Option<ExpectedSolutions>,
    pub replays: Vec<ExpectedReplay>,
    pub needs: Vec<ExpectedNeed>,
}

impl Expected {
    /// Whether the level says that it cannot be won, which makes it a test and no game.
    pub fn is_unsolvable(&self) -> bool {
        self.best.is_some_and(|best| best.claim == CostClaim::Unsolvable)
    }

    /// The lines that a variant of the level may fail, even if it is solvable: those with moves, and
    /// the `needs` lines.
    pub fn lines_that_may_fail(&self) -> impl Iterator<Item = Span> {
        let replays = self.replays.iter().map(|replay| replay.span);
        replays.chain(self.needs.iter().map(|need| need.span))
    }

    /// The condition of each `expect ... after`.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.replays.iter().filter_map(|replay| match &replay.claim {
            ReplayClaim::Holds(condition) => Some(condition),
            ReplayClaim::Wins | ReplayClaim::Refused => None,
        })
    }
}

/// An `expect solvable`, `expect unsolvable` or `expect cost` line.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedBest {
    pub claim: CostClaim,
    pub span: Span,
}

/// What a line says of the best cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostClaim {
    Solvable,
    Unsolvable,
    /// Both ends are included. They are equal in `expect cost N`.
    Between {
        least: u64,
        most: u64,
    },
}

impl CostClaim {
    /// Whether it holds of a level with this best cost, which is `None` if there is no solution.
    pub fn allows(self, best: Option<u64>) -> bool {
        match self {
            CostClaim::Solvable => best.is_some(),
            CostClaim::Unsolvable => best.is_none(),
            CostClaim::Between { least, most } => {
                best.is_some_and(|cost| (least..=most).contains(&cost))
            }
        }
    }
}

/// An `expect solutions` line.
#[derive(Clone, Debug)]
pub struct ExpectedSolutions {
    pub count: BigUint,
    pub span: Span,
}

/// An `expect` line that has moves.
#[derive(Clone, Debug)]
pub struct ExpectedReplay {
    pub claim: ReplayClaim,
    /// Their text, without its quotes or fences. `check` has seen that it can be read.
    pub moves: Span,
    pub span: Span,
}

/// What a line says of its moves.
#[derive(Clone, Debug)]
pub enum ReplayClaim {
    Wins,
    Refused,
    /// `expect COND after MOVES`. The condition sees no locals.
    Holds(Expr),
}

/// An `expect needs` line.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedNeed {
    pub needed: Needed,
    pub span: Span,
}

/// What a level cannot be solved without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needed {
    /// An index into `Rules::moves`.
    Move(usize),
    /// An index into `Rules::groups`. It stands for the unnamed members that the group starts with.
    Group(usize),
    /// An index into `Rules::tags`.
    Tag(usize),
}
