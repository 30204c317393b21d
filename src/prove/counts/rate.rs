//! The least that it costs to take one from a count.

use crate::search::DEAD;

/// The cheapest of some moves, for what each takes.
#[derive(Clone, Copy, PartialEq)]
pub struct Rate {
    cost: u64,
    /// It is 0 if no move takes any.
    taken: u64,
}

impl Rate {
    /// The rate of a count that never falls.
    pub const NEVER: Rate = Rate { cost: 1, taken: 0 };

    /// The rate once there is also a move that costs `cost` or more, and takes `taken` or fewer.
    pub fn with_move(self, cost: u64, taken: u64) -> Rate {
        let other = Rate { cost, taken };
        if other.is_cheaper_than(self) { other } else { self }
    }

    pub fn is_cheaper_than(self, other: Rate) -> bool {
        u128::from(self.cost) * u128::from(other.taken)
            < u128::from(other.cost) * u128::from(self.taken)
    }

    /// The least cost of taking so many. Costs are whole, so rounding up keeps it consistent.
    #[inline]
    pub fn cost_of(self, excess: u64) -> u32 {
        if excess == 0 {
            return 0;
        }
        if self.taken == 0 {
            return DEAD;
        }
        let cost = (u128::from(excess) * u128::from(self.cost)).div_ceil(self.taken.into());
        cost.min((DEAD - 1).into()) as u32
    }
}
