//! The pattern database of one projection: the least cost of a win from each abstract state.

use super::abstract_graph::{GraphExplorer, TableAllowance};
use super::distances::costs_to_goals;
use super::key_numbers::KeyNumbers;
use crate::base::limits::Limit;
use crate::compile::project::{Implications, KeyLayout, SlotPattern, project};
use crate::compile::task::{ExplicitTask, Term};
use crate::search::Estimator;
use crate::search::algorithm::SearchBudget;

/// Reading so many slots of a state takes about as long as looking its key up.
const SLOTS_PER_EFFORT: usize = 48;

pub struct ProjectionTable {
    layout: KeyLayout,
    /// Each key's number is its cost.
    costs: KeyNumbers,
    state_words: usize,
    pub entries: u64,
    /// If not, it is a proof that the start leads to none.
    pub has_hazard: bool,
}

/// What came of trying to make a table.
pub struct TableAttempt {
    pub table: Result<ProjectionTable, NoTable>,
    pub effort: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NoTable {
    /// It needs more than it was allowed.
    TooCostly,
    /// No allowance would make it of use.
    Useless,
}

impl ProjectionTable {
    /// `start` is the packed state from which the search sets out.
    pub fn attempt(
        task: &ExplicitTask,
        implications: &Implications,
        pattern: &SlotPattern,
        start: &[u64],
        allowance: TableAllowance,
        budget: &mut SearchBudget,
    ) -> Result<TableAttempt, Limit> {
        let failure = |effort: u64| {
            let why = if effort > allowance.effort { NoTable::TooCostly } else { NoTable::Useless };
            Ok(TableAttempt { table: Err(why), effort })
        };
        let Some(layout) = KeyLayout::new(&task.layout, pattern) else { return failure(0) };
        let projection = project(task, implications, pattern, &layout, allowance.effort);
        budget.spend(projection.effort, || 0)?;
        let Some(projected) = projection.task.filter(|task| task.goal != Term::TRUE) else {
            return failure(projection.effort);
        };

        let mut explorer = GraphExplorer::new(&projected, &layout, layout.key(start));
        explorer.effort = projection.effort;
        let is_complete = explorer.explore(allowance, budget)?;
        let GraphExplorer { graph, effort, .. } = explorer;
        let entries = graph.keys.len() as u64;
        budget.note_entries(entries);
        if !is_complete {
            return failure(effort);
        }
        let by_number = costs_to_goals(&graph, budget)?;
        let mut costs = graph.numbers;
        costs.replace_numbers(&by_number);
        let table =
            Self { layout, costs, state_words: start.len(), entries, has_hazard: graph.has_hazard };
        Ok(TableAttempt { table: Ok(table), effort })
    }
}

impl Estimator for ProjectionTable {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let mut keys = Vec::with_capacity(states.len() / self.state_words);
        for state in states.chunks_exact(self.state_words) {
            let key = self.layout.key(state);
            self.costs.prefetch(key);
            keys.push(key);
        }
        // Only a move out of a hazard can leave the table. The estimate there is 0, so it stays
        // consistent with a 0 beyond.
        estimates.extend(keys.into_iter().map(|key| self.costs.get(key).unwrap_or(0)));
    }

    fn effort(&self) -> u64 {
        1 + (self.layout.parts.len() / SLOTS_PER_EFFORT) as u64
    }

    fn bytes(&self) -> u64 {
        self.costs.bytes()
    }
}
