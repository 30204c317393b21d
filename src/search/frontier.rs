//! Uniform-cost search over numbered states, cut into layers.
//!
//! A state is *settled* when its layer is formed, and its `Distance` is then final. Every edge that
//! reaches it at that distance is kept, so all best routes can be found afterwards.

use num_bigint::BigUint;

use super::exploration::{Exploration, Journal};
use super::layers::{Expansion, Layer, Layers};
use super::marks::Marks;
use super::meter::Meter;
use super::queue::{Arrival, Queue};
use super::space::{Costs, Distance, Edge, Halt, StateId, StateSpace};
use super::tight::{BestEdges, TightEdges};
use crate::bits::{for_each_where, ones};
use crate::limits::Limit;

pub struct Frontier<S> {
    pub space: S,
    queue: Queue,
    settled: Marks,
    tight: TightEdges,
    /// With the fewest moves first.
    layer: Vec<Reached>,
    cost: u64,
    /// How many states of the layer have been expanded.
    expanded: usize,
    /// Where the search ended: the best goals, or a state with an error.
    ends: Vec<StateId>,
    is_at_fault: bool,
    /// Kept if the search is to go on past the goal.
    journal: Option<Journal>,
}

/// A state that waits in the queue, and the number of moves that led to it.
#[derive(Clone, Copy)]
struct Reached {
    state: StateId,
    moves: u32,
}

impl<S: StateSpace> Frontier<S> {
    /// For a search that ends at the best goal.
    pub fn new(space: S) -> Self {
        let mut queue = Queue::new(space.costs() == Costs::MayBeZero);
        queue.push(0, Arrival { to: space.start(), from: space.start(), moves: 0 });
        Self {
            queue,
            settled: Marks::new(space.bound()),
            tight: TightEdges::new(space.bound()),
            layer: Vec::new(),
            cost: 0,
            expanded: 0,
            ends: Vec::new(),
            is_at_fault: false,
            journal: None,
            space,
        }
    }

    /// For a search that ends only when every state has been seen.
    pub fn exploring(space: S) -> Self {
        Self { journal: Some(Journal::default()), ..Self::new(space) }
    }

    /// After the search of an `exploring` frontier.
    pub fn into_exploration(self) -> (S, Exploration) {
        (self.space, self.journal.unwrap_or_default().finish(self.tight))
    }

    pub fn settled(&self) -> impl Iterator<Item = StateId> {
        self.settled.iter()
    }

    /// Of the routes to where the search ended.
    pub fn best_edges(&self) -> BestEdges {
        self.tight.leading_to(&self.ends, self.space.bound())
    }

    pub fn count_best_routes(&self, meter: &mut Meter) -> Result<BigUint, Limit> {
        let held = self.bytes();
        let mut spend = |effort, bytes| meter.spend(effort, || held + bytes);
        self.tight.count_routes_to(&self.ends, self.space.bound(), &mut spend)
    }

    fn fail_at(&mut self, state: StateId) {
        self.ends = vec![state];
        self.is_at_fault = true;
    }

    /// The places of the layer's goals, and its first state in which the goal is an error.
    fn find_goals(&mut self) -> Result<(Vec<usize>, Option<Reached>), Limit> {
        let (mut goals, mut faulty, size) = (Vec::new(), None, self.space.batch_size());
        for (number, batch) in self.layer.chunks(size).enumerate() {
            let test = self.space.test_goals(batch.iter().map(|reached| reached.state))?;
            goals.extend(ones(test.met).map(|lane| number * size + lane));
            faulty = faulty.or(ones(test.faulty).next().map(|lane| batch[lane]));
        }
        Ok((goals, faulty))
    }
}

