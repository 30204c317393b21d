//! The smallest part of the way that a piece takes.

use crate::language::model::{BodyId, Cell, Dir};

/// One step or jump.
#[derive(Clone, Copy)]
pub struct Leg {
    pub body: BodyId,
    pub from: Cell,
    pub to: Cell,
    /// `None` for a jump.
    pub step: Option<Dir>,
    /// Whether an `after` block made it.
    pub is_reaction: bool,
}
