//! The abstraction itself: kinds of token, operators that shift them, and goals.

use fixedbitset::FixedBitSet;

use super::operator::{AbstractOperator, TokenShift};
use crate::compile::task::Padded;
use crate::prove::tokens::{KindId, KindOfToken, PlaceId};

/// The most tokens in one pattern. Their places then fill a 128-bit register.
pub const MOST_TOKENS: usize = 8;

/// The drivers are in every pattern, and must leave room for a follower.
pub const MOST_DRIVER_TOKENS: usize = MOST_TOKENS - 1;

/// A level as a puzzle of tokens. It allows every true move and goal, and perhaps more.
pub struct Abstraction {
    pub kinds: Vec<KindOfToken>,
    /// They show every shift of a driver or a follower.
    pub operators: Vec<AbstractOperator>,
    /// Each is one way for the search to end: for each kind, the places where its tokens may be.
    pub goals: Vec<Vec<FixedBitSet>>,
    /// The kinds that take part in most moves, such as a player. They are in every pattern, and
    /// have at most `MOST_DRIVER_TOKENS` tokens.
    pub drivers: Vec<KindId>,
    /// The other kinds that the goal asks something of, such as boxes.
    pub followers: Vec<KindId>,
    /// If not, the states whose moves it lacks are among its goals.
    pub knows_all_moves: bool,
    /// The numbering of the cells that tokens cover.
    pub padded: Padded,
    /// How many words a packed state has.
    pub state_words: usize,
}

impl Abstraction {
    /// For each driver and follower, the places that its tokens may come to from a packed state.
    ///
    /// This is relaxed reachability: a token that has reached a place is taken to be there for
    /// good.
    pub fn reachable_places(&self, start: &[u64]) -> Vec<FixedBitSet> {
        let mut reached: Vec<FixedBitSet> =
            self.kinds.iter().map(|kind| self.first_places(kind, start)).collect();
        let mut waiting: Vec<&AbstractOperator> = self.operators.iter().collect();
        loop {
            let before = waiting.len();
            waiting.retain(|operator| {
                let can_start = |shift: &TokenShift| {
                    shift
                        .from
                        .is_none_or(|from| reached[shift.kind].contains(from.into()))
                };
                let can_happen = operator.shifts.iter().all(can_start);
                if can_happen {
                    for shift in &operator.shifts {
                        reached[shift.kind].insert(shift.to.into());
                    }
                }
                !can_happen
            });
            if waiting.len() == before {
                return reached;
            }
            // Operators are sorted by place, so sweeps in turn each way follow long paths quickly.
            waiting.reverse();
        }
    }

    /// The places that a kind's tokens may be on before any operator is applied.
    fn first_places(&self, kind: &KindOfToken, start: &[u64]) -> FixedBitSet {
        let mut places = FixedBitSet::with_capacity(kind.places());
        if self.knows_all_moves {
            let mut at_start = Vec::new();
            kind.read(start, &mut at_start);
            places.extend(at_start.into_iter().map(usize::from));
        } else {
            // A move that has no operator may put a token anywhere.
            places.insert_range(..);
        }
        places
    }

    /// How many tokens some kinds have between them.
    pub fn count_tokens(&self, kinds: &[KindId]) -> usize {
        kinds.iter().map(|&kind| self.kinds[kind].count).sum()
    }

    /// The cells that a token covers before a shift. There are none if it may come from anywhere.
    pub fn cells_before(&self, shift: &TokenShift) -> &[u32] {
        shift.from.map_or(&[], |from| self.cells_at(shift.kind, from))
    }

    /// The cells that a token covers after a shift.
    pub fn cells_after(&self, shift: &TokenShift) -> &[u32] {
        self.cells_at(shift.kind, shift.to)
    }

    fn cells_at(&self, kind: KindId, place: PlaceId) -> &[u32] {
        &self.kinds[kind].cells[usize::from(place)]
    }
}
