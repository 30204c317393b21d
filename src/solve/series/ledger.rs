//! Chooses how the next level of a series is searched, by what the earlier ones have taken.
//!
//! Every figure here is a rough time in nanoseconds, worked out from counts. The constants were
//! fitted to the puzzles of `benches/generate`. None of them changes an outcome.

use crate::search::recalled::Toil;

/// One move, round or look of the evaluator.
const STEP: u64 = 20;
/// One state of a search whose moves are known.
const RECALLED_STATE: u64 = 20;
/// One state of a search by a kernel, apart from what its rules take.
const KERNEL_STATE: u64 = 50;
/// How many times as fast as the evaluator bytecode is, and a kernel.
const BYTECODE_GAIN: u64 = 4;
const KERNEL_GAIN: u64 = 30;
/// To write the bytecode, and to make its machine.
const BYTECODE_SETUP: u64 = 30_000;
/// To make a kernel takes as long as the evaluator does for so many states, since both grow with
/// the rules.
const STATES_PER_KERNEL_SETUP: u64 = 150;

/// What may be spent on filling the memory of moves before it has saved anything.
const FIRST_CREDIT: u64 = 10_000_000;
/// No more savings are kept, so that a series that has outgrown its memory soon leaves it alone.
const MOST_CREDIT: u64 = 200_000_000;
/// What the evaluator works out may serve many more levels, so only one part in so many of its time
/// is charged.
const DISCOUNT: u64 = 2;
/// A search that does without the memory earns it one part in so many of its time, to try again.
const SHARE_TO_RETRY: u64 = 32;
/// Bytecode gives way to a kernel at so many times the states for which the two take equally long.
const PATIENCE: u64 = 3;
/// The usual number of states moves one part in so many of the way to each new one.
const INERTIA: u64 = 8;
/// An answer that is found in less time is not worth the time and memory to keep it.
const LEAST_TO_KEEP: u64 = 8_000;

pub struct Ledger {
    /// The time that the memory of moves may still lose.
    credit: u64,
    /// All that the evaluator has done for it.
    toil: Toil,
    /// About how many states the latest searches have seen, times `INERTIA`.
    recent_states: u64,
}

impl Default for Ledger {
    fn default() -> Self {
        // Until the evaluator has run, its rules are taken to be like Sokoban's.
        let toil = Toil { states: 1, steps: 50, has_given_up: false };
        Self { credit: FIRST_CREDIT, toil, recent_states: 0 }
    }
}

impl Ledger {
    /// How many steps of the evaluator a search by memory may take, if one is worth trying. There must
    /// be credit for a whole level, or many a search would be cut short.
    pub fn steps_to_spare(&self) -> Option<u64> {
        let whole_level = self.usual_states().saturating_mul(self.evaluated_state());
        let time = self.credit * DISCOUNT;
        (time >= whole_level).then_some(time / STEP)
    }

    /// How many states bytecode may search, if it is likely to be the quicker.
    pub fn states_for_bytecode(&self) -> Option<u64> {
        let states = self.usual_states();
        let most_states = PATIENCE * STATES_PER_KERNEL_SETUP * BYTECODE_GAIN;
        (self.by_bytecode(states) < self.by_kernel(states)).then_some(most_states)
    }

    pub fn is_worth_keeping(&self, states: u64) -> bool {
        self.credit < FIRST_CREDIT || states.saturating_mul(RECALLED_STATE) >= LEAST_TO_KEEP
    }

    pub fn note_search_by_memory(&mut self, states: u64, toil: Toil) {
        self.toil.states += toil.states;
        self.toil.steps += toil.steps;
        let spent = states * RECALLED_STATE + toil.steps * STEP / DISCOUNT;
        let mut saved = 0;
        if !toil.has_given_up {
            self.note_states(states);
            saved = self.afresh(states);
        }
        self.credit = self
            .credit
            .saturating_add(saved)
            .saturating_sub(spent)
            .min(MOST_CREDIT);
    }

    pub fn note_search_afresh(&mut self, states: u64) {
        self.note_states(states);
        let earned = self.afresh(states) / SHARE_TO_RETRY;
        self.credit = self.credit.saturating_add(earned).min(MOST_CREDIT);
    }

    fn note_states(&mut self, states: u64) {
        self.recent_states = match self.recent_states {
            0 => states * INERTIA,
            recent => recent - recent / INERTIA + states,
        };
    }

    fn usual_states(&self) -> u64 {
        self.recent_states / INERTIA
    }

    fn evaluated_state(&self) -> u64 {
        self.toil.steps * STEP / self.toil.states
    }

    /// The time for a search that has no memory.
    fn afresh(&self, states: u64) -> u64 {
        self.by_bytecode(states).min(self.by_kernel(states))
    }

    fn by_bytecode(&self, states: u64) -> u64 {
        let state = KERNEL_STATE + self.evaluated_state() / BYTECODE_GAIN;
        states.saturating_mul(state).saturating_add(BYTECODE_SETUP)
    }

    fn by_kernel(&self, states: u64) -> u64 {
        let state = KERNEL_STATE + self.evaluated_state() / KERNEL_GAIN;
        states
            .saturating_mul(state)
            .saturating_add(STATES_PER_KERNEL_SETUP * self.evaluated_state())
    }
}
