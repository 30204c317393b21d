//! How symbolic pieces move: steps, jumps, pushes, coming and going, and where they can walk to.

mod movement;
mod pushing;
mod reach;
mod steps;

pub use steps::StepGeometry;

use super::encoding::EncodingLayer;
use movement::Movement;
use pushing::Pushing;
use reach::Reachability;

/// The parts of this layer.
pub struct MotionLayer<'c> {
    pub steps: &'c StepGeometry<'c>,
    pub movement: Movement<'c>,
    pub pushing: Pushing<'c>,
    pub reachability: Reachability<'c>,
}

impl<'c> MotionLayer<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            steps,
            movement: Movement::new(encoding, steps),
            pushing: Pushing::new(encoding, steps),
            reachability: Reachability::new(encoding, steps),
        }
    }
}
