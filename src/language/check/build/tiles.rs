//! Makes a tile of its properties.

use foldhash::{HashMap, HashSet};

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::Span;
use crate::language::check::blueprint::{Properties, PropertyKind, winning};
use crate::language::model::{Gate, Scalar, Sides, Symbol, Tile, Traits};

/// All that is needed to make the tile of some cells that are alike.
#[derive(Clone)]
pub struct TileSpec<'a> {
    pub symbol: Symbol,
    /// The symbol that the cells start with, which is what `symbol` means in an `at` line.
    pub drawn: Symbol,
    /// Whether they are blanks between hexagons.
    pub is_gap: bool,
    pub thin_walls: Sides,
    /// What `tile` lines give them.
    pub of_symbol: Properties<'a>,
    /// What `at` lines give them.
    pub of_at: Properties<'a>,
}

impl<'a> TileSpec<'a> {
    /// All their properties, the outermost first.
    pub fn props(&self) -> Properties<'a> {
        self.of_symbol.iter().chain(&self.of_at).copied().collect()
    }
}

impl LevelBuilder<'_> {
    /// Gives the board one tile for each spec.
    pub fn make_tiles(&mut self, specs: &[TileSpec]) {
        self.set_tiles(specs, true);
    }

    /// Gives the board tiles whose attributes have no values yet, for the steps that read the board
    /// before it is whole.
    pub fn make_tiles_without_values(&mut self, specs: &[TileSpec]) {
        self.set_tiles(specs, false);
    }

    fn set_tiles(&mut self, specs: &[TileSpec], with_values: bool) {
        // Tiles that have the same tags and attributes share one `Traits`.
        let mut numbers: HashMap<Traits, u32> = HashMap::default();
        let mut tiles = Vec::with_capacity(specs.len());
        for spec in specs {
            let (tile, traits) = self.tile(spec, with_values);
            let next = numbers.len() as u32;
            tiles.push(Tile { traits: *numbers.entry(traits).or_insert(next), ..tile });
        }
        let mut numbered: Vec<_> = numbers.into_iter().collect();
        numbered.sort_by_key(|(_, number)| *number);
        let board = &mut self.parts().board;
        board.tiles = tiles;
        board.traits = numbered.into_iter().map(|(traits, _)| traits).collect();
    }

    /// The caller numbers the traits, and puts that number in the tile.
    fn tile(&mut self, spec: &TileSpec, with_values: bool) -> (Tile, Traits) {
        let lattice = self.blueprint.lattice();
        let mut tile = Tile {
            symbol: spec.symbol,
            is_gap: spec.is_gap,
            holds: spec.of_symbol.iter().any(|prop| prop.is_holds()),
            wall: spec.is_gap,
            doors: lattice.directions(),
            turns: lattice.every_turn(),
            thin_walls: spec.thin_walls,
            traits: 0,
        };
        let given_by_at: HashSet<Span> = spec.of_at.iter().map(|prop| prop.span).collect();
        let mut entries = Vec::new();
        let mut first_unfilled = None;
        let mut gate = None;
        for prop in winning(&spec.props()) {
            let symbol = if given_by_at.contains(&prop.span) { spec.drawn } else { spec.symbol };
            match &prop.kind {
                PropertyKind::Wall => tile.wall = true,
                &PropertyKind::WallIf(condition) => gate = Some(Gate { condition, symbol }),
                PropertyKind::Doors(doors) => tile.doors = *doors,
                PropertyKind::Turns { turns, .. } => tile.turns = *turns,
                PropertyKind::Tag(tag) => entries.push((*tag, None)),
                PropertyKind::Attribute { tag, value } => {
                    let locals = [Scalar::Symbol(symbol)];
                    let value = match value {
                        Some(value) if with_values => {
                            self.constants().value(value, &locals, Built::Tags, "an attribute")
                        }
                        _ => None,
                    };
                    if value.is_none() {
                        first_unfilled.get_or_insert(*tag);
                    }
                    entries.push((*tag, value));
                }
                PropertyKind::Holds { .. } => {}
            }
        }
        let mut traits = Traits::new(entries, first_unfilled);
        traits.gate = gate;
        (tile, traits)
    }
}