impl<S: StateSpace> Layers for Frontier<S> {
    fn next_layer(&mut self) -> Option<Layer> {
        if self.tight.is_due_for_pruning() && self.journal.is_none() {
            let sources = self.queue.arrivals().map(|arrival| arrival.from);
            self.tight.prune(sources, self.space.bound());
        }
        let (cost, wave) = self.queue.pop(|state| !self.settled.has(state))?;
        (self.cost, self.expanded) = (cost, 0);
        self.layer.clear();
        // Those with the fewest moves settle first, so a longer way to the same state is not tight.
        for arrivals in wave.chunk_by(|a, b| a.moves == b.moves) {
            let tight = &mut self.tight.edges;
            let (known, moves) = (tight.len(), arrivals[0].moves);
            let edge = |&Arrival { from, to, .. }: &Arrival| Edge { from, to };
            if self.space.costs() == Costs::AllOne {
                // No state has been settled since these were queued.
                tight.extend(arrivals.iter().map(edge));
            } else {
                let keep = |_, arrival: &Arrival| tight.push(edge(arrival));
                for_each_where(arrivals, |arrival| !self.settled.has(arrival.to), keep);
            }
            let settle = |_, edge: &Edge| self.layer.push(Reached { state: edge.to, moves });
            for_each_where(&tight[known..], |edge| self.settled.mark(edge.to), settle);
        }
        self.queue.recycle(wave);
        let is_last_of_cost = self.space.costs() != Costs::MayBeZero;
        Some(Layer { cost, states: self.layer.len() as u64, is_last_of_cost })
    }

    fn take_goals(&mut self) -> Result<bool, Limit> {
        let (goals, faulty) = self.find_goals()?;
        if let Some(journal) = &mut self.journal {
            for &Reached { state, moves } in &self.layer {
                journal.settle(state, Distance { cost: self.cost, moves });
            }
            goals.iter().for_each(|&goal| journal.add_goal(self.layer[goal].state));
            // A solution ends at the goal, so nothing lies beyond one.
            self.layer.retain(|reached| !journal.is_goal(reached.state));
            return Ok(false);
        }
        // Only the goals with the fewest moves are best, and only errors before those count.
        let fewest = goals.first().map_or(u32::MAX, |&goal| self.layer[goal].moves);
        let best = goals.iter().map(|&goal| self.layer[goal]).filter(|goal| goal.moves == fewest);
        self.ends.extend(best.map(|goal| goal.state));
        self.layer.truncate(self.layer.partition_point(|reached| reached.moves < fewest));
        if let Some(faulty) = faulty.filter(|faulty| faulty.moves < fewest) {
            self.fail_at(faulty.state);
        }
        Ok(!goals.is_empty())
    }

    fn expand(&mut self) -> Expansion {
        let waiting = &self.layer[self.expanded..];
        if self.is_at_fault {
            return Expansion::Fault;
        } else if waiting.is_empty() {
            return Expansion::Done;
        }
        let (batch, costs) =
            (&waiting[..waiting.len().min(self.space.batch_size())], self.space.costs());
        self.expanded += batch.len();
        let steps = match self.space.expand(batch.iter().map(|reached| reached.state)) {
            Ok(steps) => steps,
            Err(Halt::Stopped(limit)) => return Expansion::Stopped(limit),
            Err(Halt::Fault(lane)) => {
                self.fail_at(batch[lane].state);
                return Expansion::Fault;
            }
        };
        self.settled.grow(steps.bound);
        let arrival = |index: usize, to| {
            let from = batch[usize::from(steps.from_lane[index])];
            Arrival { to, from: from.state, moves: from.moves + 1 }
        };
        if let Some(journal) = &mut self.journal {
            let edge = |(index, &to)| Edge { from: arrival(index, to).from, to };
            journal.edges.extend(steps.to.iter().enumerate().map(edge));
        }
        let is_open = |&state: &StateId| !self.settled.has(state);
        if costs == Costs::AllOne {
            let wave = self.queue.next_wave();
            for_each_where(steps.to, is_open, |index, &to| wave.push(arrival(index, to)));
        } else {
            for_each_where(steps.to, is_open, |index, &to| {
                self.queue.push(steps.cost[index], arrival(index, to))
            });
        }
        Expansion::Some(steps.effort + steps.to.len() as u64)
    }

    fn bytes(&self) -> u64 {
        let lists =
            size_of_val(&self.tight.edges[..]) + self.layer.capacity() * size_of::<Reached>();
        // Retracing a route needs a second set of marks.
        (lists as u64 + 2 * self.settled.bytes() + self.space.bytes() + self.queue.bytes())
            + self.journal.as_ref().map_or(0, Journal::bytes)
    }
}
