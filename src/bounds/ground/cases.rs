//! The cases of an operator, and of the goal.

use super::cone::{Budget, Cone, Spent, values_of};
use super::knowledge::{Domains, Knowledge, Known};
use super::question::{Question, Tactic};
use crate::limits::Limits;
use crate::task::{Operator, SlotId, Task, Term};

/// A flag with more cases than this is left as one.
const MOST_GOAL_CASES: usize = 256;
/// What is held in memory at most: wires on the way to a case, and domains in all cases.
const MOST_HELD: usize = 1 << 20;

/// Some states, and what one move does in them.
pub struct Case {
    pub domains: Domains,
    /// To the slots that are observed.
    pub changes: Vec<Change>,
    /// At least.
    pub cost: u64,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub slot: SlotId,
    /// `None` for any value.
    pub from: Option<usize>,
    pub to: usize,
}

pub struct Grounder<'g> {
    pub task: &'g Task,
    /// The budget of each attempt.
    pub steps: u64,
    pub limits: &'g Limits,
}

/// What comes of looking at some states.
enum Next {
    Ask(Question),
    Done(Case),
    /// No true move is among them.
    Drop,
}

impl Grounder<'_> {
    /// The states in which a flag may be set.
    pub fn where_set(&self, flag: Term) -> Vec<Case> {
        let budget = Budget::new(self.steps, self.limits);
        let (cone, mut cases) = (Cone::new(self.task, [flag], &budget), Vec::new());
        let Some(all) = assuming(&cone, flag) else { return cases };
        let case = |known: &Knowledge| Case {
            domains: known.domains.clone(),
            changes: Vec::new(),
            cost: 0,
        };
        let next = |known: &Knowledge| {
            let operands = |&(place, _): &(usize, bool)| {
                known.question(cone.ops[place].operands(), Tactic::Thorough)
            };
            known
                .assumed
                .iter()
                .find_map(operands)
                .map_or_else(|| Next::Done(case(known)), Next::Ask)
        };
        split(&all, 0, &next, (&mut cases, MOST_GOAL_CASES))
            .map_or_else(|Spent| vec![case(&all)], |()| cases)
    }

    /// The cases in which some observed slot changes.
    pub fn moves(&self, is_observed: &[bool]) -> Result<Vec<Case>, Spent> {
        let by = |tactic| {
            let (budget, mut cases) = (Budget::new(self.steps, self.limits), Vec::new());
            for operator in &self.task.operators {
                self.add_cases(operator, is_observed, (tactic, &budget), &mut cases)?;
            }
            Ok(cases)
        };
        by(Tactic::Thorough).or_else(|Spent| by(Tactic::Hasty))
    }

    fn add_cases(
        &self,
        operator: &Operator,
        is_observed: &[bool],
        (tactic, budget): (Tactic, &Budget),
        cases: &mut Vec<Case>,
    ) -> Result<(), Spent> {
        let effects: Vec<_> =
            operator.effects.iter().copied().filter(|&(slot, _)| is_observed[slot]).collect();
        if effects.is_empty() {
            return Ok(());
        }
        let terms = effects.iter().map(|&(_, term)| term).chain([operator.when, operator.cost]);
        let cone = Cone::new(self.task, terms, budget);
        let Some(all) = assuming(&cone, operator.when) else { return budget.check() };
        let next = |known: &Knowledge| resolve(known, (&effects, operator.cost), tactic);
        split(&all, 0, &next, (cases, MOST_HELD / is_observed.len().max(4)))
    }
}

fn assuming<'c>(cone: &'c Cone, flag: Term) -> Option<Knowledge<'c>> {
    let mut known = Knowledge::new(cone);
    known.settle().and_then(|()| known.assume(flag, 1)).and_then(|()| known.settle()).ok()?;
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
    let (task, mut changes, mut open) = (known.cone.task, Vec::new(), None);
    for &(slot, term) in effects {
        let (value, count) = (known.of(term), values_of(task, slot).unwrap_or(0));
        let own = known.values(slot).count();
        known.cone.budget.spend(own);
        // Values that stay as they are make one answer, and each other value one more.
        let own_value = |stays: &dyn Fn(usize) -> bool| {
            Question::Entry(
                slot,
                (0..count).map(|own| if stays(own) { -1 } else { own as i64 }).collect(),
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
                open = open.or(Some((term, low.max(0)..=high.min(count as i64 - 1))))
            }
            Known { range: (to, _), .. } => {
                let (from, to) = (known.values(slot).next().filter(|_| own == 1), to as usize);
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
