//! When a search moves its states from a hash table to a denser index, and back.

use crate::base::search_thresholds::SearchThresholds;
use crate::search::algorithm::Frontier;
use crate::search::{DenserIndex, Packed};

/// As a number of states, this is one that no search reaches.
pub const NEVER: u64 = u64::MAX;

/// Pages are judged by one in so many of a search's samples, since each takes a look-up for every
/// state that its page may have.
const SAMPLE_STRIDE: usize = 8;
/// They are judged again once the states have grown by this factor, so that all the judging takes
/// a small part of the time.
const GROWTH_BETWEEN_REVIEWS: u64 = 4;

/// The numbers of states at which the index of a search is due to be reviewed.
pub struct IndexReviews {
    /// From here on, a bit for every possible state is cheaper than a hash table.
    direct_at: u64,
    pages_at: u64,
    least_page_fill: u64,
}

/// The search must begin again with a plain hash table.
pub struct TooManyPages;

impl IndexReviews {
    /// For a search whose index stays as it is.
    pub const NONE: Self = Self { direct_at: NEVER, pages_at: NEVER, least_page_fill: 1 };

    /// For a search that begins with a hash table.
    pub fn new(direct_at: u64, thresholds: SearchThresholds) -> Self {
        let SearchThresholds { states_for_pages, least_page_fill, .. } = thresholds;
        Self { direct_at, pages_at: states_for_pages, least_page_fill }
    }

    pub fn due_at(&self) -> u64 {
        self.direct_at.min(self.pages_at)
    }

    /// Gives a search that has paused after so many states a denser index, if it is due one.
    pub fn review(
        &mut self,
        graph: &mut Frontier<Packed>,
        states: u64,
    ) -> Result<(), TooManyPages> {
        if states >= self.direct_at {
            *self = Self::NONE;
            graph.renumber(|space| space.reindex(DenserIndex::Direct));
        }
        if states < self.pages_at {
            return Ok(());
        }

        self.pages_at = states.saturating_mul(GROWTH_BETWEEN_REVIEWS);
        if graph
            .space()
            .has_too_many_pages(graph.settled(), self.least_page_fill / 2)
        {
            return Err(TooManyPages);
        }
        let samples = graph.samples.states().step_by(SAMPLE_STRIDE);
        if let Some(pages) = graph.space().pages_for(samples, self.least_page_fill) {
            self.direct_at = NEVER;
            graph.renumber(|space| space.reindex(pages));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::compile::{Horizon, Thresholds, compact_world_with, compile};
    use crate::search::Indexing;
    use crate::search::algorithm::{SearchBudget, Verdict, search};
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

    #[test]
    fn pages_that_stay_empty_are_given_up_and_no_state_counts_twice() {
        let level = level_of(DENSE_AT_FIRST).unwrap();
        let world = compact_world_with(&level, &EARLY);
        let start = world.start();
        let limits = Limits::default();
        let rules = compile(&world, &start, EARLY, Horizon::None, &limits);
        let packed = Packed::new(&world, rules, &start, Indexing::Hashed, &limits);
        let mut graph = Frontier::new(packed, None, EARLY.search);
        let mut reviews = IndexReviews::new(NEVER, EARLY.search);
        let mut budget = SearchBudget::new(&limits);
        for is_kept in [true, false] {
            budget.pause_at = reviews.due_at();
            assert_eq!(search(&mut graph, &mut budget), Ok(Verdict::Paused));
            assert_eq!(reviews.review(&mut graph, budget.states).is_ok(), is_kept);
        }

        let answer = solve(&world, Request { thresholds: EARLY, ..Request::ROUTE }, &limits);
        assert_eq!(answer.outcome.cost(), Some(107));
        assert_eq!(answer.stats.states, 108);
    }
}
