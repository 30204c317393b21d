//! Moves the tests that begin a move out of the loops over its parameters.
//!
//! In `move pour(a: 1..9, b: 1..9) { require a != b; require full(a); ... }`, the second test needs
//! only `a`. It is made before any `b` is chosen, and if it fails, none is.
//!
//! The evaluator would still have chosen each `b`, and worked out each cost and `a != b`. So a test
//! is moved only if none of those can be an error.

use foldhash::HashMap;

use super::conjunct::{Conjunct, conjuncts, locals_in};
use super::outlook::{Assessor, Risks};
use crate::compile::normal::{Binding, Expr, LocalId, MoveRule, NormalForm, Stmt, StmtKind};
use crate::language::eval::{MAX_CHOICES, MAX_ROUNDS};
use crate::language::model::Level;

/// The most rounds that may be moved out of a move, where they are no longer counted as its own.
/// The machine stops a move so far short of `MAX_ROUNDS` that they cannot matter.
const MOST_EARLY_ROUNDS: u64 = MAX_ROUNDS / 4;

/// Something that changes no state, and may refuse the move.
#[derive(Clone, Copy)]
pub enum EarlyStep<'f> {
    Test(Conjunct<'f>),
    Let(&'f Binding),
}

/// The order in which to do the work of one `move`.
pub struct MovePlan<'f> {
    /// What to do before any parameter is chosen, after the first, and so on.
    pub stages: Vec<Vec<EarlyStep<'f>>>,
    /// The statements that come after those, and after the cost.
    pub rest: &'f [Stmt],
}

/// Whether no state can have so many moves that this is an error.
pub fn has_few_choices(level: &Level, form: &NormalForm) -> bool {
    let mut assessor = Assessor::new(level, form);
    let mut offered: u64 = 0;
    for rule in &form.moves {
        let mut choices: u64 = 1;
        for param in &rule.params {
            choices = choices.saturating_mul(assessor.bind_each(param).extent.members);
            offered = offered.saturating_add(choices);
        }
    }
    offered <= MAX_CHOICES
}

impl<'f> MovePlan<'f> {
    /// The order in which the move is written.
    pub fn as_written(rule: &'f MoveRule) -> Self {
        Self { stages: vec![Vec::new(); rule.params.len() + 1], rest: &rule.body }
    }

    /// The level must have few choices.
    pub fn with_early_guards(rule: &'f MoveRule, assessor: &mut Assessor) -> Self {
        let mut plan = Self::as_written(rule);
        let mut skipped = SkippedWork::default();
        // For each local, the first stage that has it.
        let mut stage_of = HashMap::default();
        for (index, param) in rule.params.iter().enumerate() {
            stage_of.insert(param.local, index + 1);
            if !skipped.admits(assessor.bind_each(param).risks) {
                return plan;
            }
        }
        if let Some(cost) = &rule.cost {
            let outlook = assessor.assess(cost);
            if !outlook.extent.is_natural || !skipped.admits(outlook.risks) {
                return plan;
            }
        }

        while let [stmt, rest @ ..] = plan.rest {
            match &stmt.kind {
                StmtKind::Require(condition)
                    if skipped.admits(assessor.assess(condition).risks) =>
                {
                    for test in conjuncts(condition, true) {
                        plan.add_test(test, &stage_of, assessor);
                    }
                }
                StmtKind::Let(binding)
                    if skipped.admits(assessor.bind(binding.local, &binding.value)) =>
                {
                    let stage = first_stage(&binding.value, &stage_of);
                    stage_of.insert(binding.local, stage);
                    plan.stages[stage].push(EarlyStep::Let(binding));
                }
                _ => break,
            }
            plan.rest = rest;
        }
        plan
    }

    /// Adds a test to the first stage that can make it. One without loops goes there as early as
    /// the locals that it reads allow.
    fn add_test(
        &mut self,
        test: Conjunct<'f>,
        stage_of: &HashMap<LocalId, usize>,
        assessor: &mut Assessor,
    ) {
        let steps = &mut self.stages[first_stage(test.condition, stage_of)];
        let mut is_cheap = |test: &Conjunct| assessor.assess(test.condition).risks.rounds == 0;
        let mut place = steps.len();
        if is_cheap(&test) {
            let needed = locals_in(test.condition);
            let must_precede = |step: &EarlyStep| match step {
                EarlyStep::Test(earlier) => is_cheap(earlier),
                EarlyStep::Let(binding) => needed.contains(&binding.local),
            };
            place = steps.iter().rposition(must_precede).map_or(0, |last| last + 1);
        }
        steps.insert(place, EarlyStep::Test(test));
    }
}

/// The first stage that has all the locals of an expression.
fn first_stage(expr: &Expr, stage_of: &HashMap<LocalId, usize>) -> usize {
    let locals = locals_in(expr);
    let stages = locals.iter().filter_map(|local| stage_of.get(local));
    stages.copied().max().unwrap_or(0)
}

/// The work that a test which fails early may keep from being done.
#[derive(Default)]
struct SkippedWork {
    rounds: u64,
}

impl SkippedWork {
    /// Adds some work, and says whether the whole still cannot be an error.
    fn admits(&mut self, risks: Risks) -> bool {
        self.rounds = self.rounds.saturating_add(risks.rounds);
        !risks.may_fault && self.rounds <= MOST_EARLY_ROUNDS
    }
}
