//! The route finder as its caller sees it: work goes in, and in the end a route may come out.

use std::sync::Arc;

use super::from_abstraction::{CourseNumbering, course_of};
use super::portfolio::{Portfolio, TurnResult};
use super::route::TokenRoute;
use crate::base::limits::Limit;
use crate::prove::pruned_abstraction::PrunedAbstraction;
use crate::search::algorithm::SearchBudget;

/// Looks for a route through a level's abstraction, a little at a time.
pub struct TokenRouter {
    stage: RouterStage,
    /// All the work that it has been given.
    allowance: u64,
}

/// What a router has to say after a turn.
pub enum Routing {
    Going,
    /// It will suggest no more. That does not mean that the level has no solution.
    Spent,
    /// It may not be possible under the real rules. The router is spent after this.
    Found(TokenRoute),
}

enum RouterStage {
    /// It has had no turn yet, and has cost nothing.
    Waiting {
        pruned: Arc<PrunedAbstraction>,
        start: Vec<u64>,
    },
    Searching {
        portfolio: Box<Portfolio>,
        numbering: CourseNumbering,
    },
    Spent,
}

impl TokenRouter {
    /// `start` is a packed state.
    pub(in crate::prove) fn new(pruned: Arc<PrunedAbstraction>, start: Vec<u64>) -> Self {
        Self { stage: RouterStage::Waiting { pruned, start }, allowance: 0 }
    }

    /// Does about so much more work, in units of about 100 ns.
    pub fn advance(&mut self, work: u64, budget: &mut SearchBudget) -> Result<Routing, Limit> {
        self.allowance = self.allowance.saturating_add(work);
        if let RouterStage::Waiting { pruned, start } = &self.stage {
            self.stage = match course_of(&pruned.abstraction, start) {
                Some((course, numbering)) => RouterStage::Searching {
                    portfolio: Box::new(Portfolio::new(course)),
                    numbering,
                },
                None => RouterStage::Spent,
            };
        }
        let RouterStage::Searching { portfolio, numbering } = &mut self.stage else {
            return Ok(Routing::Spent);
        };
        let routing = search_until(self.allowance, portfolio, numbering, budget)?;
        if !matches!(routing, Routing::Going) {
            self.stage = RouterStage::Spent;
        }
        Ok(routing)
    }

    /// Whether it has found walks to merge. It is then far quicker than a search of real states.
    pub fn merges_walks(&self) -> bool {
        match &self.stage {
            RouterStage::Searching { portfolio, .. } => portfolio.forward.course.walks.are_any(),
            RouterStage::Waiting { .. } | RouterStage::Spent => false,
        }
    }

    /// The memory that it holds between turns.
    pub fn bytes(&self) -> u64 {
        match &self.stage {
            RouterStage::Searching { portfolio, .. } => portfolio.bytes(),
            RouterStage::Waiting { .. } | RouterStage::Spent => 0,
        }
    }
}

/// Gives the searches turns until they have done so much work in all.
fn search_until(
    work: u64,
    portfolio: &mut Portfolio,
    numbering: &CourseNumbering,
    budget: &mut SearchBudget,
) -> Result<Routing, Limit> {
    while portfolio.work < work {
        match portfolio.take_turn(budget)? {
            TurnResult::Going => {}
            TurnResult::Exhausted => return Ok(Routing::Spent),
            TurnResult::Found(shoves) => {
                let route = TokenRoute::new(&portfolio.forward.course, &shoves, numbering.clone());
                return Ok(route.map_or(Routing::Spent, Routing::Found));
            }
        }
    }
    Ok(Routing::Going)
}
