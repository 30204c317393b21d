//! Runs the batches of a layer: on this thread, or on several if the layer is large.
//! Results are taken in the order of the layer, so the number of threads does not show.

use std::sync::{Arc, Mutex, PoisonError};

use super::space::{Halt, Reached, StateId, StateSpace, Step, Steps, Worker};
use crate::base::bits::{ones, sift};
use crate::base::limits::{Limit, ThreadPool, share_out};
use crate::base::processor::with_wide_vectors;
use crate::base::search_thresholds::SearchThresholds;

/// Counted in fast states: the least work that repays calling for help, the most that is done
/// between two looks at the limits, and what a thread takes at a time. Tests share nearly all.
pub const MOST_SHARED: u64 = 1 << 19;

pub struct BatchRunner<S: StateSpace> {
    pub space: S,
    /// Never empty.
    workers: Vec<S::Worker>,
    pub thread_pool: Option<Arc<dyn ThreadPool>>,
    /// That of a recent batch.
    effort_a_batch: u64,
    pub thresholds: SearchThresholds,
}

/// How many states were expanded, and with what effort.
#[derive(Default)]
pub struct Expanded {
    pub states: usize,
    pub effort: u64,
}

/// Why no more states are expanded.
pub enum Setback {
    /// The rules have an error in this state, and in none before it.
    Fault(Reached),
    Stopped(Limit),
}

/// What the goal test says of some states.
#[derive(Default)]
pub struct Goals {
    pub met: Vec<Reached>,
    /// The first in which the goal is an error.
    pub faulty: Option<Reached>,
}

impl<S: StateSpace> BatchRunner<S> {
    pub fn new(space: S, thresholds: SearchThresholds) -> Self {
        Self {
            workers: vec![space.worker()],
            space,
            thread_pool: None,
            effort_a_batch: 0,
            thresholds,
        }
    }

    /// For a runner that has had no thread_pool.
    pub fn disband(mut self) -> (S, S::Worker) {
        (self.space, self.workers.swap_remove(0))
    }

    pub fn bytes(&self) -> u64 {
        self.space.bytes() + self.workers.iter().map(Worker::bytes).sum::<u64>()
    }

