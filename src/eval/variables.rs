//! Variables in a state. A scalar is its rank in its domain; a set is a bit for each rank.

use super::world::World;
use crate::bits::ones;
use crate::model::{Scalar, Set, State, Value, VarKind};

impl World<'_> {
    #[inline]
    pub fn scalar(&self, state: &State, var: usize) -> Scalar {
        self.level.vars[var].domain.nth(state.var(self.var_slot(var))[0])
    }

    pub fn set(&self, state: &State, var: usize) -> Set {
        let words = state.var(self.var_slot(var)).iter().enumerate();
        let ranks = words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit));
        ranks.map(|rank| self.level.vars[var].domain.nth(rank as u64)).collect()
    }

    pub fn value(&self, state: &State, var: usize) -> Value {
        match self.level.vars[var].kind {
            VarKind::Scalar => Value::Scalar(self.scalar(state, var)),
            VarKind::Set => Value::Set(self.set(state, var)),
        }
    }

    pub fn has(&self, state: &State, var: usize, member: Scalar) -> bool {
        self.bit(var, member)
            .is_some_and(|(word, bit)| state.var(self.var_slot(var))[word] & bit != 0)
    }

    /// False if the value is outside the variable's domain.
    pub fn store(&self, state: &mut State, var: usize, value: &Value) -> bool {
        match value {
            Value::Scalar(scalar) => {
                let rank = self.level.vars[var].domain.rank(*scalar);
                rank.map(|rank| state.var_mut(self.var_slot(var))[0] = rank).is_some()
            }
            Value::Set(set) => {
                state.var_mut(self.var_slot(var)).fill(0);
                set.iter().all(|member| self.include(state, var, member, true))
            }
        }
    }

    /// Adds a member to a set variable, or takes it out. False if it may not be added.
    pub fn include(&self, state: &mut State, var: usize, member: Scalar, present: bool) -> bool {
        let words = state.var_mut(self.var_slot(var));
        match self.bit(var, member) {
            Some((word, bit)) if present => words[word] |= bit,
            Some((word, bit)) => words[word] &= !bit,
            None => return !present,
        }
        true
    }

    fn bit(&self, var: usize, member: Scalar) -> Option<(usize, u64)> {
        let rank = self.level.vars[var].domain.rank(member)?;
        Some((rank as usize / 64, 1 << (rank % 64)))
    }
}
