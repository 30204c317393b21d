//! From the edges of the best routes back to moves, in the order of the tie-break.
//!
//! The search keeps no moves, only which states they join. So the moves of each state on a best
//! route are made again, to see which of them follow such an edge.

use std::cell::LazyCell;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::expander::EVALUATOR_EFFORT;
use super::space::{Packed, PackedWorker};
use crate::base::limits::Limit;
use crate::compile::kernel::LANES;
use crate::language::eval::{Attempt, Machine, Replay};
use crate::language::model::{Move, State};
use crate::search::algorithm::{BestEdges, Frontier, Layers, SearchBudget, StateId, StateSpace};
use crate::search::searched::Searched;

const MUST_AGREE: &str = "the evaluator must agree with the search";

/// The best routes to some states.
pub struct Routes<'p, 'w, 'l> {
    graph: &'p Packed<'w, 'l>,
    worker: PackedWorker<'w, 'l>,
    edges: BestEdges,
    /// The states on which the kernel was last run, by lane. The worker has their successors.
    batch: Vec<StateId>,
    /// The lanes that the kernel could not answer for.
    fallback: u64,
}

/// A move along an edge of a best route. `M` is a `Move`, or a reference to one of the kernel's.
pub struct EdgeMove<M> {
    pub choice: M,
    cost: u64,
    pub to: StateId,
}

/// A state that a depth-first walk has yet to visit.
struct Unvisited {
    /// How much of the walk's route it shares. Its own last move comes after those.
    moves_before: usize,
    last_move: Option<Move>,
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
        let ids = self.space().in_fixed_order(self.settled(), self.numbered_in_order());
        self.space().unpack(ids.into_iter(), visit);
    }
}

impl<'p, 'w, 'l> Routes<'p, 'w, 'l> {
    pub fn along(edges: BestEdges, graph: &'p Packed<'w, 'l>) -> Self {
        Self { graph, worker: graph.worker(), edges, batch: Vec::new(), fallback: 0 }
    }

