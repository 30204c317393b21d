//! The language's definition of an answer, by brute force over unabridged states.

use std::collections::{BTreeSet, HashMap};

use super::texts;
use crate::language::eval::{Machine, World, write_move};
use crate::language::model::{Cell, Level, State};
use crate::solve::Outcome;

/// The number of the start's vertex.
const START: usize = 0;

/// How good a route is. The cheaper is better, and of two that cost the same, the shorter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    cost: u64,
    moves: u64,
}

impl Distance {
    const ZERO: Distance = Distance { cost: 0, moves: 0 };
    const UNREACHED: Distance = Distance { cost: u64::MAX, moves: 0 };

    /// The distance after one more move.
    fn after(self, cost: u64) -> Distance {
        Distance { cost: self.cost + cost, moves: self.moves + 1 }
    }
}

/// A state that can be reached, and the moves from it.
struct Vertex {
    state: State,
    /// By the best route from the start.
    distance: Distance,
    is_goal: bool,
    /// Whether the rules have an error in this state.
    is_faulty: bool,
    edges: Vec<Edge>,
}

impl Vertex {
    fn new(state: State, distance: Distance) -> Vertex {
        Vertex { state, distance, is_goal: false, is_faulty: false, edges: Vec::new() }
    }
}

/// A legal move.
struct Edge {
    /// The move as it is written.
    text: String,
    cost: u64,
    to: usize,
}

/// The best routes from one vertex to some others.
#[derive(Clone, Default)]
struct BestRoutes {
    count: u128,
    /// The first few, in the order of their moves.
    first: Vec<Vec<String>>,
}

/// The whole graph of a level's states.
pub struct Oracle {
    vertices: Vec<Vertex>,
}

/// An answer, in a form in which the oracle's can be compared with the solver's.
#[derive(Debug, PartialEq)]
pub enum Truth {
    /// There are `count` best solutions, of which `first` lists the first few.
    Solved {
        cost: u64,
        count: u128,
        first: Vec<Vec<String>>,
    },
    Unsolvable,
    Error,
}

/// The states from which the goal cannot be reached.
pub struct TrueTraps {
    pub count: usize,
    /// The first of the best routes to any of them.
    pub nearest: Option<Vec<String>>,
}

