//! A level while it is being built. The other files of this folder are its steps.

use std::sync::Arc;

use super::var_room::VarRoom;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::{AtLine, Blueprint, GoalLine, GridLine, StartLine};
use crate::language::check::design::Design;
use crate::language::check::findings::Findings;
use crate::language::check::grid::GridText;
use crate::language::model::{
    Board, Body, BodyId, Cell, Expr, FrozenConstant, Goal, GoalPicture, Level, LevelParts, Links,
    OwnVar, TileMap, Topology, Usage, VarOrigin, Variable,
};

/// Holds a level that is not yet whole, and what it is made from.
pub struct LevelBuilder<'a> {
    pub blueprint: &'a Blueprint,
    /// This and the next two are the blueprint's own, unless the caller puts others in their place.
    pub ats: &'a [AtLine],
    pub starts: &'a [StartLine],
    pub goal: Option<&'a GoalLine>,
    /// What stands in for some of those lines' cells, and for start values.
    pub design: Option<&'a Design>,
    pub findings: &'a mut Findings,
    /// It is `None` for a drawing that comes from no file.
    pub sources: Option<&'a Sources>,
    /// Where the cells are written. It is `None` unless they come from a picture in a file.
    pub text: Option<&'a GridText>,
    /// The same, for the `start grid`.
    pub start_text: Option<&'a GridText>,
    pub level: Level,
    /// Whether a piece may seem to be nowhere only because something could not be read.
    pub may_lack_starts: bool,
    /// Whether every piece has its place. If one has none, nothing may be read of any.
    pub pieces_are_placed: bool,
    /// For each group, the variables of a new member. There are none if some variable has an error.
    pub fresh_variables: Vec<Vec<Variable>>,
    pub var_room: VarRoom,
    /// What becomes `LevelParts::frozen`.
    pub frozen: Vec<FrozenConstant>,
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
                gated_edges: Vec::new(),
            },
            bodies: Vec::new(),
            rosters: vec![Vec::new(); blueprint.rules.groups.len()],
            limits: Vec::new(),
            links: Links::default(),
            vars: Vec::new(),
            derived_vars: Vec::new(),
            frozen: Vec::new(),
            tags_of_at: Vec::new(),
            maps: Vec::new(),
            fresh_values: vec![Vec::new(); blueprint.groups.len()],
            fresh_names: Vec::new(),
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
            design: None,
            findings,
            sources: None,
            text: None,
            start_text: None,
            may_lack_starts: blueprint.excused.start,
            pieces_are_placed: false,
            fresh_variables: vec![Vec::new(); blueprint.groups.len()],
            var_room: VarRoom::default(),
            frozen: Vec::new(),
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

    /// Whether a cell of an `at` line, or a `start` line with this cell, is to be passed over.
    pub fn omits(&self, cell: &Expr) -> bool {
        self.design.is_some_and(|design| design.omitted.contains(&cell.span))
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

impl LevelParts {
    /// Adds a piece that has no variables yet.
    pub(super) fn add_body(&mut self, body: Body) -> BodyId {
        let id = self.bodies.len();
        if let Some(group) = body.group {
            self.rosters[group].push(id);
        }
        self.bodies.push(Body { vars: Vec::new(), ..body });
        id
    }

    /// Gives a piece copies of variables that are those of some piece. The pieces must take their
    /// turns in order.
    pub(super) fn give_variables(&mut self, body: BodyId, variables: &[Variable]) {
        for variable in variables {
            let VarOrigin::Piece { piece_var, .. } = variable.origin else { continue };
            self.bodies[body]
                .vars
                .push(OwnVar { piece_var, var: self.vars.len() });
            let origin = VarOrigin::Piece { body, piece_var };
            self.vars.push(Variable { origin, ..variable.clone() });
        }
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
