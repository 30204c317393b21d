//! A level as rules that shift tokens. It allows every true move and goal, and perhaps more.

use fixedbitset::FixedBitSet;

use super::kind::{Kind, Place};

/// The most tokens in one pattern. Their places then fill a 128-bit register.
pub const MOST_TOKENS: usize = 8;

/// The drivers are in every pattern, and must leave room for a follower.
pub const MOST_DRIVER_TOKENS: usize = MOST_TOKENS - 1;

pub struct Sketch {
    pub kinds: Vec<Kind>,
    pub rules: Vec<Rule>,
    /// Each is one way for the search to end: for each kind, where its tokens may be.
    pub goals: Vec<Vec<FixedBitSet>>,
    /// The kinds that take part in most moves, such as a player. They are in every pattern, and
    /// have at most `MOST_DRIVER_TOKENS` tokens.
    pub drivers: Vec<usize>,
    /// The other kinds that the goal asks something of.
    pub followers: Vec<usize>,
    /// If not, the states whose moves it lacks are among its goals.
    pub knows_all_moves: bool,
}

#[derive(Clone)]
pub struct Rule {
    /// Sorted.
    pub shifts: Vec<Shift>,
    /// For each kind, where the tokens that stay may be.
    pub allowed: Vec<FixedBitSet>,
    pub cost: u64,
}

/// One token's part in a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shift {
    pub kind: usize,
    /// `None` for anywhere.
    pub from: Option<Place>,
    pub to: Place,
}

impl Sketch {
    /// For each kind whose shifts the rules show, the places that its tokens may come to from a
    /// packed state.
    pub fn reachable_places(&self, start: &[u64]) -> Vec<FixedBitSet> {
        let at_start = |kind: &Kind| {
            let mut places = Vec::new();
            let mut reached = FixedBitSet::with_capacity(kind.places());
            kind.read(start, &mut places);
            reached.extend(places.into_iter().map(usize::from));
            reached.insert_range(if self.knows_all_moves { 0..0 } else { 0..kind.places() });
            reached
        };
        let mut reached: Vec<FixedBitSet> = self.kinds.iter().map(at_start).collect();
        let mut waiting: Vec<&Rule> = self.rules.iter().collect();
        loop {
            let before = waiting.len();
            waiting.retain(|rule| {
                let is_ready = |shift: &Shift| {
                    shift
                        .from
                        .is_none_or(|from| reached[shift.kind].contains(from.into()))
                };
                let ready = Some(&rule.shifts).filter(|shifts| shifts.iter().all(is_ready));
                for shift in ready.into_iter().flatten() {
                    reached[shift.kind].insert(shift.to.into());
                }
                ready.is_none()
            });
            if waiting.len() == before {
                return reached;
            }
            waiting.reverse();
        }
    }

    /// The cells that a token covers at a place.
    pub fn cells(&self, kind: usize, place: impl Into<Option<Place>>) -> &[u32] {
        place
            .into()
            .map_or(&[], |place| &self.kinds[kind].cells[usize::from(place)])
    }
}

/// Makes one of all rules with the same shifts and cost, which allows what any of them did.
pub fn merged(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| (&a.shifts, a.cost).cmp(&(&b.shifts, b.cost)));
    rules.dedup_by(|later, kept| {
        let is_same = (&later.shifts, later.cost) == (&kept.shifts, kept.cost);
        let both = kept.allowed.iter_mut().zip(&later.allowed).filter(|_| is_same);
        for (kept, later) in both {
            kept.union_with(later);
        }
        is_same
    });
    rules
}
