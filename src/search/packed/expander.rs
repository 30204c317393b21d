//! The moves and the goal test of a batch of packed states: by the kernel where it can, and else
//! one state at a time.

use std::sync::Arc;

use super::single::SingleStates;
use crate::base::bits::ones;
use crate::base::limits::{Limit, Limits};
use crate::compile::Compiled;
use crate::compile::kernel::{Interpreter, Kernel, LANES, Routine, RoutineOutput, Successors};
use crate::language::eval::{Stop, World};
use crate::language::model::State;
use crate::search::algorithm::{GoalTest, Halt};

/// How many states make a batch if there is no kernel. Nothing else gains from a large batch, but
/// the lookups of its successors in the table overlap.
const BATCH_WITHOUT_KERNEL: usize = 16;
/// Such a batch has no more words than this, unless one state has, since all its successors are
/// held at once.
const MOST_BATCH_WORDS: usize = 4096;
/// The effort that the evaluator, or the bytecode, is reckoned to take for one state.
pub const EVALUATOR_EFFORT: u64 = 64;

/// The most states that an `Expander` of these rules should be given at once.
pub fn batch_size(rules: &Compiled) -> usize {
    match rules.kernel {
        Ok(_) => LANES,
        Err(_) => (MOST_BATCH_WORDS / rules.layout.words).clamp(1, BATCH_WITHOUT_KERNEL),
    }
}

/// Compiled rules, and the scratch space that one thread needs to run them. Each method takes a
/// batch as the words of its states, one state after another.
pub struct Expander<'w, 'l> {
    rules: Arc<Compiled>,
    /// There is one if the rules have a kernel.
    interpreter: Option<Box<Interpreter>>,
    single: SingleStates<'w, 'l>,
}

impl<'w, 'l> Expander<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        rules: Arc<Compiled>,
        start: &State,
        limits: &'w Limits,
    ) -> Self {
        let kernel = rules.kernel.as_ref().ok();
        Self {
            interpreter: kernel.map(|kernel| Box::new(Interpreter::new(kernel))),
            single: SingleStates::new(world, rules.clone(), start, limits),
            rules,
        }
    }

    /// Says whether a move with an error counts as refused, instead of ending the search.
    pub(super) fn set_tolerant(&mut self, is_tolerant: bool) {
        self.single.is_tolerant = is_tolerant;
    }

    /// The first error that it has met.
    pub(super) fn first_fault(&self) -> Option<Stop> {
        self.single.first_fault
    }

    #[inline]
    fn all_lanes(&self, states: &[u64]) -> u64 {
        u64::MAX >> (LANES - states.len() / self.rules.layout.words)
    }

    /// Runs one routine of the kernel. Without a kernel, every lane falls back.
    #[inline]
    fn run(
        &mut self,
        routine: fn(&Kernel) -> &Routine,
        states: &[u64],
        out: &mut Successors,
    ) -> RoutineOutput {
        if let Ok(kernel) = &self.rules.kernel
            && let Some(interpreter) = &mut self.interpreter
        {
            return interpreter.run(routine(kernel), states, self.rules.layout.words, out);
        }
        RoutineOutput { result: 0, fallback: self.all_lanes(states) }
    }

    /// Tests the goal by the kernel alone.
    #[inline]
    fn run_goal(&mut self, states: &[u64]) -> RoutineOutput {
        if self.rules.left_out.has_goal {
            return RoutineOutput { result: 0, fallback: self.all_lanes(states) };
        }
        self.run(|kernel| &kernel.goal, states, &mut Successors::default())
    }

    pub(super) fn test_goals(&mut self, states: &[u64]) -> Result<GoalTest, Limit> {
        let width = self.rules.layout.words;
        let RoutineOutput { result, fallback } = self.run_goal(states);
        let mut test = GoalTest { met: result & !fallback, faulty: 0 };
        for lane in ones(fallback) {
            let GoalTest { met, faulty } =
                self.single.test_goal(&states[lane * width..][..width])?;
            test.met |= met << lane;
            test.faulty |= faulty << lane;
        }
        Ok(test)
    }

    /// Finds successors by the kernel alone. Returns the lanes that it cannot answer for in full.
    #[inline]
    pub(super) fn run_moves(&mut self, states: &[u64], out: &mut Successors) -> u64 {
        out.clear();
        if !self.rules.left_out.moves.is_empty() {
            return self.all_lanes(states);
        }
        self.run(|kernel| &kernel.moves, states, out).fallback
    }

    /// Finds all the successors of a batch. Returns the effort.
    pub(super) fn expand(&mut self, states: &[u64], out: &mut Successors) -> Result<u64, Halt> {
        let width = self.rules.layout.words;
        let state_in = |lane: usize| &states[lane * width..][..width];
        out.clear();
        let mut fallback = self.run(|kernel| &kernel.moves, states, out).fallback;
        let mut taken_singly = fallback;
        if !self.rules.left_out.moves.is_empty() {
            taken_singly = self.all_lanes(states);
            for lane in ones(taken_singly & !fallback) {
                let is_done = self.single.add_left_out(state_in(lane), lane, out)?;
                fallback |= u64::from(!is_done) << lane;
            }
        }
        if fallback != 0 {
            // What has been given for those lanes may be wrong.
            out.remove_lanes(fallback, width);
        }
        for lane in ones(fallback) {
            self.single.expand(state_in(lane), lane, out)?;
        }
        let kernel_effort = match &mut self.interpreter {
            Some(interpreter) => LANES as u64 + interpreter.take_repeated(),
            None => 0,
        };
        Ok(kernel_effort + EVALUATOR_EFFORT * u64::from(taken_singly.count_ones()))
    }

    /// The lanes that the kernel cannot answer for, which are all that can have a fault.
    /// `scratch` is left with nothing of use.
    pub(super) fn suspects(&mut self, states: &[u64], scratch: &mut Successors) -> u64 {
        self.run_moves(states, scratch) | self.run_goal(states).fallback
    }
}
