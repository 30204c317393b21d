//! When a search moves its states from a hash table to a denser index, and back.

use crate::base::search_thresholds::SearchThresholds;
use crate::search::algorithm::{Frontier, Layers, SearchBudget};
use crate::search::{DenserIndex, Indexing, Packed};

/// As a number of states, this is one that no search reaches.
pub const NEVER: u64 = u64::MAX;

/// Pages are judged by one in so many of a search's samples, since each takes a look-up for every
/// state that its page may have.
const SAMPLE_STRIDE: usize = 8;
/// They are judged again once the states have grown by this factor, so that all the judging takes
/// a small part of the time.
const GROWTH_BETWEEN_REVIEWS: u64 = 4;
/// Pages are given up only once they are emptier, by this factor, than was needed to choose them.
/// That takes a new start, which a fill that wavers about the threshold would not repay.
const FILL_LEEWAY: u64 = 2;
/// To be kept where a direct index would serve, pages must be fuller, by this factor, than was needed
/// to choose them. Their table goes on growing and takes look-ups, and a direct index does neither.
const FILL_TO_BEAT_DIRECT: u64 = 2;

/// The numbers of states at which the index of a search is due to be reviewed.
pub struct IndexReviews {
    /// From here on, a bit for every possible state is cheaper than a hash table of states.
    direct_at: u64,
    pages_at: u64,
    /// A search keeps pages that are full enough even past `direct_at`.
    has_pages: bool,
    thresholds: SearchThresholds,
}

impl IndexReviews {
    /// For a search that begins with a hash table.
    pub fn new(direct_at: u64, thresholds: SearchThresholds) -> Self {
        Self { direct_at, pages_at: thresholds.states_for_pages, has_pages: false, thresholds }
    }

    pub fn due_at(&self) -> u64 {
        if self.has_pages { self.pages_at } else { self.direct_at.min(self.pages_at) }
    }

    /// Leaves the index as it is from here on.
    pub fn end(&mut self) {
        self.direct_at = NEVER;
        self.pages_at = NEVER;
    }

    /// Bars pages for good. Returns how a search that has seen so many states should begin again.
    pub fn give_up_pages(&mut self, states: u64) -> Indexing {
        self.has_pages = false;
        self.pages_at = NEVER;
        if states < self.direct_at {
            return Indexing::Hashed;
        }
        self.end();
        Indexing::Direct
    }

    /// Gives a search that has paused a denser index, if it is due one. Returns the indexing with
    /// which it must begin again, if it cannot go on.
    pub fn review(
        &mut self,
        graph: &mut Frontier<Packed>,
        budget: &mut SearchBudget,
    ) -> Option<Indexing> {
        let states = budget.states;
        if !self.has_pages && states >= self.direct_at {
            self.end();
            if self.try_to_reindex(graph, DenserIndex::Direct, budget) {
                return None;
            }
            // A new start frees the table first, so it may fit where both at once do not.
            let fits_alone =
                budget.try_to_hold(graph.space().bytes_to_reindex(DenserIndex::Direct));
            return fits_alone.then_some(Indexing::Direct);
        }
        if states < self.pages_at {
            return None;
        }

        self.pages_at = states.saturating_mul(GROWTH_BETWEEN_REVIEWS);
        let least_fill = if states < self.direct_at {
            self.pages_at = self.pages_at.min(self.direct_at);
            self.thresholds.least_page_fill / FILL_LEEWAY
        } else {
            self.thresholds.least_page_fill * FILL_TO_BEAT_DIRECT
        };
        if graph.space().has_too_many_pages(graph.settled(), least_fill) {
            return Some(self.give_up_pages(states));
        }
        let samples = graph.samples.states().step_by(SAMPLE_STRIDE);
        if let Some(pages) = graph.space().pages_for(samples, self.thresholds) {
            self.has_pages = self.try_to_reindex(graph, pages, budget);
        }
        None
    }

