//! Sets the goal, and checks what needs both the rules and the pieces.

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::GoalLine;
use crate::language::model::{Expr, ExprKind, Goal, TileSet, Type, Usage, Use};

impl LevelBuilder<'_> {
    pub fn find_usage(&mut self) {
        let goal = if let Some(GoalLine::Rule(goal)) = self.goal { goal.expr() } else { None };
        self.parts().usage = Usage::of(&self.level.rules, goal);
    }

    pub fn set_goal(&mut self, pieces_are_placed: bool) {
        match self.goal {
            Some(GoalLine::Rule(goal)) => {
                if let Goal::Arrive(cells) = goal {
                    self.check_destination(cells);
                }
                self.parts().goal = goal.clone();
            }
            Some(GoalLine::Picture(picture, head)) => {
                let wanted = self.goal_picture((*picture, *head), pieces_are_placed);
                self.parts().goal = Goal::Picture(wanted.unwrap_or_default());
            }
            None if self.blueprint.excused.goal => self.findings.failed = true,
            None => self.report(
                Diagnostic::error(Code::MissingGoal, self.blueprint.span, "this level has no goal")
                    .help(
                        "say what wins: a cell, `goal (3, 3)`; a tag, `goal exit`; or a condition",
                    ),
            ),
        }

        self.check_headings();
    }

    fn check_destination(&mut self, cells: &Expr) {
        let warning = |message: String, help: &str| {
            Diagnostic::warning(Code::UnreachableGoal, cells.span, message).help(help)
        };
        let board = &self.level.board;
        if let ExprKind::Tiles(TileSet::Tag(tag)) = cells.kind {
            if !self.findings.failed
                && !board
                    .tiles
                    .iter()
                    .any(|tile| !tile.wall && board.traits_of(tile).has(tag))
            {
                let message = format!(
                    "no open cell is tagged `{}`, so the goal cannot be reached",
                    self.level.rules.tags[tag].text
                );
                self.report(warning(
                    message,
                    "draw a symbol that has the tag, or give it to a cell with `at`",
                ));
            }
        } else if cells.ty == Type::Cell && self.level.rules.is_fixed(cells) {
            let Some(cell) = self.scalar(cells, Known::Links, "the goal").map(|cell| cell.cell())
            else {
                return;
            };
            let stays_a_wall = self.level.board.is_wall(cell) && !self.level.rules.assigns_symbols;
            if self.on_board(cell, cells.span).is_some() && stays_a_wall {
                let found = warning(
                    format!("the goal {cell} is a wall"),
                    "choose an open cell; cells are `(row, column)`, counted from 1",
                );
                self.report(found.related(self.span_of(cell), "this is the wall"));
            }
        }
    }

    fn check_headings(&mut self) {
        let level = &self.level;
        for (id, body) in level.bodies.iter().enumerate() {
            let Some(start) = body.start.filter(|start| start.heading.is_none()) else { continue };
            let Some(span) = level
                .use_of(id, Use::ReadHeading)
                .filter(|_| !self.blueprint.excused.start)
            else {
                continue;
            };
            let (who, help) = match level.piece_name(id) {
                Some(name) => (
                    format!("`{name}`"),
                    format!(
                        "give it one: `piece {name} facing N`, or `facing N` after its `start`"
                    ),
                ),
                None => (
                    format!("the piece on {}", start.cell),
                    "add `facing N` after its `holds` or its `start`".into(),
                ),
            };
            let error = Diagnostic::error(
                Code::NoHeading,
                span,
                format!("{who} has no heading at the start"),
            );
            self.findings
                .report(error.label("its heading is read here").help(help));
        }
    }
}
