//! Tries to refute a level, with as much work as its search has paid for.

use super::arrangements::arrangements;
use super::check::{Refutation, SignedEnd, SignedMove, SignedTask};
use super::features::FeatureIndex;
use super::guess::guess;
use super::permutation::Permutation;
use super::pointers::PointerFacts;
use crate::base::limits::Limits;
use crate::compile::task::{FactoredTask, SlotId};
use crate::prove::counts::is_anything_used_up;
use crate::prove::ground::{
    CoarseGrounder, Fineness, OutOfSteps, SlotTransition, StateRegion, StepBudget,
};

/// How many steps one unit of the search's work pays for. Most levels have a solution, so this is
/// a small share of that work.
const STEPS_PER_WORK: u64 = 2;
/// Where things are used up, as pegs are, a colouring is likelier, and worth more early in a search.
const STEPS_PER_WORK_ON_COLOURINGS: u64 = 8;
const LAST_WORK_FOR_COLOURINGS: u64 = 1 << 19;
/// Where the states are permutations, half of all levels may well be unsolvable.
const STEPS_PER_WORK_ON_PERMUTATIONS: u64 = 32;
/// No attempt follows one that was paid for by this much work, so that a long search pays next to
/// nothing.
const LAST_WORK: u64 = 1 << 21;
/// If the steps run out, it is tried again once the work is this many times as much.
const BACKOFF: u64 = 3;
/// What an explanation may spend. The answer is already known, and should not wait long.
const STEPS_IN_HINDSIGHT: u64 = 1 << 23;

/// Looks for invariants at the pauses of one search.
#[derive(Default)]
pub struct Refuter {
    /// The next attempt waits for so much work.
    due_at: u64,
    is_spent: bool,
}

/// One attempt.
struct RefutationAttempt<'a> {
    task: &'a FactoredTask,
    start: &'a [u64],
    grounder: CoarseGrounder<'a>,
    ends: Vec<StateRegion>,
    features: FeatureIndex,
    budget: &'a StepBudget<'a>,
}

impl Refuter {
    /// `samples` are packed states, the start first. `work` is counted in blind states.
    pub fn attempt(
        &mut self,
        task: &FactoredTask,
        samples: &[u64],
        work: u64,
        limits: &Limits,
    ) -> Option<Refutation> {
        if self.is_spent || work < self.due_at {
            return None;
        }
        let guesses = arrangements(task, samples);
        let rate = if !guesses.is_empty() {
            STEPS_PER_WORK_ON_PERMUTATIONS
        } else if work < LAST_WORK_FOR_COLOURINGS && is_anything_used_up(task, samples) {
            STEPS_PER_WORK_ON_COLOURINGS
        } else {
            STEPS_PER_WORK
        };
        let budget = StepBudget::new(work.saturating_mul(rate), limits);
        let result = refute(task, &samples[..task.task.layout.words], &guesses, &budget);
        self.due_at = work.saturating_mul(BACKOFF);
        self.is_spent = result.is_ok() || work >= LAST_WORK;
        result.ok().flatten()
    }

    /// Whether it will never try again.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }
}

/// A refutation of a level that is already known to be unsolvable. `start` is a packed state.
pub fn refutation_in_hindsight(
    task: &FactoredTask,
    start: &[u64],
    limits: &Limits,
) -> Option<Refutation> {
    let budget = StepBudget::new(STEPS_IN_HINDSIGHT, limits);
    refute(task, start, &arrangements(task, start), &budget).ok()?
}

fn refute(
    task: &FactoredTask,
    start: &[u64],
    guesses: &[Permutation],
    budget: &StepBudget,
) -> Result<Option<Refutation>, OutOfSteps> {
    let grounder = CoarseGrounder::new(task, start, budget);
    let ends = grounder.ends()?;
    let attempt = RefutationAttempt {
        task,
        start,
        grounder,
        ends,
        features: FeatureIndex::new(task),
        budget,
    };
    for permutation in guesses {
        if let Some(signed) = attempt.with_signs(permutation)? {
            return attempt.conclude(&signed);
        }
    }
    attempt.conclude(&attempt.without_signs()?)
}

