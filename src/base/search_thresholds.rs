//! The sizes at which the search starts to share its work and to save memory. They are apart from
//! the search so that one value, `compile::Thresholds`, can hold every threshold.

/// None of these changes an answer. Tests lower them, so that small graphs meet each technique.
#[derive(Clone, Copy, Debug)]
pub struct SearchThresholds {
    /// A search whose states have up to so many bits has a bit for each from the start.
    pub always_dense_bits: u64,
    /// A search that ends sooner has its table in the cache, and gains little from pages.
    pub states_for_pages: u64,
    /// The fewest states that a page must seem to hold, on average, for pages to be used. They are
    /// given up if they turn out to hold under half as many.
    pub least_page_fill: u64,
    /// The states on pages have numbers below this. A search that needs more begins again without
    /// pages.
    pub paged_id_limit: u32,
    /// So many states are numbered by one thread, and so in the same way in every run.
    pub numbered_in_order: u64,
    /// The least effort that repays waking other threads.
    pub least_shared_effort: u64,
    /// The effort that a thread takes on at a time. Smaller portions spread the work more evenly,
    /// but each takes a lock and a buffer.
    pub portion_effort: u64,
    /// Fewer tight edges than this take too little memory to be worth pruning.
    pub least_edges_to_prune: usize,
    /// Fewer tight edges than this are always kept, however few the states are.
    pub least_edges_to_thin: u64,
    /// With more tight edges than this for each state, the search stops keeping them. That saves
    /// most of its memory, but the layers must be expanded again to find a route.
    pub most_edges_per_state: u64,
}

impl SearchThresholds {
    /// The values that the program ships with.
    pub const USUAL: SearchThresholds = SearchThresholds {
        // That takes at most 512 KiB, which any search can afford.
        always_dense_bits: 22,
        states_for_pages: 1 << 13,
        least_page_fill: 4,
        paged_id_limit: u32::MAX,
        numbered_in_order: 1 << 15,
        least_shared_effort: 1 << 14,
        portion_effort: 1 << 11,
        least_edges_to_prune: 1 << 19,
        least_edges_to_thin: 1 << 20,
        most_edges_per_state: 5,
    };
}
