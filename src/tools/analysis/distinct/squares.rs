//! Finds the moves that commute on best routes, one layer after another from the goal.

use foldhash::HashMap;

use crate::base::limits::Limit;
use crate::language::eval::{Machine, World};
use crate::language::model::{BodyId, Move, Numbering, State, number_in};
use crate::search::algorithm::{SearchBudget, StateId};
use crate::search::{EdgeMove, Routes, WholeGraph};

/// The most work, in pairs of moves that are looked at. It takes a few seconds, and is five times
/// what the 5 x 5 Lights Out needs.
const MOST_WORK: u64 = 100_000_000;
/// The work of finding the move of an edge, and that of following one piece across it.
const WORK_OF_AN_EDGE: u64 = 12;
const WORK_OF_A_PIECE: u64 = 8;

/// So many states are worked on between two looks at the limits.
const STATES_AT_ONCE: usize = 256;

/// How the best routes go on from one state.
#[derive(Default)]
pub struct Junction {
    /// Where each of its edges leads, as a place in the next layer.
    pub targets: Vec<usize>,
    /// Each has the two orders of two moves that commute here.
    pub squares: Vec<[TwoEdges; 2]>,
}

/// An edge, and one that follows it. Each is a place in the `targets` of its junction.
#[derive(Clone, Copy)]
pub struct TwoEdges {
    pub first: u32,
    pub second: u32,
}

/// A move along an edge of a best route.
struct LabelledEdge {
    /// The move's number in `SquareFinder::labels`.
    label: usize,
    /// A place in the `targets` of its junction, and what stands there.
    edge: u32,
    target: usize,
    /// The graph keeps interchangeable pieces sorted. For each piece after the move, this has the
    /// number that it had before. It is empty if no move can tell.
    originals: Vec<BodyId>,
}

pub struct SquareFinder<'g, 'w, 'l> {
    graph: &'g WholeGraph<'w, 'l>,
    routes: Routes<'g, 'w, 'l>,
    machine: Machine<'g, 'g>,
    labels: Numbering<Move>,
    /// Whether some move so far chooses a piece.
    names_pieces: bool,
    /// The states of the layer that was last worked on, and the moves of each.
    later_states: Vec<StateId>,
    later_moves: Vec<Vec<LabelledEdge>>,
    /// For the state at hand, the way that each pair of labels goes, and where it ends.
    pairs: HashMap<[usize; 2], (TwoEdges, usize)>,
    work: u64,
}

impl<'g, 'w, 'l> SquareFinder<'g, 'w, 'l> {
    /// Starts at the `goals` of routes that have so many edges. Gives `None` if those are too many.
    pub fn new(
        world: &'g World<'g>,
        graph: &'g WholeGraph<'w, 'l>,
        routes: Routes<'g, 'w, 'l>,
        goals: Vec<StateId>,
        edges: u64,
    ) -> Option<Self> {
        let work = edges * WORK_OF_AN_EDGE;
        (work <= MOST_WORK).then(|| Self {
            graph,
            routes,
            machine: Machine::new(world),
            labels: Numbering::default(),
            names_pieces: false,
            later_moves: goals.iter().map(|_| Vec::new()).collect(),
            later_states: goals,
            pairs: HashMap::default(),
            work,
        })
    }

    /// The junction of each state in the layer before the last one. Gives `None` once the work is
    /// too much.
    pub fn step_back(
        &mut self,
        layer: Vec<StateId>,
        budget: &mut SearchBudget,
    ) -> Result<Option<Vec<Junction>>, Limit> {
        let mut junctions = Vec::with_capacity(layer.len());
        let mut moves = Vec::with_capacity(layer.len());
        let mut bytes = 0;
        for states in layer.chunks(STATES_AT_ONCE) {
            for (mut junction, edges) in self.moves_of(states) {
                self.find_squares(&edges, &mut junction);
                bytes += (size_of_val(&junction.squares[..]) + size_of_val(&edges[..])) as u64;
                budget.spend(WORK_OF_AN_EDGE * edges.len() as u64, || bytes)?;
                if self.work > MOST_WORK {
                    return Ok(None);
                }
                junctions.push(junction);
                moves.push(edges);
            }
        }
        self.later_states = layer;
        self.later_moves = moves;
        Ok(Some(junctions))
    }

    /// For each state, its junction without squares, and its moves.
    fn moves_of(&mut self, states: &[StateId]) -> Vec<(Junction, Vec<LabelledEdge>)> {
        let follows_pieces = self.names_pieces;
        let mut all = Vec::with_capacity(states.len());
        let note = |machine: &mut Machine, state: &State, moves: Vec<EdgeMove<Move>>| {
            let mut junction = Junction::default();
            let mut edges = Vec::with_capacity(moves.len());
            for EdgeMove { choice, to, .. } in moves {
                let mut originals = Vec::new();
                if follows_pieces {
                    let mut next = state.clone();
                    machine
                        .make(&choice, &mut next)
                        .expect("the search has made this move");
                    originals = self.graph.originals(&next);
                    self.work += WORK_OF_A_PIECE * originals.len() as u64;
                }
                self.names_pieces |= choice.piece().is_some();
                let target = self.later_states.partition_point(|&later| later < to);
                let edge = number_in(&mut junction.targets, target) as u32;
                let label = self.labels.number(choice.with_pieces(|body| body));
                edges.push(LabelledEdge { label, edge, target, originals });
            }
            all.push((junction, edges));
        };
        self.routes.visit_moves(&mut self.machine, states, note);
        all
    }

    fn find_squares(&mut self, edges: &[LabelledEdge], junction: &mut Junction) {
        if junction.targets.len() < 2 {
            return;
        }
        self.pairs.clear();
        for first in edges {
            let seconds = &self.later_moves[first.target];
            self.work += seconds.len() as u64;
            for second in seconds {
                let mut label = second.label;
                if !first.originals.is_empty() {
                    let renamed =
                        self.labels.items[label].with_pieces(|body| first.originals[body]);
                    label = self.labels.number(renamed);
                }
                let way = TwoEdges { first: first.edge, second: second.edge };
                if let Some(&(other_way, end)) = self.pairs.get(&[label, first.label]) {
                    if end == second.target && other_way.first != way.first {
                        junction.squares.push([way, other_way]);
                    }
                } else {
                    self.pairs.insert([first.label, label], (way, second.target));
                }
            }
        }
    }
}
