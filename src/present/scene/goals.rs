//! How a level's goal is shown to a player: as outlines on the board, and in words.

use super::names::spaced;
use super::palette::GOAL;
use super::pieces::joins;
use super::stage::Stage;
use crate::language::eval::Landmark;
use crate::language::model::{BodyId, Cell, Colour, Goal, Owner, Sides};

/// One cell of the outline that shows where the goal wants a piece.
pub struct GoalMark {
    pub wanted: Owner,
    pub cell: Cell,
    /// The sides on which the outline goes on into another cell.
    pub joins: Sides,
}

impl Stage<'_> {
    /// The piece whose outline stands for a landmark. A player of one cell gets a plain ring in
    /// place of an outline, and so gives `None`.
    pub fn awaited_piece(&self, wanted: Owner) -> Option<BodyId> {
        let level = self.level;
        // A member without a name of its own is the more typical of its group.
        let nameless = level.owned_by(wanted).find(|&body| level.piece_name(body).is_none());
        let body = nameless.or(level.owned_by(wanted).next())?;
        let has_outline = level.avatar() != Some(body) || level.bodies[body].shape.len() > 1;
        has_outline.then_some(body)
    }

    pub fn landmark_colour(&self, wanted: Owner) -> Colour {
        self.awaited_piece(wanted)
            .map_or(GOAL, |body| self.piece(body).colour)
    }

    pub fn landmark_name(&self, wanted: Owner) -> String {
        if self.awaited_piece(wanted).is_none() {
            return "goal".into();
        }
        let name = match wanted {
            Owner::Single(piece) => &self.level.rules.pieces[piece],
            Owner::Group(group) => &self.level.rules.groups[group],
        };
        format!("goal of {}", spaced(&name.text))
    }

    /// A mark for each cell of the board that a piece covers when it stands at a landmark.
    pub fn goal_marks(&self) -> Vec<GoalMark> {
        let topology = self.level.board.topology;
        let one_cell = [Cell::default()];
        let mut marks = Vec::new();
        for &Landmark { cell: anchor, wanted } in &self.landmarks {
            let shape: &[Cell] = match self.awaited_piece(wanted) {
                Some(body) => &self.level.bodies[body].shape,
                None => &one_cell,
            };
            for &offset in shape {
                let cell = topology.shifted(anchor, offset);
                if self.level.board.contains(cell) {
                    let joins = joins(topology.lattice, shape, offset);
                    marks.push(GoalMark { wanted, cell, joins });
                }
            }
        }
        marks
    }

    /// The paragraphs that tell a player the rules: the level's own, after those that all levels of
    /// the file share if `with_shared`. Where the author wrote none, it tells the goal.
    pub fn briefing(&self, with_shared: bool) -> Vec<String> {
        let words = &self.level.words;
        if words.rules.is_none() && words.level.is_none() {
            return Vec::from_iter(self.goal_in_words());
        }
        let shared = if with_shared { words.rules.as_ref() } else { None };
        let texts = shared.into_iter().chain(&words.level);
        texts.flat_map(|text| text.lines().map(String::from)).collect()
    }

    /// The goal in a sentence. One that is only a condition has none beside an `about`.
    pub fn goal_in_words(&self) -> Option<String> {
        let is_marked = !self.landmarks.is_empty();
        let words = match (&self.level.goal, self.level.piece_name(0)) {
            (Goal::Picture(_), _) => "Make the board match the goal's picture.".into(),
            (Goal::Pattern(_), _) => "Make the goal's picture, anywhere on the board.".into(),
            (Goal::Arrive(_), Some("you")) if is_marked => "Get to the goal.".into(),
            (Goal::Arrive(_), Some(player)) if is_marked => {
                format!("Get {} to the goal.", spaced(player))
            }
            _ => format!("The goal: {}", self.level.words.goal.as_ref()?),
        };
        Some(words)
    }
}
