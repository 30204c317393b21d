//! From the edges of the best routes back to moves, in the order of the tie-break.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::expander::PLAIN_EFFORT;
use super::space::{Packed, Scratch};
use crate::base::limits::Limit;
use crate::compile::kernel::LANES;
use crate::language::eval::{Machine, Replay};
use crate::language::model::{Move, State};
use crate::search::algorithm::{BestEdges, Frontier, Layers, SearchBudget, StateId, StateSpace};
use crate::search::searched::Searched;

/// The best routes to some states.
pub struct Routes<'p, 'w, 'l> {
    graph: &'p Packed<'w, 'l>,
    scratch: Scratch<'w, 'l>,
    edges: BestEdges,
    /// What the kernel has found for the states that come next. `None` where it cannot tell.
    ahead: HashMap<StateId, Option<Vec<Exit<&'p Move>>>>,
}

/// A move along an edge of a best route, what it costs, and where it leads.
type Exit<M> = (M, u64, StateId);

/// A state that a depth-first walk has yet to visit.
struct Branch {
    /// How much of the walk's route it shares. Its own last move comes after those.
    moves_before: usize,
    last: Option<Move>,
    state: State,
}

impl Searched for Frontier<Packed<'_, '_>> {
    fn retrace(&mut self, replay: &mut Replay, budget: &mut SearchBudget) -> Result<(), Limit> {
        let mut routes = Routes::along(self.best_edges(budget)?, self.space());
        if self.is_at_fault() {
            return routes.follow_first_to_a_fault(replay, self.bytes(), budget);
        }
        routes.follow_first(replay);
        Ok(())
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State)) {
        self.space().unpack(
            self.space()
                .in_fixed_order(self.settled(), self.numbered_in_order())
                .into_iter(),
            visit,
        );
    }
}

impl<'p, 'w, 'l> Routes<'p, 'w, 'l> {
    pub fn along(edges: BestEdges, graph: &'p Packed<'w, 'l>) -> Self {
        Self { graph, scratch: graph.worker(), edges, ahead: HashMap::default() }
    }

    pub fn follow_first(&mut self, replay: &mut Replay) {
        while let Some(choice) =
            self.next_moves(&mut replay.machine, &replay.state).into_iter().next()
        {
            replay
                .make(&choice)
                .expect("the evaluator must agree with the search");
        }
    }

    /// Follows the first route whose end really has an error. Ends are tried in the order of their
    /// routes, since trying one may take as long as an endless loop. `held` is the search's memory.
    fn follow_first_to_a_fault(
        &mut self,
        replay: &mut Replay,
        held: u64,
        budget: &mut SearchBudget,
    ) -> Result<(), Limit> {
        let mut visited = HashSet::default();
        let mut route = Vec::new();
        let mut waiting = vec![Branch { moves_before: 0, last: None, state: replay.state.clone() }];
        while let Some(Branch { moves_before, last, state }) = waiting.pop() {
            if !visited.insert(self.graph.id_of(&state)) {
                continue;
            }
            budget.spend(PLAIN_EFFORT, || held)?;
            route.truncate(moves_before);
            route.extend(last);

            let machine = &mut replay.machine;
            let onward = self.next_moves(machine, &state);
            let is_end = onward.is_empty();
            if is_end && (machine.is_goal(&state).is_err() || machine.successors(&state).is_err()) {
                break;
            }
            for choice in onward.into_iter().rev() {
                let mut next = state.clone();
                machine
                    .make(&choice, &mut next)
                    .expect("the evaluator must agree with the search");
                waiting.push(Branch { moves_before: route.len(), last: Some(choice), state: next });
            }
        }
        for choice in &route {
            replay.make(choice).expect("the evaluator must agree with the search");
        }
        Ok(())
    }

    /// The moves that keep to a best route, in the order of the tie-break.
    /// They are those of the true state, in which every piece is still itself.
    pub fn next_moves(&mut self, machine: &mut Machine, state: &State) -> Vec<Move> {
        let goes_on = |&from: &StateId| self.edges.leaving(from).next().is_some();
        let Some(from) = self.graph.id_of(state).filter(goes_on) else { return Vec::new() };
        if !self.ahead.contains_key(&from) {
            self.look_ahead(from);
        }
        let exits = match self.ahead.remove(&from).flatten() {
            Some(known) => {
                let originals = LazyCell::new(|| self.graph.originals(state));
                let own = |(choice, cost, to): Exit<&Move>| {
                    (choice.with_pieces(|body| originals[body]), cost, to)
                };
                let mut exits: Vec<_> = known.into_iter().map(own).collect();
                exits.sort_by(|a, b| machine.world.order_of_moves(state, &a.0, &b.0));
                exits
            }
            None => self.by_evaluator(machine, state, from),
        };
        // Of two moves between the same states, only the cheaper is tight.
        let mut ways: Vec<(StateId, u64)> = exits.iter().map(|&(_, cost, to)| (to, cost)).collect();
        ways.sort_unstable();
        let is_tight =
            |(_, cost, to): &Exit<Move>| ways[ways.partition_point(|way| way.0 < *to)].1 == *cost;
        exits
            .into_iter()
            .filter(is_tight)
            .map(|(choice, ..)| choice)
            .collect()
    }

    /// Runs the kernel on a state and on those that best routes come to next, since a batch takes
    /// little longer than one state.
    fn look_ahead(&mut self, from: StateId) {
        let Ok(kernel) = &self.graph.rules.kernel else { return };
        let mut batch = vec![from];
        let mut next = 0;
        while let Some(&state) = batch.get(next).filter(|_| batch.len() < LANES) {
            for to in self.edges.leaving(state) {
                batch.extend((batch.len() < LANES && !batch.contains(&to)).then_some(to));
            }
            next += 1;
        }
        let Scratch { expander, successors, .. } = &mut self.scratch;
        let unknown = expander.run_moves(&self.graph.words(batch.iter().copied()), successors);
        let mut exits: Vec<_> = (0..batch.len())
            .map(|lane| (unknown >> lane & 1 == 0).then(Vec::new))
            .collect();
        let states = successors.words.chunks_exact(self.graph.rules.layout.words);
        for (index, (choice, words)) in successors
            .choices()
            .map(|choice| kernel.moves.choices[choice].as_ref())
            .zip(states)
            .enumerate()
        {
            let lane = usize::from(successors.lanes[index]);
            match (
                self.graph
                    .index
                    .find(words)
                    .filter(|&to| self.edges.has(batch[lane], to)),
                choice,
            ) {
                (Some(to), Some(choice)) => exits[lane]
                    .iter_mut()
                    .for_each(|own| own.push((choice, successors.costs[index], to))),
                (Some(_), None) => exits[lane] = None,
                (None, _) => {}
            }
        }
        self.ahead.clear();
        self.ahead.extend(batch.into_iter().zip(exits));
    }

    fn by_evaluator(&self, machine: &mut Machine, state: &State, from: StateId) -> Vec<Exit<Move>> {
        let mut choices = Vec::new();
        let mut next = State::default();
        // The search has expanded this state, so it has no error that counts.
        _ = machine.choices(state, &mut choices);
        let exit = |choice| {
            next.clone_from(state);
            let cost = machine.make(&choice, &mut next).ok()?;
            let to = self.graph.id_of(&next)?;
            self.edges.has(from, to).then_some((choice, cost, to))
        };
        choices.into_iter().filter_map(exit).collect()
    }
}
