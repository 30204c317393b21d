//! Carries the classes of routes to the goal back from one layer to the one before it.
//!
//! A class at a state is an edge and a class at its end. A square merges two of those for each class
//! at its far corner. Where there are too many, some are merged for no reason, which can only make
//! the count smaller.

use super::squares::{Junction, TwoEdges};
use crate::base::limits::Limit;
use crate::search::algorithm::SearchBudget;

/// A state keeps so many classes even if the work is spent.
const LEAST_CLASSES: u64 = 2;

/// The essentially different routes from one state to the goal.
#[derive(Clone)]
pub struct Classes {
    /// How many each class stands for. They differ only beyond a state that no exchange avoids.
    weights: Vec<u64>,
    /// For each edge of the state, the class that it makes of each class at its end.
    by_edge: Vec<Vec<u32>>,
}

pub struct ClassCounter {
    work_left: u64,
    edges_left: u64,
    /// Whether all classes have been kept apart so far.
    pub is_exact: bool,
}

impl Classes {
    pub fn at_goal() -> Self {
        Self { weights: vec![1], by_edge: Vec::new() }
    }

    /// It saturates.
    pub fn total(&self) -> u64 {
        self.weights.iter().copied().fold(0, u64::saturating_add)
    }
}

impl ClassCounter {
    pub fn new(work: u64, edges: u64) -> Self {
        Self { work_left: work, edges_left: edges, is_exact: true }
    }

    /// The classes at each junction of a layer, from those of the `later` one.
    pub fn step_back(
        &mut self,
        junctions: &[Junction],
        mut later: Vec<Classes>,
        budget: &mut SearchBudget,
    ) -> Result<Vec<Classes>, Limit> {
        // No exchange takes a route off a state that is the middle of no square. Nothing before it
        // can merge its classes then, so one stands for them all. That keeps a maze's count exact.
        let mut is_avoidable = vec![false; later.len()];
        for junction in junctions {
            for way in junction.squares.iter().flatten() {
                is_avoidable[junction.targets[way.first as usize]] = true;
            }
        }
        for (classes, is_avoidable) in later.iter_mut().zip(is_avoidable) {
            if !is_avoidable {
                *classes = Classes { weights: vec![classes.total()], by_edge: Vec::new() };
            }
        }

        let mut layer = Vec::with_capacity(junctions.len());
        let mut bytes = 0;
        for junction in junctions {
            let classes = self.classes_at(junction, &later);
            bytes += 2 * size_of_val(&classes.weights[..]) as u64;
            budget.spend(classes.weights.len() as u64, || bytes)?;
            layer.push(classes);
        }
        Ok(layer)
    }

    fn classes_at(&mut self, junction: &Junction, later: &[Classes]) -> Classes {
        // The pairs of an edge and a class at its end are numbered edge by edge.
        let mut firsts = Vec::with_capacity(junction.targets.len());
        let mut pairs = 0;
        for &target in &junction.targets {
            firsts.push(pairs);
            pairs += later[target].weights.len() as u32;
        }
        let pairs_along = |TwoEdges { first, second }| {
            let middle = &later[junction.targets[first as usize]];
            let first_pair = firsts[first as usize];
            middle.by_edge[second as usize]
                .iter()
                .map(move |class| first_pair + class)
        };

        let mut work = u64::from(pairs);
        let mut forest = MergeForest { parents: (0..pairs).collect() };
        for &[one_way, other_way] in &junction.squares {
            for (one, other) in pairs_along(one_way).zip(pairs_along(other_way)) {
                forest.merge(one, other);
                work += 1;
            }
        }

        // The edges that remain share the work that remains.
        let most = (self.work_left / self.edges_left.max(1)).max(LEAST_CLASSES) as usize;
        self.work_left = self.work_left.saturating_sub(work);
        self.edges_left -= junction.targets.len() as u64;

        let mut weights: Vec<u64> = Vec::new();
        let mut class_of: Vec<u32> = Vec::with_capacity(pairs as usize);
        let mut by_edge = Vec::with_capacity(junction.targets.len());
        for &target in &junction.targets {
            let first_pair = class_of.len();
            for &weight in &later[target].weights {
                let root = forest.root(class_of.len() as u32) as usize;
                let class = match class_of.get(root) {
                    Some(&class) => class as usize,
                    None if weights.len() < most => {
                        weights.push(0);
                        weights.len() - 1
                    }
                    None => {
                        self.is_exact = false;
                        weights.len() - 1
                    }
                };
                weights[class] = weights[class].max(weight);
                class_of.push(class as u32);
            }
            by_edge.push(class_of[first_pair..].to_vec());
        }
        Classes { weights, by_edge }
    }
}

/// A union-find structure in which the root of each set is its least member.
struct MergeForest {
    parents: Vec<u32>,
}

impl MergeForest {
    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    fn merge(&mut self, one: u32, other: u32) {
        let one = self.root(one);
        let other = self.root(other);
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
