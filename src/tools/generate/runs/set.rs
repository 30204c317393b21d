//! A set of different levels of rising cost: one run for each, on as many threads as there are.
//!
//! The runs advance together, a stint at a time, and learn of each other only between stints. So
//! the threads do not show in the result, and a limit finds every level under way.

use super::annealing::AnnealingRun;
use super::commission::Commission;
use super::find::{Find, Keep};
use crate::base::limits::{Limit, Limits, share_out};
use crate::tools::generate::aim::WantedCosts;

/// Each level of a set has a run of its own, and all of them are in memory at once.
pub const MOST_IN_A_SET: usize = 1000;
/// The tries of the first stint. Each further one is twice as long, so that threads seldom wait.
const FIRST_STINT: u64 = 64;
/// Where the user names no costs, the easiest level has this share of the cost of the hardest.
const EASIEST_SHARE: u64 = 4;

/// A run, and its place in the set.
struct Entrant<'g> {
    place: usize,
    run: AnnealingRun<'g>,
}

/// Gives `keep` each level that is the best so far for its place. The places are in the order of
/// the costs that they aim at, which a run may miss.
pub fn rising_levels(commission: &Commission, count: usize, keep: &Keep) -> Result<(), Limit> {
    let mut entrants = Vec::new();
    let costs = match commission.aim.cost {
        Some(costs) => costs,
        None => {
            // The last level comes first, since it shows how high the costs can go.
            let place = count - 1;
            let mut last = Entrant::new(commission, place, None, 1);
            last.advance(u64::MAX, keep)?;
            let Some(hardest) = last.run.best() else { return Ok(()) };
            let costs = costs_below(hardest.solution.cost, place);
            entrants.push(last);
            costs
        }
    };
    let others = count - entrants.len();
    for place in 0..others {
        entrants.push(Entrant::new(commission, place, Some(costs.band(place, others)), others));
    }

    let mut stint = FIRST_STINT;
    while entrants.iter().any(|entrant| !entrant.run.is_over()) {
        share_out(
            commission.limits.thread_pool.as_deref(),
            // The dearest levels take longest, and so should not be the last to begin.
            entrants.iter_mut().rev(),
            |queue| queue.work_through(|entrant| entrant.advance(stint, keep)),
            |()| {},
        )?;
        restart_repeats(&mut entrants);
        stint = stint.saturating_mul(2);
    }
    Ok(())
}

impl<'g> Entrant<'g> {
    fn new(
        commission: &'g Commission<'g>,
        place: usize,
        cost: Option<WantedCosts>,
        runs: usize,
    ) -> Self {
        let mut run = AnnealingRun::new(commission, cost, place as u64, runs);
        // Otherwise the easier levels would all look like the author's.
        run.shuffle();
        Self { place, run }
    }

    fn advance(&mut self, tries: u64, keep: &Keep) -> Result<(), Limit> {
        let place = self.place;
        self.run
            .advance(tries, &mut |find: &Find, limits: &Limits| keep(place, find, limits))
    }
}

/// The costs for so many levels that lead up to one of the `highest`.
fn costs_below(highest: u64, count: usize) -> WantedCosts {
    let most = highest.saturating_sub(1).max(1);
    let with_room_for_all = highest.saturating_sub(count as u64);
    let least = (highest / EASIEST_SHARE).min(with_room_for_all);
    WantedCosts { least: least.clamp(1, most), most }
}

/// A run that has ended with a level like an earlier one's goes on, if it has tries left.
fn restart_repeats(entrants: &mut [Entrant]) {
    for index in 0..entrants.len() {
        let (earlier, rest) = entrants.split_at_mut(index);
        let run = &mut rest[0].run;
        let Some(own) = run.best().filter(|_| run.is_over()) else { continue };
        let mut others = earlier.iter().filter_map(|entrant| entrant.run.best());
        if others.any(|other| other.plays_like(own)) {
            run.shuffle();
        }
    }
}
