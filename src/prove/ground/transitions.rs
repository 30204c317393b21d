//! Splits a task's operators into transitions.

use std::rc::Rc;

use super::budget::OutOfSteps;
use super::coarse::CoarseGrounder;
use super::cone::Cone;
use super::knowledge::Knowledge;
use super::leaves::{Observation, leaves, undecided_operands};
use super::numbers::{ShiftedSlot, region_of};
use super::question::{Branching, Question};
use super::supposition::{about_pointer, supposition};
use super::tabulation::ValueTable;
use super::transition::{Assignment, SlotTransition, ValueMap};
use super::valuation::{SlotFunction, Valuation};
use crate::compile::task::{ExplicitOperator, SlotId, Term, interval};

/// The ways to split an operator, in turn, each with the most transitions that it may give.
/// Supposing conditions is much the cheaper where it works, and soon shows where it does not.
const ATTEMPTS: [(Branching, usize); 2] =
    [(Branching::OnConditions, MOST_SUPPOSED), (Branching::OnSlots, 2048)];
/// So many cases take in every tile of the 24-puzzle on every cell.
const MOST_SUPPOSED: usize = 640;
/// Where it does not matter which value a piece has, a few conditions do as well as many values.
const MOST_SUPPOSED_FOR_FUNCTIONS: usize = 64;
/// A bound on memory: the slots in the regions of all transitions.
const MOST_SLOTS_HELD: usize = 1 << 20;
/// A guard is split only so near the root. That takes in "one of its neighbours is the gap".
const DEEPEST_GUARD_QUESTION: usize = 6;

/// How far moves are split. Each step knows more of the states, and may take many more transitions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fineness {
    /// Until each new value is a function of one slot.
    Functions,
    /// Also by which side of a short `or` in the guard holds.
    Guards,
    /// Also until each new value is a constant.
    Values,
}

struct OperatorSplitter<'s> {
    operator: &'s ExplicitOperator,
    fineness: Fineness,
    branching: Branching,
    /// A guard is split only if the effects need no question, since the two would multiply.
    splits_guard: bool,
}

impl CoarseGrounder<'_> {
    /// Transitions that cover every move which changes a state, unless the state's moves are unknown.
    pub fn transitions(&self, fineness: Fineness) -> Result<Vec<SlotTransition>, OutOfSteps> {
        let task = &self.factored.task;
        let budget = self.budget;
        let most_transitions = MOST_SLOTS_HELD / task.layout.slots.len().max(1);
        let mut all = Vec::new();
        for operator in &task.operators {
            budget.check()?;
            if all.len() >= most_transitions {
                return Err(OutOfSteps);
            }
            let new_values = operator.effects.iter().map(|&(_, value)| value);
            let cone = Cone::new(task, new_values.chain([operator.when, operator.cost]), budget);
            if let Some(known) = self.where_set(&cone, operator.when) {
                all.extend(of_operator(
                    self,
                    operator,
                    &known,
                    fineness,
                    most_transitions - all.len(),
                )?);
            }
        }
        Ok(all)
    }
}

fn of_operator(
    grounder: &CoarseGrounder,
    operator: &ExplicitOperator,
    known: &Knowledge,
    fineness: Fineness,
    room: usize,
) -> Result<Vec<SlotTransition>, OutOfSteps> {
    let is_open = |&(_, term): &(SlotId, Term)| known.valuation.of(term).is_open();
    let splits_guard = fineness != Fineness::Functions && !operator.effects.iter().any(is_open);
    for (branching, most) in ATTEMPTS {
        let splitter = OperatorSplitter { operator, fineness, branching, splits_guard };
        let examine = |known: &Knowledge, depth| splitter.examine(known, depth);
        if let Some(transitions) = leaves(grounder, known, most.min(room), &examine)? {
            return Ok(transitions);
        }
    }
    // What is not plain without any question is left unknown.
    Ok(transition(operator, known).into_iter().collect())
}