    /// Returns false, and does nothing, if the old index and the new do not fit in memory at once.
    fn try_to_reindex(
        &self,
        graph: &mut Frontier<Packed>,
        denser: DenserIndex,
        budget: &mut SearchBudget,
    ) -> bool {
        let fits = budget.try_to_hold(graph.bytes() + graph.space().bytes_to_reindex(denser));
        if fits {
            graph.renumber(|space| space.reindex(denser, self.thresholds));
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::{Limit, Limits, MemoryPool};
    use crate::compile::{Horizon, Thresholds, compact_world_with, compile};
    use crate::language::eval::World;
    use crate::search::Searched;
    use crate::search::algorithm::{StateSpace, Verdict, search};
    use crate::solve::{Request, solve};
    use crate::tests::fixtures::level_of;

    /// The first 8 states fill one page, and each later state has a page to itself.
    const DENSE_AT_FIRST: &str = "tile '.'; grid 1 x 1 of '.'
        var a: 0..7 = 0; var b: 0..1000000000000 = 0
        move fill { require b == 0; a += 1 }
        move go { require a == 7; b += 64 }
        goal b == 6400";
    const EARLY: Thresholds = Thresholds {
        search: SearchThresholds { states_for_pages: 8, ..SearchThresholds::USUAL },
        ..Thresholds::USUAL
    };

    /// Every page is full.
    const ALWAYS_DENSE: &str = "tile '.'; grid 1 x 1 of '.'
        var a: 0..7 = 0; var b: 0..1000000000000 = 0
        move fill { a += 1 }
        move go { require a == 7; a = 0; b += 64 }
        goal b == 64 * 5000";

    fn with_hashed_search(text: &str, test: impl FnOnce(&World, &mut Frontier<Packed>)) {
        let level = level_of(text).unwrap();
        let world = compact_world_with(&level, &EARLY);
        let start = world.start();
        let limits = Limits::default();
        let rules = compile(&world, &start, EARLY, Horizon::None, &limits);
        let packed = Packed::new(&world, rules, &start, Indexing::Hashed, &limits);
        test(&world, &mut Frontier::new(packed, None, EARLY.search));
    }

    fn search_to_review(
        reviews: &mut IndexReviews,
        graph: &mut Frontier<Packed>,
        budget: &mut SearchBudget,
    ) -> Option<Indexing> {
        budget.pause_at = reviews.due_at();
        assert_eq!(search(graph, budget), Ok(Verdict::Paused));
        reviews.review(graph, budget)
    }

    #[test]
    fn pages_that_stay_empty_are_given_up_and_no_state_counts_twice() {
        with_hashed_search(DENSE_AT_FIRST, |world, graph| {
            let limits = Limits::default();
            let mut reviews = IndexReviews::new(NEVER, EARLY.search);
            let mut budget = SearchBudget::new(&limits);
            assert!(search_to_review(&mut reviews, graph, &mut budget).is_none());
            let restart = search_to_review(&mut reviews, graph, &mut budget);
            assert!(matches!(restart, Some(Indexing::Hashed)));

            let answer = solve(world, Request { thresholds: EARLY, ..Request::ROUTE }, &limits);
            assert_eq!(answer.outcome.cost(), Some(107));
            assert_eq!(answer.stats.states, 108);
        });
    }

    #[test]
    fn a_search_that_gives_up_pages_still_becomes_direct() {
        // Pages are given up at 32 states, or at 12 if they must beat a direct index there.
        for (direct_at, due_at) in [(12, NEVER), (50, 50)] {
            with_hashed_search(DENSE_AT_FIRST, |_, graph| {
                let limits = Limits::default();
                let mut reviews = IndexReviews::new(direct_at, EARLY.search);
                let mut budget = SearchBudget::new(&limits);
                search_to_review(&mut reviews, graph, &mut budget);
                let restart = search_to_review(&mut reviews, graph, &mut budget).unwrap();
                assert_eq!(matches!(restart, Indexing::Direct), direct_at == 12);
                assert_eq!(reviews.due_at(), due_at);
            });
        }
    }

    #[test]
    fn pages_that_use_up_their_numbers_are_given_up() {
        let few_ids = SearchThresholds { paged_id_limit: 8 * 4500, ..EARLY.search };
        with_hashed_search(ALWAYS_DENSE, |world, graph| {
            let limits = Limits { is_blind: true, ..Limits::default() };
            let mut budget = SearchBudget::new(&limits);
            search_to_review(&mut IndexReviews::new(NEVER, few_ids), graph, &mut budget);
            budget.pause_at = NEVER;
            assert_eq!(search(graph, &mut budget), Err(Limit::Memory));
            assert!(graph.space().is_out_of_ids());

            let thresholds = Thresholds { search: few_ids, ..EARLY };
            let answer = solve(world, Request { thresholds, ..Request::COST }, &limits);
            assert_eq!(answer.outcome.cost(), Some(40_000));
            assert_eq!(answer.stats.states, 40_001);
        });
    }

    #[test]
    fn a_search_keeps_its_table_if_a_second_index_does_not_fit() {
        // A first table takes a little over 256 KiB.
        for (bytes, has_pages) in [(400 << 10, false), (800 << 10, true)] {
            with_hashed_search(DENSE_AT_FIRST, |_, graph| {
                let limits = Limits { memory: Some(MemoryPool::new(bytes)), ..Limits::default() };
                let mut budget = SearchBudget::new(&limits);
                let id_limit = graph.space().id_limit();
                search_to_review(&mut IndexReviews::new(NEVER, EARLY.search), graph, &mut budget);
                assert_eq!(graph.space().id_limit() > id_limit, has_pages);
                budget.pause_at = NEVER;
                assert_eq!(search(graph, &mut budget), Ok(Verdict::Won(107)));
            });
        }
    }

    #[test]
    fn the_states_nearest_to_the_start_are_visited_first_on_pages_too() {
        let counting_down = DENSE_AT_FIRST
            .replace("0..7 = 0", "0..7 = 7")
            .replace("a += 1", "a -= 1")
            .replace("a == 7", "a == 0");
        with_hashed_search(&counting_down, |_, graph| {
            let visited = |graph: &Frontier<Packed>| {
                let mut states = Vec::new();
                graph.visit_states(&mut |state| states.push(state.clone()));
                states
            };
            let limits = Limits::default();
            let mut budget = SearchBudget::new(&limits);
            budget.pause_at = 8;
            assert_eq!(search(graph, &mut budget), Ok(Verdict::Paused));
            let nearest_first = visited(graph);
            let mut reviews = IndexReviews::new(NEVER, EARLY.search);
            reviews.review(graph, &mut budget);
            assert!(reviews.has_pages);

            budget.pause_at = 20;
            assert_eq!(search(graph, &mut budget), Ok(Verdict::Paused));
            let on_pages = visited(graph);
            assert_eq!(on_pages.len(), 20);
            assert!(on_pages.starts_with(&nearest_first));
        });
    }
}
