//! Why a level has no task.

use crate::language::model::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Its search would be over before its rules were compiled.
    TooSmall,
    TooWide,
    /// These are too large to unroll: a move, by its number, and the other kinds of rule.
    Move(usize),
    After,
    Lose,
    Goal,
}

impl Obstacle {
    /// A clause for someone who waits. `None` if there is nothing to wait for.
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
