//! How the board, the pieces and the clock are encoded in the terms of a symbolic state, and how
//! that state comes from a task's slots and goes back to them. Nothing here refuses a move.

mod occupancy;
mod pieces;
mod slots;
mod ticks;
mod tile_slots;
mod tiles;
mod variables;

pub use occupancy::Occupancy;
pub use pieces::{HEADING_VALUES, Mover, NO_HEADING, PieceEncoding};
pub use slots::SlotEncoding;
pub use ticks::TickEncoding;
pub use tiles::{RankedFace, TileEncoding};
pub use variables::VariableEncoding;

use super::value::ValueLayer;
use crate::compile::task::Layout;
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;

/// The parts of this layer, for the layers above to take what they need.
pub struct EncodingLayer<'c> {
    pub world: &'c World<'c>,
    pub layout: &'c Layout,
    pub values: ValueLayer<'c>,
    pub tiles: TileEncoding<'c>,
    pub pieces: PieceEncoding<'c>,
    pub variables: VariableEncoding<'c>,
    pub occupancy: Occupancy<'c>,
    /// `None` unless the layout has a timeline.
    pub ticks: Option<TickEncoding<'c>>,
}

impl<'c> EncodingLayer<'c> {
    pub fn new(
        values: ValueLayer<'c>,
        world: &'c World<'c>,
        layout: &'c Layout,
        is_survey: bool,
        thresholds: &Thresholds,
    ) -> Self {
        let pieces = PieceEncoding::new(values, world, layout);
        Self {
            world,
            layout,
            values,
            tiles: TileEncoding::new(values.circuit, world, layout),
            pieces,
            variables: VariableEncoding::new(values.circuit, world, layout),
            occupancy: Occupancy::new(values.circuit, world, layout, pieces, is_survey),
            ticks: TickEncoding::new(values, layout, thresholds.least_gathered),
        }
    }

    /// Reads the state before the move.
    pub fn read_slots(&'c self) -> SlotEncoding<'c> {
        let Self { world, layout, values, occupancy, ticks, .. } = self;
        SlotEncoding::new(values.circuit, world.level, layout, occupancy, *ticks)
    }
}
