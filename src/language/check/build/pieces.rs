//! Puts the pieces on the board, and checks that each can stand where it is placed.

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Built;
use super::holdings::{HeldPiece, MAX_PIECE_CELLS};
use super::piece_variables::StartValues;
use super::placement::PiecePlacement;
use crate::base::diagnostic::{Code, Diagnostic, grouped};
use crate::language::check::blueprint::StartLine;
use crate::language::eval::Fault;
use crate::language::model::{Body, Cell, Dir, Expr, ForcedStep, Owner, Place};

/// The cells of the solid pieces so far. Each has its piece, and its index among that one's cells.
type SolidCells<'p> = HashMap<Cell, (&'p PiecePlacement<'p>, usize)>;

impl<'a> LevelBuilder<'a> {
    /// Adds all pieces to the level and sets `pieces_are_placed`, or else adds none. Returns what
    /// the `with` of each says.
    pub fn place_pieces(&mut self, held: &[HeldPiece<'a>]) -> Vec<StartValues<'a>> {
        if let Some(extra) = held.get(MAX_PIECE_CELLS) {
            let message = format!("the pieces cover more than {} cells", grouped(MAX_PIECE_CELLS));
            let help = "keep what never moves in a tag, or use a `set of cell` variable";
            self.report(Diagnostic::error(Code::TooLarge, extra.span, message).help(help));
            return Vec::new();
        }
        let placements = self.placements(held);
        let mut solid_cells = SolidCells::default();
        let mut bodies = Vec::new();
        for placement in placements.iter().flatten() {
            bodies.extend(self.body(placement, &mut solid_cells));
        }
        // A piece is known by its number, so one that is missing would shift all the rest.
        if bodies.len() < placements.len() {
            self.findings.failed = true;
            return Vec::new();
        }
        for body in bodies {
            self.parts().add_body(body);
        }
        self.pieces_are_placed = true;
        let start_values = |placement: &PiecePlacement<'a>| StartValues {
            with: placement.with,
            drawn: placement.drawn.first().copied(),
        };
        placements.iter().flatten().map(start_values).collect()
    }

    /// Gives `None` if the piece cannot start so.
    fn body<'p>(
        &mut self,
        placement: &'p PiecePlacement,
        solid_cells: &mut SolidCells<'p>,
    ) -> Option<Body> {
        let declared = self.blueprint.line_of(placement.owner);
        let first = *placement.cells.first()?;
        if let Some(line) = placement.line {
            self.index_on_board(first, line.cell.span)?;
        }
        if let Some(error) = self.take_cells(placement, solid_cells) {
            self.report(error);
            return None;
        }
        let heading = match placement.facing.or(declared.facing.as_ref()) {
            Some(facing) => Some(self.start_heading(facing)?),
            None => None,
        };
        if let Some(line) = placement.line
            && line.leaves
            && let Some(dir) = heading
        {
            self.set_leaving(dir, line);
        }
        Some(Body {
            group: match placement.owner {
                Owner::Group(group) => Some(group),
                Owner::Single(_) => declared.group,
            },
            name: match placement.drawn.first() {
                Some(drawn) => drawn.symbol,
                None => self.level.board.tile(first)?.symbol,
            },
            solid: declared.solid,
            shape: placement.cells.iter().map(|&cell| cell - first).collect(),
            start: Some(Place { cell: first, heading }),
            is_addable: false,
            vars: Vec::new(),
        })
    }

    /// Adds the cells of a solid piece to `solid_cells`. Gives the error for the first cell that
    /// any piece cannot stand on.
    fn take_cells<'p>(
        &self,
        placement: &'p PiecePlacement,
        solid_cells: &mut SolidCells<'p>,
    ) -> Option<Diagnostic> {
        let is_solid = self.blueprint.line_of(placement.owner).solid;
        for (index, &cell) in placement.cells.iter().enumerate() {
            if self.level.board.is_wall(cell) {
                return Some(self.starts_in_wall(placement, index));
            }
            if is_solid
                && let Some((other, other_index)) = solid_cells.insert(cell, (placement, index))
            {
                let message = format!("two solid pieces start on {cell}");
                let error =
                    Diagnostic::error(Code::BadStart, self.placed_at(placement, index), message)
                        .related(self.placed_at(other, other_index), "the other one")
                        .help("move one of them, or take `solid` off one");
                return Some(error);
            }
        }
        None
    }

    fn starts_in_wall(&self, placement: &PiecePlacement, index: usize) -> Diagnostic {
        let name = self.blueprint.name_of(placement.owner);
        let cell = placement.cells[index];
        let message = format!("`{name}` starts in a wall, at {cell}");
        let mut error =
            Diagnostic::error(Code::BadStart, self.placed_at(placement, index), message);
        if placement.drawn.get(index).is_none_or(|drawn| drawn.is_in_start_grid) {
            error = error.related(self.span_of(cell), "this is the wall");
        }
        error.help("start on an open cell; cells are `(row, column)`, counted from 1")
    }

    fn start_heading(&mut self, facing: &Expr) -> Option<Dir> {
        let dir = self.scalar(facing, Built::Links, "a heading at the start")?.dir();
        if dir.is_vertical() {
            self.report(Fault::VerticalHeading(dir).at(facing.span).diagnostic(&self.level));
        }
        Some(dir)
    }

    /// Forces the player's first step.
    fn set_leaving(&mut self, dir: Dir, line: &StartLine) {
        if !self.level.board.lattice().directions().has(dir) {
            self.report(Fault::DiagonalStep(dir).at(line.span).diagnostic(&self.level));
        }
        self.parts().leaving = Some(ForcedStep { dir, span: line.span });
    }
}
