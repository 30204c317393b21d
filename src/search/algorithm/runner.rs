//! Runs the batches of a layer: on this thread, or on several if the layer is large.
//! Results are taken in the order of the layer, so the number of threads does not show.

use std::sync::{Arc, Mutex, PoisonError};

use super::order::{Reached, Transition};
use super::space::{BatchMoves, Halt, StateId, StateSpace, Worker};
use crate::base::bits::{ones, sift};
use crate::base::limits::{Limit, ThreadPool, WorkQueue, share_out};
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

/// The most effort that threads take on at once. More would wake them less often, but the limits
/// are not looked at meanwhile, and all the moves that they find are held until they finish.
pub const MOST_SHARED_EFFORT: u64 = 1 << 19;

/// A goal test is a small part of the work on a state. So many are taken to cost one expansion.
const GOAL_TESTS_PER_EXPANSION: usize = 8;

/// A state space, with the workers and threads that test and expand its states.
pub struct BatchRunner<S: StateSpace> {
    pub space: S,
    /// One for each thread that has been at work at the same time. It is never empty.
    workers: Vec<S::Worker>,
    pub thread_pool: Option<Arc<dyn ThreadPool>>,
    pub thresholds: SearchThresholds,
    /// The effort that a recent batch took, by which later work is cut into portions.
    effort_per_batch: u64,
}

/// How many states were expanded, and with what effort.
#[derive(Default)]
pub struct Expanded {
    pub states: usize,
    pub effort: u64,
}

/// What one thread made of one portion of a layer.
struct ExpandedPortion {
    expanded: Expanded,
    moves: Vec<Transition>,
}

/// Why no more states are expanded.
pub enum ExpandError {
    /// The rules have an error in this state, and in none before it.
    Fault(Reached),
    /// What some state leads to has not been worked out.
    Horizon,
    Stopped(Limit),
}

/// What the goal test says of some states.
#[derive(Default)]
pub struct Goals {
    /// The states that meet the goal, in the order in which they were given.
    pub met: Vec<Reached>,
    /// The first state in which testing the goal is an error.
    pub faulty: Option<Reached>,
}

impl<S: StateSpace> BatchRunner<S> {
    pub fn new(space: S, thresholds: SearchThresholds) -> Self {
        let workers = vec![space.worker()];
        Self { space, workers, thread_pool: None, thresholds, effort_per_batch: 0 }
    }

    /// The space and the only worker of a runner that has had no other threads.
    pub fn into_parts(mut self) -> (S, S::Worker) {
        (self.space, self.workers.swap_remove(0))
    }

    pub fn replace_workers(&mut self, worker: S::Worker) {
        self.workers = vec![worker];
    }

    pub fn bytes(&self) -> u64 {
        self.space.bytes() + self.workers.iter().map(Worker::bytes).sum::<u64>()
    }

    pub fn find_goals(&mut self, layer: &[Reached]) -> Result<Goals, Limit> {
        if !self.is_worth_sharing(layer.len() / GOAL_TESTS_PER_EXPANSION) {
            return test_goals(&self.space, &mut self.workers[0], layer);
        }
        let portion = GOAL_TESTS_PER_EXPANSION * self.states_for(self.thresholds.portion_effort);
        let mut goals = Goals::default();
        self.share(layer, portion, test_goals, |part| {
            goals.met.extend(part.met);
            goals.faulty = goals.faulty.or(part.faulty);
        })?;
        Ok(goals)
    }

    /// Those of some states that may have a fault.
    pub fn suspects(&mut self, states: &[Reached]) -> Vec<StateId> {
        let mut suspects = Vec::new();
        for batch in states.chunks(self.space.batch_size()) {
            let ids = batch.iter().map(|reached| reached.state);
            let lanes = self.space.suspects(&mut self.workers[0], ids);
            suspects.extend(ones(lanes).map(|lane| batch[lane].state));
        }
        suspects
    }

    /// Expands the first few of some states, and gives `out` the moves to wanted ones. If the space
    /// had to grow, it may have expanded none.
    #[inline(always)]
    pub fn expand(
        &mut self,
        waiting: &[Reached],
        is_wanted: impl Fn(StateId) -> bool + Sync,
        out: &mut (impl Extend<Transition> + Send),
    ) -> Result<Expanded, ExpandError> {
        let batch_size = self.space.batch_size();
        let mut done = Expanded::default();
        let mut halt = None;
        if self.is_worth_sharing(waiting.len()) {
            let take_portion = |portion: ExpandedPortion| {
                out.extend(portion.moves);
                done.states += portion.expanded.states;
                done.effort += portion.expanded.effort;
            };
            halt = self.expand_together(waiting, &is_wanted, take_portion).err();
        } else {
            let batch = &waiting[..waiting.len().min(batch_size)];
            match expand_batch(&self.space, &mut self.workers[0], batch, is_wanted, out) {
                Ok(effort) => done = Expanded { states: batch.len(), effort },
                Err(why) => halt = Some(why),
            }
        }

        if done.states >= batch_size {
            self.effort_per_batch = done.effort / (done.states / batch_size) as u64;
        }
        match halt {
            None => Ok(done),
            Some(Halt::Full) => {
                self.space.make_room(&self.workers, self.thread_pool.as_deref());
                Ok(done)
            }
            Some(Halt::Fault { lane }) => Err(ExpandError::Fault(waiting[done.states + lane])),
            Some(Halt::Horizon) => Err(ExpandError::Horizon),
            Some(Halt::Stopped(limit)) => Err(ExpandError::Stopped(limit)),
        }
    }

