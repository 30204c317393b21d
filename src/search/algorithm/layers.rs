//! The loop of the search: take the cheapest layer of states, look for a goal, expand it.

use super::budget::SearchBudget;
use super::space::Halt;
use crate::base::limits::Limit;

/// A graph that is discovered cheapest first, one layer of states at a time.
pub trait Layers {
    /// Makes the cheapest pending states the current layer, less those that were seen before.
    /// Returns `None` if no state is pending.
    fn next_layer(&mut self) -> Option<Layer>;

    /// The cost of the layer's best goal, which ends the search. The states that remain to be
    /// expanded are then those that come before the goal, whose errors still count.
    fn take_goals(&mut self) -> Result<Option<u64>, Limit>;

    /// Says how many states the next layer may have. A graph that stores states one by one should
    /// stop expanding once it has found more, and then give `Layer::TOO_LARGE`.
    fn limit_next_layer(&mut self, _states: u64) {}

    /// Asks to pause before the layer is expanded, which a new start would waste. Says whether the
    /// graph can do so. If not, the pause comes after the layer.
    fn suspend(&mut self) -> bool {
        false
    }

    /// Whether it was suspended, so that its layer is still to be expanded. It no longer is.
    fn resume(&mut self) -> bool {
        false
    }

    /// Expands some more of the layer: little enough that limits are noticed in time.
    fn expand(&mut self) -> Expansion;

    /// The memory that it holds, or will hold before it can be asked again.
    fn bytes(&self) -> u64;
}

/// New states, none of which lies on a best route to another.
pub struct Layer {
    /// How many there are.
    pub states: u64,
    /// No later layer has a state that costs this much or less.
    pub complete_to: Option<u64>,
}

impl Layer {
    /// Stands for a layer that was left unfinished at the state limit.
    pub const TOO_LARGE: Layer = Layer { states: u64::MAX, complete_to: None };
}

/// What came of asking a layer to expand some more.
pub enum Expansion {
    /// Some states were expanded, with about this much effort.
    Some(u64),
    /// No state of the layer is left to expand.
    Done,
    /// The rules have an error in some state.
    Fault,
    /// What some state leads to has not been worked out.
    Horizon,
    /// A limit was met within a single batch.
    Stopped(Limit),
}

impl Expansion {
    /// What came of `StateSpace::expand_alone`.
    pub(super) fn of(expanded: Result<u64, Halt>) -> Self {
        match expanded {
            Ok(effort) => Expansion::Some(effort),
            Err(Halt::Fault { .. }) => Expansion::Fault,
            Err(Halt::Horizon) => Expansion::Horizon,
            Err(Halt::Stopped(limit)) => Expansion::Stopped(limit),
            Err(Halt::Full) => unreachable!("room has been made"),
        }
    }
}

/// What a search has proved.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This is the least cost of a solution.
    Won(u64),
    /// Every reachable state has been seen, and none is a goal.
    Exhausted,
    /// The rules have an error in a state that comes before every goal.
    Fault,
    /// Nothing: it has come to the end of what was worked out of the graph, as at the last tick of
    /// a timeline. It must begin again on a graph that goes further.
    Horizon,
    /// Nothing yet: it has seen as many states as `SearchBudget::pause_at` says, or is about to. It
    /// can go on.
    Paused,
}

/// Runs a search, or resumes one that has paused.
#[inline(always)]
pub fn search(graph: &mut impl Layers, budget: &mut SearchBudget) -> Result<Verdict, Limit> {
    if graph.resume()
        && let Some(verdict) = expand_layer(graph, budget)?
    {
        return Ok(verdict);
    }
    while let Some(layer) = graph.next_layer() {
        budget.count(layer.states)?;
        let best = graph.take_goals()?;
        if best.is_none() {
            budget.rule_out(layer.complete_to)?;
            graph.limit_next_layer(budget.room());
            if budget.states_soon() >= budget.pause_at && graph.suspend() {
                return Ok(Verdict::Paused);
            }
        }

        // Even with a goal at hand, the states before it are expanded, to show their errors.
        if let Some(verdict) = expand_layer(graph, budget)? {
            return Ok(verdict);
        }
        if let Some(cost) = best {
            return Ok(Verdict::Won(cost));
        }
        if budget.states >= budget.pause_at {
            return Ok(Verdict::Paused);
        }
    }
    Ok(Verdict::Exhausted)
}

/// Expands the current layer. Returns a verdict if that has ended the search.
#[inline(always)]
fn expand_layer(
    graph: &mut impl Layers,
    budget: &mut SearchBudget,
) -> Result<Option<Verdict>, Limit> {
    loop {
        match graph.expand() {
            Expansion::Some(effort) => budget.spend(effort, || graph.bytes())?,
            Expansion::Done => return Ok(None),
            Expansion::Fault => return Ok(Some(Verdict::Fault)),
            Expansion::Horizon => return Ok(Some(Verdict::Horizon)),
            Expansion::Stopped(limit) => return Err(limit),
        }
    }
}
