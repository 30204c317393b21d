//! Why a level has no task.

use crate::language::model::Level;

/// What has kept a level from being translated. The evaluator then runs its rules.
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

impl Obstacle {
    /// A clause that tells the user why the search is slow. `None` if it will not be.
    pub fn complaint(self, level: &Level) -> Option<String> {
        let rule = match self {
            Obstacle::TooSmall => return None,
            Obstacle::TooWide => return Some("its states are too large for compiled rules".into()),
            Obstacle::Move(rule) => format!("move {}", level.rules.moves[rule].name.text),
            Obstacle::After => "after".into(),
            Obstacle::Lose => "lose".into(),
            Obstacle::Goal => "goal".into(),
        };
        Some(format!("`{rule}` would not compile"))
    }
}
