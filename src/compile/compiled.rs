//! A level's rules, ready for a search of packed states.

use std::sync::Arc;

use super::kernel::Kernel;
use super::task::{Layout, Obstacle};
use crate::base::costs::Costs;
use crate::language::model::Move;

/// All that is worked out once for a level. It never changes, so threads can share it.
pub struct Compiled {
    pub layout: Arc<Layout>,
    /// Without one, the plain evaluator takes every state.
    pub kernel: Result<Kernel, Obstacle>,
    pub costs: Costs,
    /// The moves to try, if they are the same in every state.
    pub choices: Option<Vec<Move>>,
}
