//! States packed into a few words each, and numbered. This storage serves every level.

mod atlas;
mod expander;
mod index;
mod marks;
mod prune;
mod queue;
mod routes;

pub use atlas::Atlas;
pub use expander::Expander;
pub use routes::Routes;

use super::kernel::Successors;
use super::{Expansion, Graph, Layer, Searched, ones};
use crate::eval::Replay;
use crate::model::State;
use index::Index;
use marks::Marks;
use queue::{Arrival, Queue};

pub type Node = u32;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: Node,
    to: Node,
}

#[derive(Clone, Copy, Default)]
struct Reached {
    node: Node,
    moves: u32,
}

pub struct Packed<'w, 'l> {
    pub expander: Expander<'w, 'l>,
    index: Index,
    queue: Queue,
    settled: Marks,
    /// With the fewest moves first.
    layer: Vec<Reached>,
    cost: u64,
    expanded: usize,
    /// The edges on best routes, in the order in which those states were settled.
    /// The first leads from the start to itself.
    tight: Vec<Edge>,
    /// How many of those there may be before the ones that lead nowhere are dropped.
    prune_at: usize,
    /// Where the search ended.
    targets: Vec<Node>,
    is_at_fault: bool,
    /// Kept if the search is to go on past the goal.
    survey: Option<atlas::Survey>,
    words: Vec<u64>,
    nodes: Vec<Node>,
    successors: Successors,
}

/// Tests 64 items, and then visits those that passed. Tests that miss the cache then overlap, and
/// the processor has no branch to guess for each.
#[inline(always)]
fn for_each_where<T>(
    items: &[T],
    mut test: impl FnMut(&T) -> bool,
    mut visit: impl FnMut(usize, &T),
) {
    for (number, chunk) in items.chunks(64).enumerate() {
        let passed = chunk.iter().rfold(0, |passed, item| 2 * passed + u64::from(test(item)));
        for index in ones(passed) {
            visit(number * 64 + index, &chunk[index]);
        }
    }
}

impl<'w, 'l> Packed<'w, 'l> {
    /// If `is_dense`, a state's bits are its number, and no table is needed.
    pub fn new(expander: Expander<'w, 'l>, start: &State, is_dense: bool) -> Self {
        let layout = &expander.layout;
        let mut index = match is_dense {
            true => Index::Direct { bits: layout.bits as u32 },
            false => Index::hashed(layout.words),
        };
        let (mut words, mut nodes) = (vec![0; layout.words], Vec::new());
        layout.pack(start, &mut words);
        index.intern(&words, &mut nodes);
        let mut queue = Queue::new(expander.has_free_moves());
        queue.push(0, Arrival { to: nodes[0], from: nodes[0], moves: 0 });
        Self {
            expander,
            settled: Marks::new(index.bound()),
            prune_at: prune::first_at(index.bound()),
            index,
            queue,
            layer: Vec::new(),
            cost: 0,
            expanded: 0,
            tight: Vec::new(),
            targets: Vec::new(),
            is_at_fault: false,
            survey: None,
            words,
            nodes,
            successors: Successors::default(),
        }
    }

    /// Puts the words of the layer's next batch from `start` in `self.words`. Returns its end.
    #[inline]
    fn load_batch(&mut self, start: usize) -> usize {
        let end = self.layer.len().min(start + self.expander.batch_size());
        self.words.clear();
        self.index.read(self.layer[start..end].iter().map(|reached| reached.node), &mut self.words);
        end
    }

    fn node_of(&self, state: &State) -> Option<Node> {
        let mut words = smallvec::SmallVec::<[u64; 4]>::from_elem(0, self.expander.layout.words);
        self.expander.layout.pack(state, &mut words);
        self.index.find(&words)
    }

    fn fail_at(&mut self, node: Node) {
        self.targets = vec![node];
        self.is_at_fault = true;
    }
}

