//! Gives turns to the finder that searches the level's abstraction, and not its real states.

use super::shorten::Suggestion;
use crate::base::limits::Limit;
use crate::prove::{Routing, TokenRoute, TokenRouter};
use crate::solve::answer::Demand;
use crate::solve::solver::Solver;

/// A router that merges walks gets this many times the other finders' work, if any route will do.
/// On levels that are large enough to keep it busy, they have next to no chance.
const SHARE_WHEN_MERGING: u64 = 12;

/// The one router of a level.
#[derive(Default)]
pub enum TokenFinder {
    /// The abstraction has not been derived, and may never be.
    #[default]
    Awaited,
    Going(TokenRouter),
    Spent,
}

impl TokenFinder {
    /// Takes a router if one is to be had, unless it has had one.
    pub fn enlist(&mut self, router: impl FnOnce() -> Option<TokenRouter>) {
        if matches!(self, Self::Awaited)
            && let Some(router) = router()
        {
            *self = Self::Going(router);
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        if let Self::Going(router) = self { router.bytes() } else { 0 }
    }

    /// Does its share of a turn, while `held` bytes are in use elsewhere.
    pub(super) fn take_turn(
        &mut self,
        solver: &mut Solver,
        work: u64,
        held: u64,
    ) -> Result<Option<TokenRoute>, Limit> {
        let Self::Going(router) = self else { return Ok(None) };
        let is_urgent = solver.request.demand != Demand::Best;
        let stats = solver.stats.finding.get_or_insert_default();
        let routing = solver.budget.apart(held, |budget| {
            let mut routing = router.advance(work, budget);
            if is_urgent && router.merges_walks() && routing.is_ok() {
                routing = router.advance(work.saturating_mul(SHARE_WHEN_MERGING - 1), budget);
            }
            stats.states += budget.states;
            routing
        })?;
        let route = match routing {
            Routing::Going => return Ok(None),
            Routing::Spent => None,
            Routing::Found(route) => Some(route),
        };
        *self = Self::Spent;
        Ok(route)
    }
}

impl Suggestion for TokenRoute {
    fn steps(&self) -> usize {
        self.steps()
    }

    fn fits(&self, step: usize, state: &[u64]) -> bool {
        self.fits(step, state)
    }
}
