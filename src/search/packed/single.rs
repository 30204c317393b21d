//! The moves and the goal test of one packed state: by bytecode where it can, and else by the plain
//! evaluator, which alone knows errors. Both give a state's successors in the same order, so it
//! makes no difference when a thread changes over.

use std::sync::Arc;

use crate::base::limits::{Limit, Limits};
use crate::compile::Compiled;
use crate::compile::bytecode::{Bytecode, Interruption, SuccessorSink, Vm};
use crate::compile::kernel::Successors;
use crate::language::eval::{Machine, Stop, Why, World};
use crate::language::model::{Move, State};
use crate::search::algorithm::{GoalTest, Halt};

/// One batch's successors are held in a buffer that doubles, and then once more among those seen.
const COPIES_OF_A_SUCCESSOR: u64 = 3;

/// One thread's means of taking states one at a time. Each method is given the words of a state.
pub struct SingleStates<'w, 'l> {
    rules: Arc<Compiled>,
    limits: &'w Limits,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub is_tolerant: bool,
    /// The first error that it has met.
    pub first_fault: Option<Stop>,
    /// It is made when it is first needed.
    vm: Option<Box<Vm<'w>>>,
    evaluator: Machine<'w, 'l>,
    /// How many moves and rounds the evaluator has made.
    evaluator_work: u64,
    /// The most words that one batch may lead to.
    most_words: u64,
    /// The state that the evaluator works on.
    state: State,
    /// The copy of it on which a move is made.
    next: State,
    /// The moves to try in it.
    choices: Vec<Move>,
}

impl<'w, 'l> SingleStates<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        rules: Arc<Compiled>,
        start: &State,
        limits: &'w Limits,
    ) -> Self {
        Self {
            limits,
            is_tolerant: false,
            first_fault: None,
            vm: None,
            evaluator: Machine::within(world, limits),
            evaluator_work: 0,
            most_words: limits.memory_limit() / COPIES_OF_A_SUCCESSOR / size_of::<u64>() as u64,
            state: start.clone(),
            next: State::default(),
            choices: rules.choices.clone().unwrap_or_default(),
            rules,
        }
    }

    fn is_bytecode_due(&self) -> bool {
        self.evaluator_work >= self.rules.thresholds.work_for_bytecode
    }

    /// Runs some routines on a state. `None` if there is no bytecode, or it has escaped.
    fn by_bytecode<T>(
        &mut self,
        words: &[u64],
        run: impl FnOnce(&mut Vm, &Bytecode, &Compiled) -> Result<T, Interruption>,
    ) -> Result<Option<T>, Limit> {
        let world = self.evaluator.world;
        let rules = &*self.rules;
        let Some(bytecode) = rules.bytecode(world) else { return Ok(None) };
        let new_vm = || Box::new(Vm::new(bytecode, world, rules.layout.clone(), self.limits));
        let vm = self.vm.get_or_insert_with(new_vm);
        vm.unpack(words);
        match run(vm, bytecode, rules) {
            Ok(result) => Ok(Some(result)),
            Err(Interruption::Escape) => Ok(None),
            Err(Interruption::Limit(limit)) => Err(limit),
        }
    }

    /// Tests the goal, as if the state were in the first lane of a batch.
    pub fn test_goal(&mut self, words: &[u64]) -> Result<GoalTest, Limit> {
        if self.is_bytecode_due()
            && let Some(is_goal) =
                self.by_bytecode(words, |vm, bytecode, _| vm.is_goal(bytecode))?
        {
            return Ok(GoalTest { met: is_goal.into(), faulty: 0 });
        }
        self.rules.layout.unpack(words, &mut self.state);
        let is_goal = self.evaluator.is_goal(&self.state);
        self.note_evaluator_work();
        self.evaluator.heed_limits(words.len())?;
        match is_goal {
            Ok(is_goal) => Ok(GoalTest { met: is_goal.into(), faulty: 0 }),
            Err(Stop { why: Why::Limit(limit), .. }) => Err(limit),
            Err(fault) => {
                self.first_fault.get_or_insert(fault);
                Ok(GoalTest { met: 0, faulty: u64::from(!self.is_tolerant) })
            }
        }
    }

    fn note_evaluator_work(&mut self) {
        self.evaluator_work = self.evaluator_work.saturating_add(1 + self.evaluator.rounds());
    }

    /// Adds the successors by the moves that the kernel lacks, and says whether it could.
    pub fn add_left_out(
        &mut self,
        words: &[u64],
        lane: usize,
        out: &mut Successors,
    ) -> Result<bool, Halt> {
        let mut sink = SuccessorSink { out, lane, most_words: self.most_words };
        let made = self.by_bytecode(words, |vm, bytecode, rules| {
            vm.make_moves(bytecode, rules.left_out.moves.iter().copied(), &mut sink)
        });
        Ok(made.map_err(Halt::Stopped)?.is_some())
    }

    /// Adds all the successors of a state.
    pub fn expand(&mut self, words: &[u64], lane: usize, out: &mut Successors) -> Result<(), Halt> {
        // The successors of this state would have a tick that the layout cannot express.
        if self.rules.layout.is_at_horizon(words) {
            return Err(Halt::Horizon);
        }
        if self.is_bytecode_due() {
            let all_rules = 0..self.evaluator.level.rules.moves.len();
            let mut sink = SuccessorSink { out, lane, most_words: self.most_words };
            let made = self.by_bytecode(words, |vm, bytecode, _| {
                vm.make_moves(bytecode, all_rules, &mut sink)
            });
            if made.map_err(Halt::Stopped)?.is_some() {
                return Ok(());
            }
        }
        self.expand_by_evaluator(words, lane, out)
    }

    fn expand_by_evaluator(
        &mut self,
        words: &[u64],
        lane: usize,
        out: &mut Successors,
    ) -> Result<(), Halt> {
        let width = words.len();
        self.rules.layout.unpack(words, &mut self.state);
        if self.rules.choices.is_none()
            && let Err(stop) = self.evaluator.choices(&self.state, &mut self.choices)
        {
            self.meet(stop, lane)?;
        }
        for choice in 0..self.choices.len() {
            self.evaluator.heed_limits(width).map_err(Halt::Stopped)?;
            self.next.clone_from(&self.state);
            let made = self.evaluator.make(&self.choices[choice], &mut self.next);
            self.note_evaluator_work();
            match made {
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
