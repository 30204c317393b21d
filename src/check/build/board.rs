//! Gives each cell its tile.

use foldhash::HashMap;

use super::at_lines::SingledOut;
use super::builder::LevelBuilder;
use super::constant::{Known, needs};
use super::holdings::Held;
use crate::check::palette::{Properties, Property, PropertyKind, winning};
use crate::model::{
    Cell, Drawing, Node, Scalar, Sides, Symbol, Tile, TileMap, Topology, Traits, TurnList,
};

/// Cells that are alike: all that is needed to make their tile.
struct Kind<'a> {
    symbol: Symbol,
    thin_walls: Sides,
    props: Properties<'a>,
}

impl<'a> LevelBuilder<'a> {
    /// Returns what the cells hold, which is placed once the board is whole.
    pub fn lay_board(&mut self, drawing: Drawing) -> Vec<Held<'a>> {
        let lattice = self.blueprint.rules.lattice;
        self.parts().board.topology = Topology { lattice, rows: drawing.rows, cols: drawing.cols };
        let mut kinds: Vec<Kind> = (drawing.symbols.iter())
            .map(|&symbol| Kind {
                symbol,
                thin_walls: Sides::NONE,
                props: self.props_of(symbol, &drawing, None),
            })
            .collect();
        let singled_out = self.at_lines();
        self.parts().board.map = refine(&mut kinds, drawing.map, &drawing.thin_walls, &singled_out);
        let has_spare_tiles = kinds.len() > drawing.symbols.len();

        // An attribute that reads the board needs every tile's tags first.
        if kinds.iter().flat_map(|kind| &kind.props).any(|prop| self.reads_board(prop)) {
            self.make_tiles(&kinds, false);
        }
        self.make_tiles(&kinds, true);
        let held = self.holdings(kinds.into_iter().map(|kind| kind.props));
        self.lint_signs(&singled_out);
        self.lint_trailing_blanks();
        if has_spare_tiles {
            self.merge_tiles();
        }
        held
    }

    /// Replaces the turn lists of single cells, each of which gets a tile of its own.
    pub fn post_signs(&mut self, signs: impl Iterator<Item = (Cell, TurnList)>) {
        self.parts().board.tiles.reserve(signs.size_hint().0);
        for (cell, turns) in signs {
            let Some(index) = self.on_board(cell, self.blueprint.span) else { continue };
            let board = &mut self.parts().board;
            board.tiles.push(Tile { turns, ..*board.tile_at(index) });
            board.map.set(index, board.tiles.len() - 1);
        }
    }

    fn reads_board(&self, prop: &Property) -> bool {
        let PropertyKind::Attribute(_, Some(value)) = &prop.kind else { return false };
        self.blueprint.rules.find(Node::Expr(value), &|node| needs(node).0 == Known::Tags).is_some()
    }

    /// One tile for each kind. Attributes are left without values unless `with_values`.
    fn make_tiles(&mut self, kinds: &[Kind], with_values: bool) {
        let (tag_count, lattice) = (self.blueprint.rules.tags.len(), self.blueprint.rules.lattice);
        let mut numbers: HashMap<Traits, u32> = HashMap::default();
        let mut tiles = Vec::with_capacity(kinds.len());
        for &Kind { symbol, thin_walls, ref props } in kinds {
            let mut tile = Tile {
                symbol,
                wall: false,
                doors: lattice.directions(),
                turns: lattice.every_turn(),
                thin_walls,
                traits: 0,
            };
            let mut traits =
                Traits { tags: vec![false; tag_count], attributes: vec![None; tag_count] };
            for prop in winning(props) {
                match &prop.kind {
                    PropertyKind::Wall => tile.wall = true,
                    PropertyKind::Doors(doors) => tile.doors = *doors,
                    PropertyKind::Turns(turns, _) => tile.turns = *turns,
                    PropertyKind::Tag(tag) => traits.tags[*tag] = true,
                    PropertyKind::Attribute(tag, value) => {
                        traits.tags[*tag] = true;
                        let value = value.as_ref().filter(|_| with_values);
                        traits.attributes[*tag] = value.and_then(|value| {
                            self.constant(
                                value,
                                &[Scalar::Symbol(symbol)],
                                Known::Tags,
                                "an attribute",
                            )
                        });
                    }
                    PropertyKind::Holds(..) => {}
                }
            }
            let next = numbers.len() as u32;
            tiles.push(Tile { traits: *numbers.entry(traits).or_insert(next), ..tile });
        }
        let mut traits: Vec<_> = numbers.into_iter().collect();
        traits.sort_by_key(|(_, number)| *number);
        self.parts().board.traits = traits.into_iter().map(|(traits, _)| traits).collect();
        self.parts().board.tiles = tiles;
    }

    /// Leaves each different tile once, and only those that some cell has.
    pub fn merge_tiles(&mut self) {
        let board = &mut self.parts().board;
        let (mut numbers, mut tiles) = (HashMap::default(), Vec::new());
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
/// Returns the kind of each cell.
fn refine<'a>(
    kinds: &mut Vec<Kind<'a>>,
    mut map: TileMap,
    thin_walls: &[Sides],
    singled_out: &SingledOut<'a>,
) -> TileMap {
    let mut walled: HashMap<(usize, Sides), usize> = HashMap::default();
    for (index, &thin_walls) in thin_walls.iter().enumerate() {
        let plain = map.get(index);
        let kind = *walled.entry((plain, thin_walls)).or_insert_with(|| {
            kinds.push(Kind { thin_walls, props: kinds[plain].props.clone(), ..kinds[plain] });
            kinds.len() - 1
        });
        map.set(index, kind);
    }
    for (&index, props) in singled_out {
        let plain = &kinds[map.get(index)];
        let props =
            plain.props.iter().copied().chain(props.iter().map(|(prop, _)| *prop)).collect();
        kinds.push(Kind { props, ..*plain });
        map.set(index, kinds.len() - 1);
    }
    map
}
