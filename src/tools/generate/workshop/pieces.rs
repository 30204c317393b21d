//! Takes drawn pieces off their cells and puts them on others, and keeps the ground under them.
//!
//! Cells are given by index, and symbols by their numbers in the drawing.

use crate::language::check::Design;
use crate::language::model::{Cell, Drawing, Topology};

/// Which picture of a level a drawing is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum PictureRole {
    Board,
    /// Only the `holds` of its symbols count, so all have one ground.
    StartGrid,
}

/// Knows which symbols of one picture stand for pieces, and how each is drawn on other ground.
pub struct PieceSymbols {
    pub role: PictureRole,
    pub by_symbol: Vec<Option<PieceSymbol>>,
}

/// A symbol that stands for a piece on some ground.
pub struct PieceSymbol {
    pub is_movable: bool,
    /// Whether all cells with this symbol are one piece.
    pub is_joined: bool,
    /// The group, if all that the symbol holds is one member without a name.
    pub group: Option<usize>,
    /// What its cell becomes when the piece has left, if any symbol will do.
    pub bare: Option<usize>,
    /// Symbols with the same number here make the same cell, whatever they hold.
    pub ground_class: usize,
    /// The symbols that it may become, which give a varied variable of the piece another value.
    pub recasts: Vec<usize>,
    /// For each symbol that the piece can come to stand on, what that becomes.
    pub on: Vec<Option<usize>>,
}

impl PictureRole {
    /// The picture of a design. Only one that has a `start grid` may be asked for that.
    pub fn of(self, design: &Design) -> &Drawing {
        match (self, &design.start_grid) {
            (PictureRole::StartGrid, Some(start)) => start,
            _ => &design.drawing,
        }
    }

    pub fn of_mut(self, design: &mut Design) -> &mut Drawing {
        match (self, &mut design.start_grid) {
            (PictureRole::StartGrid, Some(start)) => start,
            _ => &mut design.drawing,
        }
    }
}

impl PieceSymbols {
    pub fn get(&self, symbol: usize) -> Option<&PieceSymbol> {
        self.by_symbol.get(symbol)?.as_ref()
    }

    /// The piece that is drawn on a cell.
    pub fn at(&self, design: &Design, cell: usize) -> Option<&PieceSymbol> {
        self.get(self.role.of(design).map.get(cell))
    }

    /// A symbol without its piece, if it has none or can be drawn so.
    pub fn ground_of(&self, symbol: usize) -> Option<usize> {
        self.get(symbol).map_or(Some(symbol), |piece| piece.bare)
    }

    /// What a symbol becomes when its cell gets another ground, and any piece stays.
    pub fn with_ground(&self, symbol: usize, ground: usize) -> Option<usize> {
        match self.get(symbol) {
            Some(piece) => piece.on.get(ground).copied().flatten(),
            None => Some(ground),
        }
    }

    /// The first cell of each piece, in reading order.
    pub fn first_cells(&self, design: &Design) -> Vec<usize> {
        let drawing = self.role.of(design);
        let mut joined = Vec::new();
        let mut cells = Vec::new();
        for cell in 0..drawing.area() {
            let symbol = drawing.map.get(cell);
            let Some(piece) = self.get(symbol) else { continue };
            if piece.is_joined {
                if joined.contains(&symbol) {
                    continue;
                }
                joined.push(symbol);
            }
            cells.push(cell);
        }
        cells
    }

    /// All the cells of the piece that is drawn on this one.
    pub fn cells_of(&self, design: &Design, cell: usize) -> Vec<usize> {
        let drawing = self.role.of(design);
        let symbol = drawing.map.get(cell);
        if !self.get(symbol).is_some_and(|piece| piece.is_joined) {
            return vec![cell];
        }
        (0..drawing.area())
            .filter(|&other| drawing.map.get(other) == symbol)
            .collect()
    }

    /// Takes away the piece on a cell, if there is one and its ground can be drawn without it.
    pub fn lift(
        &self,
        design: &mut Design,
        topology: Topology,
        cell: usize,
    ) -> Option<LiftedPiece> {
        let bare = self.at(design, cell)?.bare?;
        let piece = self.copy(design, topology, cell);
        for own in self.cells_of(design, cell) {
            self.role.of_mut(design).map.set(own, bare);
        }
        Some(piece)
    }

    /// A piece like the one on a cell, which stays where it is.
    pub fn copy(&self, design: &Design, topology: Topology, cell: usize) -> LiftedPiece {
        let handle = topology.cell(cell);
        let cells = self.cells_of(design, cell).into_iter();
        let shape = cells.map(|own| topology.cell(own) - handle).collect();
        LiftedPiece { symbol: self.role.of(design).map.get(cell), shape }
    }

    /// Each cell that a piece would cover if it were put down on this one, with its new symbol. It
    /// gives `None` unless all can be drawn so, and have room.
    pub fn landing(
        &self,
        design: &Design,
        topology: Topology,
        piece: &LiftedPiece,
        handle: usize,
        has_room: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<(usize, usize)>> {
        let drawing = self.role.of(design);
        let handle = topology.cell(handle);
        let land = |&offset: &Cell| {
            let cell = topology.index(handle + offset).filter(|&cell| has_room(cell))?;
            Some((cell, self.with_ground(piece.symbol, drawing.map.get(cell))?))
        };
        piece.shape.iter().map(land).collect()
    }

    pub fn put_down(&self, design: &mut Design, landing: &[(usize, usize)]) {
        for &(cell, symbol) in landing {
            self.role.of_mut(design).map.set(cell, symbol);
        }
    }
}

/// A piece that is not on the board.
pub struct LiftedPiece {
    pub symbol: usize,
    /// Its cells, as offsets from the one by which it was picked up.
    pub shape: Vec<Cell>,
}
