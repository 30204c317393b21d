//! When a faster way to run a level is worth setting up. Tests change these to force each way.

use crate::base::search_thresholds::SearchThresholds;

/// The sizes at which each technique starts to be used. None of them changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Smaller boards are searched before their planes would be ready.
    pub area_for_planes: usize,
    /// With states of fewer bits, compiling takes longer than it saves.
    pub bits_for_kernel: u64,
    /// The most ops and operators that a kernel may need. A kernel runs most of them for every state,
    /// while bytecode runs only the branches that are taken, so a huge kernel gains nothing.
    pub most_kernel_ops: usize,
    /// In bytecode, a loop of fewer rounds is run again in about the time that it takes to look its
    /// value up and store it.
    pub least_remembered_rounds: u64,
    /// A smaller domain is gone through in less time than it takes to look up its filtered members.
    pub least_filtered_members: u64,
    /// How many moves and rounds the evaluator makes for a thread before bytecode takes its place.
    /// Fewer are over before the bytecode would be written.
    pub work_for_bytecode: u64,
    /// With more open cells than this, a piece's place is simply its cell's number. A list of
    /// places saves bits, but each use of it needs a table, which has to be worked out first.
    pub most_listed_places: usize,
    /// A smaller part that evolves by itself is as well kept in each state.
    pub bits_for_timeline: u64,
    /// A search that ends sooner is over before any bound would be ready.
    pub states_for_bounds: u64,
    /// If any route will do, a search that takes less work still ends with the best, and as soon.
    pub work_for_routes: u64,
    /// A search for the best route that takes less work than this spends none on another route,
    /// unless a limit stops it.
    pub work_for_fallback: u64,
    /// A cost is a plateau once it has so many times the states of all lower costs together.
    pub plateau_factor: u64,
    /// A search that takes less work would not repay a look for symmetries.
    pub work_for_symmetry: u64,
    /// Whether bounds and symmetries are used whatever they cost or gain.
    pub is_eager: bool,
    /// How many ticks of a timeline are worked out before the first search. More take longer to
    /// work out, and fewer make it likelier that the search runs past them and must start again.
    pub first_ticks: usize,
    /// A set with no more possible members than this is not worth narrowing.
    pub small_set: u64,
    /// How many rounds of a loop are unrolled. Unrolled rounds fold better, but take more ops.
    pub unrolled_rounds: usize,
    /// The fewest terms that depend on the tick for which one look-up in a table replaces a test
    /// of each.
    pub least_gathered: usize,
    /// The factor by which the operators must become fewer for the sparse form to be used.
    pub least_sparse_gain: usize,
    /// Those of the search itself.
    pub search: SearchThresholds,
}

impl Thresholds {
    /// The values that the program ships with.
    pub const USUAL: Thresholds = Thresholds {
        area_for_planes: 8 * 8,
        bits_for_kernel: 11,
        most_kernel_ops: 64_000,
        least_remembered_rounds: 16,
        least_filtered_members: 8,
        work_for_bytecode: 4000,
        most_listed_places: 1200,
        bits_for_timeline: 64,
        states_for_bounds: 250_000,
        work_for_routes: 40_000,
        work_for_fallback: 16_000_000,
        plateau_factor: 8,
        work_for_symmetry: 100_000,
        is_eager: false,
        first_ticks: 64,
        small_set: 32,
        unrolled_rounds: 64,
        least_gathered: 8,
        least_sparse_gain: 6,
        search: SearchThresholds::USUAL,
    };
}
