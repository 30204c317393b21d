//! A level while it is being built. The other files of this folder are its steps.

use std::sync::Arc;

use crate::check::blueprint::{AtLine, Blueprint, GoalLine, GridLine, StartLine};
use crate::check::findings::Findings;
use crate::check::grid::GridText;
use crate::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::model::{Board, Cell, Goal, Level, LevelParts, TileMap, Topology, Usage};

/// Holds a level that is not yet whole, and what it is made from.
pub struct LevelBuilder<'a> {
    pub blueprint: &'a Blueprint,
    /// The blueprint's own, unless a `Trip` takes their place.
    pub ats: &'a [AtLine],
    pub starts: &'a [StartLine],
    pub goal: Option<&'a GoalLine>,
    pub findings: &'a mut Findings,
    /// `None` for a drawing that comes from no file.
    pub sources: Option<&'a Sources>,
    /// `None` also for a grid that is filled, not drawn.
    pub text: Option<&'a GridText>,
    pub level: Level,
}

impl<'a> LevelBuilder<'a> {
    pub fn new(
        blueprint: &'a Blueprint,
        text: Option<(&'a Sources, Option<&'a GridText>)>,
        findings: &'a mut Findings,
    ) -> Self {
        let parts = LevelParts {
            name: blueprint.name.clone(),
            span: blueprint.span,
            rules: blueprint.rules.clone(),
            board: Board {
                topology: Topology { lattice: blueprint.rules.lattice, rows: 0, cols: 0 },
                tiles: Vec::new(),
                traits: Arc::default(),
                map: TileMap::Narrow(Vec::new()),
            },
            bodies: Vec::new(),
            vars: Vec::new(),
            leaving: None,
            goal: Goal::Picture(Vec::new()),
            expected: blueprint.expected.clone(),
            usage: Usage::default(),
        };
        Self {
            blueprint,
            ats: &blueprint.ats,
            starts: &blueprint.starts,
            goal: blueprint.goal.as_ref(),
            findings,
            sources: text.map(|text| text.0),
            text: text.and_then(|text| text.1),
            #[expect(clippy::disallowed_methods, reason = "it is handed out only if it passes")]
            level: Level::unchecked(parts),
        }
    }

    #[expect(clippy::disallowed_methods, reason = "it is handed out only if it passes")]
    pub fn parts(&mut self) -> &mut LevelParts {
        self.level.parts_mut()
    }

    pub fn report(&mut self, found: Diagnostic) {
        self.findings.report(found);
    }

    /// Where a cell is drawn.
    pub fn span_of(&self, cell: Cell) -> Span {
        match (self.sources.zip(self.text), &self.blueprint.grid) {
            (Some((sources, text)), _) => {
                text.span_of(sources, cell.row as usize - 1, cell.col as usize - 1)
            }
            (_, Some(GridLine::Filled { span, .. })) => *span,
            _ => self.blueprint.span,
        }
    }

    /// The cell's index, or an error if it has none.
    pub fn on_board(&mut self, cell: Cell, span: Span) -> Option<usize> {
        let board = &self.level.board;
        let index = board.topology.index(cell);
        if index.is_none() {
            let last = Cell::new(board.topology.rows as i64, board.topology.cols as i64);
            let swapped = Cell::new(cell.col, cell.row);
            let help = match board.topology.index(swapped) {
                Some(_) => format!(
                    "a cell is `(row, column)`, and the last is {last}; did you mean `{swapped}`?"
                ),
                None => {
                    format!("cells count from (1, 1) at the top left to {last} at the bottom right")
                }
            };
            self.report(
                Diagnostic::error(Code::OffBoard, span, format!("{cell} is off the board"))
                    .help(help),
            );
        }
        index
    }
}
