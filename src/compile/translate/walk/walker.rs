//! What the walk is made of.

use crate::compile::translate::circuit::Circuit;
use crate::compile::translate::collections::CollectionLayer;
use crate::compile::translate::encoding::EncodingLayer;
use crate::compile::translate::motion::{MotionLayer, StepGeometry};
use crate::compile::translate::operations::OperationLayer;
use crate::compile::translate::path::LoopTranslator;
use crate::language::model::Level;

/// Translates statements, expressions and domains. It has no state of its own: all that a rule
/// changes, its locals too, is in the `Paths` that each method is given.
pub struct RuleWalker<'c> {
    pub(super) circuit: &'c Circuit,
    pub(super) level: &'c Level,
    pub(super) loops: &'c LoopTranslator<'c>,
    pub(super) encoding: &'c EncodingLayer<'c>,
    pub(super) motion: MotionLayer<'c>,
    pub(super) collections: &'c CollectionLayer<'c>,
    pub(super) operations: OperationLayer<'c>,
}

impl<'c> RuleWalker<'c> {
    pub fn new(
        loops: &'c LoopTranslator<'c>,
        encoding: &'c EncodingLayer<'c>,
        steps: &'c StepGeometry<'c>,
        collections: &'c CollectionLayer<'c>,
    ) -> Self {
        Self {
            circuit: encoding.values.circuit,
            level: encoding.world.level,
            loops,
            encoding,
            motion: MotionLayer::new(encoding, steps),
            collections,
            operations: OperationLayer::new(encoding, collections),
        }
    }
}
