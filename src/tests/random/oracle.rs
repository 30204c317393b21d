//! The language's definition of an answer, by brute force over unabridged states.

use std::collections::{BTreeSet, HashMap};

use super::texts;
use crate::language::eval::{Machine, World, write_move};
use crate::language::model::{Level, State};
use crate::solve::Outcome;

type Key = (u64, u64);

struct Vertex {
    state: State,
    key: Key,
    is_goal: bool,
    is_faulty: bool,
    /// The move as written, its cost, and where it leads.
    edges: Vec<(String, u64, usize)>,
}

pub struct Oracle(Vec<Vertex>);

#[derive(Debug, PartialEq)]
pub enum Truth {
    Solved { cost: u64, count: u128, first: Vec<Vec<String>> },
    Unsolvable,
    Error,
}

impl Oracle {
    /// `None` if there are too many states.
    pub fn new(level: &Level, most_states: usize) -> Option<Oracle> {
        let world = &World::unabridged(level);
        let vertex = |state| Vertex {
            state,
            key: (u64::MAX, 0),
            is_goal: false,
            is_faulty: false,
            edges: Vec::new(),
        };
        let mut vertices = vec![Vertex { key: (0, 0), ..vertex(world.start()) }];
        let mut machine = Machine::new(world);
        let mut numbers = HashMap::from([(world.start(), 0)]);
        let mut open = BTreeSet::from([((0, 0), 0)]);
        while let Some((key, at)) = open.pop_first() {
            if key != vertices[at].key {
                continue;
            }
            let state = vertices[at].state.clone();
            vertices[at].is_goal = machine.is_goal(&state) == Ok(true);
            let successors = machine
                .is_goal(&state)
                .and_then(|ends| if ends { Ok(Vec::new()) } else { machine.successors(&state) });
            vertices[at].is_faulty = successors.is_err();
            for (choice, cost, next) in successors.unwrap_or_default() {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    vertices.push(vertex(next.clone()));
                    vertices.len() - 1
                });
                vertices[at]
                    .edges
                    .push((write_move(world.level, &state, &choice), cost, to));
                if (key.0 + cost, key.1 + 1) < vertices[to].key {
                    vertices[to].key = (key.0 + cost, key.1 + 1);
                    open.insert((vertices[to].key, to));
                }
            }
            if vertices.len() > most_states {
                return None;
            }
        }
        Some(Oracle(vertices))
    }

    pub fn has_fault(&self) -> bool {
        self.0.iter().any(|vertex| vertex.is_faulty)
    }

    fn least_key(&self, test: impl Fn(usize) -> bool) -> Option<Key> {
        (0..self.0.len())
            .filter(|&at| test(at))
            .map(|at| self.0[at].key)
            .min()
    }

    /// With the first `listed` best solutions.
    pub fn truth(&self, listed: usize) -> Truth {
        let best = self.least_key(|at| self.0[at].is_goal);
        let fault = self.least_key(|at| self.0[at].is_faulty);
        match best {
            _ if fault.is_some_and(|fault| best.is_none_or(|best| fault < best)) => Truth::Error,
            None => Truth::Unsolvable,
            Some(best) => {
                let (count, first) = self.routes(
                    0,
                    &|at| self.0[at].is_goal && self.0[at].key == best,
                    listed,
                    &mut HashMap::new(),
                );
                Truth::Solved { cost: best.0, count, first }
            }
        }
    }

    fn routes(
        &self,
        at: usize,
        is_end: &dyn Fn(usize) -> bool,
        listed: usize,
        known: &mut HashMap<usize, (u128, Vec<Vec<String>>)>,
    ) -> (u128, Vec<Vec<String>>) {
        if is_end(at) {
            return (1, vec![Vec::new()]);
        } else if let Some(found) = known.get(&at) {
            return found.clone();
        }
        let key = self.0[at].key;
        let mut count = 0;
        let mut first = Vec::new();
        for (text, _, to) in self.0[at]
            .edges
            .iter()
            .filter(|(_, cost, to)| self.0[*to].key == (key.0 + cost, key.1 + 1))
        {
            let (more, rests) = self.routes(*to, is_end, listed, known);
            count += more;
            first.extend(rests.into_iter().map(|rest| [vec![text.clone()], rest].concat()));
        }
        first.truncate(listed);
        known.entry(at).or_insert((count, first)).clone()
    }

    pub fn states(&self) -> usize {
        self.0.len()
    }

    /// How many states cannot reach the goal, and the first best way to one.
    pub fn traps(&self) -> (usize, Option<Vec<String>>) {
        let mut can_win: Vec<bool> = self.0.iter().map(|vertex| vertex.is_goal).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for at in (0..self.0.len()).rev() {
                let now = can_win[at] || self.0[at].edges.iter().any(|edge| can_win[edge.2]);
                has_grown |= std::mem::replace(&mut can_win[at], now) != now;
            }
        }
        let nearest = self.least_key(|at| !can_win[at]);
        let way = self
            .routes(
                0,
                &|at| !can_win[at] && Some(self.0[at].key) == nearest,
                1,
                &mut HashMap::new(),
            )
            .1
            .pop();
        (can_win.iter().filter(|can| !**can).count(), way)
    }

    pub fn player_cells(&self) -> BTreeSet<crate::language::model::Cell> {
        self.0.iter().map(|vertex| vertex.state.cell(0)).collect()
    }
}

impl Truth {
    pub fn of(outcome: &Outcome) -> Truth {
        match outcome {
            Outcome::Solved(best) => Truth::Solved {
                cost: best.cost,
                count: (&best.count).try_into().unwrap(),
                first: best.listed.iter().map(texts).collect(),
            },
            Outcome::Unsolvable(_) => Truth::Unsolvable,
            Outcome::Error(_) => Truth::Error,
            Outcome::Stopped(_) => panic!("there is no limit"),
        }
    }

    pub fn first(&self) -> Option<Vec<String>> {
        if let Truth::Solved { first, .. } = self { first.first().cloned() } else { None }
    }
}
