//! Splits a task's operators and conditions into cases, by asking questions until none is needed.

use std::rc::Rc;

use super::budget::{OutOfSteps, StepBudget};
use super::case::{GroundCase, GroundMoves, SlotChange};
use super::cone::Cone;
use super::knowledge::Knowledge;
use super::question::{Branching, Question};
use super::tabulation::ValueTable;
use super::valuation::{SlotFunction, Valuation};
use crate::base::limits::Limits;
use crate::compile::task::{ExplicitTask, SlotId, Term};

/// A condition with more cases than this is left as one, since every pattern database goes through
/// all the cases of the goal.
pub const MOST_GOAL_CASES: usize = 256;
/// A bound on memory, for each of two things: the domains in all cases, and the wires in all the
/// knowledge on the way to one case.
const MOST_HELD: usize = 1 << 20;
/// A cone counts as at least this many wires, which also bounds the depth of the recursion.
const LEAST_WIRES: usize = 1000;
/// A case counts as at least this many domains, for what else it holds.
const LEAST_DOMAINS: usize = 4;

/// In the cases of moves, a larger class of pieces is not taken to be sorted. That would give each
/// piece other values in each case, and the operators made of them would be the same in the end.
const MOST_SORTED: usize = 4;
/// The pieces of a larger class have only a few different domains between them, so that this many
/// count as one.
const UNSORTED_PER_DOMAIN: usize = 4;

/// Makes the cases of one task.
#[derive(Clone, Copy)]
pub struct Grounder<'g> {
    pub task: &'g ExplicitTask,
    /// The budget of each attempt.
    pub steps: u64,
    pub limits: &'g Limits,
}

/// What comes of looking at some states.
enum Examination {
    /// They must be split further.
    Unclear(Question),
    /// They make one case.
    Clear(GroundCase),
    /// None of them has a move that changes an observed slot.
    Irrelevant,
}

/// Collects the leaves of a tree of questions.
struct Splitter<'s> {
    examine: &'s dyn Fn(&Knowledge) -> Examination,
    cases: &'s mut Vec<GroundCase>,
    most_cases: usize,
}

impl Grounder<'_> {
    /// Cases that cover the states in which a flag is set.
    pub fn condition(&self, flag: Term) -> Vec<GroundCase> {
        self.cases_of_flag(flag, MOST_GOAL_CASES, &self.budget())
    }

    /// Cases that cover the states in which the rules have an error. They are told apart as finely
    /// as memory allows, since the finer a case is, the likelier it can be proved impossible.
    pub fn errors(&self) -> Result<Vec<GroundCase>, OutOfSteps> {
        let budget = self.budget();
        let mut cases = Vec::new();
        for &error in &self.task.errors {
            let room = self.most_cases().saturating_sub(cases.len());
            cases.extend(self.cases_of_flag(error, room, &budget));
            budget.check()?;
        }
        Ok(cases)
    }

    /// The cases in which any of some slots changes. Those must be in ascending order.
    pub fn moves(&self, observed: Vec<SlotId>) -> Result<GroundMoves, OutOfSteps> {
        let slots = &self.task.layout.slots;
        assert!(
            observed.iter().all(|&slot| slots[slot].listed_values().is_some()),
            "a case can show a change only to a slot whose values are listed"
        );
        let cases = match self.cases_of_moves(&observed, Branching::OnSlots) {
            Ok(cases) => cases,
            Err(OutOfSteps) => self.cases_of_moves(&observed, Branching::OnConditions)?,
        };
        Ok(GroundMoves { observed, cases })
    }

    fn budget(&self) -> StepBudget<'_> {
        StepBudget::new(self.steps, self.limits)
    }

    fn most_cases(&self) -> usize {
        MOST_HELD / self.task.layout.slots.len().max(LEAST_DOMAINS)
    }

    fn most_cases_of_moves(&self) -> usize {
        let layout = &self.task.layout;
        let sizes = layout.classes.iter().map(|class| class.slots.len());
        let unsorted: usize = sizes.filter(|&size| size > MOST_SORTED).sum();
        let domains = layout.slots.len() - unsorted + unsorted / UNSORTED_PER_DOMAIN;
        MOST_HELD / domains.max(LEAST_DOMAINS)
    }

    /// If they are more than `most_cases`, or take too long, one coarse case stands for them all.
    fn cases_of_flag(&self, flag: Term, most_cases: usize, budget: &StepBudget) -> Vec<GroundCase> {
        let cone = Cone::new(self.task, [flag], budget);
        let Ok(known) = Knowledge::where_set(&cone, flag) else { return Vec::new() };
        let mut cases = Vec::new();
        let mut splitter = Splitter { examine: &examine_condition, cases: &mut cases, most_cases };
        match splitter.split(&known, 0) {
            Ok(()) => cases,
            Err(OutOfSteps) => vec![GroundCase::of_condition(known.valuation.domains)],
        }
    }

    fn cases_of_moves(
        &self,
        observed: &[SlotId],
        branching: Branching,
    ) -> Result<Vec<GroundCase>, OutOfSteps> {
        let budget = self.budget();
        let most_cases = self.most_cases_of_moves();
        let mut cases = Vec::new();
        for operator in &self.task.operators {
            let mut effects = operator.effects.clone();
            effects.retain(|(slot, _)| observed.binary_search(slot).is_ok());
            if effects.is_empty() {
                continue;
            }
            let new_values = effects.iter().map(|&(_, value)| value);
            let terms = new_values.chain([operator.when, operator.cost]);
            let mut cone = Cone::new(self.task, terms, &budget);
            cone.most_sorted = MOST_SORTED;
            let Ok(known) = Knowledge::where_set(&cone, operator.when) else {
                budget.check()?;
                continue;
            };
            let examine = |known: &Knowledge| {
                examine_move(&known.valuation, &effects, operator.cost, branching)
            };
            Splitter { examine: &examine, cases: &mut cases, most_cases }.split(&known, 0)?;
        }
        Ok(cases)
    }
}

