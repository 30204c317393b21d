//! What the evaluator works out once for a level: where each part of a `State` lives.

use std::cmp::Ordering;

use super::machine::Machine;
use super::rotors::Rotors;
use crate::model::{BodyId, Cell, Domain, Level, Move, Scalar, Set, State, Value};

pub struct World<'l> {
    pub level: &'l Level,
    pub rotors: Rotors,
    pub solids: Vec<BodyId>,
    /// Where each variable starts in `State::vars`, and then where the last one ends.
    slots: Vec<usize>,
}

impl<'l> World<'l> {
    pub fn new(level: &'l Level) -> Self {
        let still = Self::without_rotation(level);
        let rotors = Rotors::new(level, &mut Machine::new(&still), &still.start());
        Self { rotors, ..still }
    }

    /// Enough to evaluate constants, also while the level is still being built.
    pub fn without_rotation(level: &'l Level) -> Self {
        let mut slots = vec![0];
        for var in &level.vars {
            let words = match var.start {
                Value::Scalar(_) => 1,
                Value::Set(_) => var.domain.len().div_ceil(64) as usize,
            };
            slots.push(slots[slots.len() - 1] + words);
        }
        let solids = (0..level.bodies.len()).filter(|&body| level.bodies[body].solid).collect();
        Self { level, rotors: Rotors::default(), solids, slots }
    }

    pub fn start(&self) -> State {
        let mut state = State {
            places: self.level.bodies.iter().map(|body| body.start).collect(),
            vars: vec![0; self.slots[self.slots.len() - 1]],
            rotors: vec![0; self.rotors.periods.len()],
            leaving: self.level.leaving.is_some(),
        };
        for (index, var) in self.level.vars.iter().enumerate() {
            let fits = self.store(&mut state, index, &var.start);
            debug_assert!(fits, "the checker keeps start values inside their domains");
        }
        state
    }

    /// The words of `State::vars` that hold a variable.
    #[inline]
    pub fn words(&self, var: usize) -> std::ops::Range<usize> {
        self.slots[var]..self.slots[var + 1]
    }

    #[inline]
    pub fn scalar(&self, state: &State, var: usize) -> Scalar {
        self.level.vars[var].domain.nth(state.vars[self.slots[var]])
    }

    pub fn set(&self, state: &State, var: usize) -> Set {
        let domain = &self.level.vars[var].domain;
        let ranks = state.vars[self.words(var)].iter().zip(0..).flat_map(|(&word, index)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|rest| *rest != 0)
                .map(move |rest| index * 64 + u64::from(rest.trailing_zeros()))
        });
        ranks.map(|rank| domain.nth(rank)).collect()
    }

    pub fn value(&self, state: &State, var: usize) -> Value {
        match self.level.vars[var].start {
            Value::Scalar(_) => Value::Scalar(self.scalar(state, var)),
            Value::Set(_) => Value::Set(self.set(state, var)),
        }
    }

    pub fn has(&self, state: &State, var: usize, member: Scalar) -> bool {
        self.bit(var, member).is_some_and(|(word, bit)| state.vars[word] & bit != 0)
    }

    /// False if the value is outside the variable's domain.
    pub fn store(&self, state: &mut State, var: usize, value: &Value) -> bool {
        match value {
            Value::Scalar(scalar) => {
                let rank = self.level.vars[var].domain.rank(*scalar);
                rank.map(|rank| state.vars[self.slots[var]] = rank).is_some()
            }
            Value::Set(set) => {
                state.vars[self.words(var)].fill(0);
                set.iter().all(|member| self.include(state, var, member, true))
            }
        }
    }

    /// Adds a member to a set variable, or takes it out. False if it may not be added.
    pub fn include(&self, state: &mut State, var: usize, member: Scalar, present: bool) -> bool {
        match self.bit(var, member) {
            Some((word, bit)) if present => state.vars[word] |= bit,
            Some((word, bit)) => state.vars[word] &= !bit,
            None => return !present,
        }
        true
    }

    fn bit(&self, var: usize, member: Scalar) -> Option<(usize, u64)> {
        let rank = self.level.vars[var].domain.rank(member)?;
        Some((self.slots[var] + rank as usize / 64, 1 << (rank % 64)))
    }

    /// By how many quarters the cell of this index has turned.
    #[inline]
    pub fn quarters(&self, state: &State, index: usize) -> u8 {
        self.rotors.of_cell(&self.level.board, index).map_or(0, |rotor| state.rotors[rotor])
    }

    pub fn covers(&self, state: &State, body: BodyId, cell: Cell) -> bool {
        self.level.bodies[body].cells(state.places[body].cell).any(|covered| covered == cell)
    }

    /// Puts pieces in the order of a domain: by where they stand, and on one cell by what they are.
    pub fn sort_members(&self, state: &State, members: &mut [BodyId]) {
        members.sort_by_key(|&id| self.member_key(state, id));
    }

    fn member_key(&self, state: &State, id: BodyId) -> impl Ord + use<'l> {
        let (body, place) = (&self.level.bodies[id], state.places[id]);
        (
            place.cell,
            id.min(self.level.rules.pieces.len()),
            &body.shape,
            body.name,
            place.heading,
            id,
        )
    }

    /// The order in which `Machine::choices` would list two moves.
    pub fn order_of_moves(&self, state: &State, a: &Move, b: &Move) -> Ordering {
        let (Move::Rule(rule, first), Move::Rule(other, second)) = (a, b) else { return a.cmp(b) };
        let singles = self.level.rules.pieces.len();
        let pairs = first.iter().zip(second).zip(&self.level.rules.moves[*rule].params);
        let mut orders = pairs.map(|((a, b), domain)| match (*a, *b) {
            (Scalar::Piece(a), Scalar::Piece(b))
                if a.min(b) >= singles || matches!(domain, Domain::Members(_)) =>
            {
                self.member_key(state, a).cmp(&self.member_key(state, b))
            }
            _ => a.cmp(b),
        });
        rule.cmp(other).then_with(|| orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
    }
}