impl OperatorSplitter<'_> {
    fn examine(&self, known: &Knowledge, depth: usize) -> Observation<SlotTransition> {
        let valuation = &known.valuation;
        let effects = &self.operator.effects;
        if let Some(observation) =
            effects.iter().find_map(|&(_, term)| self.about_open(term, known))
        {
            return observation;
        }
        let about_function = |&(slot, term)| self.about_function(slot, term, valuation);
        match effects
            .iter()
            .find_map(about_function)
            .or_else(|| self.about_guard(known, depth))
        {
            Some(question) => Observation::Ask(question),
            None => {
                transition(self.operator, known).map_or(Observation::Nothing, Observation::Leaf)
            }
        }
    }

    /// A question about a new value that depends on several slots.
    fn about_open(&self, term: Term, known: &Knowledge) -> Option<Observation<SlotTransition>> {
        let valuation = &known.valuation;
        if !valuation.of(term).is_open() || ShiftedSlot::of(term, known).is_some() {
            return None;
        }
        if let Some(question) = about_pointer(valuation) {
            return Some(Observation::Ask(question));
        }
        let most_values = match self.fineness {
            Fineness::Functions => MOST_SUPPOSED_FOR_FUNCTIONS,
            Fineness::Guards | Fineness::Values => MOST_SUPPOSED,
        };
        if self.branching == Branching::OnConditions
            && let Some((term, values)) = supposition(term, valuation, most_values)
        {
            return Some(Observation::Suppose(term, values));
        }
        Question::about([term], valuation, Branching::OnSlots).map(Observation::Ask)
    }

    /// A question about a new value that depends on one slot.
    fn about_function(&self, slot: SlotId, term: Term, valuation: &Valuation) -> Option<Question> {
        let function = valuation.of(term).function?;
        let stays = |old: usize| function.slot == slot && function.table[old] == old as i64;
        valuation.cone.budget.spend(function.table.len());
        if valuation.values(function.slot).all(stays) {
            return None;
        }
        if self.fineness == Fineness::Values {
            return Some(Question::Function(function));
        }
        if !valuation.values(function.slot).any(stays) {
            return None;
        }
        // Within one transition, a slot that follows from itself always changes or never does.
        let table = (0..function.table.len()).map(|old| i64::from(stays(old))).collect();
        let table = Rc::new(ValueTable::new(table));
        (self.fineness == Fineness::Guards)
            .then_some(Question::Function(SlotFunction { slot, table }))
    }

    fn about_guard(&self, known: &Knowledge, depth: usize) -> Option<Question> {
        if !self.splits_guard || depth >= DEEPEST_GUARD_QUESTION {
            return None;
        }
        let function_of = |flag| known.valuation.of(flag).function;
        undecided_operands(known)
            .find_map(function_of)
            .map(Question::Function)
    }
}

/// What an operator does in some states. `None` if it changes nothing, or is refused in them all.
fn transition(operator: &ExplicitOperator, known: &Knowledge) -> Option<SlotTransition> {
    let valuation = &known.valuation;
    let layout = &valuation.cone.task.layout;
    let mut from = region_of(known).ok()?;
    let mut assignments = Vec::new();
    for &(slot, term) in &operator.effects {
        let assignment = assignment(slot, term, known);
        let source = assignment.source;
        if let Some(map) = &assignment.map {
            // A slot is given a value that it cannot hold only in states that refuse the move.
            let (least, greatest) = interval::of_slot(&layout.slots[slot]);
            let fits = |value| (least..=greatest).contains(&value);
            match map {
                ValueMap::Constant(value) if !fits(*value) => return None,
                ValueMap::Table(_) => from.retain(source, |old| fits(map.at(old))).ok()?,
                ValueMap::Constant(_) | ValueMap::Shift(_) => {}
            }
            if source == slot && from.telling_values(slot).all(|old| map.at(old) == old) {
                continue;
            }
        }
        assignments.push(assignment);
    }
    let (least_cost, _) = valuation.of(operator.cost).range;
    let cost = least_cost.max(0) as u64;
    (!assignments.is_empty()).then_some(SlotTransition { from, assignments, cost })
}

fn assignment(slot: SlotId, term: Term, known: &Knowledge) -> Assignment {
    let valuation = &known.valuation;
    let value = valuation.of(term);
    if let Some(constant) = value.constant() {
        return Assignment { slot, source: slot, map: Some(ValueMap::Constant(constant)) };
    }
    if let Some(SlotFunction { slot: source, table }) = value.function {
        return Assignment { slot, source, map: Some(ValueMap::Table(table)) };
    }
    let is_listed = valuation.domains[slot].is_some();
    match ShiftedSlot::of(term, known) {
        Some(ShiftedSlot { slot: source, amount }) if !is_listed => {
            Assignment { slot, source, map: Some(ValueMap::Shift(amount)) }
        }
        _ => Assignment { slot, source: slot, map: None },
    }
}
