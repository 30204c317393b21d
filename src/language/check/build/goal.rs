//! Sets the goal, and checks what needs both the rules and the pieces.

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::GoalLine;
use crate::language::model::{Cell, Expr, ExprKind, Goal, Owner, TileSet, Type, Usage, Use};

impl LevelBuilder<'_> {
    /// Notes what the rules and the goal do with each piece.
    pub fn find_usage(&mut self) {
        self.parts().usage = Usage::of(&self.level.rules, self.goal_expr());
    }

    fn goal_expr(&self) -> Option<&Expr> {
        if let Some(GoalLine::Rule(goal)) = self.goal { goal.expr() } else { None }
    }

    /// The same as the level's usage, but with what its `expect` lines read. A piece must have the
    /// heading that one reads, although a test may not change the order of members.
    pub fn usage_with_tests(&self) -> Usage {
        let mut conditions = self.level.expected.conditions().peekable();
        if conditions.peek().is_none() {
            return self.level.usage.clone();
        }
        Usage::of(&self.level.rules, self.goal_expr().into_iter().chain(conditions))
    }

    pub fn set_goal(&mut self) {
        match self.goal {
            Some(GoalLine::Rule(goal)) => {
                if let Goal::Arrive(cells) = goal {
                    self.check_destination(cells);
                }
                self.parts().goal = goal.clone();
            }
            Some(GoalLine::Picture(line)) => {
                let wanted = self.goal_picture(*line);
                self.parts().goal = Goal::Picture(wanted.unwrap_or_default());
            }
            Some(GoalLine::Pattern(line)) => match self.goal_pattern(*line) {
                Some(pattern) => self.parts().goal = Goal::Pattern(pattern),
                None => self.findings.failed = true,
            },
            None if self.blueprint.excused.goal => self.findings.failed = true,
            None => {
                let error = Diagnostic::error(
                    Code::MissingGoal,
                    self.blueprint.span,
                    "this level has no goal",
                );
                let help =
                    "say what wins: a cell, `goal (3, 3)`; a tag, `goal exit`; or a condition";
                self.report(error.help(help));
            }
        }
    }

    /// Warns if the cells that the player must arrive at are plainly out of reach.
    fn check_destination(&mut self, cells: &Expr) {
        if let ExprKind::Tiles(TileSet::Tag(tag)) = cells.kind {
            self.check_goal_tag(tag, cells.span);
        } else if cells.ty == Type::Cell && self.level.rules.is_fixed(cells) {
            self.check_goal_cell(cells);
        }
    }

    fn check_goal_tag(&mut self, tag: usize, span: Span) {
        let board = &self.level.board;
        if self.findings.failed
            || board
                .tiles
                .iter()
                .any(|tile| !tile.wall && board.traits_of(tile).has(tag))
        {
            return;
        }
        let name = &self.level.rules.tags[tag].text;
        let message = format!("no open cell is tagged `{name}`, so the goal cannot be reached");
        let help = "draw a symbol that has the tag, or give it to a cell with `at`";
        self.report(Diagnostic::warning(Code::UnreachableGoal, span, message).help(help));
    }

    fn check_goal_cell(&mut self, written: &Expr) {
        let Some(cell) = self.cell(written, Built::Links, "the goal") else { return };
        if self.index_on_board(cell, written.span).is_none() {
            return;
        }
        // A move that assigns symbols may open the wall.
        if self.level.board.is_wall(cell) && !self.level.rules.assigns_symbols {
            let message = format!("the goal {cell} is a wall");
            let warning = Diagnostic::warning(Code::UnreachableGoal, written.span, message)
                .related(self.span_of(cell), "this is the wall")
                .help("choose an open cell; cells are `(row, column)`, counted from 1");
            self.report(warning);
        }
    }

    /// Reports each piece that starts with no heading, though something reads it.
    pub fn check_headings(&mut self) {
        if self.may_lack_starts {
            return;
        }
        let usage = self.usage_with_tests();
        for (id, body) in self.level.bodies.iter().enumerate() {
            let owners = [Some(Owner::Single(id)), body.group.map(Owner::Group)];
            if let Some(start) = body.start
                && start.heading.is_none()
                && let Some(read_at) = usage.find(&owners, Use::ReadHeading)
            {
                self.findings
                    .report(no_heading(self.level.piece_name(id), start.cell, read_at));
            }
        }
    }
}

/// A member of a group has no `name`, and is known by the `cell` that it starts on.
fn no_heading(name: Option<&str>, cell: Cell, read_at: Span) -> Diagnostic {
    let error = |who: String| {
        let message = format!("{who} has no heading at the start");
        Diagnostic::error(Code::NoHeading, read_at, message).label("its heading is read here")
    };
    match name {
        Some(name) => error(format!("`{name}`"))
            .help(format!("give it one: `piece {name} facing N`, or `facing N` after its `start`")),
        None => error(format!("the piece on {cell}"))
            .help("add `facing N` after its `holds` or its `start`"),
    }
}
