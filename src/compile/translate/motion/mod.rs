//! How symbolic pieces move: steps, jumps, pushes, coming and going, and where they can walk to.
//! Rays and regions are here too, since they follow the board's ways as steps do.

mod gates;
mod movement;
mod pushing;
mod rays;
mod reach;
mod regions;
mod steps;
mod together;

pub use gates::{GuardedExit, IsShut};
pub use pushing::Push;
pub use regions::{KnownWay, Seeds};
pub use steps::StepGeometry;

use super::encoding::EncodingLayer;
use movement::Movement;
use pushing::Pushes;
use rays::Rays;
use reach::Reachability;
use regions::RegionFinder;
use together::Collisions;

/// The parts of this layer.
pub struct MotionLayer<'c> {
    pub steps: &'c StepGeometry<'c>,
    pub movement: Movement<'c>,
    pub pushes: Pushes<'c>,
    pub collisions: Collisions<'c>,
    pub rays: Rays<'c>,
    pub regions: RegionFinder<'c>,
    pub reachability: Reachability<'c>,
}

impl<'c> MotionLayer<'c> {
    pub fn new(encoding: &'c EncodingLayer<'c>, steps: &'c StepGeometry<'c>) -> Self {
        Self {
            steps,
            movement: Movement::new(encoding, steps),
            pushes: Pushes::new(encoding, steps),
            collisions: Collisions::new(encoding),
            rays: Rays::new(encoding, steps),
            regions: RegionFinder::new(encoding, steps),
            reachability: Reachability::new(encoding, steps),
        }
    }
}
