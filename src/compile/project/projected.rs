//! A task on abstract states.

use smallvec::SmallVec;

use crate::compile::task::{Op, Term};

/// What is left of a task under a pattern.
pub struct ProjectedTask {
    /// `Op::Read` names a part of the key. No op is a flood, or a part of a loop.
    pub circuit: Vec<Op>,
    /// Those that may change the key. No two are equal.
    pub operators: Vec<ProjectedOperator>,
    /// Set in each abstract state that may stand for a goal or a hazard.
    pub goal: Term,
    /// Set in those that may stand for a hazard.
    pub hazard: Term,
}

/// One move, or several that the pattern cannot tell apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ProjectedOperator {
    /// Set wherever it may be legal.
    pub when: Term,
    /// The least that it may cost, which may be below 0.
    pub cost: Term,
    /// By the parts of the key that it may change. Any choice of their outcomes may come about.
    pub effects: Vec<(usize, Outcomes)>,
}

/// The values that a part of the key may be given. Those outside its range never come about.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Outcomes {
    OneOf(SmallVec<[Term; 2]>),
    /// Both ends are included.
    Range {
        low: Term,
        high: Term,
    },
}

impl Outcomes {
    /// The outcome, if there is plainly just one.
    pub fn only(&self) -> Option<Term> {
        match self {
            Outcomes::OneOf(values) if values.len() == 1 => Some(values[0]),
            Outcomes::OneOf(_) | Outcomes::Range { .. } => None,
        }
    }
}

impl ProjectedTask {
    /// Every term that the task reads from its circuit.
    pub fn results(&self) -> Vec<Term> {
        let mut results = vec![self.goal, self.hazard];
        for operator in &self.operators {
            results.extend([operator.when, operator.cost]);
            for (_, outcomes) in &operator.effects {
                match outcomes {
                    Outcomes::OneOf(values) => results.extend(values),
                    Outcomes::Range { low, high } => results.extend([low, high]),
                }
            }
        }
        results
    }
}