    pub fn find_goals(&mut self, layer: &[Reached]) -> Result<Goals, Limit> {
        // A goal test is a small part of the work on a state.
        if !self.is_worth_sharing(layer.len() / 8) {
            return test_goals(&self.space, &mut self.workers[0], layer);
        }
        let (parts, stop) =
            self.share(layer, 8 * self.states_for(self.thresholds.portion_effort), test_goals);
        let join = |mut all: Goals, part: Goals| {
            all.met.extend(part.met);
            Goals { faulty: all.faulty.or(part.faulty), ..all }
        };
        stop.map_or(Ok(parts.into_iter().fold(Goals::default(), join)), Err)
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

    /// Expands the first few of some states, and gives `out` the moves to wanted ones.
    #[inline(always)]
    pub fn expand(
        &mut self,
        waiting: &[Reached],
        is_wanted: impl Fn(StateId) -> bool + Sync,
        out: &mut impl Extend<Step>,
    ) -> Result<Expanded, Setback> {
        let mut done = Expanded::default();
        let size = self.space.batch_size();
        let halt = if self.is_worth_sharing(waiting.len()) {
            let (parts, halt) = self.expand_together(waiting, &is_wanted);
            for (part, steps) in parts {
                out.extend(steps);
                done.states += part.states;
                done.effort += part.effort;
            }
            halt
        } else {
            let batch = &waiting[..waiting.len().min(size)];
            let effort = expand(&self.space, &mut self.workers[0], batch, is_wanted, out);
            effort
                .map(|effort| done = Expanded { states: batch.len(), effort })
                .err()
        };
        if done.states >= size {
            self.effort_a_batch = done.effort / (done.states / size) as u64;
        }
        match halt {
            Some(Halt::Fault(lane)) => return Err(Setback::Fault(waiting[done.states + lane])),
            Some(Halt::Stopped(limit)) => return Err(Setback::Stopped(limit)),
            Some(Halt::Full) => self.space.make_room(&self.workers, self.thread_pool.as_deref()),
            None => {}
        }
        Ok(done)
    }

    /// The portions that were expanded before the first that was not, and why that one was not.
    #[inline(never)]
    fn expand_together(
        &mut self,
        waiting: &[Reached],
        is_wanted: &(impl Fn(StateId) -> bool + Sync),
    ) -> (Vec<(Expanded, Vec<Step>)>, Option<Halt>) {
        let round = &waiting[..waiting.len().min(self.states_for(MOST_SHARED))];
        self.share(
            round,
            self.states_for(self.thresholds.portion_effort),
            |space, worker, portion| {
                let mut done = Expanded::default();
                let mut steps = Vec::with_capacity(2 * portion.len());
                for batch in portion.chunks(space.batch_size()) {
                    let effort = expand(space, worker, batch, is_wanted, &mut steps);
                    done.effort += effort.map_err(|halt| match halt {
                        Halt::Fault(lane) => Halt::Fault(done.states + lane),
                        other => other,
                    })?;
                    done.states += batch.len();
                }
                Ok((done, steps))
            },
        )
    }

    /// How many states, in whole batches, take about this much effort.
    pub fn states_for(&self, effort: u64) -> usize {
        (effort / self.effort_a_batch.max(1)).max(1) as usize * self.space.batch_size()
    }

    #[inline(always)]
    fn is_worth_sharing(&self, states: usize) -> bool {
        self.thread_pool.as_ref().is_some_and(|thread_pool| {
            states > self.states_for(self.thresholds.least_shared_effort)
                && thread_pool.has_idle_threads()
        })
    }

    fn share<R: Send, E: Send>(
        &mut self,
        states: &[Reached],
        portion: usize,
        work: impl Fn(&S, &mut S::Worker, &[Reached]) -> Result<R, E> + Sync,
    ) -> (Vec<R>, Option<E>) {
        self.space.set_shared(true);
        let space = &self.space;
        let idle = Mutex::new(&mut self.workers);
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        let results = share_out(self.thread_pool.as_deref(), states.chunks(portion), |portions| {
            let mut worker = idle().pop().unwrap_or_else(|| space.worker());
            portions.work_through(|portion| work(space, &mut worker, portion));
            idle().push(worker);
        });
        self.space.set_shared(false);
        (results.finished, results.failure)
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
        goals.faulty = goals.faulty.or(ones(test.faulty).next().map(|lane| batch[lane]));
    }
    Ok(goals)
}

/// Returns the effort.
#[inline(always)]
fn expand<S: StateSpace>(
    space: &S,
    worker: &mut S::Worker,
    batch: &[Reached],
    is_wanted: impl Fn(StateId) -> bool,
    out: &mut impl Extend<Step>,
) -> Result<u64, Halt> {
    let effort = space.expand(worker, batch.iter().map(|reached| reached.state))?;
    let steps = worker.steps();
    let moves = steps.to.len() as u64;
    with_wide_vectors(
        #[inline(always)]
        move || keep_wanted(steps, batch, is_wanted, out),
    );
    Ok(effort + moves)
}

#[inline(always)]
fn keep_wanted(
    steps: Steps,
    batch: &[Reached],
    is_wanted: impl Fn(StateId) -> bool,
    out: &mut impl Extend<Step>,
) {
    sift(
        steps.to,
        |&to| is_wanted(to),
        #[inline(always)]
        |chunk, passed| {
            let lanes = &steps.from_lane[chunk.clone()];
            let costs = &steps.cost[chunk.clone()];
            let to = &steps.to[chunk];
            let step = |index: usize| Step {
                from: batch[usize::from(lanes[index])],
                to: to[index],
                cost: costs[index],
            };
            out.extend(passed.iter().map(|&index| step(index.into())));
        },
    );
}
