//! Variables in a state. A scalar is its rank in its domain; a set is a bit for each rank; a list
//! is how much longer it is than its shortest, and then the rank of each value.

use super::fault::Fault;
use super::stop::Why;
use super::world::World;
use crate::base::bits::ones;
use crate::language::model::{List, Scalar, Set, State, Value, VarKind};

/// A domain of cells gets a table of its ranks if it has at least one cell in so many of the board.
/// The table saves a binary search, but has an entry for every cell.
const SHARE_TO_TABULATE: u64 = 8;
/// On a board with more cells, that table would take too much memory.
const LARGEST_TABULATED: usize = 1 << 20;

/// Where one member of a set variable lies among the variable's words.
struct MemberBit {
    word: usize,
    mask: u64,
}

impl World<'_> {
    /// The value of a variable that is neither a set nor a list.
    #[inline]
    pub fn scalar(&self, state: &State, var: usize) -> Scalar {
        self.domains[var].nth(state.var(self.var_slot(var))[0])
    }

    /// The value of a set variable.
    pub fn set(&self, state: &State, var: usize) -> Set {
        self.set_in(state.var(self.var_slot(var)), var)
    }

    /// The value of a list variable.
    pub fn list(&self, state: &State, var: usize) -> List {
        self.list_in(state.var(self.var_slot(var)), var)
    }

    /// The value of any variable.
    pub fn value(&self, state: &State, var: usize) -> Value {
        self.value_in(state.var(self.var_slot(var)), var)
    }

    /// The value that a variable's own words stand for.
    pub(super) fn value_in(&self, words: &[u64], var: usize) -> Value {
        match self.level.vars[var].kind {
            VarKind::Scalar => Value::Scalar(self.domains[var].nth(words[0])),
            VarKind::Set => Value::Set(self.set_in(words, var)),
            VarKind::List { .. } => Value::List(self.list_in(words, var)),
        }
    }

    fn set_in(&self, words: &[u64], var: usize) -> Set {
        let words = words.iter().enumerate();
        let ranks = words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit));
        Set::of_ascending(ranks.map(|rank| self.domains[var].nth(rank as u64)).collect())
    }

    fn list_in(&self, words: &[u64], var: usize) -> List {
        let VarKind::List { shortest, .. } = self.level.vars[var].kind else {
            unreachable!("the checker promised a list")
        };
        let length = shortest + words[0] as usize;
        let ranks = &words[1..][..length];
        ranks.iter().map(|&rank| self.domains[var].nth(rank)).collect()
    }

    /// Whether a set variable has a member.
    pub fn has(&self, state: &State, var: usize, member: Scalar) -> bool {
        let words = state.var(self.var_slot(var));
        self.bit(var, member)
            .is_some_and(|bit| words[bit.word] & bit.mask != 0)
    }

    /// Assigns a variable. After a refusal, the state is of no further use.
    pub(super) fn store(&self, state: &mut State, var: usize, value: &Value) -> Result<(), Why> {
        let declared = &self.level.vars[var];
        let words = state.var_mut(self.var_slot(var));
        let rank = |value| {
            self.domains[var]
                .rank(value)
                .ok_or_else(|| self.why_no_rank(var, value))
        };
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
                for member in set.members() {
                    self.include(state, var, member, true)?;
                }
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
            Some(bit) if present => words[bit.word] |= bit.mask,
            Some(bit) => words[bit.word] &= !bit.mask,
            None if present => return Err(self.why_no_rank(var, member)),
            None => {}
        }
        Ok(())
    }

    /// Why a variable cannot hold a value. Only its declared domain may refuse a move.
    fn why_no_rank(&self, var: usize, value: Scalar) -> Why {
        let declared = &self.level.vars[var].domain;
        let is_narrowed = self.domains[var].len() < declared.len();
        if is_narrowed && declared.contains(value) {
            Why::Fault(Fault::NoRoom)
        } else {
            Why::OutsideDomain(var, value)
        }
    }

    fn bit(&self, var: usize, member: Scalar) -> Option<MemberBit> {
        let rank = self.rank(var, member)?;
        Some(MemberBit { word: rank as usize / 64, mask: 1 << (rank % 64) })
    }

    fn rank(&self, var: usize, member: Scalar) -> Option<u64> {
        let domain = &self.domains[var];
        let topology = self.level.board.topology;
        let area = topology.area();
        if let Scalar::Cell(cell) = member
            && area <= LARGEST_TABULATED
            && domain.len() * SHARE_TO_TABULATE >= area as u64
            && let Some(index) = topology.index(cell)
            && let Some(table) = self.cache.cell_ranks.get(var)
        {
            let ranks = table.get_or_init(|| self.ranks_of_cells(domain));
            return ranks[index].map(u64::from);
        }
        domain.rank(member)
    }

    /// By the index of each cell of the board, its rank in a domain.
    fn ranks_of_cells(&self, domain: &Set) -> Vec<Option<u32>> {
        let topology = self.level.board.topology;
        let mut ranks = vec![None; topology.area()];
        for (member, rank) in domain.iter().zip(0..) {
            if let Some(index) = topology.index(member.cell()) {
                ranks[index] = Some(rank);
            }
        }
        ranks
    }
}
