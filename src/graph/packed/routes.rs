//! From the edges of the best routes back to moves, in the order of the tie-break.

use foldhash::HashMap;

use super::space::{Packed, Scratch};
use crate::eval::{Machine, Replay};
use crate::graph::searched::Searched;
use crate::limits::Limit;
use crate::model::{Move, State};
use crate::search::{BestEdges, Costs, Frontier, Meter, StateSpace};

/// The best routes to some states.
pub struct Routes<'p, 'w, 'l> {
    graph: &'p Packed<'w, 'l>,
    scratch: Scratch<'w, 'l>,
    edges: BestEdges,
}

impl Searched for Frontier<Packed<'_, '_>> {
    fn retrace(&mut self, replay: &mut Replay, meter: &mut Meter) -> Result<(), Limit> {
        Routes::along(self.best_edges(meter)?, self.space()).follow_first(replay);
        Ok(())
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State)) {
        self.space().unpack(self.space().in_fixed_order(self.settled()).into_iter(), visit);
    }
}

impl<'p, 'w, 'l> Routes<'p, 'w, 'l> {
    pub fn along(edges: BestEdges, graph: &'p Packed<'w, 'l>) -> Self {
        Self { graph, scratch: graph.worker(), edges }
    }

    pub fn follow_first(&mut self, replay: &mut Replay) {
        while let Some(choice) = self.next_moves(&mut replay.machine, &replay.state, 1).pop() {
            replay.make(&choice).expect("the evaluator must agree with the search");
        }
    }

    /// The first `wanted` moves that keep to a best route, in the order of the tie-break.
    /// They are found from the true state, in which every piece is still itself.
    pub fn next_moves(&mut self, machine: &mut Machine, state: &State, wanted: usize) -> Vec<Move> {
        let Some(is_tight) = self.graph.id_of(state).and_then(|from| self.edges.leaving(from))
        else {
            return Vec::new();
        };
        let Scratch { expander, successors, .. } = &mut self.scratch;
        let has_costs = self.graph.rules.costs != Costs::AllOne;
        let is_wanted = |words: &[u64]| self.graph.index.find(words).is_some_and(&is_tight);
        let mut choices = Vec::new();
        match expander.wanted_moves(state, successors, is_wanted) {
            Some(known) if !has_costs => return known.into_iter().take(wanted).collect(),
            Some(known) => choices = known,
            // The search has expanded this state, so it has no error that counts.
            None => _ = machine.choices(state, &mut choices),
        }
        let mut next = State::default();
        let candidates = choices.into_iter().filter_map(|choice| {
            next.clone_from(state);
            let cost = machine.make(&choice, &mut next).ok()?;
            let to = self.graph.id_of(&next)?;
            is_tight(to).then_some((choice, cost, to))
        });
        if !has_costs {
            return candidates.map(|(choice, ..)| choice).take(wanted).collect();
        }
        let found: Vec<_> = candidates.collect();
        // Of two moves between the same states, only the cheaper is tight.
        let mut least = HashMap::default();
        for &(_, cost, to) in &found {
            least.entry(to).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
        }
        let tight = found.into_iter().filter(|(_, cost, to)| least[to] == *cost);
        tight.map(|(choice, ..)| choice).take(wanted).collect()
    }
}
