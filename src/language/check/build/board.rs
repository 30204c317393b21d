//! Gives each cell its tile.

use foldhash::HashMap;

use super::at_lines::AtProperties;
use super::builder::LevelBuilder;
use super::constant::Built;
use super::holdings::HeldPiece;
use super::tiles::TileSpec;
use crate::language::check::blueprint::{Properties, Property, PropertyKind};
use crate::language::model::{
    Cell, Drawing, Node, Sides, Symbol, Tile, TileMap, TurnList, number_in,
};

impl<'a> LevelBuilder<'a> {
    /// Makes the board. Returns what its cells hold, which is placed later.
    pub fn lay_board(&mut self, mut drawing: Drawing) -> Vec<HeldPiece<'a>> {
        self.parts().board.topology = self.blueprint.topology_of(&drawing);
        self.gate_edges(&mut drawing);

        // At first there is one spec for each symbol, so the drawing's map is the board's.
        let mut specs: Vec<TileSpec> = drawing
            .symbols
            .iter()
            .map(|&symbol| self.plain_spec(symbol, &drawing))
            .collect();
        self.parts().board.map = drawing.map;
        // `at` must know the gaps between hexagons.
        if self.level.board.lattice().is_hex() {
            self.make_tiles_without_values(&specs);
        }
        let of_at = self.at_properties();
        let map = &mut self.parts().board.map;
        add_specs_for_thin_walls(&mut specs, map, &drawing.thin_walls);
        add_specs_for_at_lines(&mut specs, map, &of_at);
        self.parts().tags_of_at = tags_of_at(&specs);

        // An attribute that reads the board needs every tile's tags first.
        if specs
            .iter()
            .flat_map(TileSpec::props)
            .any(|prop| self.reads_board(prop))
        {
            self.make_tiles_without_values(&specs);
        }
        self.make_tiles(&specs);
        let held = self.held_pieces(&specs);
        self.lint_signs(&of_at);
        self.lint_trailing_blanks();
        if self.blueprint.rules.assigns_symbols {
            self.add_undrawn_tiles(&specs, &drawing.symbols);
        } else if specs.len() > drawing.symbols.len() {
            self.merge_tiles();
        }
        held
    }

    /// The spec of a cell that has nothing but its symbol.
    fn plain_spec(&mut self, symbol: Symbol, drawing: &Drawing) -> TileSpec<'a> {
        let is_gap = symbol == Symbol::BLANK && self.level.board.lattice().is_hex();
        let of_symbol =
            if is_gap { Properties::new() } else { self.props_of(symbol, drawing, self.text) };
        TileSpec {
            symbol,
            drawn: symbol,
            is_gap,
            thin_walls: Sides::NONE,
            of_symbol,
            of_at: Properties::new(),
        }
    }

    /// Replaces the turn lists of single cells, each of which gets a tile of its own.
    pub fn post_signs(&mut self, signs: impl Iterator<Item = (Cell, TurnList)>) {
        let (fewest_signs, _) = signs.size_hint();
        self.parts().board.tiles.reserve(fewest_signs);
        for (cell, turns) in signs {
            let Some(index) = self.index_on_board(cell, self.blueprint.span) else { continue };
            let board = &mut self.parts().board;
            // With an alphabet, the cell needs a whole row of tiles.
            let row_length = board.alphabet.len().max(1);
            let tile = board.map.get(index);
            let column = if row_length == 1 { 0 } else { board.letter_of(tile) };
            let row_start = tile - column;
            board.map.set(index, board.tiles.len() + column);
            for old in row_start..row_start + row_length {
                board.tiles.push(Tile { turns, ..board.tiles[old] });
            }
        }
    }

    fn reads_board(&self, prop: &Property) -> bool {
        let PropertyKind::Attribute { value: Some(value), .. } = &prop.kind else { return false };
        let reads_tags = |node: Node| Built::needed_by(node) == Built::Tags;
        self.blueprint.rules.find(Node::Expr(value), &reads_tags).is_some()
    }

    /// Leaves each different tile once, and only those that some cell has.
    pub fn merge_tiles(&mut self) {
        let board = &mut self.parts().board;
        let mut tiles = Vec::new();
        let mut numbers = HashMap::default();
        // This has each old tile's new number, so that a tile is hashed once and not for every
        // cell.
        let mut renumbered = vec![None; board.tiles.len()];
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for index in 0..board.topology.area() {
            let old = board.map.get(index);
            let number = renumbered[old].get_or_insert_with(|| {
                let tile = board.tiles[old];
                *numbers.entry(tile).or_insert_with(|| {
                    tiles.push(tile);
                    tiles.len() - 1
                })
            });
            map.push(*number);
        }
        board.tiles = tiles;
        board.map = map;
    }
}

/// Adds a spec for each combination of a symbol and thin walls, and points its cells at that.
fn add_specs_for_thin_walls(specs: &mut Vec<TileSpec>, map: &mut TileMap, thin_walls: &[Sides]) {
    let mut walled: HashMap<(usize, Sides), usize> = HashMap::default();
    for (index, &thin_walls) in thin_walls.iter().enumerate() {
        let plain = map.get(index);
        let spec = *walled.entry((plain, thin_walls)).or_insert_with(|| {
            specs.push(TileSpec { thin_walls, ..specs[plain].clone() });
            specs.len() - 1
        });
        map.set(index, spec);
    }
}

/// What becomes `LevelParts::tags_of_at`. An attribute that a tile only owes is among them.
fn tags_of_at(specs: &[TileSpec]) -> Vec<(Symbol, usize)> {
    let is_owed =
        |prop: &Property| matches!(prop.kind, PropertyKind::Attribute { value: None, .. });
    let mut tags = Vec::new();
    for spec in specs {
        for tag in spec.of_at.iter().filter_map(|prop| prop.tag()) {
            if !spec
                .of_symbol
                .iter()
                .any(|own| own.tag() == Some(tag) && !is_owed(own))
            {
                number_in(&mut tags, (spec.symbol, tag));
            }
        }
    }
    tags
}

/// Gives each cell that an `at` line names a spec of its own.
fn add_specs_for_at_lines<'a>(
    specs: &mut Vec<TileSpec<'a>>,
    map: &mut TileMap,
    by_cell: &AtProperties<'a>,
) {
    for (&index, props) in by_cell {
        let of_at = props.iter().copied().collect();
        specs.push(TileSpec { of_at, ..specs[map.get(index)].clone() });
        map.set(index, specs.len() - 1);
    }
}
