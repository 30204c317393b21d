//! Makes a tile of its properties.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::base::diagnostic::Span;
use crate::language::check::palette::{Properties, PropertyKind, winning};
use crate::language::model::{Scalar, Sides, Symbol, Tile, Traits};

/// Cells that are alike: all that is needed to make their tile.
#[derive(Clone)]
pub struct Kind<'a> {
    pub symbol: Symbol,
    /// What `symbol` means in an `at`.
    pub drawn: Symbol,
    pub is_gap: bool,
    pub thin_walls: Sides,
    pub of_symbol: Properties<'a>,
    pub of_at: Properties<'a>,
}

impl<'a> Kind<'a> {
    /// The outermost first.
    pub fn props(&self) -> Properties<'a> {
        self.of_symbol.iter().chain(&self.of_at).copied().collect()
    }
}

impl LevelBuilder<'_> {
    /// Gives the board one tile for each kind. Attributes get no values unless `with_values`.
    pub fn make_tiles(&mut self, kinds: &[Kind], with_values: bool) {
        let mut numbers: HashMap<Traits, u32> = HashMap::default();
        let mut tiles = Vec::with_capacity(kinds.len());
        for kind in kinds {
            let (tile, traits) = self.tile(kind, with_values);
            let next = numbers.len() as u32;
            tiles.push(Tile { traits: *numbers.entry(traits).or_insert(next), ..tile });
        }
        let mut traits: Vec<_> = numbers.into_iter().collect();
        traits.sort_by_key(|(_, number)| *number);
        let traits: Arc<[Traits]> = traits.into_iter().map(|(traits, _)| traits).collect();
        let board = &mut self.parts().board;
        (board.tiles, board.traits) = (tiles, traits);
    }

    fn tile(&mut self, kind: &Kind, with_values: bool) -> (Tile, Traits) {
        let lattice = self.blueprint.rules.lattice;
        let mut tile = Tile {
            symbol: kind.symbol,
            is_gap: kind.is_gap,
            holds: kind.of_symbol.iter().any(|prop| prop.is_holds()),
            wall: kind.is_gap,
            doors: lattice.directions(),
            turns: lattice.every_turn(),
            thin_walls: kind.thin_walls,
            traits: 0,
        };
        let given_by_at: HashSet<Span> = kind.of_at.iter().map(|prop| prop.span).collect();
        let mut entries = Vec::new();
        let mut unfilled = None;
        for prop in winning(&kind.props()) {
            match &prop.kind {
                PropertyKind::Wall => tile.wall = true,
                PropertyKind::Doors(doors) => tile.doors = *doors,
                PropertyKind::Turns(turns, _) => tile.turns = *turns,
                PropertyKind::Tag(tag) => entries.push((*tag, None)),
                PropertyKind::Attribute(tag, value) => {
                    let is_of_at = given_by_at.contains(&prop.span);
                    let symbol = [Scalar::Symbol(if is_of_at { kind.drawn } else { kind.symbol })];
                    let value = (value.as_ref().filter(|_| with_values)).and_then(|value| {
                        self.constant(value, &symbol, Known::Tags, "an attribute")
                    });
                    unfilled = unfilled.or(value.is_none().then_some(*tag));
                    entries.push((*tag, value));
                }
                PropertyKind::Holds(..) => {}
            }
        }
        (tile, Traits::new(entries, unfilled))
    }
}
