//! Why a level has no task.

use crate::language::model::Level;

/// What has kept a level from being translated. Bytecode then runs that rule, or all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Its search would be over before its rules were compiled.
    TooSmall,
    /// Its states have too many words.
    TooWide,
    /// The move with this number is too large to unroll.
    Move(usize),
    /// So is an `after` block.
    After,
    /// So is a `lose` condition.
    Lose,
    /// So is the goal.
    Goal,
}

/// The rules that a kernel lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeftOut {
    /// Indexes into `Rules::moves`.
    pub moves: Vec<usize>,
    pub has_goal: bool,
}

impl LeftOut {
    pub const NOTHING: &LeftOut = &LeftOut { moves: Vec::new(), has_goal: false };
}

impl Obstacle {
    /// A clause that tells the user why the search is slow. `None` if it will not be.
    pub fn complaint(self, level: &Level) -> Option<String> {
        let rule = match self {
            Obstacle::TooSmall => return None,
            Obstacle::TooWide => {
                return Some("its states are too large to search in batches".into());
            }
            Obstacle::Move(rule) => format!("move {}", level.rules.moves[rule].name.text),
            Obstacle::After => "after".into(),
            Obstacle::Lose => "lose".into(),
            Obstacle::Goal => "goal".into(),
        };
        Some(format!("`{rule}` is too large to unroll"))
    }
}
