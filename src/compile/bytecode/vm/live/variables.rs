//! Reads and assigns variables. Their words are laid out as in a `State`.

use super::state::LiveState;
use crate::base::bits::ones;
use crate::compile::bytecode::vm::lists::WordList;
use crate::compile::bytecode::vm::outcome::{
    Interruption, Ruling, Running, escape_unless, or_escape,
};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::model::{Value, VarKind};

impl LiveState<'_> {
    #[inline]
    fn words_of(&self, var: usize) -> &[u64] {
        &self.var_words[self.variables[var].words.clone()]
    }

    /// The variable of a map's first key. Those of the others follow it.
    #[inline]
    pub fn first_variable_of(&self, map: usize) -> usize {
        self.world.level.maps[map].vars.start
    }

    /// The value of a variable that is neither a set nor a list.
    #[inline]
    pub fn load(&self, var: usize) -> DataWord {
        let table = &self.variables[var];
        table.values.value(self.var_words[table.words.start])
    }

    /// Lists the value of a set or a list.
    pub fn load_members(&self, var: usize, list: &mut WordList) {
        let values = &self.variables[var].values;
        let words = self.words_of(var);
        if let VarKind::List { shortest, .. } = self.world.level.vars[var].kind {
            let ranks = &words[1..][..shortest + words[0] as usize];
            return list.refill(ranks.iter().map(|&rank| values.value(rank)));
        }
        list.clear();
        for (index, &word) in words.iter().enumerate() {
            for bit in ones(word) {
                list.push(values.value((index * 64 + bit) as u64));
            }
        }
        // Symbols of several characters have their ranks in another order than their words.
        list.sort_unstable();
    }

    /// How many members a set has.
    pub fn count_members(&self, var: usize) -> DataWord {
        self.words_of(var)
            .iter()
            .map(|word| DataWord::from(word.count_ones()))
            .sum()
    }

    /// Whether a set has a member.
    #[inline]
    pub fn holds(&self, var: usize, member: DataWord) -> bool {
        let rank = self.variables[var].values.rank(member);
        rank.is_some_and(|rank| self.words_of(var)[rank as usize / 64] >> (rank % 64) & 1 == 1)
    }

    #[inline]
    pub fn store(&mut self, var: usize, value: DataWord) -> Running<Ruling> {
        let Some(rank) = self.variables[var].values.rank(value) else {
            return self.lacks(var, value);
        };
        self.set_var_word(var, 0, rank);
        Ok(Ruling::Allowed)
    }

    /// Assigns a set or a list.
    pub fn store_members(&mut self, var: usize, members: &[DataWord]) -> Running<Ruling> {
        let kind = self.world.level.vars[var].kind;
        let mut words = std::mem::take(&mut self.spare_words);
        words.clear();
        words.resize(self.variables[var].words.len(), 0);
        let ruling = self.encode_members(var, kind, members, &mut words);
        if ruling == Ok(Ruling::Allowed) {
            for (index, &word) in words.iter().enumerate() {
                self.set_var_word(var, index, word);
            }
        }
        self.spare_words = words;
        ruling
    }

    /// Assigns a value that is in the variable's declared domain.
    pub(super) fn reset(&mut self, var: usize, value: &Value) -> Running<()> {
        let ruling = match value {
            Value::Scalar(scalar) => self.store(var, or_escape(word::encode(*scalar))?),
            Value::Set(_) | Value::List(_) => {
                let members: Option<Vec<DataWord>> = value.members().map(word::encode).collect();
                self.store_members(var, &or_escape(members)?)
            }
        };
        escape_unless(!ruling?.is_refused())
    }

    /// Fills words that are all zero with the value of a set or a list.
    fn encode_members(
        &self,
        var: usize,
        kind: VarKind,
        members: &[DataWord],
        words: &mut [u64],
    ) -> Running<Ruling> {
        if let VarKind::List { shortest, longest } = kind {
            if members.len() > longest {
                return Ok(Ruling::Refused);
            }
            words[0] = members.len().checked_sub(shortest).ok_or(Interruption::Escape)? as u64;
        }
        for (index, &member) in members.iter().enumerate() {
            let Some(rank) = self.variables[var].values.rank(member) else {
                return self.lacks(var, member);
            };
            if kind == VarKind::Set {
                words[rank as usize / 64] |= 1 << (rank % 64);
            } else {
                words[1 + index] = rank;
            }
        }
        Ok(Ruling::Allowed)
    }

    /// Adds a member to a set, or takes it out.
    #[inline]
    pub fn include(&mut self, var: usize, member: DataWord, present: bool) -> Running<Ruling> {
        let Some(rank) = self.variables[var].values.rank(member) else {
            return if present { self.lacks(var, member) } else { Ok(Ruling::Allowed) };
        };
        let index = rank as usize / 64;
        let others = self.words_of(var)[index] & !(1 << (rank % 64));
        self.set_var_word(var, index, others | u64::from(present) << (rank % 64));
        Ok(Ruling::Allowed)
    }

    /// What comes of a value that has no rank. Only the declared domain may refuse the move.
    fn lacks(&self, var: usize, value: DataWord) -> Running<Ruling> {
        let declared = &self.world.level.vars[var].domain;
        let is_narrowed = self.world.domains[var].len() < declared.len();
        if is_narrowed && declared.contains(word::decode_like(declared.nth(0), value)) {
            return Err(Interruption::Escape);
        }
        Ok(Ruling::Refused)
    }
}
