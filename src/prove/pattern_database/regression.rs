//! *Regression*: from an abstract state to those from which one operator leads to it.
//!
//! This is the inner loop of filling a pattern database. It works on *atoms*: an atom is a number
//! for a part of the pattern and a place together, and says that a token of that part is there.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::pattern::{AbstractState, TokenPattern};
use crate::language::model::number_in;
use crate::prove::abstraction::{AbstractOperator, TokenShift};
use crate::prove::tokens::PlaceId;

/// A pattern's projected operators, indexed so that they can be undone quickly.
pub struct Regression<'p> {
    pattern: &'p TokenPattern,
    /// For each token, the atom of its place 0.
    first_atoms: Vec<usize>,
    /// For each atom, the operators whose first shift ends there.
    operators: Vec<Vec<ReverseOperator>>,
    /// Each different cost of an operator.
    pub costs: Vec<u64>,
    /// For each atom, whether the state at hand has it. All are false between calls.
    is_present: Vec<bool>,
}

/// A projected operator, ready to be undone.
struct ReverseOperator {
    /// The atom where its last shift ends. Most operators fail on that, so it is tested first.
    last_atom: usize,
    shifts: SmallVec<[ReverseShift; 2]>,
    /// The atoms that the tokens which stay may have.
    allowed: FixedBitSet,
    /// An index into `Regression::costs`.
    cost_index: usize,
}

/// One of some tokens must be on `to`, and is put back on `from`.
struct ReverseShift {
    tokens: Range<u8>,
    from: PlaceId,
    to: PlaceId,
}

impl<'p> Regression<'p> {
    /// `projected` must be the projection onto this pattern.
    pub fn new(pattern: &'p TokenPattern, projected: Vec<AbstractOperator>) -> Self {
        let mut first_atoms = Vec::new();
        let mut atoms = 0;
        for part in &pattern.parts {
            first_atoms.resize(part.tokens.end, atoms);
            atoms += part.live_places.len();
        }
        let mut regression = Self {
            pattern,
            first_atoms,
            operators: std::iter::repeat_with(Vec::new).take(atoms).collect(),
            costs: Vec::new(),
            is_present: vec![false; atoms],
        };
        for operator in projected {
            regression.add(&operator);
        }
        regression
    }

    fn add(&mut self, operator: &AbstractOperator) {
        let parts = &self.pattern.parts;
        let atom = |part: usize, place: usize| self.first_atoms[parts[part].tokens.start] + place;
        let mut allowed = FixedBitSet::with_capacity(self.is_present.len());
        for (part, places) in operator.allowed.iter().enumerate() {
            allowed.extend(places.ones().map(|place| atom(part, place)));
        }
        let reversed = |shift: &TokenShift| {
            let tokens = &parts[shift.kind].tokens;
            ReverseShift {
                tokens: tokens.start as u8..tokens.end as u8,
                from: shift.from.expect("a projected shift has an origin"),
                to: shift.to,
            }
        };
        let end_of = |shift: &TokenShift| atom(shift.kind, shift.to.into());
        self.operators[end_of(&operator.shifts[0])].push(ReverseOperator {
            last_atom: end_of(&operator.shifts[operator.shifts.len() - 1]),
            shifts: operator.shifts.iter().map(reversed).collect(),
            allowed,
            cost_index: number_in(&mut self.costs, operator.cost),
        });
    }

    /// Visits each state from which one operator leads to this one, with the index of its cost.
    #[inline]
    pub fn visit_predecessors(
        &mut self,
        state: &AbstractState,
        mut visit: impl FnMut(AbstractState, usize),
    ) {
        let atoms = || {
            let tokens = self.first_atoms.iter().zip(state);
            tokens.map(|(first_atom, &place)| first_atom + usize::from(place))
        };
        for atom in atoms() {
            self.is_present[atom] = true;
        }
        for operator in atoms().flat_map(|atom| &self.operators[atom]) {
            if !self.is_present[operator.last_atom] {
                continue;
            }
            let mut before = *state;
            let Some(shifted) = operator.undo_shifts(state, &mut before) else { continue };
            let others_may_stay = atoms()
                .enumerate()
                .all(|(token, atom)| shifted >> token & 1 == 1 || operator.allowed.contains(atom));
            if others_may_stay && self.sort(&mut before) {
                visit(before, operator.cost_index);
            }
        }
        for atom in atoms() {
            self.is_present[atom] = false;
        }
    }

    /// Restores the order within each part. Returns false if two tokens share a place that holds
    /// one.
    #[inline(always)]
    fn sort(&self, state: &mut AbstractState) -> bool {
        for part in &self.pattern.parts {
            if part.tokens.len() > 1 {
                let places = &mut state[part.tokens.clone()];
                places.sort_unstable();
                if part.has_distinct_places && places.windows(2).any(|pair| pair[0] == pair[1]) {
                    return false;
                }
            }
        }
        true
    }
}

impl ReverseOperator {
    /// Puts the shifted tokens back in `before`, and returns a bit for each of them. `None` if some
    /// shift ends where `after` has no token for it.
    #[inline(always)]
    fn undo_shifts(&self, after: &AbstractState, before: &mut AbstractState) -> Option<u32> {
        let mut shifted = 0u32;
        for shift in &self.shifts {
            let has_arrived =
                |&token: &u8| after[usize::from(token)] == shift.to && shifted >> token & 1 == 0;
            let token = shift.tokens.clone().find(has_arrived)?;
            before[usize::from(token)] = shift.from;
            shifted |= 1 << token;
        }
        Some(shifted)
    }
}
