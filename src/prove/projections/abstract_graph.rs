//! Lists every abstract state that the start leads to, and the moves between them.
//!
//! Moves are followed out of abstract goals too, since a true state there need not be a goal.

use smallvec::SmallVec;

use super::key_numbers::KeyNumbers;
use super::runner::{BATCH, CircuitRunner, Column};
use crate::base::limits::Limit;
use crate::compile::project::{KeyLayout, Outcomes, ProjectedOperator, ProjectedTask};
use crate::search::algorithm::SearchBudget;

// These were measured on stacks, cubes and mazes, and include the search backwards.

/// Making so many effects on a batch takes about one unit of effort.
const EFFECTS_PER_EFFORT: u64 = 3;
/// So many edges take about one unit of effort.
const EDGES_PER_EFFORT: u64 = 4;
/// One move from one state may have so many outcomes. With more, the pattern has dropped too much
/// of what the move reads to tell anything.
const MOST_OUTCOMES: usize = 1 << 10;
/// So many buckets are being fetched at a time.
const LOOKAHEAD: usize = 16;

/// State 0 is the start.
pub struct AbstractGraph {
    /// The key of each state.
    pub keys: Vec<u64>,
    pub numbers: KeyNumbers,
    pub edges: Vec<AbstractEdge>,
    pub goals: Vec<u32>,
    /// Whether any state may stand for a hazard.
    pub has_hazard: bool,
}

#[derive(Clone, Copy, Default)]
pub struct AbstractEdge {
    pub from: u32,
    pub to: u32,
    /// One that is too great is cut down, which keeps it a lower bound.
    pub cost: u32,
}

/// The most that one table may take while it is made.
#[derive(Clone, Copy)]
pub struct TableAllowance {
    pub effort: u64,
    pub bytes: u64,
}

/// A graph that is being listed.
pub struct GraphExplorer<'e> {
    task: &'e ProjectedTask,
    layout: &'e KeyLayout,
    runner: CircuitRunner<'e>,
    pub graph: AbstractGraph,
    pub effort: u64,
    /// The keys that the batch leads to. Their edges are the graph's last, and wait for a `to`.
    successors: Vec<u64>,
}

/// Says that a move has too many outcomes.
struct TooVague;

impl AbstractGraph {
    /// It counts the edges twice, since they are yet to be sorted into a copy.
    pub fn bytes(&self) -> u64 {
        let edges = 2 * size_of_val(&self.edges[..]) as u64;
        edges + 2 * size_of_val(&self.keys[..]) as u64 + self.numbers.bytes()
    }
}

impl<'e> GraphExplorer<'e> {
    pub fn new(task: &'e ProjectedTask, layout: &'e KeyLayout, start: u64) -> Self {
        let mut numbers = KeyNumbers::new();
        numbers.number(start);
        Self {
            task,
            layout,
            runner: CircuitRunner::new(task, layout),
            graph: AbstractGraph {
                keys: vec![start],
                numbers,
                edges: Vec::new(),
                goals: Vec::new(),
                has_hazard: false,
            },
            effort: 0,
            successors: Vec::new(),
        }
    }

    /// Returns whether the graph is complete, which it is not if it would take too much.
    pub fn explore(
        &mut self,
        allowance: TableAllowance,
        budget: &mut SearchBudget,
    ) -> Result<bool, Limit> {
        let effects = self.task.operators.iter().map(|operator| 1 + operator.effects.len());
        let effort_of_effects = effects.sum::<usize>() as u64 / EFFECTS_PER_EFFORT;
        let mut first = 0;
        while first < self.graph.keys.len() {
            let count = BATCH.min(self.graph.keys.len() - first);
            let Ok(effort_of_ops) = self.expand(first, count) else { return Ok(false) };
            first += count;

            let edges = self.successors.len() as u64;
            let effort =
                count as u64 + effort_of_ops + effort_of_effects + edges / EDGES_PER_EFFORT;
            self.effort += effort;
            // The search can do without the table, so that must not be what runs out of memory.
            let bytes = self.graph.bytes();
            let has_numbers_left = self.graph.edges.len() < i32::MAX as usize;
            let has_room =
                has_numbers_left && bytes <= allowance.bytes && budget.try_to_hold(bytes);
            if self.effort > allowance.effort || !has_room {
                return Ok(false);
            }
            budget.spend(effort, || bytes)?;
        }
        Ok(true)
    }

