//! What stands on each cell of a design, and where there is room for more.
//!
//! Cells are given by index, and symbols by their numbers in the drawing.

use fastrand::Rng;

use super::chance::{OFFERS, index_below, one_of};
use super::pieces::{LiftedPiece, PieceSymbols};
use crate::language::check::Design;
use crate::language::model::{Scalar, Topology, Value};

/// What all designs of one workshop have in common about their cells.
pub struct BoardLayout {
    pub topology: Topology,
    /// That of the board, and then that of any `start grid`.
    pub pictures: Vec<PieceSymbols>,
    /// By symbol of the board, whether no piece can stand on it.
    pub is_solid: Vec<bool>,
    /// By cell, whether nothing may be put there.
    pub is_closed: Vec<bool>,
    /// By cell, whether a line that cannot change puts a piece or the goal there.
    pub is_reserved: Vec<bool>,
    /// Whether a piece that starts on a closed cell, as in the door of the outer wall, stays there.
    pub holds_fast: bool,
    /// The lines whose cells may change.
    pub lines: Vec<MovableLine>,
}

/// A `start` or a `goal` line that may be given another cell.
#[derive(Clone, Copy)]
pub struct MovableLine {
    /// An index into `Design::constants`.
    pub constant: usize,
    /// Whether it only adds a member to a group, and so may be left out.
    pub is_optional: bool,
}

/// A piece that a picture shows, by its first cell.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct DrawnPiece {
    /// An index into `BoardLayout::pictures`.
    pub picture: usize,
    pub cell: usize,
}

impl BoardLayout {
    pub fn on_board(&self) -> &PieceSymbols {
        &self.pictures[0]
    }

    /// The symbol of a cell without any piece. It is `None` if no symbol shows that.
    pub fn ground_at(&self, design: &Design, cell: usize) -> Option<usize> {
        self.on_board().ground_of(design.drawing.map.get(cell))
    }

    /// Whether a piece or the goal is on a cell, in either picture or by a line.
    pub fn is_taken(&self, design: &Design, cell: usize) -> bool {
        self.is_reserved[cell]
            || self.pictures.iter().any(|picture| picture.at(design, cell).is_some())
            || self
                .lines
                .iter()
                .any(|&line| self.cell_of(design, line) == Some(cell))
    }

    /// The cell of a line, unless the line is left out.
    pub fn cell_of(&self, design: &Design, line: MovableLine) -> Option<usize> {
        let constant = &design.constants[line.constant];
        match constant.value {
            Value::Scalar(Scalar::Cell(cell)) if !design.omitted.contains(&constant.span) => {
                self.topology.index(cell)
            }
            _ => None,
        }
    }

    pub fn has_room(&self, design: &Design, cell: usize) -> bool {
        !self.is_closed[cell]
            && !self.is_solid[design.drawing.map.get(cell)]
            && !self.is_taken(design, cell)
    }

    /// The symbol that a cell would have with another ground, if it can have that.
    fn with_ground(&self, design: &Design, cell: usize, ground: usize) -> Option<usize> {
        if self.is_solid[ground] && self.is_taken(design, cell) {
            return None;
        }
        self.on_board().with_ground(design.drawing.map.get(cell), ground)
    }

    /// Gives a cell another ground, under any piece. It says whether the cell has changed.
    pub fn set_ground(&self, design: &mut Design, cell: usize, ground: usize) -> bool {
        let old = design.drawing.map.get(cell);
        let new = self.with_ground(design, cell, ground).unwrap_or(old);
        design.drawing.map.set(cell, new);
        new != old
    }

    /// Exchanges the grounds of two cells, if they differ and both can be drawn so.
    pub fn swap_grounds(&self, design: &mut Design, a: usize, b: usize) -> bool {
        let grounds = self.ground_at(design, a).zip(self.ground_at(design, b));
        let Some((of_a, of_b)) = grounds.filter(|(of_a, of_b)| of_a != of_b) else { return false };
        let swapped = self
            .with_ground(design, a, of_b)
            .zip(self.with_ground(design, b, of_a));
        let Some((new_a, new_b)) = swapped else { return false };
        design.drawing.map.set(a, new_a);
        design.drawing.map.set(b, new_b);
        true
    }

    /// The pieces of both pictures.
    pub fn drawn_pieces(&self, design: &Design) -> Vec<DrawnPiece> {
        let mut pieces = Vec::new();
        for (picture, symbols) in self.pictures.iter().enumerate() {
            let cells = symbols.first_cells(design).into_iter();
            pieces.extend(cells.map(|cell| DrawnPiece { picture, cell }));
        }
        pieces
    }

