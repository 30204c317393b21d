//! Makes a tile of its properties.

use std::sync::Arc;

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Known;
use crate::check::palette::{Properties, PropertyKind, winning};
use crate::model::{Scalar, Sides, Symbol, Tile, Traits};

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
            let ((tile, traits), next) = (self.tile(kind, with_values), numbers.len() as u32);
            tiles.push(Tile { traits: *numbers.entry(traits).or_insert(next), ..tile });
        }
        let mut traits: Vec<_> = numbers.into_iter().collect();
        traits.sort_by_key(|(_, number)| *number);
        let traits: Arc<[Traits]> = traits.into_iter().map(|(traits, _)| traits).collect();
        let board = &mut self.parts().board;
        (board.tiles, board.traits) = (tiles, traits);
    }

    fn tile(&mut self, kind: &Kind, with_values: bool) -> (Tile, Traits) {
        let (tag_count, lattice) = (self.blueprint.rules.tags.len(), self.blueprint.rules.lattice);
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
        let (tags, attributes) = (vec![false; tag_count], vec![None; tag_count]);
        let mut traits = Traits { tags, attributes, unfilled: None };
        for prop in winning(&kind.props()) {
            match &prop.kind {
                PropertyKind::Wall => tile.wall = true,
                PropertyKind::Doors(doors) => tile.doors = *doors,
                PropertyKind::Turns(turns, _) => tile.turns = *turns,
                PropertyKind::Tag(tag) => traits.tags[*tag] = true,
                PropertyKind::Attribute(tag, value) => {
                    let is_of_at = kind.of_at.iter().any(|given| given.span == prop.span);
                    let symbol = [Scalar::Symbol(if is_of_at { kind.drawn } else { kind.symbol })];
                    let value = (value.as_ref().filter(|_| with_values)).and_then(|value| {
                        self.constant(value, &symbol, Known::Tags, "an attribute")
                    });
                    traits.unfilled = traits.unfilled.or(value.is_none().then_some(*tag));
                    (traits.tags[*tag], traits.attributes[*tag]) = (true, value);
                }
                PropertyKind::Holds(..) => {}
            }
        }
        (tile, traits)
    }
}
