//! The one search: breadth first, and cheapest first where moves differ in cost.
//! It knows states, costs and limits, and nothing of tiles, doors or turns.

mod limits;
mod timer;

pub use limits::{Limit, Limits, MemoryPool, Meter, Progress, Stopped};
pub use timer::Timer;

use crate::graph::{Expansion, Graph};

pub enum Verdict {
    /// The least cost of a solution.
    Won(u64),
    /// Every reachable state has been seen.
    Exhausted,
    /// The rules have an error in a state that counts.
    Fault,
}

#[inline(always)]
pub fn search(graph: &mut impl Graph, meter: &mut Meter) -> Result<Verdict, Limit> {
    while let Some(layer) = graph.next_layer() {
        meter.count(layer.states);
        let has_won = graph.take_goals();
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
            }
        }
        if has_won {
            return Ok(Verdict::Won(layer.cost));
        }
    }
    Ok(Verdict::Exhausted)
}
