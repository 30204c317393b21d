//! Gives each cell its tile.

use foldhash::HashMap;

use super::at_lines::SingledOut;
use super::builder::LevelBuilder;
use super::constant::{Known, needs};
use super::holdings::Held;
use super::tiles::Kind;
use crate::language::check::palette::{Properties, Property, PropertyKind};
use crate::language::model::{
    Cell, Drawing, Node, Sides, Symbol, Tile, TileMap, Topology, TurnList,
};

impl<'a> LevelBuilder<'a> {
    /// Returns what the cells hold, which is placed once the board is whole.
    pub fn lay_board(&mut self, drawing: Drawing) -> Vec<Held<'a>> {
        let Drawing { floors, rows, cols, .. } = &drawing;
        let board = &mut self.parts().board;
        board.topology = Topology { floors: *floors, rows: *rows, cols: *cols, ..board.topology };
        let mut kinds: Vec<Kind> = drawing
            .symbols
            .iter()
            .map(|&symbol| self.plain_kind(symbol, &drawing))
            .collect();
        self.parts().board.map = drawing.map;
        // `at` must know the gaps between hexagons.
        if self.level.board.lattice().is_hex() {
            self.make_tiles(&kinds, false);
        }
        let singled_out = self.at_lines();
        refine(&mut kinds, &mut self.parts().board.map, &drawing.thin_walls, &singled_out);
        let has_spare_tiles = kinds.len() > drawing.symbols.len();

        // An attribute that reads the board needs every tile's tags first.
        if kinds.iter().flat_map(Kind::props).any(|prop| self.reads_board(prop)) {
            self.make_tiles(&kinds, false);
        }
        self.make_tiles(&kinds, true);
        let held = self.holdings(kinds.iter().map(Kind::props));
        self.lint_signs(&singled_out);
        self.lint_trailing_blanks();
        if self.blueprint.rules.assigns_symbols {
            self.add_undrawn_tiles(&kinds, &drawing.symbols);
        } else if has_spare_tiles {
            self.merge_tiles();
        }
        held
    }

    fn plain_kind(&mut self, symbol: Symbol, drawing: &Drawing) -> Kind<'a> {
        let is_gap = symbol == Symbol::BLANK && self.level.board.lattice().is_hex();
        let of_symbol =
            if is_gap { Properties::new() } else { self.props_of(symbol, drawing, None) };
        let thin_walls = Sides::NONE;
        let of_at = Properties::new();
        Kind { symbol, drawn: symbol, is_gap, thin_walls, of_symbol, of_at }
    }

    /// Replaces the turn lists of single cells, each of which gets a tile of its own.
    pub fn post_signs(&mut self, signs: impl Iterator<Item = (Cell, TurnList)>) {
        self.parts().board.tiles.reserve(signs.size_hint().0);
        for (cell, turns) in signs {
            let Some(index) = self.on_board(cell, self.blueprint.span) else { continue };
            let board = &mut self.parts().board;
            // With an alphabet, the cell needs a whole row of tiles.
            let tile = board.map.get(index);
            let letters = board.alphabet.len().max(1);
            board.map.set(index, board.tiles.len() + tile % letters);
            for old in (tile - tile % letters..).take(letters) {
                board.tiles.push(Tile { turns, ..board.tiles[old] });
            }
        }
    }

    fn reads_board(&self, prop: &Property) -> bool {
        let PropertyKind::Attribute(_, Some(value)) = &prop.kind else { return false };
        self.blueprint
            .rules
            .find(Node::Expr(value), &|node| needs(node).0 == Known::Tags)
            .is_some()
    }

    /// Leaves each different tile once, and only those that some cell has.
    pub fn merge_tiles(&mut self) {
        let board = &mut self.parts().board;
        let mut numbers = HashMap::default();
        let mut tiles = Vec::new();
        let mut renumbered = vec![None; board.tiles.len()];
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for old in (0..board.topology.area()).map(|index| board.map.get(index)) {
            map.push(*renumbered[old].get_or_insert_with(|| {
                *numbers.entry(board.tiles[old]).or_insert_with(|| {
                    tiles.push(board.tiles[old]);
                    tiles.len() - 1
                })
            }));
        }
        (board.tiles, board.map) = (tiles, map);
    }
}

/// From a kind for each symbol, makes more for cells with thin walls or `at` lines.
fn refine<'a>(
    kinds: &mut Vec<Kind<'a>>,
    map: &mut TileMap,
    thin_walls: &[Sides],
    singled_out: &SingledOut<'a>,
) {
    let mut walled: HashMap<(usize, Sides), usize> = HashMap::default();
    for (index, &thin_walls) in thin_walls.iter().enumerate() {
        let plain = map.get(index);
        let kind = *walled.entry((plain, thin_walls)).or_insert_with(|| {
            kinds.push(Kind { thin_walls, ..kinds[plain].clone() });
            kinds.len() - 1
        });
        map.set(index, kind);
    }
    for (&index, props) in singled_out {
        let of_at = props.iter().copied().collect();
        kinds.push(Kind { of_at, ..kinds[map.get(index)].clone() });
        map.set(index, kinds.len() - 1);
    }
}
