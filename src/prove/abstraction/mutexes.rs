//! Tightens an abstraction's operators by the proved fact that solid tokens never share a cell.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::token_puzzle::Abstraction;
use crate::prove::tokens::KindId;

/// A place of some kind of token.
struct KindAndPlace {
    kind: KindId,
    place: usize,
}

/// For each cell, every place at which a solid token covers it.
struct PlacesByCell {
    places: HashMap<u32, Vec<KindAndPlace>>,
}

/// Drops the operators in which two solid tokens overlap. In the others, a solid token that stays
/// is kept off the cells that the shifted ones cover, both before the move and after it.
pub fn keep_solids_apart(abstraction: &mut Abstraction) {
    let places_by_cell = PlacesByCell::new(abstraction);
    for mut operator in std::mem::take(&mut abstraction.operators) {
        let solid_shifts = || {
            operator
                .shifts
                .iter()
                .filter(|shift| abstraction.kinds[shift.kind].is_solid)
        };
        let before = disjoint_union(solid_shifts().map(|shift| abstraction.cells_before(shift)));
        let after = disjoint_union(solid_shifts().map(|shift| abstraction.cells_after(shift)));
        if let Some(before) = before
            && let Some(after) = after
        {
            places_by_cell.forbid(&before, &mut operator.allowed);
            places_by_cell.forbid(&after, &mut operator.allowed);
            abstraction.operators.push(operator);
        }
    }
}

/// All the cells of some tokens. `None` if two of them share one.
fn disjoint_union<'c>(tokens: impl Iterator<Item = &'c [u32]>) -> Option<HashSet<u32>> {
    let mut union = HashSet::default();
    for &cell in tokens.flatten() {
        if !union.insert(cell) {
            return None;
        }
    }
    Some(union)
}

impl PlacesByCell {
    fn new(abstraction: &Abstraction) -> Self {
        let mut places = HashMap::<u32, Vec<KindAndPlace>>::default();
        for (id, kind) in abstraction.kinds.iter().enumerate().filter(|(_, kind)| kind.is_solid) {
            for (place, cells) in kind.cells.iter().enumerate() {
                for &cell in cells {
                    places.entry(cell).or_default().push(KindAndPlace { kind: id, place });
                }
            }
        }
        Self { places }
    }

    /// Takes out of `allowed`, which is by kind, every place that covers one of some cells.
    fn forbid(&self, cells: &HashSet<u32>, allowed: &mut [FixedBitSet]) {
        for covering in cells.iter().filter_map(|cell| self.places.get(cell)).flatten() {
            allowed[covering.kind].remove(covering.place);
        }
    }
}