    /// Adds the edges out of `count` states, from the number `first` on. Returns the effort of
    /// running the circuit.
    fn expand(&mut self, first: usize, count: usize) -> Result<u64, TooVague> {
        let mut batch = [0; BATCH];
        for (lane, &key) in batch.iter_mut().zip(&self.graph.keys[first..]) {
            *lane = key as i64;
        }
        let effort = self.runner.run(&batch, count);
        let is_goal = self.runner.column::<BATCH>(self.task.goal);
        let goals = (0..count).filter(|&lane| is_goal[lane] != 0);
        self.graph.goals.extend(goals.map(|lane| (first + lane) as u32));
        let is_hazard = self.runner.column::<BATCH>(self.task.hazard);
        self.graph.has_hazard |= is_hazard[..count].iter().any(|&flag| flag != 0);

        self.successors.clear();
        let first_edge = self.graph.edges.len();
        for operator in &self.task.operators {
            self.apply(operator, &batch, first, count)?;
        }
        let AbstractGraph { keys, numbers, edges, .. } = &mut self.graph;
        for (index, edge) in edges[first_edge..].iter_mut().enumerate() {
            if let Some(&later) = self.successors.get(index + LOOKAHEAD) {
                numbers.prefetch(later);
            }
            let key = self.successors[index];
            edge.to = numbers.number(key);
            if edge.to as usize == keys.len() {
                keys.push(key);
            }
        }
        Ok(effort)
    }

    /// Lists what one operator makes of each state of the batch.
    fn apply(
        &mut self,
        operator: &ProjectedOperator,
        batch: &Column,
        first: usize,
        count: usize,
    ) -> Result<(), TooVague> {
        // Most effects have one outcome, and are made on the whole batch at once.
        let mut after = batch.map(|key| key as u64);
        let mut is_legal = self.runner.column::<BATCH>(operator.when).into_owned();
        let mut open_effects = Vec::new();
        for effect @ (part, outcomes) in &operator.effects {
            let part = &self.layout.parts[*part];
            let Some(value) = outcomes.only() else {
                open_effects.push(effect);
                continue;
            };
            let values = &*self.runner.column::<BATCH>(value);
            for lane in 0..BATCH {
                let value = values[lane] as u64;
                is_legal[lane] &= i64::from(value <= part.greatest);
                after[lane] = part.written(after[lane], value);
            }
        }

        for lane in (0..count).filter(|&lane| is_legal[lane] != 0) {
            // A move that leaves the key as it is brings no goal nearer.
            if open_effects.is_empty() && after[lane] == batch[lane] as u64 {
                continue;
            }
            let first_outcome = self.successors.len();
            self.successors.push(after[lane]);
            for (part, outcomes) in &open_effects {
                self.branch(first_outcome, *part, outcomes, lane)?;
            }
            let cost = self.runner.value(operator.cost, lane).clamp(0, u32::MAX.into()) as u32;
            let edge = AbstractEdge { from: (first + lane) as u32, to: 0, cost };
            let outcomes = self.successors.len() - first_outcome;
            self.graph.edges.extend(std::iter::repeat_n(edge, outcomes));
        }
        Ok(())
    }

    /// Replaces each successor from `first` on by one for each outcome of an effect.
    fn branch(
        &mut self,
        first: usize,
        part: usize,
        outcomes: &Outcomes,
        lane: usize,
    ) -> Result<(), TooVague> {
        let part = &self.layout.parts[part];
        let greatest = part.greatest as i64;
        let mut values = SmallVec::<[i64; 16]>::new();
        match outcomes {
            Outcomes::OneOf(terms) => {
                for &term in terms {
                    let value = self.runner.value(term, lane);
                    if (0..=greatest).contains(&value) && !values.contains(&value) {
                        values.push(value);
                    }
                }
            }
            Outcomes::Range { low, high } => {
                let low = self.runner.value(*low, lane).max(0);
                let high = self.runner.value(*high, lane).min(greatest);
                values.extend((low..=high).take(MOST_OUTCOMES + 1));
            }
        }

        let end = self.successors.len();
        if (end - first) * values.len() > MOST_OUTCOMES {
            return Err(TooVague);
        }
        let Some((&last, others)) = values.split_last() else {
            self.successors.truncate(first);
            return Ok(());
        };
        for index in first..end {
            let key = self.successors[index];
            self.successors
                .extend(others.iter().map(|&value| part.written(key, value as u64)));
            self.successors[index] = part.written(key, last as u64);
        }
        Ok(())
    }
}
