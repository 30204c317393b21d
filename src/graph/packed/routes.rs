//! The best routes to some states: found by a sweep backwards over the tight edges.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::marks::Marks;
use super::{Edge, Node, Packed};
use crate::eval::{Machine, Replay};
use crate::model::{Move, State};

pub struct Routes<'p, 'w, 'l> {
    graph: &'p mut Packed<'w, 'l>,
    /// The edges of the best routes, sorted.
    edges: Vec<Edge>,
}

impl<'w, 'l> Packed<'w, 'l> {
    /// Visits the edges of the best routes to `targets`, each before any that leads to its start.
    fn sweep(&self, targets: &[Node], mut visit: impl FnMut(Edge)) {
        let mut marked = Marks::new(self.index.bound());
        targets.iter().for_each(|&target| _ = marked.mark(target));
        for &edge in self.tight[1..].iter().rev() {
            if marked.has(edge.to) {
                marked.mark(edge.from);
                visit(edge);
            }
        }
    }

    /// The targets must have one cost and one number of moves.
    pub(super) fn routes_to(&mut self, targets: &[Node]) -> Routes<'_, 'w, 'l> {
        let mut edges = Vec::new();
        self.sweep(targets, |edge| edges.push(edge));
        edges.sort_unstable();
        Routes { graph: self, edges }
    }

    pub fn best_routes(&mut self) -> Routes<'_, 'w, 'l> {
        self.routes_to(&self.targets.clone())
    }

    pub fn count_best_routes(&self) -> BigUint {
        let mut onward: HashMap<Node, BigUint> =
            self.targets.iter().map(|&target| (target, 1u8.into())).collect();
        // Edges to one state may lie apart, so a count is dropped only after the last of them.
        let (mut edges, mut uses) = (Vec::new(), HashMap::<Node, u32>::default());
        self.sweep(&self.targets, |edge| {
            edges.push(edge);
            *uses.entry(edge.to).or_default() += 1;
        });
        for edge in edges {
            let left = uses.entry(edge.to).and_modify(|left| *left -= 1).or_default();
            let ways =
                if *left == 0 { onward.remove(&edge.to) } else { onward.get(&edge.to).cloned() };
            *onward.entry(edge.from).or_default() += ways.unwrap_or_default();
        }
        onward.remove(&self.tight[0].to).unwrap_or_default()
    }
}

impl Routes<'_, '_, '_> {
    pub fn follow_first(&mut self, replay: &mut Replay) {
        while let Some(choice) = self.next_moves(&mut replay.machine, &replay.state, 1).pop() {
            replay.make(&choice).expect("the evaluator must agree with the search");
        }
    }

    /// The first `wanted` moves that keep to a best route, in the order of the tie-break.
    /// They are found from the true state, in which every piece is still itself.
    pub fn next_moves(&mut self, machine: &mut Machine, state: &State, wanted: usize) -> Vec<Move> {
        let Some(from) = self.graph.node_of(state) else { return Vec::new() };
        let edges = &self.edges[self.edges.partition_point(|edge| edge.from < from)..];
        let edges = &edges[..edges.partition_point(|edge| edge.from == from)];
        if edges.is_empty() {
            return Vec::new();
        }
        let is_tight = |to| edges.binary_search(&Edge { from, to }).is_ok();
        let Packed { expander, index, successors, .. } = &mut *self.graph;
        let has_costs = !expander.has_unit_costs;
        let is_wanted = |words: &[u64]| index.find(words).is_some_and(is_tight);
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
            let to = self.graph.node_of(&next)?;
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
