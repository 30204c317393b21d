//! A level as it is compiled for one start: what every search of its packed states is made from.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::base::limits::Limits;
use crate::compile::Compiled;
use crate::compile::task::FactoredTask;
use crate::language::eval::World;
use crate::language::model::State;
use crate::search::{Indexing, Packed};

/// A kernel takes one more unit of work for each state with each so many instructions.
const INSTRUCTIONS_PER_WORK: u64 = 1000;
/// The work of a state that bytecode expands. It is a middling figure for the rules that need it.
const BYTECODE_WORK: u64 = 16;

pub struct CompiledLevel<'w> {
    world: &'w World<'w>,
    pub rules: Arc<Compiled>,
    pub start: State,
    limits: &'w Limits,
    /// A short search never asks for it.
    task: OnceCell<Option<Arc<FactoredTask>>>,
}

impl<'w> CompiledLevel<'w> {
    pub fn new(
        world: &'w World<'w>,
        rules: Arc<Compiled>,
        start: State,
        limits: &'w Limits,
    ) -> Self {
        Self { world, rules, start, limits, task: OnceCell::new() }
    }

    /// A space in which no state has been met but the start.
    pub fn space(&self, indexing: Indexing) -> Packed<'w, 'w> {
        Packed::new(self.world, self.rules.clone(), &self.start, indexing, self.limits)
    }

    /// The task that `prove` reads, if the rules have one.
    pub fn task(&self) -> Option<Arc<FactoredTask>> {
        let factored = || self.rules.factored_task(self.world).map(Arc::new);
        self.task.get_or_init(factored).clone()
    }

    /// A task that has the goal, but perhaps no moves. It proves nothing.
    pub fn task_for_goal(&self) -> Option<Arc<FactoredTask>> {
        self.task()
            .or_else(|| self.rules.factored_goal(self.world).map(Arc::new))
    }

    /// About how long a state of a blind search takes, in units of *work*: tenths of a microsecond.
    pub fn state_work(&self) -> u64 {
        match &self.rules.kernel {
            Ok(kernel) if self.rules.task.is_ok() => {
                1 + kernel.moves.code.len() as u64 / INSTRUCTIONS_PER_WORK
            }
            // So small a level has no need of a kernel, nor of anything that a pause could bring.
            _ if self.rules.is_too_small_for_a_kernel() => 1,
            _ => BYTECODE_WORK,
        }
    }
}