impl Oracle {
    /// Runs Dijkstra's algorithm to the end. Gives `None` if there are too many states.
    pub fn new(level: &Level, most_states: usize) -> Option<Oracle> {
        let world = &World::unabridged(level);
        let mut machine = Machine::new(world);
        let mut vertices = vec![Vertex::new(world.start(), Distance::ZERO)];
        let mut numbers = HashMap::from([(world.start(), START)]);
        let mut open = BTreeSet::from([(Distance::ZERO, START)]);
        while let Some((distance, at)) = open.pop_first() {
            // A better route has been found since this entry was made.
            if distance != vertices[at].distance {
                continue;
            }
            let state = vertices[at].state.clone();
            let is_goal = machine.is_goal(&state);
            vertices[at].is_goal = is_goal == Ok(true);
            let successors = match is_goal {
                // Play ends at a goal.
                Ok(true) => Ok(Vec::new()),
                Ok(false) => machine.successors(&state),
                Err(fault) => Err(fault),
            };
            vertices[at].is_faulty = successors.is_err();

            for (choice, cost, next) in successors.unwrap_or_default() {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    vertices.push(Vertex::new(next.clone(), Distance::UNREACHED));
                    vertices.len() - 1
                });
                let text = write_move(world.level, &state, &choice);
                vertices[at].edges.push(Edge { text, cost, to });
                let onward = distance.after(cost);
                if onward < vertices[to].distance {
                    vertices[to].distance = onward;
                    open.insert((onward, to));
                }
            }
            if vertices.len() > most_states {
                return None;
            }
        }
        Some(Oracle { vertices })
    }

    pub fn states(&self) -> usize {
        self.vertices.len()
    }

    pub fn has_fault(&self) -> bool {
        self.vertices.iter().any(|vertex| vertex.is_faulty)
    }

    /// Every cell on which the first piece can stand.
    pub fn player_cells(&self) -> BTreeSet<Cell> {
        self.vertices.iter().map(|vertex| vertex.state.cell(0)).collect()
    }

    /// The answer, with the first `listed` best solutions.
    pub fn truth(&self, listed: usize) -> Truth {
        let goal = self.least_distance(|at| self.vertices[at].is_goal);
        // An error in the rules is the answer only if it is nearer than every goal.
        if let Some(fault) = self.least_distance(|at| self.vertices[at].is_faulty)
            && goal.is_none_or(|goal| fault < goal)
        {
            return Truth::Error;
        }
        let Some(best) = goal else { return Truth::Unsolvable };
        let is_best_goal =
            |at: usize| self.vertices[at].is_goal && self.vertices[at].distance == best;
        let routes = self.best_routes(START, &is_best_goal, listed, &mut HashMap::new());
        Truth::Solved { cost: best.cost, count: routes.count, first: routes.first }
    }

    pub fn traps(&self) -> TrueTraps {
        let can_win = self.can_win();
        let least = self.least_distance(|at| !can_win[at]);
        let is_nearest_trap = |at: usize| !can_win[at] && Some(self.vertices[at].distance) == least;
        let mut routes = self.best_routes(START, &is_nearest_trap, 1, &mut HashMap::new());
        let count = can_win.iter().filter(|&&can| !can).count();
        TrueTraps { count, nearest: routes.first.pop() }
    }

    /// For each vertex, whether a goal can be reached from it.
    fn can_win(&self) -> Vec<bool> {
        let mut can_win: Vec<bool> = self.vertices.iter().map(|vertex| vertex.is_goal).collect();
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            // Most edges lead to later vertices, so going backwards takes fewer passes.
            for (at, vertex) in self.vertices.iter().enumerate().rev() {
                if !can_win[at] && vertex.edges.iter().any(|edge| can_win[edge.to]) {
                    can_win[at] = true;
                    has_grown = true;
                }
            }
        }
        can_win
    }

    /// The distance to the nearest of the wanted vertices.
    fn least_distance(&self, is_wanted: impl Fn(usize) -> bool) -> Option<Distance> {
        (0..self.vertices.len())
            .filter(|&at| is_wanted(at))
            .map(|at| self.vertices[at].distance)
            .min()
    }

    /// Counts the best routes from `at` to the ends, and lists the first `listed`. `known` holds
    /// the results for the vertices that have been visited.
    fn best_routes(
        &self,
        at: usize,
        is_end: &dyn Fn(usize) -> bool,
        listed: usize,
        known: &mut HashMap<usize, BestRoutes>,
    ) -> BestRoutes {
        if is_end(at) {
            return BestRoutes { count: 1, first: vec![Vec::new()] };
        }
        if let Some(routes) = known.get(&at) {
            return routes.clone();
        }
        let vertex = &self.vertices[at];
        let mut routes = BestRoutes::default();
        for edge in &vertex.edges {
            // A best route is a best route to each vertex on it.
            if self.vertices[edge.to].distance != vertex.distance.after(edge.cost) {
                continue;
            }
            let onward = self.best_routes(edge.to, is_end, listed, known);
            routes.count += onward.count;
            for mut route in onward.first {
                route.insert(0, edge.text.clone());
                routes.first.push(route);
            }
        }
        routes.first.truncate(listed);
        known.insert(at, routes.clone());
        routes
    }
}

impl Truth {
    /// What the solver claims, in a search that had no limit.
    pub fn of(outcome: &Outcome) -> Truth {
        match outcome {
            Outcome::Solved(best) => Truth::Solved {
                cost: best.cost,
                count: (&best.count).try_into().unwrap(),
                first: best.listed.iter().map(texts).collect(),
            },
            Outcome::Unsolvable(_) => Truth::Unsolvable,
            Outcome::Error(_) => Truth::Error,
            Outcome::Found(_) => panic!("the best was asked for"),
            Outcome::Stopped(_) => panic!("there is no limit"),
        }
    }

    pub fn cost(&self) -> Option<u64> {
        match self {
            Truth::Solved { cost, .. } => Some(*cost),
            Truth::Unsolvable | Truth::Error => None,
        }
    }

    /// The moves of the first best solution.
    pub fn first(&self) -> Option<Vec<String>> {
        match self {
            Truth::Solved { first, .. } => first.first().cloned(),
            Truth::Unsolvable | Truth::Error => None,
        }
    }
}