impl Graph for Packed<'_, '_> {
    fn next_layer(&mut self) -> Option<Layer> {
        if self.tight.len() >= self.prune_at && self.survey.is_none() {
            self.prune();
        }
        let (cost, wave) = self.queue.pop(|node| !self.settled.has(node))?;
        (self.cost, self.expanded) = (cost, 0);
        self.layer.clear();
        for arrivals in wave.chunk_by(|a, b| a.moves == b.moves) {
            let (known, moves) = (self.tight.len(), arrivals[0].moves);
            let edge = |&Arrival { from, to, .. }: &Arrival| Edge { from, to };
            if self.expander.has_unit_costs {
                // No state has been settled since these were queued.
                self.tight.extend(arrivals.iter().map(edge));
            } else {
                let keep = |_, arrival: &Arrival| self.tight.push(edge(arrival));
                for_each_where(arrivals, |arrival| !self.settled.has(arrival.to), keep);
            }
            let settle = |_, edge: &Edge| self.layer.push(Reached { node: edge.to, moves });
            for_each_where(&self.tight[known..], |edge| self.settled.mark(edge.to), settle);
        }
        self.queue.recycle(wave);
        let is_last_of_cost = !self.queue.has_free_moves();
        Some(Layer { cost, states: self.layer.len() as u64, is_last_of_cost })
    }

    fn take_goals(&mut self) -> bool {
        let (mut goals, mut faulty, mut start) = (Vec::new(), None, 0);
        while start < self.layer.len() {
            let end = self.load_batch(start);
            let (met, faults) = self.expander.goals(&self.words);
            goals.extend(ones(met).map(|lane| start + lane));
            faulty = faulty.or(ones(faults).next().map(|lane| self.layer[start + lane]));
            start = end;
        }
        if let Some(survey) = &mut self.survey {
            survey.take_layer(self.cost, &mut self.layer, &goals);
            return false;
        }
        let fewest = goals.first().map_or(u32::MAX, |&goal| self.layer[goal].moves);
        let best = goals.iter().map(|&goal| self.layer[goal]).filter(|goal| goal.moves == fewest);
        self.targets.extend(best.map(|goal| goal.node));
        self.layer.truncate(self.layer.partition_point(|reached| reached.moves < fewest));
        if let Some(faulty) = faulty.filter(|faulty| faulty.moves < fewest) {
            self.fail_at(faulty.node);
        }
        !goals.is_empty()
    }

    fn expand(&mut self) -> Expansion {
        let start = self.expanded;
        if self.is_at_fault {
            return Expansion::Fault;
        } else if start == self.layer.len() {
            return Expansion::Done;
        }
        self.expanded = self.load_batch(start);
        if let Err(lane) = self.expander.expand(&self.words, &mut self.successors) {
            self.fail_at(self.layer[start + lane].node);
            return Expansion::Fault;
        }
        let (out, batch) = (&self.successors, &self.layer[start..self.expanded]);
        self.index.intern(&out.words[..out.len * self.expander.layout.words], &mut self.nodes);
        self.settled.grow(self.index.bound());
        if let Some(survey) = &mut self.survey {
            let edge = |(&to, &lane)| Edge { from: batch[usize::from(lane)].node, to };
            survey.edges.extend(self.nodes.iter().zip(&out.lanes).map(edge));
        }
        let is_open = |&node: &Node| !self.settled.has(node);
        let arrival = |index: usize, to| {
            let from = batch[usize::from(out.lanes[index])];
            Arrival { to, from: from.node, moves: from.moves + 1 }
        };
        if self.expander.has_unit_costs {
            let wave = self.queue.next_wave();
            for_each_where(&self.nodes, is_open, |index, &to| wave.push(arrival(index, to)));
        } else {
            for_each_where(&self.nodes, is_open, |index, &to| {
                self.queue.push(out.costs[index], arrival(index, to))
            });
        }
        Expansion::Some(std::mem::take(&mut self.expander.effort) + out.len as u64)
    }

    fn bytes(&self) -> u64 {
        let lists = size_of_val(&self.tight[..])
            + self.layer.capacity() * size_of::<Reached>()
            + size_of_val(&self.successors.words[..]);
        // Retracing a route needs a second set of marks.
        (lists as u64 + 2 * self.settled.bytes() + self.index.bytes() + self.queue.bytes())
            + self.survey.as_ref().map_or(0, atlas::Survey::bytes)
    }
}

impl Searched for Packed<'_, '_> {
    fn retrace(&mut self, replay: &mut Replay) {
        self.best_routes().follow_first(replay);
    }

    fn visit_states(&self, visit: &mut dyn FnMut(&State) -> bool) {
        let (mut state, mut words) = (self.expander.template(), Vec::new());
        self.settled.iter().all(|node| {
            words.clear();
            self.index.read([node].into_iter(), &mut words);
            self.expander.layout.unpack(&words, &mut state);
            visit(&state)
        });
    }
}