    /// Those of them that may go elsewhere.
    pub fn movable_pieces(&self, design: &Design) -> Vec<DrawnPiece> {
        let mut pieces = self.drawn_pieces(design);
        pieces.retain(|&DrawnPiece { picture, cell }| {
            let symbol = self.pictures[picture].at(design, cell);
            symbol.is_some_and(|symbol| symbol.is_movable)
                && !(self.holds_fast && self.is_closed[cell])
        });
        pieces
    }

    /// Whether a piece could really leave its cell, for an empty one or for that of another piece.
    pub fn can_leave(&self, design: &Design, piece: DrawnPiece, others: &[DrawnPiece]) -> bool {
        let symbol = self.pictures[piece.picture].at(design, piece.cell);
        symbol.is_some_and(|symbol| symbol.bare.is_some())
            || others.iter().any(|other| self.are_peers(design, piece, other.cell))
    }

    /// Tries to move a piece to a random cell, or to exchange it with the piece there.
    pub fn move_piece(&self, design: &mut Design, piece: DrawnPiece, rng: &mut Rng) {
        let picture = &self.pictures[piece.picture];
        let other = index_below(self.topology.area(), rng);
        if self.are_peers(design, piece, other) {
            let map = &mut picture.role.of_mut(design).map;
            let own = map.get(piece.cell);
            map.set(piece.cell, map.get(other));
            map.set(other, own);
            return;
        }
        let Some(lifted) = picture.lift(design, self.topology, piece.cell) else { return };
        if !self.scatter(design, picture, &lifted, rng) {
            let back = picture.landing(design, self.topology, &lifted, piece.cell, &|_| true);
            picture.put_down(design, &back.unwrap_or_default());
        }
    }

    /// Whether a piece can change places with one on another cell.
    fn are_peers(&self, design: &Design, piece: DrawnPiece, cell: usize) -> bool {
        let picture = &self.pictures[piece.picture];
        let map = &picture.role.of(design).map;
        let both = picture.at(design, piece.cell).zip(picture.at(design, cell));
        let is_small = |cell| picture.cells_of(design, cell).len() == 1;
        both.is_some_and(|(own, other)| other.is_movable && own.ground_class == other.ground_class)
            && map.get(cell) != map.get(piece.cell)
            && !self.is_closed[cell]
            && is_small(piece.cell)
            && is_small(cell)
    }

    /// Puts a piece down on a random cell. It says whether it found one with room.
    pub fn scatter(
        &self,
        design: &mut Design,
        picture: &PieceSymbols,
        piece: &LiftedPiece,
        rng: &mut Rng,
    ) -> bool {
        // A large piece fits in fewer places.
        for _ in 0..OFFERS * piece.shape.len() {
            let handle = index_below(self.topology.area(), rng);
            let has_room = |cell| self.has_room(design, cell);
            if let Some(landing) = picture.landing(design, self.topology, piece, handle, &has_room)
            {
                picture.put_down(design, &landing);
                return true;
            }
        }
        false
    }

    /// Tries to give a line a random cell.
    pub fn move_line(&self, design: &mut Design, line: MovableLine, rng: &mut Rng) {
        if self.cell_of(design, line).is_none() {
            return;
        }
        for _ in 0..OFFERS {
            let cell = index_below(self.topology.area(), rng);
            if self.has_room(design, cell) {
                let value = Value::Scalar(Scalar::Cell(self.topology.cell(cell)));
                design.constants[line.constant].value = value;
                return;
            }
        }
    }

    /// The pieces that another symbol would give other values of a varied variable.
    pub fn recastable_pieces(&self, design: &Design) -> Vec<DrawnPiece> {
        let mut pieces = self.drawn_pieces(design);
        pieces.retain(|&DrawnPiece { picture, cell }| {
            self.pictures[picture]
                .at(design, cell)
                .is_some_and(|symbol| !symbol.recasts.is_empty())
        });
        pieces
    }

    /// Draws a piece with a random one of those other symbols.
    pub fn recast(&self, design: &mut Design, piece: DrawnPiece, rng: &mut Rng) {
        let picture = &self.pictures[piece.picture];
        if let Some(symbol) = picture
            .at(design, piece.cell)
            .and_then(|own| one_of(&own.recasts, rng))
        {
            picture.role.of_mut(design).map.set(piece.cell, symbol);
        }
    }
}
