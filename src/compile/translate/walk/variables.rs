//! Walks the nodes that read or assign a variable which a key chooses.

use super::walker::RuleWalker;
use crate::compile::normal::{Entry, Expr};
use crate::compile::translate::circuit::Reachable;
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::Symbolic;

impl<'c> RuleWalker<'c> {
    pub(super) fn read_entry(&self, paths: &mut Paths<'c>, entry: &Entry) -> Reachable<Symbolic> {
        let variables = &self.operations.variables;
        let key = self.present_value(paths, &entry.key)?;
        let chosen = variables.choose(paths, entry.family, &key, &entry.key.ty)?;
        variables.read_entry(paths.state(), &chosen)
    }

    /// Assigns an entry. With `present`, the value is a member that its set gains or loses.
    pub(super) fn write_entry(
        &self,
        paths: &mut Paths<'c>,
        entry: &Entry,
        value: &Expr,
        present: Option<bool>,
    ) -> Reachable<()> {
        let variables = &self.operations.variables;
        let key = self.present_value(paths, &entry.key)?;
        let chosen = variables.choose(paths, entry.family, &key, &entry.key.ty)?;
        let given = self.value(paths, value)?;
        match present {
            Some(present) => variables.include_entry(paths, &chosen, &given, &value.ty, present),
            None => variables.assign_entry(paths, &chosen, given, &value.ty),
        }
    }
}
