//! One level of a series as the search sees it: moves from memory, or else from the evaluator.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::memory::MoveMemory;
use crate::base::costs::Costs;
use crate::base::limits::{Limit, Limits};
use crate::compile::kernel::LANES;
use crate::language::eval::{Machine, Stop, Why, World};
use crate::language::model::{Move, State};
use crate::search::algorithm::{BatchMoves, GoalTest, Halt, StateId, StateSpace, Worker};

/// What a search has needed of the evaluator.
#[derive(Clone, Copy, Default)]
pub struct Toil {
    /// How many states it has worked out.
    pub states: u64,
    /// How many moves, rounds and looks at a cell those have taken.
    pub steps: u64,
    /// Whether it has stopped the search as if at the state limit, since the rules have an error
    /// somewhere, or it has done as much as it may. That proves nothing.
    pub has_given_up: bool,
}

/// A level's state graph, for a search on one thread.
pub struct Recalled<'r> {
    /// The only worker, until the search takes it.
    worker: Mutex<Option<Recaller<'r>>>,
    start: StateId,
    costs: Costs,
    /// How many states the memory has.
    known_states: AtomicUsize,
    bytes: AtomicUsize,
}

/// The memory, with the evaluator that fills it, and the moves of the latest batch.
pub struct Recaller<'r> {
    memory: &'r mut MoveMemory,
    machine: Machine<'r, 'r>,
    toil: &'r mut Toil,
    most_steps: u64,
    most_bytes: usize,
    /// The state that the evaluator works on, and the copy of it on which a move is made.
    state: State,
    next: State,
    choices: Vec<Move>,
    lanes: Vec<u8>,
    targets: Vec<StateId>,
    costs: Vec<u64>,
}

/// Where a search begins, and how much it may ask of the evaluator.
pub struct Outset {
    pub state: State,
    /// What `MoveMemory::turn_to` has given for that state.
    pub id: StateId,
    /// It gives up once `Toil::steps` is past this, or the memory holds more than `most_bytes`.
    pub most_steps: u64,
    pub most_bytes: usize,
}

impl<'r> Recalled<'r> {
    /// The memory must have been turned to this world.
    pub fn new(
        world: &'r World<'r>,
        memory: &'r mut MoveMemory,
        outset: Outset,
        toil: &'r mut Toil,
        limits: &'r Limits,
    ) -> Self {
        let costs = memory.costs;
        let known_states = memory.count_states().into();
        let bytes = memory.bytes().into();
        let worker = Recaller {
            memory,
            machine: Machine::within(world, limits),
            toil,
            most_steps: outset.most_steps,
            most_bytes: outset.most_bytes,
            state: outset.state,
            next: State::default(),
            choices: Vec::new(),
            lanes: Vec::with_capacity(LANES),
            targets: Vec::with_capacity(LANES),
            costs: Vec::new(),
        };
        Self { worker: Mutex::new(Some(worker)), start: outset.id, costs, known_states, bytes }
    }
}

impl Recaller<'_> {
    /// Has the evaluator add a finding for a state, and says whether it is a goal.
    #[inline(never)]
    fn work_out(&mut self, id: StateId) -> Result<bool, Limit> {
        if self.toil.steps > self.most_steps || self.memory.bytes() > self.most_bytes {
            return Err(self.give_up());
        }
        let mut inquiry = std::mem::take(&mut self.memory.inquiry);
        self.memory.begin_finding(&mut inquiry);
        self.machine.inquiry = Some(inquiry);
        let evaluated = self.evaluate(id);
        let mut inquiry = self.machine.inquiry.take().unwrap_or_default();
        self.toil.states += 1;
        self.toil.steps += std::mem::take(&mut inquiry.looks);
        if let Ok(is_goal) = evaluated {
            self.memory.end_finding(id, is_goal, &mut inquiry);
        }
        self.memory.inquiry = inquiry;
        evaluated.map_err(|stop| match stop.why {
            Why::Limit(limit) => limit,
            _ => self.give_up(),
        })
    }

    fn give_up(&mut self) -> Limit {
        self.toil.has_given_up = true;
        Limit::States
    }

    /// Says whether a state is a goal, and if not, gives the memory its moves.
    fn evaluate(&mut self, id: StateId) -> Result<bool, Stop> {
        self.memory.unpack(id, &mut self.state);
        let is_goal = self.machine.is_goal(&self.state)?;
        self.toil.steps += 1 + self.machine.rounds();
        if is_goal {
            return Ok(true);
        }
        let Some(fixed) = self.memory.choices.take() else {
            let mut choices = std::mem::take(&mut self.choices);
            self.machine.choices(&self.state, &mut choices)?;
            self.make_moves(&choices)?;
            self.choices = choices;
            return Ok(false);
        };
        let made = self.make_moves(&fixed);
        self.memory.choices = Some(fixed);
        made.map(|()| false)
    }

    fn make_moves(&mut self, choices: &[Move]) -> Result<(), Stop> {
        for choice in choices {
            self.next.clone_from(&self.state);
            let made = self.machine.make(choice, &mut self.next);
            self.toil.steps += 1 + self.machine.rounds();
            match made {
                Ok(cost) => self.memory.add_move(&self.next, cost),
                Err(stop) if stop.is_refusal() => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}

impl Worker for Recaller<'_> {
    #[inline]
    fn moves(&self) -> BatchMoves<'_> {
        let cost = &self.costs[..self.targets.len()];
        BatchMoves { from_lane: &self.lanes, to: &self.targets, cost }
    }
}

impl<'r> StateSpace for Recalled<'r> {
    type Worker = Recaller<'r>;

    fn worker(&self) -> Recaller<'r> {
        let worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner).take();
        worker.expect("the search has one thread")
    }

    fn start(&self) -> StateId {
        self.start
    }

    fn id_limit(&self) -> usize {
        self.known_states.load(Relaxed)
    }

    fn costs(&self) -> Costs {
        self.costs
    }

    fn batch_size(&self) -> usize {
        LANES
    }

    /// This finds the moves too, since every state is tested before it is expanded.
    #[inline]
    fn test_goals(
        &self,
        worker: &mut Recaller,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        let mut met = 0;
        for (lane, id) in batch.enumerate() {
            let is_goal = match worker.memory.recall(id) {
                Some(is_goal) => is_goal,
                None => {
                    let is_goal = worker.work_out(id)?;
                    self.known_states.store(worker.memory.count_states(), Relaxed);
                    self.bytes.store(worker.memory.bytes(), Relaxed);
                    is_goal
                }
            };
            met |= u64::from(is_goal) << lane;
        }
        Ok(GoalTest { met, faulty: 0 })
    }

    /// The search has ended before any state with an error is known to it.
    fn suspects(&self, _: &mut Recaller, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    #[inline]
    fn expand(
        &self,
        worker: &mut Recaller,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        let Recaller { memory, lanes, targets, costs, .. } = worker;
        lanes.clear();
        targets.clear();
        if self.costs != Costs::AllOne {
            costs.clear();
        }
        for (lane, id) in batch.enumerate() {
            let (to, at_costs) = memory.moves(id);
            for &target in to {
                lanes.push(lane as u8);
                targets.push(target);
            }
            for &cost in at_costs {
                costs.push(cost);
            }
        }
        if costs.len() < targets.len() {
            costs.resize(targets.len().max(LANES), 1);
        }
        Ok(1)
    }

    fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed) as u64
    }
}
