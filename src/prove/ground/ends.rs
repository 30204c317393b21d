//! The *ends* of a task are its goals and its hazards: all the states that no proof may pass over.

use super::budget::OutOfSteps;
use super::coarse::CoarseGrounder;
use super::cone::Cone;
use super::knowledge::Knowledge;
use super::leaves::{Observation, leaves, undecided_operands};
use super::numbers::region_of;
use super::question::{Branching, Question};
use super::region::StateRegion;

/// A condition with more regions than this is left as one. It takes in the last peg on any board
/// that can be searched.
const MOST_REGIONS: usize = 256;

impl CoarseGrounder<'_> {
    /// Regions that cover every goal, every state with an error, and every state of which the task
    /// cannot tell. The goals come first.
    pub fn ends(&self) -> Result<Vec<StateRegion>, OutOfSteps> {
        let task = &self.factored.task;
        let mut regions = Vec::new();
        for &flag in [task.goal, task.unknown_goal, task.unknown_moves]
            .iter()
            .chain(&task.errors)
        {
            self.budget.check()?;
            let cone = Cone::new(task, [flag], self.budget);
            let Some(known) = self.where_set(&cone, flag) else { continue };
            let room = MOST_REGIONS.saturating_sub(regions.len());
            match leaves(self, &known, room, &|known, _| examine(known))? {
                Some(finer) => regions.extend(finer),
                None => regions.extend(region_of(&known).ok()),
            }
        }
        Ok(regions)
    }
}

fn examine(known: &Knowledge) -> Observation<StateRegion> {
    let valuation = &known.valuation;
    for assumption in &known.assumptions {
        let operands = valuation.cone.ops[assumption.op].operands();
        if let Some(question) = Question::about(operands, valuation, Branching::OnSlots) {
            return Observation::Ask(question);
        }
    }
    if let Some(flag) = undecided_operands(known).next() {
        return Observation::Ask(Question::Value(flag, 0..=1));
    }
    region_of(known).map_or(Observation::Nothing, Observation::Leaf)
}
