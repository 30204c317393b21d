//! One level to a state graph: the layout of a state, specialised rules, and the choice of storage.
//! Every choice here follows from properties of the rules, and none changes an answer.

mod classes;
mod kernel;
mod layout;
mod places;
mod planes;

use crate::eval::World;
use crate::graph::Expander;
use crate::graph::layout::Layout;
use crate::graph::planes::Chart;
use crate::model::State;
use places::Mobility;

/// When a faster way to run a level is worth setting up. Tests change these to force each way.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Smaller boards are searched before their planes would be ready.
    pub area_for_planes: usize,
    /// With states of fewer bits, compiling takes longer than it saves.
    pub bits_for_kernel: u64,
}

impl Thresholds {
    pub const USUAL: Thresholds = Thresholds { area_for_planes: 48 * 48, bits_for_kernel: 11 };
}

/// The level as bit planes, if its rules allow that and it pays.
pub fn chart(world: &World, start: &State, thresholds: Thresholds) -> Option<Chart> {
    (world.level.board.area() >= thresholds.area_for_planes).then(|| planes::chart(world, start))?
}

/// The level as packed states.
pub fn expander<'w, 'l>(
    world: &'w World<'l>,
    start: &State,
    thresholds: Thresholds,
) -> Expander<'w, 'l> {
    let classes = classes::interchangeable(world.level);
    let plain = layout::build(world, start, classes.iter().map(|bodies| (bodies.clone(), None)));
    if plain.bits < thresholds.bits_for_kernel {
        return Expander::new(world, start, plain, None);
    }
    let lay_out = |mobility: &Mobility| {
        layout::build(world, start, places::confine(world.level, start, &classes, mobility))
    };
    let loose = lay_out(&Mobility::from_usage(world.level));
    // A first look at the rules shows which way each piece can go, and so where it can never be.
    let surveyed = (world.level.bodies.len() > 1).then(|| kernel::survey(world, &loose)).flatten();
    if let Some(mobility) = surveyed {
        let tight = lay_out(&mobility);
        if let Some((kernel, _)) =
            kernel::compile(world, &tight).filter(|(_, used)| mobility.covers(used))
        {
            return Expander::new(world, start, tight, Some(kernel));
        }
    }
    let kernel = kernel::compile(world, &loose).map(|(kernel, _)| kernel);
    Expander::new(world, start, loose, kernel)
}

/// Whether a bit for every state that the layout can express is cheaper than a hash table.
pub fn is_dense(world: &World, layout: &Layout) -> bool {
    let few_per_cell = || 1 << layout.bits <= 64 * world.level.board.area();
    layout.bits <= 22 || layout.bits <= 31 && few_per_cell()
}
