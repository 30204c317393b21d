//! Chooses how the next level of a series is searched, by what the earlier ones have taken.
//!
//! Every figure here is a rough time in nanoseconds, worked out from counts. The constants were
//! fitted to Sokoban, Rush Hour, the Minotaur, holes and planks. None of them changes an outcome.

use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::language::model::Level;
use crate::search::recalled::Toil;
use crate::solve::answer::{Answer, KernelStats, Request, Stats};
use crate::solve::solve;

/// One move, round or look of the evaluator.
const STEP: u64 = 45;
/// One state of a search whose moves are known, and one premise that is looked at again.
const RECALLED_STATE: u64 = 25;
const REVIEWED_PREMISE: u64 = 1;
/// To write the bytecode, and to make its machine.
const BYTECODE_SETUP: u64 = 40_000;
/// One state of a search by bytecode, apart from its rules, which run so many times as fast as the
/// evaluator does.
const BYTECODE_STATE: u64 = 100;
const BYTECODE_GAIN: u64 = 5;
/// One state of a search by a kernel, which takes a nanosecond more for each so many instructions.
const KERNEL_STATE: u64 = 50;
const INSTRUCTIONS_PER_NANOSECOND: u64 = 4;
/// To make a kernel: once, for each op or round of the translation, and for each entry of its tables.
const KERNEL_SETUP: u64 = 30_000;
const TRANSLATED_OP: u64 = 150;
const TABLE_ENTRY: u64 = 40;
/// To find out that the rules are too large for a kernel.
const FAILED_TRANSLATION: u64 = 50_000_000;
/// Until a kernel has been made, it is taken to cost as much as the evaluator does for so many states.
const STATES_PER_KERNEL_SETUP: u64 = 60;
/// To find out which tiles can change takes as long as it does for so many.
const STATES_PER_ANALYSIS: u64 = 200;

/// What may be spent on filling the memory of moves before it has saved anything.
const FIRST_CREDIT: u64 = 8_000_000;
/// No more savings are kept, so that a series that has outgrown its memory soon leaves it alone.
const MOST_CREDIT: u64 = 100_000_000;
/// To fill the memory takes the evaluator about as long as so many levels would. Until then its time
/// is an investment, and only one part in `DISCOUNT` is charged.
const LEVELS_TO_FILL: u64 = 40;
const DISCOUNT: u64 = 8;
/// That holds only for a search in which it does under one part in so many of the work.
const WORK_PER_EVALUATED: u64 = 3;
/// A full memory takes about so many bytes for each state of one level.
const BYTES_PER_USUAL_STATE: u64 = 10_000;
/// A search that does without the memory earns it one part in so many of its time, to try again.
const SHARE_TO_RETRY: u64 = 32;
/// Bytecode gives way to a kernel once it has taken so many times as long as making one would.
const PATIENCE: u64 = 2;
/// The usual number of states moves one part in so many of the way to each new one.
const INERTIA: u64 = 8;
/// An answer that is found in less time is not worth the time and memory to keep it.
const LEAST_TO_KEEP: u64 = 6_000;

pub struct Ledger {
    /// The time that the memory of moves may still lose.
    credit: u64,
    /// The moves of a series of larger levels do not fit in the memory.
    most_recalled_states: u64,
    /// All the steps that the evaluator has made.
    steps: u64,
    /// How many states the evaluator has expanded for the first time, and in how many steps.
    new_states: u64,
    steps_for_new_states: u64,
    /// About how many states the latest searches have seen, times `INERTIA`.
    recent_states: u64,
    /// The latest kernel's.
    kernel: Option<KernelTimes>,
}

#[derive(Clone, Copy)]
struct KernelTimes {
    setup: u64,
    state: u64,
}

impl Ledger {
    pub fn new(most_bytes: usize) -> Self {
        // Until the evaluator has run, its rules are taken to be like Sokoban's.
        Self {
            credit: FIRST_CREDIT,
            most_recalled_states: most_bytes as u64 / BYTES_PER_USUAL_STATE,
            steps: 0,
            new_states: 1,
            steps_for_new_states: 30,
            recent_states: 0,
            kernel: None,
        }
    }

