//! The moves and the goal test of packed states: by the kernel where it can, else by the
//! plain evaluator.

use std::sync::Arc;

use crate::base::bits::ones;
use crate::base::limits::{Limit, Limits};
use crate::compile::Compiled;
use crate::compile::kernel::{Interpreter, Kernel, LANES, Routine, RoutineOutput, Successors};
use crate::compile::task::Layout;
use crate::language::eval::{Machine, Stop, World};
use crate::language::model::{Move, State};
use crate::search::algorithm::{GoalTest, Halt};

/// How many states the plain evaluator takes at a time, and how many fast states each is worth.
const PLAIN_BATCH: usize = 16;
pub const PLAIN_EFFORT: u64 = 64;
/// A batch has no more words than this, unless one state has.
const MOST_BATCH_WORDS: usize = 4096;
/// One batch's successors are held in a buffer that doubles, and then once more among those seen.
const COPIES_OF_A_SUCCESSOR: u64 = 3;

impl Compiled {
    pub(super) fn batch_size(&self) -> usize {
        match self.kernel {
            Ok(_) => LANES,
            Err(_) => (MOST_BATCH_WORDS / self.layout.words).clamp(1, PLAIN_BATCH),
        }
    }
}

/// Compiled rules, and the scratch space that one thread needs to run them.
pub struct Expander<'w, 'l> {
    rules: Arc<Compiled>,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub(super) is_tolerant: bool,
    /// The first error that was passed over.
    pub(super) tolerated: Option<Stop>,
    registers: Option<Box<Interpreter>>,
    machine: Machine<'w, 'l>,
    /// The most words that one batch may lead to.
    most_words: u64,
    state: State,
    next: State,
    choices: Vec<Move>,
}

impl<'w, 'l> Expander<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        rules: Arc<Compiled>,
        start: &State,
        limits: &'w Limits,
    ) -> Self {
        Self {
            is_tolerant: false,
            tolerated: None,
            registers: rules
                .kernel
                .as_ref()
                .ok()
                .map(|kernel| Box::new(Interpreter::new(kernel))),
            machine: Machine::within(world, limits),
            most_words: limits.memory_limit() / COPIES_OF_A_SUCCESSOR / size_of::<u64>() as u64,
            state: start.clone(),
            next: State::default(),
            choices: rules.choices.clone().unwrap_or_default(),
            rules,
        }
    }

    #[inline]
    fn layout(&self) -> &Layout {
        &self.rules.layout
    }

    /// Runs one routine of the kernel. Without a kernel, every lane falls back.
    #[inline]
    fn run(
        &mut self,
        routine: fn(&Kernel) -> &Routine,
        states: &[u64],
        out: &mut Successors,
    ) -> RoutineOutput {
        let width = self.layout().words;
        match self.rules.kernel.as_ref().ok().zip(self.registers.as_mut()) {
            Some((kernel, registers)) => registers.run(routine(kernel), states, width, out),
            None => {
                RoutineOutput { result: 0, fallback: u64::MAX >> (LANES - states.len() / width) }
            }
        }
    }

    fn unpack(&mut self, states: &[u64], lane: usize) {
        let layout = &self.rules.layout;
        layout.unpack(&states[lane * layout.words..][..layout.words], &mut self.state);
    }

    pub(super) fn test_goals(&mut self, states: &[u64]) -> Result<GoalTest, Limit> {
        let RoutineOutput { result, fallback } =
            self.run(|kernel| &kernel.goal, states, &mut Successors::default());
        let mut test = GoalTest { met: result & !fallback, faulty: 0 };
        for lane in ones(fallback) {
            self.unpack(states, lane);
            let is_goal = self.machine.is_goal(&self.state);
            self.machine.heed_limits(self.layout().words)?;
            match is_goal {
                Ok(is_goal) => test.met |= u64::from(is_goal) << lane,
                Err(stop) => test.faulty |= u64::from(self.is_fatal(stop)) << lane,
            }
        }
        Ok(test)
    }

    /// By the kernel alone. Returns the lanes that it cannot answer for.
    #[inline]
    pub(super) fn run_moves(&mut self, states: &[u64], out: &mut Successors) -> u64 {
        out.clear();
        self.run(|kernel| &kernel.moves, states, out).fallback
    }

    /// Returns the effort.
    pub(super) fn expand(&mut self, states: &[u64], out: &mut Successors) -> Result<u64, Halt> {
        let width = self.layout().words;
        let fallback = self.run_moves(states, out);
        if fallback != 0 {
            out.remove_lanes(fallback, width);
        }
        for lane in ones(fallback) {
            self.expand_by_evaluator(states, lane, out)?;
        }
        let compiled = self
            .registers
            .as_mut()
            .map_or(0, |own| LANES as u64 + std::mem::take(&mut own.repeated));
        Ok(compiled + PLAIN_EFFORT * u64::from(fallback.count_ones()))
    }

    /// The lanes that the kernel leaves to the evaluator, which are all that can have a fault.
    /// `scratch` is left with nothing of use.
    pub(super) fn suspects(&mut self, states: &[u64], scratch: &mut Successors) -> u64 {
        let of_moves = self.run_moves(states, scratch);
        of_moves | self.run(|kernel| &kernel.goal, states, scratch).fallback
    }

    fn expand_by_evaluator(
        &mut self,
        states: &[u64],
        lane: usize,
        out: &mut Successors,
    ) -> Result<(), Halt> {
        let width = self.layout().words;
        if self.layout().is_at_horizon(&states[lane * width..][..width]) {
            return Err(Halt::Fault(lane));
        }
        self.unpack(states, lane);
        if self.rules.choices.is_none()
            && let Err(stop) = self.machine.choices(&self.state, &mut self.choices)
        {
            self.excuse(stop, lane)?;
        }
        for choice in 0..self.choices.len() {
            self.machine.heed_limits(width).map_err(Halt::Stopped)?;
            self.next.clone_from(&self.state);
            match self.machine.make(&self.choices[choice], &mut self.next) {
                Ok(_) if (out.len * width) as u64 > self.most_words => {
                    return Err(Halt::Stopped(Limit::Memory));
                }
                Ok(cost) => self.rules.layout.pack(&self.next, out.push(lane, cost, width)),
                Err(stop) if stop.is_fault() => self.excuse(stop, lane)?,
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Passes over a fault, if that may be done.
    fn excuse(&mut self, fault: Stop, lane: usize) -> Result<(), Halt> {
        self.machine.heed_limits(0).map_err(Halt::Stopped)?;
        if self.is_fatal(fault) { Err(Halt::Fault(lane)) } else { Ok(()) }
    }

    fn is_fatal(&mut self, fault: Stop) -> bool {
        self.tolerated.get_or_insert(fault);
        !self.is_tolerant
    }
}
