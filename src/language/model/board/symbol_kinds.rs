//! What the cells of each symbol have in common, and which symbol is a board's plain ground.

use super::Board;
use super::tile::{Tile, Traits};
use crate::language::model::geometry::Sides;
use crate::language::model::value::Symbol;

/// The kind of tile that each drawn symbol stands for.
pub struct SymbolKinds {
    /// In the order of their symbols.
    pub all: Vec<SymbolKind>,
    /// What a designer would draw to rub something out.
    pub ground: Option<SymbolKind>,
}

/// What all the cells that are drawn with one symbol have. A property in which they differ is as if
/// it were left out.
#[derive(Clone)]
pub struct SymbolKind {
    /// It has no thin walls, and its `traits` mean nothing.
    pub tile: Tile,
    pub traits: Traits,
    cells: usize,
}

impl SymbolKinds {
    /// `tags_of_at` are those that belong to single cells, even if a symbol has no other cells.
    pub fn of(board: &Board, tags_of_at: &[(Symbol, usize)]) -> Self {
        let mut all: Vec<SymbolKind> = Vec::new();
        for (tile, cells) in board.tiles.iter().zip(board.tile_counts()) {
            if cells == 0 || tile.is_gap {
                continue;
            }
            match all.binary_search_by_key(&tile.symbol, |kind| kind.tile.symbol) {
                Ok(place) => all[place].add(board, tile, cells),
                Err(place) => {
                    let traits = board.traits_of(tile).clone();
                    let tile = Tile { thin_walls: Sides::NONE, traits: 0, ..*tile };
                    all.insert(place, SymbolKind { tile, traits, cells });
                }
            }
        }
        for kind in &mut all {
            let symbol = kind.tile.symbol;
            kind.traits = kind.traits.keeping(&|tag| !tags_of_at.contains(&(symbol, tag)));
        }
        let ground = drawn_ground(board, &all).cloned().or_else(|| undrawn_ground(board));
        Self { all, ground }
    }

    pub fn get(&self, symbol: Symbol) -> Option<&SymbolKind> {
        let place = self.all.binary_search_by_key(&symbol, |kind| kind.tile.symbol);
        Some(&self.all[place.ok()?])
    }

    /// The symbols that have this tag and no other.
    pub fn having_only(&self, tag: usize) -> Vec<Symbol> {
        let kinds = self.all.iter().filter(|kind| kind.traits.tags().eq([tag]));
        kinds.map(|kind| kind.tile.symbol).collect()
    }
}

impl SymbolKind {
    fn add(&mut self, board: &Board, tile: &Tile, cells: usize) {
        let traits = board.traits_of(tile);
        self.cells += cells;
        self.tile.wall &= tile.wall;
        if self.tile.doors != tile.doors {
            self.tile.doors = board.lattice().directions();
        }
        if self.tile.turns != tile.turns {
            self.tile.turns = board.lattice().every_turn();
        }
        self.traits = self.traits.keeping(&|tag| traits.has(tag));
        if self.traits.gate != traits.gate {
            self.traits.gate = None;
        }
    }

    /// Whether it lets pieces come and go just as another does.
    pub fn passes_like(&self, other: &SymbolKind) -> bool {
        let Tile { symbol, holds, .. } = other.tile;
        Tile { symbol, holds, ..self.tile } == other.tile && self.traits.gate == other.traits.gate
    }

    fn is_open(&self) -> bool {
        !self.tile.wall && self.traits.gate.is_none()
    }

    fn has_no_property(&self, board: &Board) -> bool {
        self.traits.is_empty() && !board.lacks_a_door(&self.tile) && !board.limits_turns(&self.tile)
    }
}

/// The ground is the commonest symbol with no property at all. Failing that it is the one that most
/// open cells have, or else one that does nothing but hold a piece.
fn drawn_ground<'k>(board: &Board, all: &'k [SymbolKind]) -> Option<&'k SymbolKind> {
    let open = || all.iter().filter(|kind| kind.is_open());
    let open_cells: usize = open().map(|kind| kind.cells).sum();
    let fitness = |kind: &SymbolKind| match kind.has_no_property(board) {
        true if !kind.tile.holds => Some(3),
        _ if 2 * kind.cells > open_cells => Some(2),
        true => Some(1),
        false => None,
    };
    let fit = open().filter(|kind| fitness(kind).is_some());
    fit.max_by_key(|kind| (fitness(kind), kind.cells))
}

/// A tile with no property, and with a symbol that no rule speaks of. Where tiles can change, a cell
/// must keep to the alphabet, so there is none.
fn undrawn_ground(board: &Board) -> Option<SymbolKind> {
    let tile = Tile {
        symbol: '\0'.into(),
        is_gap: false,
        holds: false,
        wall: false,
        doors: board.lattice().directions(),
        turns: board.lattice().every_turn(),
        thin_walls: Sides::NONE,
        traits: 0,
    };
    let ground = SymbolKind { tile, traits: Traits::default(), cells: 0 };
    board.alphabet.is_empty().then_some(ground)
}
