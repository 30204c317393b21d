//! Variables in a state. A scalar is its rank in its domain; a set is a bit for each rank; a list
//! is how much longer it is than its shortest, and then the rank of each value.

use super::stop::Why;
use super::world::World;
use crate::base::bits::ones;
use crate::language::model::{List, Scalar, Set, State, Value, VarKind};

/// A domain with this share of the board's cells gets a table of its ranks, on a board up to this size.
const SHARE_TO_TABULATE: u64 = 8;
const LARGEST_TABULATED: usize = 1 << 20;

impl World<'_> {
    #[inline]
    pub fn scalar(&self, state: &State, var: usize) -> Scalar {
        self.domains[var].nth(state.var(self.var_slot(var))[0])
    }

    pub fn set(&self, state: &State, var: usize) -> Set {
        let words = state.var(self.var_slot(var)).iter().enumerate();
        let ranks = words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit));
        Set::of_ascending(ranks.map(|rank| self.domains[var].nth(rank as u64)).collect())
    }

    pub fn list(&self, state: &State, var: usize) -> List {
        let declared = &self.level.vars[var];
        let words = state.var(self.var_slot(var));
        let VarKind::List { shortest, .. } = declared.kind else {
            unreachable!("the checker promised a list")
        };
        words[1..][..shortest + words[0] as usize]
            .iter()
            .map(|&rank| self.domains[var].nth(rank))
            .collect()
    }

    pub fn value(&self, state: &State, var: usize) -> Value {
        match self.level.vars[var].kind {
            VarKind::Scalar => Value::Scalar(self.scalar(state, var)),
            VarKind::Set => Value::Set(self.set(state, var)),
            VarKind::List { .. } => Value::List(self.list(state, var)),
        }
    }

    pub fn has(&self, state: &State, var: usize, member: Scalar) -> bool {
        self.bit(var, member)
            .is_some_and(|(word, bit)| state.var(self.var_slot(var))[word] & bit != 0)
    }

    pub(super) fn store(&self, state: &mut State, var: usize, value: &Value) -> Result<(), Why> {
        let declared = &self.level.vars[var];
        let words = state.var_mut(self.var_slot(var));
        let rank = |value| self.domains[var].rank(value).ok_or(Why::OutsideDomain(var, value));
        match (value, declared.kind) {
            (Value::Scalar(scalar), _) => words[0] = rank(*scalar)?,
            (Value::List(list), VarKind::List { shortest, longest }) => {
                if list.len() > longest {
                    return Err(Why::PastLimit(var, longest));
                }
                words.fill(0);
                words[0] = (list.len() - shortest) as u64;
                for (word, &value) in words[1..].iter_mut().zip(list.iter()) {
                    *word = rank(value)?;
                }
            }
            (set, _) => {
                words.fill(0);
                set.members()
                    .try_for_each(|member| self.include(state, var, member, true))?;
            }
        }
        Ok(())
    }

    /// Adds a member to a set variable, or takes it out.
    pub(super) fn include(
        &self,
        state: &mut State,
        var: usize,
        member: Scalar,
        present: bool,
    ) -> Result<(), Why> {
        let words = state.var_mut(self.var_slot(var));
        match self.bit(var, member) {
            Some((word, bit)) if present => words[word] |= bit,
            Some((word, bit)) => words[word] &= !bit,
            None if present => return Err(Why::OutsideDomain(var, member)),
            None => {}
        }
        Ok(())
    }

    fn bit(&self, var: usize, member: Scalar) -> Option<(usize, u64)> {
        let rank = self.rank(var, member)?;
        Some((rank as usize / 64, 1 << (rank % 64)))
    }

    fn rank(&self, var: usize, member: Scalar) -> Option<u64> {
        let domain = &self.domains[var];
        let topology = self.level.board.topology;
        let area = topology.area();
        if let Scalar::Cell(cell) = member
            && area <= LARGEST_TABULATED
            && domain.len() * SHARE_TO_TABULATE >= area as u64
            && let Some(index) = topology.index(cell)
        {
            let ranks = self.cell_ranks[var].get_or_init(|| {
                let mut ranks = vec![None; area];
                for (member, rank) in domain.iter().zip(0..) {
                    if let Some(index) = topology.index(member.cell()) {
                        ranks[index] = Some(rank);
                    }
                }
                ranks
            });
            return ranks[index].map(u64::from);
        }
        domain.rank(member)
    }
}
