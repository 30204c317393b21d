//! Symbolic values, and the operations on them that neither read the state nor refuse a move.

mod bit_sets;
mod geometry;
mod scalars;
mod selector;
mod symbolic;
mod symbols;

pub use bit_sets::{AlignedChunks, BitSets};
pub use geometry::Geometry;
pub use scalars::{MOST_MEMBERS, Scalars};
pub use selector::Selector;
pub use symbolic::{
    Guarded, GuardedBodies, GuardedBody, ListEntry, Symbolic, SymbolicCell, SymbolicList,
    SymbolicSet, TileChunks, dir_of, lanes_of, turn_of,
};
pub use symbols::SymbolNumbers;

use super::circuit::Circuit;
use crate::compile::task::Layout;
use crate::language::model::Level;

/// The parts of this layer, for the layers above to take what they need.
#[derive(Clone, Copy)]
pub struct ValueLayer<'c> {
    pub circuit: &'c Circuit,
    pub symbols: &'c SymbolNumbers,
    pub geometry: Geometry<'c>,
    pub scalars: Scalars<'c>,
    pub bit_sets: BitSets<'c>,
    pub selector: Selector<'c>,
}

impl<'c> ValueLayer<'c> {
    pub fn new(
        circuit: &'c Circuit,
        symbols: &'c SymbolNumbers,
        level: &'c Level,
        layout: &'c Layout,
    ) -> Self {
        let geometry = Geometry::new(circuit, level, &layout.padded);
        let scalars = Scalars::new(circuit, symbols, geometry);
        let bit_sets = BitSets::new(circuit);
        let selector = Selector::new(circuit, geometry, bit_sets);
        Self { circuit, symbols, geometry, scalars, bit_sets, selector }
    }
}
