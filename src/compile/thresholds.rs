//! When a faster way to run a level is worth setting up. Tests change these to force each way.

#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Smaller boards are searched before their planes would be ready.
    pub area_for_planes: usize,
    /// With states of fewer bits, compiling takes longer than it saves.
    pub bits_for_kernel: u64,
    /// A smaller part that evolves by itself is as well kept in each state.
    pub bits_for_timeline: u64,
    /// A search that ends sooner is over before any bound would be ready.
    pub states_for_bounds: u64,
    /// Whether bounds are used whatever they cost or gain.
    pub is_eager: bool,
}

impl Thresholds {
    pub const USUAL: Thresholds = Thresholds {
        area_for_planes: 48 * 48,
        bits_for_kernel: 11,
        bits_for_timeline: 64,
        states_for_bounds: 250_000,
        is_eager: false,
    };
}
