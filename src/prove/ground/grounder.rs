//! The cases of a task's operators, and of its conditions.

use std::rc::Rc;

use super::case::{Case, Change, Moves};
use super::cone::{Budget, Cone, Spent, values_of};
use super::knowledge::{Knowledge, Known};
use super::question::{Question, Tactic};
use crate::base::limits::Limits;
use crate::compile::task::{Operator, SlotId, Task, Term};

/// A condition with more cases than this is left as one, since every table goes through them all.
pub const MOST_GOAL_CASES: usize = 256;
/// What is held in memory at most: wires on the way to a case, and domains in all cases.
const MOST_HELD: usize = 1 << 20;

pub struct Grounder<'g> {
    pub task: &'g Task,
    /// The budget of each attempt.
    steps: u64,
    limits: &'g Limits,
    /// A proof and a sketch often ask for the same moves, one after the other.
    latest: Rc<Moves>,
}

/// What comes of looking at some states.
enum Next {
    Ask(Question),
    Done(Case),
    /// No true move is among them.
    Drop,
}

impl<'g> Grounder<'g> {
    pub fn new(task: &'g Task, steps: u64, limits: &'g Limits) -> Self {
        Self { task, steps, limits, latest: Rc::default() }
    }

    /// A grounder for so many attempts, which together may cost as much as one of this one's.
    pub fn shared_among(&self, attempts: usize) -> Self {
        Self::new(self.task, self.steps / attempts.max(1) as u64, self.limits)
    }

    /// The states in which a flag may be set.
    pub fn where_set(&self, flag: Term) -> Vec<Case> {
        self.cases_of_flag(flag, MOST_GOAL_CASES, &Budget::new(self.steps, self.limits))
    }

    /// The states in which the rules may have an error. They are told apart as finely as memory
    /// allows, since the finer a case is, the likelier it can be proved impossible.
    pub fn errors(&self) -> Result<Vec<Case>, Spent> {
        let budget = Budget::new(self.steps, self.limits);
        let mut cases = Vec::new();
        for &error in &self.task.errors {
            let room = self.most_cases().saturating_sub(cases.len());
            cases.extend(self.cases_of_flag(error, room, &budget));
            budget.check()?;
        }
        Ok(cases)
    }

    /// The cases in which any of some slots changes.
    pub fn moves(&mut self, mut observed: Vec<SlotId>) -> Result<Rc<Moves>, Spent> {
        observed.sort_unstable();
        observed.dedup();
        if self.latest.observed != observed {
            let cases = self
                .cases_of_moves(&observed, Tactic::Thorough)
                .or_else(|Spent| self.cases_of_moves(&observed, Tactic::Hasty))?;
            self.latest = Rc::new(Moves { observed, cases });
        }
        Ok(self.latest.clone())
    }

    fn most_cases(&self) -> usize {
        MOST_HELD / self.task.layout.slots.len().max(4)
    }

    /// If they are more than `most`, or take too long, one coarse case stands for them all.
    fn cases_of_flag(&self, flag: Term, most: usize, budget: &Budget) -> Vec<Case> {
        let cone = Cone::new(self.task, [flag], budget);
        let Some(all) = assuming(&cone, flag) else { return Vec::new() };
        let next = |known: &Knowledge| {
            let about_operands = |&(place, _): &(usize, bool)| {
                known.question(cone.ops[place].operands(), Tactic::Thorough)
            };
            match known.assumed.iter().find_map(about_operands) {
                Some(question) => Next::Ask(question),
                None => Next::Done(Case::of_condition(known.domains.clone())),
            }
        };
        let mut cases = Vec::new();
        match split(&all, 0, &next, (&mut cases, most)) {
            Ok(()) => cases,
            Err(Spent) => vec![Case::of_condition(all.domains)],
        }
    }