impl<'a> RefutationAttempt<'a> {
    fn conclude(&self, signed: &SignedTask) -> Result<Option<Refutation>, OutOfSteps> {
        match guess(signed, &self.features, self.budget)? {
            Some(invariants) => Refutation::check(invariants, signed, self.budget),
            None => Ok(None),
        }
    }

    fn without_signs(&self) -> Result<SignedTask<'a>, OutOfSteps> {
        let moves = self.grounder.transitions(Fineness::Functions)?.into_iter();
        let even_end =
            |region: &StateRegion| SignedEnd { region: region.clone(), is_odd: Some(false) };
        Ok(SignedTask {
            layout: &self.task.task.layout,
            start: self.start,
            is_start_odd: false,
            moves: moves
                .map(|transition| SignedMove { transition, is_odd: false })
                .collect(),
            ends: self.ends.iter().map(even_end).collect(),
            arranged: Vec::new(),
        })
    }

    /// `None` unless the permutation is proved, with as little detail as that takes.
    fn with_signs(&self, permutation: &Permutation) -> Result<Option<SignedTask<'a>>, OutOfSteps> {
        for fineness in [Fineness::Guards, Fineness::Values] {
            let mut moves = self.grounder.transitions(fineness)?;
            let mut ends = self.ends.clone();
            if let Some(facts) = self.pointer_facts(permutation, &moves)? {
                let split = |whole: &SlotTransition| {
                    let parts = facts.split(&whole.from).into_iter();
                    parts
                        .map(|from| SlotTransition { from, ..whole.clone() })
                        .collect::<Vec<_>>()
                };
                moves = moves.iter().flat_map(split).collect();
                ends = ends.iter().flat_map(|end| facts.split(end)).collect();
            }
            if let Some(signed) = self.prove(permutation, moves, ends)? {
                return Ok(Some(signed));
            }
        }
        Ok(None)
    }

    /// The pointers are the slots outside the permutation by whose values moves are told apart.
    fn pointer_facts(
        &self,
        permutation: &Permutation,
        moves: &[SlotTransition],
    ) -> Result<Option<PointerFacts>, OutOfSteps> {
        let layout = &self.task.task.layout;
        let is_pointer = |&slot: &SlotId| {
            !permutation.holds(slot)
                && moves.iter().any(|own| own.assignment_to(slot).is_some())
                && moves.iter().all(|own| own.from.only_value(slot).is_some())
        };
        let pointers: Vec<SlotId> = (0..layout.slots.len()).filter(is_pointer).collect();
        if pointers.is_empty() {
            return Ok(None);
        }
        PointerFacts::prove(&pointers, moves, layout, self.start, self.budget)
    }

    /// The induction: the start is a permutation, and every move from one leads to another.
    fn prove(
        &self,
        permutation: &Permutation,
        transitions: Vec<SlotTransition>,
        regions: Vec<StateRegion>,
    ) -> Result<Option<SignedTask<'a>>, OutOfSteps> {
        let layout = &self.task.task.layout;
        let Some(is_start_odd) = permutation.is_odd_in_state(layout, self.start) else {
            return Ok(None);
        };
        let mut moves = Vec::new();
        for mut transition in transitions {
            self.budget.spend(2 * permutation.labels * permutation.labels);
            self.budget.check()?;
            if permutation.narrow(&mut transition.from).is_ok() {
                let Some(is_odd) = permutation.is_odd_move(&transition) else { return Ok(None) };
                moves.push(SignedMove { transition, is_odd });
            }
        }
        let mut ends = Vec::new();
        for mut region in regions {
            if permutation.narrow(&mut region).is_ok() {
                ends.push(SignedEnd { is_odd: permutation.is_odd_in(&region), region });
            }
        }
        let arranged = permutation.holders.iter().map(|holder| holder.slot).collect();
        Ok(Some(SignedTask { layout, start: self.start, is_start_odd, moves, ends, arranged }))
    }
}
