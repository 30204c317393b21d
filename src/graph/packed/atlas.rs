//! The whole reachable graph, for questions that go beyond the best route.

use super::marks::Marks;
use super::routes::Routes;
use super::{Edge, Expander, Node, Packed, Reached};
use crate::eval::Stop;
use crate::graph::layout::Layout;
use crate::model::State;

/// What a search records if it goes on past the goal.
#[derive(Default)]
pub(super) struct Survey {
    pub edges: Vec<Edge>,
    goals: Vec<Node>,
    /// The least cost of each node, and then the fewest moves.
    keys: Vec<(u64, u32)>,
}

impl Survey {
    /// A solution ends at the goal, so those states leave the layer. `goals` index into it.
    pub fn take_layer(&mut self, cost: u64, layer: &mut Vec<Reached>, goals: &[usize]) {
        let (mut goals, mut indexes) = (goals.iter().copied().peekable(), 0..);
        layer.retain(|&Reached { node, moves }| {
            self.keys.resize(self.keys.len().max(node as usize + 1), (0, 0));
            self.keys[node as usize] = (cost, moves);
            let index = indexes.next();
            let is_goal = goals.next_if(|&goal| Some(goal) == index).is_some();
            self.goals.extend(is_goal.then_some(node));
            !is_goal
        });
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.edges[..])
            + size_of_val(&self.goals[..])
            + 2 * size_of_val(&self.keys[..])) as u64
    }
}

/// Nodes count from 0, which is the start.
pub struct Atlas<'w, 'l> {
    graph: Packed<'w, 'l>,
    keys: Vec<(u64, u32)>,
    goals: Marks,
    winnable: Marks,
}

impl<'w, 'l> Packed<'w, 'l> {
    /// A graph whose search ends only when every state has been seen.
    pub fn surveying(mut expander: Expander<'w, 'l>, start: &State) -> Self {
        expander.is_tolerant = true;
        Self { survey: Some(Survey::default()), ..Self::new(expander, start, false) }
    }

    /// After the search of a `surveying` graph.
    pub fn into_atlas(mut self) -> Atlas<'w, 'l> {
        let Survey { mut edges, goals: mut waiting, keys } = self.survey.take().unwrap_or_default();
        let [mut goals, mut winnable] = [(); 2].map(|()| Marks::new(keys.len()));
        waiting.iter().for_each(|&goal| _ = (goals.mark(goal), winnable.mark(goal)));
        edges.sort_unstable_by_key(|edge| edge.to);
        while let Some(node) = waiting.pop() {
            let from_here = edges[edges.partition_point(|edge| edge.to < node)..].iter();
            let sources = from_here.take_while(|edge| edge.to == node).map(|edge| edge.from);
            waiting.extend(sources.filter(|&source| winnable.mark(source)));
        }
        Atlas { graph: self, keys, goals, winnable }
    }
}

impl<'w, 'l> Atlas<'w, 'l> {
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.keys.len() as Node
    }

    pub fn is_goal(&self, node: Node) -> bool {
        self.goals.has(node)
    }

    pub fn can_win(&self, node: Node) -> bool {
        self.winnable.has(node)
    }

    pub fn node_of(&self, state: &State) -> Option<Node> {
        self.graph.node_of(state)
    }

    /// One of the states that the node stands for.
    pub fn state(&self, node: Node) -> State {
        let (mut state, mut words) = (self.graph.expander.template(), Vec::new());
        self.graph.index.read([node].into_iter(), &mut words);
        self.layout().unpack(&words, &mut state);
        state
    }

    pub fn layout(&self) -> &Layout {
        &self.graph.expander.layout
    }

    /// An error in some state. The move that had it counts as refused.
    pub fn fault(&self) -> Option<Stop> {
        self.graph.expander.tolerated
    }

    /// The best routes to the nearest states from which the goal cannot be reached.
    pub fn routes_to_nearest_trap(&mut self) -> Option<Routes<'_, 'w, 'l>> {
        let passing = || self.nodes().filter(|&node| !self.can_win(node));
        let nearest = passing().map(|node| self.keys[node as usize]).min()?;
        let targets: Vec<Node> =
            passing().filter(|&node| self.keys[node as usize] == nearest).collect();
        Some(self.graph.routes_to(&targets))
    }
}