    /// Expands the first of some states on all idle threads. The lane of a fault is then counted
    /// from the start of its portion.
    #[inline(never)]
    fn expand_together(
        &mut self,
        waiting: &[Reached],
        is_wanted: &(impl Fn(StateId) -> bool + Sync),
        take_portion: impl FnMut(ExpandedPortion) + Send,
    ) -> Result<(), Halt> {
        let count = waiting.len().min(self.states_for(MOST_SHARED_EFFORT));
        let portion_size = self.states_for(self.thresholds.portion_effort);
        let expand_portion = |space: &S, worker: &mut S::Worker, portion: &[Reached]| {
            let mut expanded = Expanded::default();
            let mut moves = Vec::with_capacity(2 * portion.len());
            for batch in portion.chunks(space.batch_size()) {
                match expand_batch(space, worker, batch, is_wanted, &mut moves) {
                    Ok(effort) => expanded.effort += effort,
                    Err(Halt::Fault { lane }) => {
                        return Err(Halt::Fault { lane: expanded.states + lane });
                    }
                    Err(halt) => return Err(halt),
                }
                expanded.states += batch.len();
            }
            Ok(ExpandedPortion { expanded, moves })
        };
        self.share(&waiting[..count], portion_size, expand_portion, take_portion)
    }

    /// How many states, in whole batches, take about this much effort.
    pub fn states_for(&self, effort: u64) -> usize {
        let batches = (effort / self.effort_per_batch.max(1)).max(1);
        batches as usize * self.space.batch_size()
    }

    #[inline(always)]
    fn is_worth_sharing(&self, states: usize) -> bool {
        let Some(pool) = &self.thread_pool else { return false };
        states > self.states_for(self.thresholds.least_shared_effort) && pool.has_idle_threads()
    }

    /// Cuts some states into portions, and runs `work` on each, on whichever thread is free.
    /// `take_result` is given what they come to, in order.
    fn share<R: Send, E: Send>(
        &mut self,
        states: &[Reached],
        portion_size: usize,
        work: impl Fn(&S, &mut S::Worker, &[Reached]) -> Result<R, E> + Sync,
        take_result: impl FnMut(R) + Send,
    ) -> Result<(), E> {
        self.space.set_shared(true);
        let space = &self.space;
        let spare_workers = Mutex::new(&mut self.workers);
        let lock_spare = || spare_workers.lock().unwrap_or_else(PoisonError::into_inner);
        let portions = states.chunks(portion_size);
        let take_part = |queue: &WorkQueue<_, R, E>| {
            // Each thread borrows a worker, and leaves it for the next time.
            let mut worker = lock_spare().pop().unwrap_or_else(|| space.worker());
            queue.work_through(|portion| work(space, &mut worker, portion));
            lock_spare().push(worker);
        };
        let result = share_out(self.thread_pool.as_deref(), portions, take_part, take_result);
        self.space.set_shared(false);
        result
    }
}

fn test_goals<S: StateSpace>(
    space: &S,
    worker: &mut S::Worker,
    states: &[Reached],
) -> Result<Goals, Limit> {
    let mut goals = Goals::default();
    for batch in states.chunks(space.batch_size()) {
        let test = space.test_goals(worker, batch.iter().map(|reached| reached.state))?;
        goals.met.extend(ones(test.met).map(|lane| batch[lane]));
        if goals.faulty.is_none() {
            goals.faulty = ones(test.faulty).next().map(|lane| batch[lane]);
        }
    }
    Ok(goals)
}

/// Expands one batch, and gives `out` the moves to wanted states. Returns the effort.
#[inline(always)]
fn expand_batch<S: StateSpace>(
    space: &S,
    worker: &mut S::Worker,
    batch: &[Reached],
    is_wanted: impl Fn(StateId) -> bool,
    out: &mut impl Extend<Transition>,
) -> Result<u64, Halt> {
    let effort = space.expand(worker, batch.iter().map(|reached| reached.state))?;
    let moves = worker.moves();
    let move_count = moves.to.len() as u64;
    with_wide_vectors(
        #[inline(always)]
        move || keep_wanted(moves, batch, is_wanted, out),
    );
    Ok(effort + move_count)
}

/// Gives `out` those moves of a batch that lead to wanted states.
#[inline(always)]
fn keep_wanted(
    moves: BatchMoves,
    batch: &[Reached],
    is_wanted: impl Fn(StateId) -> bool,
    out: &mut impl Extend<Transition>,
) {
    sift(
        moves.to,
        |&to| is_wanted(to),
        #[inline(always)]
        |chunk, passed| {
            let lanes = &moves.from_lane[chunk.clone()];
            let costs = &moves.cost[chunk.clone()];
            let targets = &moves.to[chunk];
            let transition = |index: usize| Transition {
                from: batch[usize::from(lanes[index])],
                to: targets[index],
                cost: costs[index],
            };
            out.extend(passed.iter().map(|&index| transition(index.into())));
        },
    );
}