    /// Makes the moves of the first route.
    pub fn follow_first(&mut self, replay: &mut Replay) {
        while let Some(choice) = self.next_moves(&mut replay.machine, &replay.state).first() {
            replay.make(choice).expect(MUST_AGREE);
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
        let start = Unvisited { moves_before: 0, last_move: None, state: replay.state.clone() };
        let mut waiting = vec![start];
        while let Some(Unvisited { moves_before, last_move, state }) = waiting.pop() {
            if !visited.insert(self.graph.id_of(&state)) {
                continue;
            }
            budget.spend(EVALUATOR_EFFORT, || held)?;
            route.truncate(moves_before);
            route.extend(last_move);

            let machine = &mut replay.machine;
            let onward = self.next_moves(machine, &state);
            let is_end = onward.is_empty();
            if is_end && (machine.is_goal(&state).is_err() || machine.successors(&state).is_err()) {
                break;
            }
            // The first move goes on the stack last, so that it is followed first.
            for choice in onward.into_iter().rev() {
                let mut next = state.clone();
                machine.make(&choice, &mut next).expect(MUST_AGREE);
                let moves_before = route.len();
                waiting.push(Unvisited { moves_before, last_move: Some(choice), state: next });
            }
        }
        for choice in &route {
            replay.make(choice).expect(MUST_AGREE);
        }
        Ok(())
    }

    /// The moves that keep to a best route, in the order of the tie-break.
    /// They are those of the true state, in which every piece is still itself.
    pub fn next_moves(&mut self, machine: &mut Machine, state: &State) -> Vec<Move> {
        let Some(from) = self.graph.id_of(state) else { return Vec::new() };
        let moves = self.edge_moves(machine, state, from);
        moves.into_iter().map(|own| own.choice).collect()
    }

    /// The states to which a best route goes straight from this one, ascending.
    pub fn next_states(&self, from: StateId) -> impl Iterator<Item = StateId> {
        self.edges.leaving(from)
    }

    /// Visits each of some states as the graph keeps it, with the moves that keep to a best route.
    pub fn visit_moves(
        &mut self,
        machine: &mut Machine,
        states: &[StateId],
        mut visit: impl FnMut(&mut Machine, &State, Vec<EdgeMove<Move>>),
    ) {
        let graph = self.graph;
        for batch in states.chunks(LANES) {
            if graph.rules.kernel.is_ok() {
                self.run_kernel(batch.to_vec());
            }
            for &from in batch {
                graph.unpack([from].into_iter(), |state| {
                    let moves = self.edge_moves(machine, state, from);
                    visit(machine, state, moves);
                });
            }
        }
    }

    /// The moves of `state`, whose number is `from`, that keep to a best route.
    fn edge_moves(
        &mut self,
        machine: &mut Machine,
        state: &State,
        from: StateId,
    ) -> Vec<EdgeMove<Move>> {
        if self.edges.leaving(from).next().is_none() {
            return Vec::new();
        }
        let moves = match self.by_kernel(from) {
            Some(by_kernel) => self.in_true_state(machine, state, by_kernel),
            None => self.by_evaluator(machine, state, from),
        };
        cheapest_of_each_edge(moves)
    }

    /// Packing sorts interchangeable pieces, and the kernel's moves name the sorted ones. This names
    /// the pieces of `state` instead, which may change the order of the moves.
    fn in_true_state(
        &self,
        machine: &Machine,
        state: &State,
        by_kernel: Vec<EdgeMove<&Move>>,
    ) -> Vec<EdgeMove<Move>> {
        let originals = LazyCell::new(|| self.graph.originals(state));
        let mut moves = Vec::with_capacity(by_kernel.len());
        for EdgeMove { choice, cost, to } in by_kernel {
            moves.push(EdgeMove { choice: choice.with_pieces(|body| originals[body]), cost, to });
        }
        moves.sort_by(|a, b| machine.world.order_of_moves(state, &a.choice, &b.choice));
        moves
    }

    /// A state, and as many of those that best routes come to next as fill a batch.
    fn batch_from(&self, from: StateId) -> Vec<StateId> {
        let mut batch = vec![from];
        let mut next = 0;
        while next < batch.len() && batch.len() < LANES {
            for to in self.edges.leaving(batch[next]) {
                // A state is seldom among the earlier ones, and a second lane for it does no harm.
                if batch.len() < LANES && !batch[next..].contains(&to) {
                    batch.push(to);
                }
            }
            next += 1;
        }
        batch
    }

    fn run_kernel(&mut self, batch: Vec<StateId>) {
        self.batch = batch;
        let words = self.graph.words(self.batch.iter().copied());
        let PackedWorker { expander, successors, .. } = &mut self.worker;
        self.fallback = expander.run_moves(&words, successors);
    }

    /// The moves of a state that follow an edge of a best route. `None` if no kernel can tell.
    fn by_kernel(&mut self, from: StateId) -> Option<Vec<EdgeMove<&'p Move>>> {
        let graph = self.graph;
        // The state that stands for its twins has other moves than they have.
        let kernel = graph.rules.kernel.as_ref().ok().filter(|_| !graph.merges_twins())?;
        let lane = self.batch.iter().position(|&state| state == from).unwrap_or_else(|| {
            // A batch takes little longer than one state.
            self.run_kernel(self.batch_from(from));
            0
        });
        if self.fallback >> lane & 1 == 1 {
            return None;
        }

        let width = graph.rules.layout.words;
        let successors = &self.worker.successors;
        let targets: SmallVec<[StateId; 8]> = self.edges.leaving(from).collect();
        let mut moves = Vec::new();
        for made in successors.of_lane(lane) {
            if let Some(to) = graph.find(&successors.words[made.index * width..][..width])
                && targets.binary_search(&to).is_ok()
            {
                // If the move's parameters depend on the state, only the evaluator can name it.
                let choice = kernel.moves.choices[made.choice].as_ref()?;
                moves.push(EdgeMove { choice, cost: successors.costs[made.index], to });
            }
        }
        Some(moves)
    }

    /// The moves of `state`, whose number is `from`, that follow an edge of a best route.
    fn by_evaluator(
        &self,
        machine: &mut Machine,
        state: &State,
        from: StateId,
    ) -> Vec<EdgeMove<Move>> {
        let mut moves = Vec::new();
        // The search has expanded this state, so it has no error that counts.
        let mut attempts = machine.attempts(state);
        while let Some(Attempt { choice, outcome, .. }) = attempts.next() {
            let Ok(successor) = outcome else { continue };
            if let Some(to) = self.graph.id_of(&successor.next)
                && self.edges.has(from, to)
            {
                moves.push(EdgeMove { choice, cost: successor.cost, to });
            }
            attempts.recycle(successor);
        }
        moves
    }
}

/// Of two moves between the same states, only the cheaper is on a best route.
fn cheapest_of_each_edge(mut moves: Vec<EdgeMove<Move>>) -> Vec<EdgeMove<Move>> {
    // Sorted, these have the least cost of each target before its others.
    let mut costs: SmallVec<[(StateId, u64); 8]> =
        moves.iter().map(|own| (own.to, own.cost)).collect();
    costs.sort_unstable();
    let least_cost_to = |target| {
        let (_, cost) = costs[costs.partition_point(|&(to, _)| to < target)];
        cost
    };
    moves.retain(|own| own.cost == least_cost_to(own.to));
    moves
}