    /// How many steps of the evaluator a search by memory may take, if one is worth trying. There must
    /// be credit for a good part of a level, or many a search would be cut short.
    pub fn steps_to_spare(&self) -> Option<u64> {
        let states = self.usual_states();
        let is_worth_trying = states <= self.most_recalled_states
            && self.credit >= states * self.evaluated_state() / WORK_PER_EVALUATED;
        is_worth_trying.then_some(WORK_PER_EVALUATED * self.credit / STEP)
    }

    /// How many states bytecode may search, if it is likely to be the quicker. The first search
    /// without memory is left to a kernel, to learn what that takes.
    pub fn states_for_bytecode(&self) -> Option<u64> {
        let kernel = self.kernel?;
        let states = self.usual_states();
        let most_states = states.max(PATIENCE * kernel.setup / self.bytecode_state());
        (self.by_bytecode(states) < self.by_kernel(states)).then_some(most_states)
    }

    /// Whether to keep the answer of a search by memory. That of any other always is.
    pub fn is_worth_keeping(states: u64) -> bool {
        states.saturating_mul(RECALLED_STATE) >= LEAST_TO_KEEP
    }

    pub fn note_search_by_memory(&mut self, states: u64, toil: Toil, reviewed_premises: u64) {
        self.new_states += toil.new_states;
        self.steps_for_new_states += toil.steps_for_new_states;
        self.steps += toil.steps;
        let mut evaluating = toil.steps * STEP;
        if evaluating * WORK_PER_EVALUATED < states * self.evaluated_state()
            && self.steps * STEP < LEVELS_TO_FILL * self.usual_states() * self.evaluated_state()
        {
            evaluating /= DISCOUNT;
        }
        let spent = evaluating + states * RECALLED_STATE + reviewed_premises * REVIEWED_PREMISE;
        if !toil.has_given_up {
            self.note_states(states);
            self.credit = self.credit.saturating_add(self.afresh(states));
        }
        self.credit = self.credit.saturating_sub(spent).min(MOST_CREDIT);
    }

    pub fn note_search_afresh(&mut self, states: u64) {
        self.note_states(states);
        let earned = self.afresh(states) / SHARE_TO_RETRY;
        self.credit = self.credit.saturating_add(earned).min(MOST_CREDIT);
    }

    pub fn has_seen_compiling(&self) -> bool {
        self.kernel.is_some()
    }

    /// Solves a level as any other is solved, and takes note of what a kernel costs.
    pub fn solve_in_full(&mut self, level: &Level, request: Request, limits: &Limits) -> Answer {
        let answer = solve(&compact_world(level), request, limits);
        self.note_compiling(&answer.stats, level.rules.assigns_symbols);
        answer
    }

    fn note_compiling(&mut self, stats: &Stats, changes_tiles: bool) {
        let analysis = if changes_tiles { STATES_PER_ANALYSIS * self.evaluated_state() } else { 0 };
        let state = self.bytecode_state();
        self.kernel = Some(match stats.kernel {
            Some(KernelStats { instructions, ops_and_rounds, table_entries }) => KernelTimes {
                setup: analysis
                    + KERNEL_SETUP
                    + ops_and_rounds * TRANSLATED_OP
                    + table_entries * TABLE_ENTRY,
                state: KERNEL_STATE + instructions / INSTRUCTIONS_PER_NANOSECOND,
            },
            None if stats.slowness.is_some() => KernelTimes { setup: FAILED_TRANSLATION, state },
            // The level was too small for a kernel, or had bit planes, which is as it should be.
            None => KernelTimes { setup: analysis + BYTECODE_SETUP, state },
        });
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
        self.steps_for_new_states * STEP / self.new_states
    }

    fn bytecode_state(&self) -> u64 {
        BYTECODE_STATE + self.evaluated_state() / BYTECODE_GAIN
    }

    /// The time for a search that has no memory.
    fn afresh(&self, states: u64) -> u64 {
        self.by_bytecode(states).min(self.by_kernel(states))
    }

    fn by_bytecode(&self, states: u64) -> u64 {
        states
            .saturating_mul(self.bytecode_state())
            .saturating_add(BYTECODE_SETUP)
    }

    fn by_kernel(&self, states: u64) -> u64 {
        let guess = || KernelTimes {
            setup: STATES_PER_KERNEL_SETUP * self.evaluated_state(),
            state: 2 * KERNEL_STATE,
        };
        let KernelTimes { setup, state } = self.kernel.unwrap_or_else(guess);
        states.saturating_mul(state).saturating_add(setup)
    }
}
