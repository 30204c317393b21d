//! Chooses the next patterns to build: the largest that the search has paid for.
//!
//! Every pattern has all the drivers, and a group of followers. A *pattern collection* has one
//! pattern for each group of a grouping, so it covers every follower. Its *size* is the most tokens
//! that a group may have. With 15 sliding tiles, a collection of size 5 has three patterns, each of
//! the gap and five tiles.

use super::grouping::{FollowerGroup, GroupSizes, group_followers};
use crate::prove::abstraction::{Abstraction, MOST_TOKENS};
use crate::prove::pattern_database::{CostPartitioning, TokenPattern, binomial, work_to_fill};
use crate::prove::pruned_abstraction::PrunedAbstraction;

/// How many entries of a database one unit of work pays for. An entry is much cheaper than a state,
/// since it needs no hashing and no rules.
const ENTRIES_PER_WORK: u64 = 8;
/// The most entries in one collection, however long the search. They take 128 MiB.
const MOST_ENTRIES: u64 = 1 << 26;
const BYTES_PER_ENTRY: u64 = 2;
/// A pattern with 3 of 10 boxes is looked up once for each choice of three, in every state. With
/// more choices than this, an estimate would be too slow.
const MOST_LOOKUPS: u64 = 500;
/// How many different groupings of one size are tried. Each sees other tokens get in each other's
/// way, but each makes every estimate slower.
const MOST_GROUPINGS: usize = 3;
/// After a collection that did not help, a series must wait for this many times the work. So little
/// time is lost on a level for which no database is any good.
const BACKOFF: u64 = 8;

/// Ever larger pattern collections, all with one cost partitioning.
pub struct CollectionSeries {
    partitioning: CostPartitioning,
    /// The size of its latest collection, or 0 before the first. It never goes back to a smaller
    /// one.
    size: usize,
    /// The groupings of that size that it has already given.
    groupings: Vec<Vec<FollowerGroup>>,
    /// It may spend only one part in so many of the work.
    work_divisor: u64,
}

/// What the next collection may cost.
pub struct Allowance {
    /// All that the search has done so far. Earlier collections are not taken off, so each of up to
    /// `MOST_GROUPINGS` of one size may cost this much. A series gives at most one at each pause,
    /// and the pauses grow apart geometrically, so the total stays in proportion to the work.
    pub work: u64,
    /// The memory that is left for databases.
    pub bytes: u64,
    /// If not, the size grows by at most one at a time.
    pub may_skip_sizes: bool,
}

/// Patterns whose databases are built together, and kept or dropped together.
pub struct PatternCollection {
    pub patterns: Vec<TokenPattern>,
    pub partitioning: CostPartitioning,
}

impl CollectionSeries {
    pub fn new(partitioning: CostPartitioning) -> Self {
        Self { partitioning, size: 0, groupings: Vec::new(), work_divisor: 1 }
    }

    /// Notes that the latest collection was not worth keeping.
    pub fn back_off(&mut self) {
        self.work_divisor *= BACKOFF;
    }

    /// The largest collection that is affordable, and that the series has not given before. One
    /// counts as given even if the caller then drops it.
    pub fn take_next(
        &mut self,
        pruned: &PrunedAbstraction,
        allowance: &Allowance,
    ) -> Option<PatternCollection> {
        let abstraction = &pruned.abstraction;
        let mut largest = largest_size(abstraction);
        if !allowance.may_skip_sizes {
            largest = largest.min(self.size + 1);
        }
        for size in (self.size.max(1)..=largest).rev() {
            let Some(grouping) = self.new_grouping(abstraction, size) else { continue };
            let patterns: Vec<_> = grouping.iter().map(|group| pruned.pattern(group)).collect();
            if is_quick_to_look_up(abstraction, &grouping)
                && self.can_afford(abstraction, &patterns, allowance)
            {
                self.remember(size, grouping);
                return Some(PatternCollection { patterns, partitioning: self.partitioning });
            }
        }
        None
    }

    /// A grouping of some size, unless the series has no more of that size to give.
    fn new_grouping(&self, abstraction: &Abstraction, size: usize) -> Option<Vec<FollowerGroup>> {
        let earlier = if size == self.size { &self.groupings[..] } else { &[] };
        if earlier.len() >= MOST_GROUPINGS {
            return None;
        }
        // A kind with more than `size` tokens cannot be split into fixed groups. Its tokens are
        // kept sorted, so a move may change which boxes are "the first three", and a sum over such
        // groups could fall by more than the move costs. An estimate must treat them all alike. So
        // `ZeroOne` adds up a database of one token over each of them, and `Full` takes the
        // greatest over every choice of `size`.
        let of_a_larger_kind = match self.partitioning {
            CostPartitioning::ZeroOne => 1,
            CostPartitioning::Full => size,
        };
        let sizes = GroupSizes { most: size, of_a_larger_kind };
        let mut grouping = group_followers(abstraction, sizes, &earlier.concat());
        if grouping.is_empty() {
            match self.partitioning {
                // With no followers, nothing would pay for any move.
                CostPartitioning::ZeroOne => return None,
                // The drivers alone still make a pattern.
                CostPartitioning::Full => grouping.push(FollowerGroup::new()),
            }
        }
        if self.groupings.contains(&grouping) { None } else { Some(grouping) }
    }

    fn can_afford(
        &self,
        abstraction: &Abstraction,
        patterns: &[TokenPattern],
        allowance: &Allowance,
    ) -> bool {
        let paid_for = allowance.work * ENTRIES_PER_WORK / self.work_divisor;
        let most_entries = paid_for.min(MOST_ENTRIES).min(allowance.bytes / BYTES_PER_ENTRY);
        let entries = patterns.iter().map(|pattern| pattern.entries);
        if entries.fold(0, u64::saturating_add) > most_entries {
            return false;
        }
        // A small database may still be slow to fill. `work_to_fill` gives that time in entries,
        // like `paid_for`, and not in the search's units of work.
        let work = patterns.iter().map(|pattern| work_to_fill(abstraction, pattern));
        work.fold(0, u64::saturating_add) <= paid_for
    }

    fn remember(&mut self, size: usize, grouping: Vec<FollowerGroup>) {
        if size != self.size {
            self.size = size;
            self.groupings.clear();
        }
        self.groupings.push(grouping);
    }
}

/// The size at which one pattern has every follower, or has no room for more beside the drivers.
fn largest_size(abstraction: &Abstraction) -> usize {
    let room = MOST_TOKENS.saturating_sub(abstraction.count_tokens(&abstraction.drivers));
    abstraction.count_tokens(&abstraction.followers).max(1).min(room)
}

fn is_quick_to_look_up(abstraction: &Abstraction, grouping: &[FollowerGroup]) -> bool {
    grouping.iter().flatten().all(|tokens| {
        let choices = binomial(abstraction.kinds[tokens.kind].count, tokens.count);
        choices <= MOST_LOOKUPS
    })
}
