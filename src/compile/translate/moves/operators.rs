//! Translates each move for each choice of its parameters, and then the goal.

use super::sparse::{SparseDomains, TriedValue};
use crate::compile::normal::{Domain, MoveRule, NormalForm};
use crate::compile::task::{Obstacle, Operator, Term};
use crate::compile::translate::circuit::{Circuit, Reachable};
use crate::compile::translate::encoding::{EncodingLayer, SlotEncoding};
use crate::compile::translate::input::{Survey, TranslationInput};
use crate::compile::translate::path::Paths;
use crate::compile::translate::value::{Guarded, Symbolic};
use crate::compile::translate::walk::RuleWalker;
use crate::language::model::{Move, Scalar};

/// Runs whole rules from the state before the move, and collects the operators that they give.
pub struct MoveTranslator<'c> {
    circuit: &'c Circuit,
    input: &'c TranslationInput<'c>,
    form: &'c NormalForm,
    encoding: &'c EncodingLayer<'c>,
    slots: &'c SlotEncoding<'c>,
    walker: &'c RuleWalker<'c>,
    pub operators: Vec<Operator>,
    /// No move costs less, in a lane that falls back too.
    pub least_cost: u64,
    /// The rule that is being translated, or the one at which the translation has failed.
    pub current_rule: Obstacle,
}

impl<'c> MoveTranslator<'c> {
    pub fn new(
        input: &'c TranslationInput<'c>,
        encoding: &'c EncodingLayer<'c>,
        slots: &'c SlotEncoding<'c>,
        walker: &'c RuleWalker<'c>,
    ) -> Self {
        Self {
            circuit: encoding.values.circuit,
            input,
            form: input.form,
            encoding,
            slots,
            walker,
            operators: Vec::new(),
            least_cost: u64::MAX,
            current_rule: Obstacle::TooWide,
        }
    }

    pub fn translate_moves(&mut self, paths: &mut Paths<'c>) {
        for rule in 0..self.form.moves.len() {
            if !self.input.left_out.moves.contains(&rule) {
                self.choose_parameters(paths, rule, &mut Vec::new(), Term::TRUE);
            }
        }
    }

    /// A flag that is set in the states that are goals.
    pub fn translate_goal(&mut self, paths: &mut Paths<'c>) -> Term {
        if self.input.left_out.has_goal {
            return Term::FALSE;
        }
        self.start_rule(Obstacle::Goal);
        paths.restart(Term::TRUE);
        let is_goal = paths.strictly(|paths| self.walker.goal(paths, &self.form.goal));
        is_goal.unwrap_or(Term::FALSE)
    }

    fn start_rule(&mut self, rule: Obstacle) {
        if !self.circuit.budget.has_failed() {
            self.current_rule = rule;
        }
    }

    /// Adds an operator for each choice of the parameters that follow `args`, in some lanes.
    fn choose_parameters(
        &mut self,
        paths: &mut Paths<'c>,
        rule: usize,
        args: &mut Vec<Symbolic>,
        live: Term,
    ) {
        self.start_rule(Obstacle::Move(rule));
        paths.restart(live);
        let Some(param) = self.form.moves[rule].params.get(args.len()) else {
            return self.add_operator(paths, rule, args);
        };
        let walker = self.walker;
        let Ok(members) = self.before_cost(paths, |paths| walker.arguments(paths, &param.domain))
        else {
            return;
        };

        let live = paths.live();
        let first_operator = self.operators.len();
        let checkpoint = paths.checkpoint();
        let tried = self.try_members(paths, rule, args, live, members);
        if self.input.survey.is_some() {
            return;
        }
        // Only the guards of those operators show whether fewer will do. If so, they are made anew.
        let least_gain = self.input.thresholds.least_sparse_gain;
        let sparse = SparseDomains::new(self.encoding.values, &self.operators, least_gain);
        if let Some(fewer_members) = sparse.compress(&tried) {
            self.operators.truncate(first_operator);
            paths.discard_since(checkpoint);
            self.try_members(paths, rule, args, live, fewer_members);
        }
    }

