//! Sets the goal, and checks what needs both the rules and the pieces.

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::check::blueprint::GoalLine;
use crate::check::grid;
use crate::check::palette::PropertyKind;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{Cell, Expr, ExprKind, Goal, Symbol, Type, Usage, Use};
use crate::syntax::ast::Picture;

impl LevelBuilder<'_> {
    pub fn set_goal(&mut self, pieces_are_placed: bool) {
        match self.goal {
            Some(GoalLine::Rule(goal)) => {
                if let Goal::Arrive(cells) = goal {
                    self.check_destination(cells);
                }
                self.parts().goal = goal.clone();
            }
            Some(GoalLine::Picture(picture, head)) => {
                self.parts().goal = Goal::Picture(
                    self.picture(*picture, *head, pieces_are_placed).unwrap_or_default(),
                )
            }
            None if self.blueprint.excused.goal => self.findings.failed = true,
            None => self.report(
                Diagnostic::error(Code::MissingGoal, self.blueprint.span, "this level has no goal")
                    .help(
                        "say what wins: a cell, `goal (3, 3)`; a tag, `goal exit`; or a condition",
                    ),
            ),
        }
        self.parts().usage = Usage::of(&self.level.rules, self.level.goal.expr());
        self.check_headings();
    }

    fn check_destination(&mut self, cells: &Expr) {
        let warning = |message: String, help: &str| {
            Diagnostic::warning(Code::UnreachableGoal, cells.span, message).help(help)
        };
        let board = &self.level.board;
        if let ExprKind::Tag(tag) = cells.kind {
            if !self.findings.failed
                && !board.tiles.iter().any(|tile| !tile.wall && board.traits_of(tile).has(tag))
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
            let Some(cell) =
                self.scalar(cells, Known::Attributes, "the goal").map(|cell| cell.cell())
            else {
                return;
            };
            if self.on_board(cell, cells.span).is_some() && self.level.board.is_wall(cell) {
                let found = warning(
                    format!("the goal {cell} is a wall"),
                    "choose an open cell; cells are `(row, column)`, counted from 1",
                );
                self.report(found.related(self.span_of(cell), "this is the wall"));
            }
        }
    }

    fn picture(
        &mut self,
        picture: Picture,
        head: Span,
        pieces_are_placed: bool,
    ) -> Option<Vec<(Cell, Symbol)>> {
        let Some(sources) = self.sources else { return self.blueprint.pictured.get().cloned() };
        let blank_is_cell = self.blueprint.palette.names(Symbol::BLANK);
        let (drawing, text) = grid::read(sources, picture, head, blank_is_cell, self.findings)?;
        let (rows, cols) = (self.level.board.topology.rows, self.level.board.topology.cols);
        if drawing.rows != rows || drawing.cols > cols || drawing.cols < cols && !blank_is_cell {
            let message = format!(
                "this picture is {} x {}, but the board is {rows} x {cols}",
                drawing.rows, drawing.cols
            );
            self.report(
                Diagnostic::error(Code::BadGrid, head, message)
                    .help("draw the whole board as it should end"),
            );
            return None;
        }
        let holds: Vec<bool> = (drawing.symbols.iter())
            .map(|&symbol| {
                self.props_of(symbol, &drawing, Some(&text))
                    .iter()
                    .any(|prop| matches!(prop.kind, PropertyKind::Holds(..)))
            })
            .collect();
        let wanted: Vec<(Cell, Symbol)> = (0..rows * drawing.cols)
            .filter(|&index| holds[drawing.map.get(index)])
            .map(|index| {
                (
                    Cell::new((index / drawing.cols + 1) as i64, (index % drawing.cols + 1) as i64),
                    drawing.symbol_at(index),
                )
            })
            .collect();
        let names: foldhash::HashSet<Symbol> =
            self.level.bodies.iter().map(|body| body.name).collect();
        if let Some(&(cell, symbol)) =
            wanted.iter().find(|(_, symbol)| pieces_are_placed && !names.contains(symbol))
        {
            let span = text.span_of(sources, cell.row as usize - 1, cell.col as usize - 1);
            let message =
                format!("no piece is drawn with `{symbol}`, so the goal cannot be reached");
            self.report(
                Diagnostic::warning(Code::UnreachableGoal, span, message)
                    .help("use the symbols that the grid draws its pieces with"),
            );
        }
        Some(self.blueprint.pictured.get_or_init(|| wanted).clone())
    }

    fn check_headings(&mut self) {
        let level = &self.level;
        for (id, body) in
            level.bodies.iter().enumerate().filter(|(_, body)| body.start.heading.is_none())
        {
            let Some(span) =
                level.use_of(id, Use::ReadHeading).filter(|_| !self.blueprint.excused.start)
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
                    format!("the piece on {}", body.start.cell),
                    "add `facing N` after its `holds` or its `start`".into(),
                ),
            };
            let error = Diagnostic::error(
                Code::NoHeading,
                span,
                format!("{who} has no heading at the start"),
            );
            self.findings.report(error.label("its heading is read here").help(help));
        }
    }
}
