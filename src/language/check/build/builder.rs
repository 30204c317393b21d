//! A level while it is being built. The other files of this folder are its steps.

use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::{AtLine, Blueprint, GoalLine, GridLine, StartLine};
use crate::language::check::findings::Findings;
use crate::language::check::grid::GridText;
use crate::language::model::{
    Board, Body, Cell, Goal, GoalPicture, Level, LevelParts, Links, TileMap, Topology, Usage,
};

/// Holds a level that is not yet whole, and what it is made from.
pub struct LevelBuilder<'a> {
    pub blueprint: &'a Blueprint,
    /// This and the next two are the blueprint's own, unless the caller puts others in their place.
    pub ats: &'a [AtLine],
    pub starts: &'a [StartLine],
    pub goal: Option<&'a GoalLine>,
    pub findings: &'a mut Findings,
    /// It is `None` for a drawing that comes from no file.
    pub sources: Option<&'a Sources>,
    /// Where the cells are written. It is `None` unless they come from a picture in a file.
    pub text: Option<&'a GridText>,
    pub level: Level,
    /// Whether every piece has its place. If one has none, nothing may be read of any.
    pub pieces_are_placed: bool,
}

impl<'a> LevelBuilder<'a> {
    /// Starts with an empty board, and with no text to point at.
    pub fn new(blueprint: &'a Blueprint, findings: &'a mut Findings) -> Self {
        let lattice = blueprint.rules.lattice;
        let wrap = blueprint.rules.wrap;
        let parts = LevelParts {
            name: blueprint.name.clone(),
            span: blueprint.span,
            rules: blueprint.rules.clone(),
            board: Board {
                topology: Topology { lattice, wrap, floors: 1, rows: 0, cols: 0 },
                alphabet: Vec::new(),
                tiles: Vec::new(),
                traits: Arc::default(),
                map: TileMap::Narrow(Vec::new()),
            },
            bodies: Vec::new(),
            rosters: vec![Vec::new(); blueprint.rules.groups.len()],
            limits: Vec::new(),
            links: Links::default(),
            vars: Vec::new(),
            leaving: None,
            goal: Goal::Picture(GoalPicture::default()),
            expected: blueprint.expected.clone(),
            usage: Usage::default(),
            words: blueprint.words.clone(),
        };
        Self {
            blueprint,
            ats: &blueprint.ats,
            starts: &blueprint.starts,
            goal: blueprint.goal.as_ref(),
            findings,
            sources: None,
            text: None,
            pieces_are_placed: false,
            #[expect(clippy::disallowed_methods, reason = "it is handed out only if it passes")]
            level: Level::unchecked(parts),
        }
    }

    #[expect(clippy::disallowed_methods, reason = "it is handed out only if it passes")]
    pub fn parts(&mut self) -> &mut LevelParts {
        self.level.parts_mut()
    }

    pub fn add_body(&mut self, body: Body) {
        let parts = self.parts();
        if let Some(group) = body.group {
            parts.rosters[group].push(parts.bodies.len());
        }
        parts.bodies.push(body);
    }

    pub fn report(&mut self, found: Diagnostic) {
        self.findings.report(found);
    }

    /// Where a cell is drawn, or else the nearest thing to point at.
    pub fn span_of(&self, cell: Cell) -> Span {
        if let Some(sources) = self.sources
            && let Some(text) = self.text
        {
            return self.span_in(sources, text, cell);
        }
        match &self.blueprint.grid {
            Some(GridLine::Filled { span, .. }) => *span,
            _ => self.blueprint.span,
        }
    }

    /// Where a cell is drawn in a picture of the board's size.
    pub fn span_in(&self, sources: &Sources, text: &GridText, cell: Cell) -> Span {
        let topology = self.level.board.topology;
        let index = topology.index(cell).unwrap_or(0);
        text.span_of(sources, index / topology.cols, index % topology.cols)
    }

    /// The index of a cell that is written at `span`. Reports it if it is off the board.
    #[inline]
    pub fn index_on_board(&mut self, cell: Cell, span: Span) -> Option<usize> {
        let index = self.level.board.index(cell);
        if index.is_none() {
            self.report_off_board(cell, span);
        }
        index
    }

    #[cold]
    fn report_off_board(&mut self, cell: Cell, span: Span) {
        let error = Diagnostic::error(Code::OffBoard, span, format!("{cell} is off the board"));
        self.report(error.help(how_cells_count(&self.level.board, cell)));
    }
}

/// Advice for someone who has written a cell that the board lacks.
fn how_cells_count(board: &Board, cell: Cell) -> String {
    let last = board.topology.last();
    let swapped = Cell { row: cell.col, col: cell.row, ..cell };
    if board.lattice().has_floors && cell.floor == 0 {
        format!(
            "with floors, a cell is `(floor, row, column)`; on the lowest, write `{}`",
            cell.on_floor(1)
        )
    } else if board.topology.index(cell).is_some() {
        "that is a blank between hexagons; a cell's column is that of its character".into()
    } else if board.lattice().has_floors {
        format!("a cell is `(floor, row, column)`, from (1, 1, 1) to {last}")
    } else if board.contains(swapped) {
        format!("a cell is `(row, column)`, and the last is {last}; did you mean `{swapped}`?")
    } else {
        format!("cells count from (1, 1) at the top left to {last} at the bottom right")
    }
}