    /// Tries each member as the next parameter. Returns those that are constants, and no pieces.
    fn try_members(
        &mut self,
        paths: &mut Paths<'c>,
        rule: usize,
        args: &mut Vec<Symbolic>,
        live: Term,
        members: Vec<Guarded>,
    ) -> Vec<TriedValue> {
        let param = &self.form.moves[rule].params[args.len()];
        let mut tried = Vec::new();
        for Guarded { lanes, value } in members {
            let first_operator = self.operators.len();
            let constant = self.constant_argument(&value, &param.domain);
            let live = self.circuit.and(live, lanes);
            let is_within_budget = self.circuit.budget.count_round().is_ok();
            if is_within_budget && live != Term::FALSE && !self.survey_skips(&value) {
                paths.bind(param.local, value.clone());
                args.push(value);
                self.choose_parameters(paths, rule, args, live);
                args.pop();
            }
            if self.input.survey == Some(Survey::FirstNumbers)
                && matches!(constant, Some(Scalar::Int(_)))
                && self.operators[first_operator..]
                    .iter()
                    .any(|own| !own.effects.is_empty())
            {
                break;
            }
            if let Some(value) = constant
                && !matches!(value, Scalar::Piece(..))
            {
                let operators = first_operator..self.operators.len();
                tried.push(TriedValue { value, in_domain: lanes, operators });
            }
        }
        tried
    }

    /// A survey tries only the first piece of each class, since the others move alike.
    fn survey_skips(&self, member: &Symbolic) -> bool {
        let is_later_of_class = |body| self.encoding.pieces.class_of(body).bodies[0] != body;
        self.input.survey.is_some() && member.first_body().is_some_and(is_later_of_class)
    }

    /// A member of a domain, if it is the same in every lane.
    fn constant_argument(&self, member: &Symbolic, domain: &Domain) -> Option<Scalar> {
        match member {
            Symbolic::Piece { bodies, .. } => Some(Scalar::Piece(bodies[0].body, 0)),
            Symbolic::Cell(cell) => cell.known().map(Scalar::Cell),
            Symbolic::Number(term) | Symbolic::Flag(term) => {
                let Term::Const(number) = *term else { return None };
                let Domain::Values(values) = domain else { return None };
                Some(self.encoding.values.scalars.decode(values.ty.member(), number))
            }
            Symbolic::Set(_) | Symbolic::List(_) => None,
        }
    }

    /// Does work that comes before a move's cost is known. A lane that is left to the evaluator
    /// there may turn out to have any cost.
    fn before_cost<T>(
        &mut self,
        paths: &mut Paths<'c>,
        work: impl FnOnce(&mut Paths<'c>) -> T,
    ) -> T {
        let escapes = paths.escapes();
        let result = work(paths);
        if paths.escapes() > escapes {
            self.least_cost = 0;
        }
        result
    }

    /// Makes a move whose parameters are all bound. The lanes that come through are the operator's
    /// guard, and what has changed is its effects.
    fn add_operator(&mut self, paths: &mut Paths<'c>, rule: usize, args: &[Symbolic]) {
        let move_rule = &self.form.moves[rule];
        let first_error = paths.errors().len();
        // A move that is refused in every lane has no operator.
        let Ok(cost) = self.make_move(paths, move_rule) else { return };
        let constants: Option<_> = args
            .iter()
            .zip(&move_rule.params)
            .map(|(arg, param)| self.constant_argument(arg, &param.domain))
            .collect();
        let effects = self.slots.effects(paths.state());
        self.circuit.budget.count_operator();
        self.operators.push(Operator {
            choice: constants.map(|args| Move::Rule(rule, args)),
            when: paths.live(),
            cost,
            effects,
            errors: first_error..paths.errors().len(),
            ready_at: self.circuit.op_count(),
        });
    }

    /// Runs a move's body, the `after` blocks and `lose`. Returns the cost.
    fn make_move(&mut self, paths: &mut Paths<'c>, rule: &MoveRule) -> Reachable<Term> {
        let Self { circuit, form, walker, .. } = *self;
        let cost = match &rule.cost {
            Some(cost) => self.before_cost(paths, |paths| walker.term(paths, cost))?,
            None => Term::Const(1),
        };
        self.least_cost = self.least_cost.min(circuit.least(cost).max(0) as u64);
        paths.error_unless(circuit.is_natural(cost))?;
        walker.block(paths, &rule.body)?;

        let timed = self.input.timed_stretches;
        for (index, stretch) in form.after.iter().enumerate() {
            self.start_rule(Obstacle::After);
            // The timeline stands for all the timed stretches at once, in the place of the first.
            if timed.first() == Some(&index) {
                self.advance_timeline(paths)?;
            } else if !timed.contains(&index) {
                walker.block(paths, &stretch.body)?;
            }
        }
        for condition in &form.lose {
            self.start_rule(Obstacle::Lose);
            let loses = paths.strictly(|paths| walker.term(paths, condition))?;
            paths.narrow(circuit.not(loses))?;
        }
        Ok(cost)
    }

    fn advance_timeline(&self, paths: &mut Paths<'c>) -> Reachable<()> {
        // Only the evaluator can say what follows the timeline's last tick.
        if let Some(ticks) = self.encoding.ticks {
            paths.error_unless(ticks.goes_on())?;
        }
        self.slots.advance_timed_parts(paths.state_mut());
        Ok(())
    }
}
