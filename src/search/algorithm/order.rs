//! The order of routes, and the states and edges that carry a place in it.

use super::space::StateId;

/// The length of a route. The least cost is best and, at one cost, the fewest moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub cost: u64,
    pub moves: u32,
}

/// The order of routes within one layer: a `Distance` less the layer's cost, in one word.
/// The high half is the extra cost and the low half the moves, so ranks compare as distances do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub bits: u64,
}

/// A state of a layer. It is packed into 12 bytes, since a layer may have millions.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Reached {
    pub state: StateId,
    pub rank: Rank,
}

/// Two states, with a move from one to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: StateId,
    pub to: StateId,
}

/// A move out of a layer.
#[derive(Clone, Copy)]
pub struct Transition {
    pub from: Reached,
    pub to: StateId,
    pub cost: u64,
}

impl Rank {
    #[inline(always)]
    pub fn new(extra_cost: u32, moves: u32) -> Self {
        Self { bits: u64::from(extra_cost) << 32 | u64::from(moves) }
    }

    pub fn plus_moves(self, moves: u32) -> Self {
        Self { bits: self.bits + u64::from(moves) }
    }

    #[inline(always)]
    pub fn moves(self) -> u32 {
        self.bits as u32
    }

    /// The distance that it stands for in a layer of this cost.
    #[inline(always)]
    pub fn in_layer(self, cost: u64) -> Distance {
        Distance { cost: cost + (self.bits >> 32), moves: self.moves() }
    }
}

impl Reached {
    /// A copy of the rank. A comparison takes references, which a packed field cannot give.
    #[inline(always)]
    pub fn rank(&self) -> Rank {
        self.rank
    }
}

impl Edge {
    pub fn renumber(&mut self, new_ids: &[StateId]) {
        self.from = new_ids[self.from as usize];
        self.to = new_ids[self.to as usize];
    }
}

impl Transition {
    #[inline(always)]
    pub fn edge(self) -> Edge {
        Edge { from: self.from.state, to: self.to }
    }
}