impl Splitter<'_> {
    /// Adds the cases of some states, about which `depth` questions have been asked.
    fn split(&mut self, known: &Knowledge, depth: usize) -> Result<(), OutOfSteps> {
        let cone = known.valuation.cone;
        cone.budget.check()?;
        let wires_held = depth * cone.ops.len().max(LEAST_WIRES);
        if self.cases.len() >= self.most_cases || wires_held > MOST_HELD {
            return Err(OutOfSteps);
        }
        match (self.examine)(known) {
            Examination::Unclear(question) => {
                for answered in question.answers(known) {
                    self.split(&answered, depth + 1)?;
                }
            }
            Examination::Clear(case) => self.cases.push(case),
            Examination::Irrelevant => {}
        }
        Ok(())
    }
}

/// A condition is clear once the slots' domains imply all that is assumed, or no question helps.
fn examine_condition(known: &Knowledge) -> Examination {
    let valuation = &known.valuation;
    for assumption in &known.assumptions {
        let operands = valuation.cone.ops[assumption.op].operands();
        if let Some(question) = Question::about(operands, valuation, Branching::OnSlots) {
            return Examination::Unclear(question);
        }
    }
    Examination::Clear(GroundCase::of_condition(valuation.domains.clone()))
}

/// A move is clear once each of its effects either does nothing, or goes from one value to another.
///
/// Its guard is not split. What propagation leaves open of that is taken to hold.
fn examine_move(
    valuation: &Valuation,
    effects: &[(SlotId, Term)],
    cost: Term,
    branching: Branching,
) -> Examination {
    let layout = &valuation.cone.task.layout;
    let mut changes = Vec::new();
    let mut first_open = None;
    for &(slot, term) in effects {
        let new_value = valuation.of(term);
        let (low, high) = new_value.range;
        let all_values = layout.slots[slot].listed_values().unwrap_or(0);
        let old_values = valuation.count_values(slot);
        valuation.cone.budget.spend(2);

        // A slot is given a value that it cannot hold only in states that refuse the move.
        if high < 0 || low >= all_values as i64 {
            return Examination::Irrelevant;
        }
        if let Some(function) = new_value.function {
            if function.slot != slot {
                return Examination::Unclear(Question::Function(function));
            }
            if function.table.is_identity {
                continue;
            }
            valuation.cone.budget.spend(old_values);
            let stays = |old: usize| function.table[old] == old as i64;
            if !valuation.values(slot).all(stays) {
                return Examination::Unclear(which_old_value(slot, all_values, stays));
            }
        } else if low < high {
            // It is asked about last, since the answers for other effects may settle it.
            first_open.get_or_insert((term, low.max(0)..=high.min(all_values as i64 - 1)));
        } else {
            let to = low as usize;
            let from = if old_values == 1 { valuation.values(slot).next() } else { None };
            let is_from_anywhere = old_values == all_values && layout.is_alone(slot);
            if from.is_none() && !is_from_anywhere {
                return Examination::Unclear(which_old_value(slot, all_values, |_| false));
            }
            if from != Some(to) {
                changes.push(SlotChange { slot, from, to });
            }
        }
    }

    if let Some((term, range)) = first_open {
        let question = Question::about([term], valuation, branching);
        return Examination::Unclear(question.unwrap_or(Question::Value(term, range)));
    }
    if changes.is_empty() {
        return Examination::Irrelevant;
    }
    let (least_cost, _) = valuation.of(cost).range;
    let cost = least_cost.max(0) as u64;
    Examination::Clear(GroundCase { domains: valuation.domains.clone(), changes, cost })
}

/// Asks for a slot's value before a move. All the values that stay as they are share one answer.
fn which_old_value(slot: SlotId, all_values: usize, stays: impl Fn(usize) -> bool) -> Question {
    let answer = |old: usize| if stays(old) { -1 } else { old as i64 };
    let table = Rc::new(ValueTable::new((0..all_values).map(answer).collect()));
    Question::Function(SlotFunction { slot, table })
}