    fn cases_of_moves(&self, observed: &[SlotId], tactic: Tactic) -> Result<Vec<Case>, Spent> {
        let budget = Budget::new(self.steps, self.limits);
        let mut cases = Vec::new();
        for Operator { when, cost, effects, .. } in &self.task.operators {
            let mut effects = effects.to_vec();
            effects.retain(|(slot, _)| observed.binary_search(slot).is_ok());
            if effects.is_empty() {
                continue;
            }
            let terms = effects.iter().map(|&(_, term)| term).chain([*when, *cost]);
            let cone = Cone::new(self.task, terms, &budget);
            let Some(all) = assuming(&cone, *when) else {
                budget.check()?;
                continue;
            };
            let next = |known: &Knowledge| resolve(known, (&effects, *cost), tactic);
            split(&all, 0, &next, (&mut cases, self.most_cases()))?;
        }
        Ok(cases)
    }
}

fn assuming<'c>(cone: &'c Cone, flag: Term) -> Option<Knowledge<'c>> {
    let mut known = Knowledge::new(cone);
    known
        .settle()
        .and_then(|()| known.assume(flag, 1))
        .and_then(|()| known.settle())
        .ok()?;
    Some(known)
}

fn split(
    known: &Knowledge,
    depth: usize,
    next: &impl Fn(&Knowledge) -> Next,
    (cases, most): (&mut Vec<Case>, usize),
) -> Result<(), Spent> {
    known.cone.budget.check()?;
    if cases.len() >= most || depth * known.cone.ops.len().max(1000) > MOST_HELD {
        return Err(Spent);
    }
    match next(known) {
        Next::Ask(question) => {
            for more in known.answers(question) {
                split(&more, depth + 1, next, (cases, most))?;
            }
        }
        Next::Done(case) => cases.push(case),
        Next::Drop => {}
    }
    Ok(())
}

/// Asks until each effect is either none, or from one value to another.
fn resolve(known: &Knowledge, (effects, cost): (&[(SlotId, Term)], Term), tactic: Tactic) -> Next {
    let task = known.cone.task;
    let mut changes = Vec::new();
    let mut open = None;
    for &(slot, term) in effects {
        let value = known.of(term);
        let count = values_of(task, slot).unwrap_or(0);
        let own = known.values(slot).count();
        known.cone.budget.spend(own);
        // Values that stay as they are make one answer, and each other value one more.
        let own_value = |stays: &dyn Fn(usize) -> bool| {
            Question::Entry(
                slot,
                (0..count)
                    .map(|own| if stays(own) { -1 } else { own as i64 })
                    .collect(),
            )
        };
        match value {
            Known { range: (low, high), .. } if high < 0 || low >= count as i64 => {
                return Next::Drop;
            }
            Known { function: Some((source, table)), .. } if source == slot => {
                let stays = |own: usize| table[own] == own as i64;
                if !known.values(slot).all(stays) {
                    return Next::Ask(own_value(&stays));
                }
            }
            Known { function: Some((source, table)), .. } => {
                return Next::Ask(Question::Entry(source, table));
            }
            Known { range: (low, high), .. } if low < high => {
                open = open.or(Some((term, low.max(0)..=high.min(count as i64 - 1))));
            }
            Known { range: (to, _), .. } => {
                let from = known.values(slot).next().filter(|_| own == 1);
                let to = to as usize;
                let is_from_anywhere = own == count && task.layout.is_alone(slot);
                if from.is_none() && !is_from_anywhere {
                    return Next::Ask(own_value(&|_| false));
                }
                changes.extend((from != Some(to)).then_some(Change { slot, from, to }));
            }
        }
    }
    match open {
        Some((term, range)) => {
            Next::Ask(known.question([term], tactic).unwrap_or(Question::Value(term, range)))
        }
        None if changes.is_empty() => Next::Drop,
        None => {
            let cost = known.of(cost).range.0.max(0) as u64;
            Next::Done(Case { domains: known.domains.clone(), changes, cost })
        }
    }
}
