//! The moves and the goal test of packed states: by the kernel where it can, else by the
//! plain evaluator.

use std::sync::Arc;

use crate::base::bits::ones;
use crate::base::limits::{Limit, Limits};
use crate::compile::Compiled;
use crate::compile::kernel::{Interpreter, Kernel, LANES, Routine, RoutineOutput, Successors};
use crate::compile::task::Layout;
use crate::language::eval::{Machine, Stop, Why, World};
use crate::language::model::{Move, State};
use crate::search::algorithm::{GoalTest, Halt};

/// How many states make a batch if there is no kernel. The evaluator gains nothing from a large
/// batch, but the lookups of its successors in the table overlap.
const EVALUATOR_BATCH: usize = 16;
/// Such a batch has no more words than this, unless one state has, since all its successors are
/// held at once.
const MOST_BATCH_WORDS: usize = 4096;
/// The effort that the evaluator is reckoned to take for one state.
pub const EVALUATOR_EFFORT: u64 = 64;
/// One batch's successors are held in a buffer that doubles, and then once more among those seen.
const COPIES_OF_A_SUCCESSOR: u64 = 3;

/// The most states that an `Expander` of these rules should be given at once.
pub fn batch_size(rules: &Compiled) -> usize {
    match rules.kernel {
        Ok(_) => LANES,
        Err(_) => (MOST_BATCH_WORDS / rules.layout.words).clamp(1, EVALUATOR_BATCH),
    }
}

/// Compiled rules, and the scratch space that one thread needs to run them. Each method takes a
/// batch as the words of its states, one state after another.
pub struct Expander<'w, 'l> {
    rules: Arc<Compiled>,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub(super) is_tolerant: bool,
    /// The first error that it has met.
    pub(super) first_fault: Option<Stop>,
    /// There is one if the rules have a kernel.
    interpreter: Option<Box<Interpreter>>,
    evaluator: Machine<'w, 'l>,
    /// The most words that one batch may lead to.
    most_words: u64,
    /// The state that the evaluator works on.
    state: State,
    /// The copy of it on which a move is made.
    next: State,
    /// The moves to try in it.
    choices: Vec<Move>,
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
            is_tolerant: false,
            first_fault: None,
            interpreter: kernel.map(|kernel| Box::new(Interpreter::new(kernel))),
            evaluator: Machine::within(world, limits),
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

    /// Runs one routine of the kernel. Without a kernel, every lane falls back on the evaluator.
    #[inline]
    fn run(
        &mut self,
        routine: fn(&Kernel) -> &Routine,
        states: &[u64],
        out: &mut Successors,
    ) -> RoutineOutput {
        let width = self.layout().words;
        if let Ok(kernel) = &self.rules.kernel
            && let Some(interpreter) = &mut self.interpreter
        {
            return interpreter.run(routine(kernel), states, width, out);
        }
        let all_lanes = u64::MAX >> (LANES - states.len() / width);
        RoutineOutput { result: 0, fallback: all_lanes }
    }

    /// Makes the state in one lane the one that the evaluator works on.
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
            let is_goal = self.evaluator.is_goal(&self.state);
            self.evaluator.heed_limits(self.layout().words)?;
            match is_goal {
                Ok(is_goal) => test.met |= u64::from(is_goal) << lane,
                Err(Stop { why: Why::Limit(limit), .. }) => return Err(limit),
                Err(fault) => {
                    self.first_fault.get_or_insert(fault);
                    if !self.is_tolerant {
                        test.faulty |= 1 << lane;
                    }
                }
            }
        }
        Ok(test)
    }

    /// Finds successors by the kernel alone. Returns the lanes that it cannot answer for.
    #[inline]
    pub(super) fn run_moves(&mut self, states: &[u64], out: &mut Successors) -> u64 {
        out.clear();
        self.run(|kernel| &kernel.moves, states, out).fallback
    }

    /// Finds all the successors of a batch. Returns the effort.
    pub(super) fn expand(&mut self, states: &[u64], out: &mut Successors) -> Result<u64, Halt> {
        let fallback = self.run_moves(states, out);
        if fallback != 0 {
            // What the kernel gave for those lanes may be wrong.
            out.remove_lanes(fallback, self.layout().words);
        }
        for lane in ones(fallback) {
            self.expand_by_evaluator(states, lane, out)?;
        }
        let kernel_effort = match &mut self.interpreter {
            Some(interpreter) => LANES as u64 + interpreter.take_repeated(),
            None => 0,
        };
        Ok(kernel_effort + EVALUATOR_EFFORT * u64::from(fallback.count_ones()))
    }

    /// The lanes that the kernel leaves to the evaluator, which are all that can have a fault.
    /// `scratch` is left with nothing of use.
    pub(super) fn suspects(&mut self, states: &[u64], scratch: &mut Successors) -> u64 {
        let in_moves = self.run_moves(states, scratch);
        let in_goal = self.run(|kernel| &kernel.goal, states, scratch).fallback;
        in_moves | in_goal
    }

    fn expand_by_evaluator(
        &mut self,
        states: &[u64],
        lane: usize,
        out: &mut Successors,
    ) -> Result<(), Halt> {
        let width = self.layout().words;
        // The successors of this state would have a tick that the layout cannot express.
        if self.layout().is_at_horizon(&states[lane * width..][..width]) {
            return Err(Halt::Horizon);
        }
        self.unpack(states, lane);
        if self.rules.choices.is_none()
            && let Err(stop) = self.evaluator.choices(&self.state, &mut self.choices)
        {
            self.meet(stop, lane)?;
        }
        for choice in 0..self.choices.len() {
            self.evaluator.heed_limits(width).map_err(Halt::Stopped)?;
            self.next.clone_from(&self.state);
            match self.evaluator.make(&self.choices[choice], &mut self.next) {
                Ok(_) if (out.len * width) as u64 > self.most_words => {
                    return Err(Halt::Stopped(Limit::Memory));
                }
                Ok(cost) => self.rules.layout.pack(&self.next, out.push(lane, cost, width)),
                Err(stop) if stop.is_refusal() => {}
                Err(stop) => self.meet(stop, lane)?,
            }
        }
        Ok(())
    }

    /// Halts at a limit, and at a fault unless faults are tolerated.
    fn meet(&mut self, stop: Stop, lane: usize) -> Result<(), Halt> {
        if let Why::Limit(limit) = stop.why {
            return Err(Halt::Stopped(limit));
        }
        self.evaluator.heed_limits(0).map_err(Halt::Stopped)?;
        self.first_fault.get_or_insert(stop);
        if self.is_tolerant { Ok(()) } else { Err(Halt::Fault { lane }) }
    }
}
