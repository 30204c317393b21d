//! What the remaining operators and statements of the language do, once their operands are values.
//! These may refuse the move, or find an error in the rules.

mod cells;
mod chosen;
mod functions;
mod tile_edits;
mod variables;

use super::collections::CollectionLayer;
use super::encoding::EncodingLayer;
use cells::CellReader;
use functions::ScalarFunctions;
use tile_edits::TileEdits;
use variables::VariableAccess;

/// The parts of this layer.
pub struct OperationLayer<'c> {
    pub functions: ScalarFunctions<'c>,
    pub cells: CellReader<'c>,
    pub tile_edits: TileEdits<'c>,
    pub variables: VariableAccess<'c>,
}

impl<'c> OperationLayer<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, collections: &CollectionLayer<'c>) -> Self {
        let cells = CellReader::new(encoding, collections.membership);
        Self {
            functions: ScalarFunctions::new(encoding),
            cells,
            tile_edits: TileEdits::new(encoding, cells, collections.listing),
            variables: VariableAccess::new(encoding, collections.listing, collections.lists),
        }
    }
}
