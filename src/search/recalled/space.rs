//! One level of a series as the search sees it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::memory::MoveMemory;
use super::recaller::{Outset, Recaller, Toil};
use crate::base::costs::Costs;
use crate::base::limits::{Limit, Limits};
use crate::compile::kernel::LANES;
use crate::language::eval::World;
use crate::search::algorithm::{GoalTest, Halt, StateId, StateSpace};

/// A level's state graph, for a search on one thread.
pub struct Recalled<'r> {
    /// The only worker, until the search takes it. It has the memory.
    worker: Mutex<Option<Recaller<'r>>>,
    start: StateId,
    costs: Costs,
    /// How many states the memory has, and how many bytes.
    known_states: AtomicUsize,
    bytes: AtomicUsize,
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
        Self {
            start: outset.id,
            costs: memory.costs,
            known_states: memory.dossiers.len().into(),
            bytes: memory.bytes().into(),
            worker: Mutex::new(Some(Recaller::new(world, memory, outset, toil, limits))),
        }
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

    #[inline]
    fn test_goals(
        &self,
        worker: &mut Recaller,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<GoalTest, Limit> {
        let mut ids = [0; LANES];
        let mut count = 0;
        for id in batch {
            worker.memory.prefetch_dossier(id);
            ids[count] = id;
            count += 1;
        }
        let mut met = 0;
        for (lane, &id) in ids[..count].iter().enumerate() {
            // The state is about to be expanded.
            worker.memory.prefetch_rulings(id);
            let is_goal = match worker.memory.is_goal(id) {
                Some(is_goal) => is_goal,
                None => worker.rule_on_goal(id)?,
            };
            met |= u64::from(is_goal) << lane;
        }
        Ok(GoalTest { met, faulty: 0 })
    }

    /// The worker gives up at an error, so the search never hears of one.
    fn suspects(&self, _: &mut Recaller, _: impl Iterator<Item = StateId>) -> u64 {
        0
    }

    #[inline]
    fn expand(
        &self,
        worker: &mut Recaller,
        batch: impl Iterator<Item = StateId>,
    ) -> Result<u64, Halt> {
        worker.move_count = 0;
        for (id, lane) in batch.zip(0..) {
            if worker.recall_moves(id, lane) {
                continue;
            }
            worker.rule_on_moves(id).map_err(Halt::Stopped)?;
            assert!(worker.recall_moves(id, lane), "a new ruling holds on its own board");
            self.known_states.store(worker.memory.dossiers.len(), Relaxed);
            self.bytes.store(worker.memory.bytes(), Relaxed);
        }
        Ok(1)
    }

    fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed) as u64
    }
}
