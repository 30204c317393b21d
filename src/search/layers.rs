//! The loop of the search: take the cheapest layer of states, look for a goal, expand it.

use super::meter::Meter;
use crate::limits::Limit;

/// A graph that is discovered cheapest first, one layer of states at a time.
pub trait Layers {
    /// Makes the cheapest pending states the current layer, less those that were seen before.
    fn next_layer(&mut self) -> Option<Layer>;

    /// Whether the layer ends the search. If so, the states that remain to be expanded are those
    /// reached in fewer moves than the goal, whose errors still count.
    fn take_goals(&mut self) -> Result<bool, Limit>;

    /// Expands some more of the layer: little enough that limits are noticed in time.
    fn expand(&mut self) -> Expansion;

    /// The memory that it holds, or will hold before it can be asked again.
    fn bytes(&self) -> u64;
}

/// New states that were all reached at one cost.
pub struct Layer {
    pub cost: u64,
    pub states: u64,
    /// False if a later layer may have the same cost.
    pub is_last_of_cost: bool,
}

/// What came of asking a layer to expand some more.
pub enum Expansion {
    /// Some states were expanded, with about this much effort, counted in fast states.
    Some(u64),
    Done,
    /// The rules have an error in some state.
    Fault,
    /// Even one batch is too much.
    Stopped(Limit),
}

/// What a search has proved.
#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The least cost of a solution.
    Won(u64),
    /// Every reachable state has been seen.
    Exhausted,
    /// The rules have an error in a state that counts.
    Fault,
}

#[inline(always)]
pub fn search(graph: &mut impl Layers, meter: &mut Meter) -> Result<Verdict, Limit> {
    while let Some(layer) = graph.next_layer() {
        meter.count(layer.states);
        let has_won = graph.take_goals()?;
        if !has_won {
            meter.rule_out(if layer.is_last_of_cost {
                Some(layer.cost)
            } else {
                layer.cost.checked_sub(1)
            })?;
        }
        loop {
            match graph.expand() {
                Expansion::Some(effort) => meter.spend(effort, || graph.bytes())?,
                Expansion::Done => break,
                Expansion::Fault => return Ok(Verdict::Fault),
                Expansion::Stopped(limit) => return Err(limit),
            }
        }
        if has_won {
            return Ok(Verdict::Won(layer.cost));
        }
    }
    Ok(Verdict::Exhausted)
}
