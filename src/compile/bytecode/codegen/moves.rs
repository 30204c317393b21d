//! The routines: one that makes all the moves of a rule, and one for the goal.
//!
//! A rule becomes a loop over each parameter, one inside the other. The innermost makes the move on
//! the machine's one state, emits the successor, and undoes the move.

use std::slice;

use super::assembler::{CodeLabel, ESCAPE};
use super::generator::Generator;
use super::loops::LoopBody;
use super::tables::LevelTable;
use crate::compile::bytecode::plan::{Conjunct, EarlyStep, MovePlan};
use crate::compile::bytecode::program::Opcode;
use crate::compile::normal::{Goal, MoveRule};
use crate::language::model::{self, GoalPicture, Scalar};

/// The rule whose routine is being written.
struct PlannedRule<'f> {
    rule: &'f MoveRule,
    plan: MovePlan<'f>,
    /// If not, the values of its parameters must be counted.
    has_few_choices: bool,
}

impl<'f> Generator<'f> {
    pub fn move_routine(&mut self, rule: &'f MoveRule, has_few_choices: bool) {
        let entry = self.code.entry();
        self.code.bytecode.move_entries.push(entry);
        let plan = if has_few_choices {
            MovePlan::with_early_guards(rule, &mut self.assessor)
        } else {
            MovePlan::as_written(rule)
        };
        let planned = PlannedRule { rule, plan, has_few_choices };
        let end = self.code.label();
        self.code.emit(Opcode::Begin);
        self.stage(&planned, 0, &planned.plan.stages[0], end);
        self.code.place(end);
        self.finish_with(false);
    }

    /// What follows once so many parameters have been chosen. `steps` are those of that stage that
    /// are still to be done, and a refusal leads to `next`.
    fn stage(
        &mut self,
        planned: &PlannedRule<'f>,
        chosen: usize,
        steps: &[EarlyStep<'f>],
        next: CodeLabel,
    ) {
        let depth = self.code.depth();
        self.refusal = next;
        for step in steps {
            match *step {
                EarlyStep::Test(test) => self.jump_unless_all(&[test], next),
                EarlyStep::Let(binding) => self.bind_kept(slice::from_ref(binding)),
            }
        }
        match planned.rule.params.get(chosen) {
            Some(param) => {
                // The tests that begin the next stage filter this parameter's domain.
                let steps = &planned.plan.stages[chosen + 1];
                let tests = leading_tests(steps);
                let later_steps = &steps[tests.len()..];
                self.loop_over_domain(param, tests, LoopBody::Move, &mut |this, round| {
                    if !planned.has_few_choices {
                        this.code.emit(Opcode::Offer);
                    }
                    this.stage(planned, chosen + 1, later_steps, round.next);
                });
            }
            None => self.make_move(planned, next),
        }
        self.code.release(depth);
    }

    /// Makes a move whose parameters are all chosen, and goes on to `next`.
    fn make_move(&mut self, planned: &PlannedRule<'f>, next: CodeLabel) {
        let cost = match &planned.rule.cost {
            Some(cost) => {
                let cost = self.scalar(cost);
                let zero = self.code.constant(0);
                self.jump_if_less(cost, zero, true, ESCAPE);
                cost
            }
            None => self.code.constant(1),
        };
        for param in &planned.rule.params {
            self.assessor.forget_presence(param.local);
        }

        let refused = self.code.label();
        self.refusal = refused;
        self.block(planned.plan.rest);
        for (index, stretch) in self.form.after.iter().enumerate() {
            // The timeline stands for all the timed stretches at once, in the place of the first.
            if self.timed_stretches.first() == Some(&index) {
                self.code.emit(Opcode::AdvanceTimeline);
            } else if !self.timed_stretches.contains(&index) {
                self.block(&stretch.body);
            }
        }
        // What would refuse a move is an error in `lose`.
        self.refusal = ESCAPE;
        for condition in &self.form.lose {
            self.jump_if(condition, true, refused);
        }
        self.code.emit_to(Opcode::Emit { cost }, next);
        self.code.place(refused);
        self.code.emit(Opcode::UndoMove);
    }

    pub fn goal_routine(&mut self) {
        self.code.bytecode.goal_entry = self.code.entry();
        self.code.emit(Opcode::Begin);
        self.refusal = ESCAPE;
        let unmet = self.code.label();
        match (&self.form.goal, &self.level.goal) {
            (Goal::Condition(condition), _) => self.jump_if(condition, false, unmet),
            (Goal::Arrive(cells), _) => {
                let piece = self.constant(Scalar::Piece(0, 0));
                let player = self.code.scratch();
                self.code.emit(Opcode::CellOf { to: player, piece });
                if cells.ty.is_set() {
                    self.jump_if_in(cells, player, false, unmet);
                } else {
                    let cell = self.scalar(cells);
                    self.jump_if_equal(cell, player, false, unmet);
                }
            }
            (Goal::Picture, model::Goal::Picture(wanted)) => self.jump_unless_shown(wanted, unmet),
            (Goal::Picture, _) => unreachable!("the normal form is of this level"),
        }
        self.finish_with(true);
        self.code.place(unmet);
        self.finish_with(false);
    }

    fn jump_unless_shown(&mut self, wanted: &GoalPicture, unmet: CodeLabel) {
        for &(cell, name) in &wanted.pieces {
            let cell = self.constant(Scalar::Cell(cell));
            let symbol = self.constant(Scalar::Symbol(name));
            self.code
                .emit_to(Opcode::JumpIfShown { cell, symbol, wanted: false }, unmet);
        }
        for &(cell, symbol) in &wanted.tiles {
            let cell = self.constant(Scalar::Cell(cell));
            let table = self.table(LevelTable::Shows(symbol));
            self.code
                .emit_to(Opcode::JumpIfTile { table, cell, wanted: false }, unmet);
        }
    }

    fn finish_with(&mut self, result: bool) {
        let result = self.constant(Scalar::Bool(result));
        self.code.emit(Opcode::Return(result));
    }
}

fn leading_tests<'f>(steps: &[EarlyStep<'f>]) -> Vec<Conjunct<'f>> {
    let as_test =
        |step: &EarlyStep<'f>| if let EarlyStep::Test(test) = *step { Some(test) } else { None };
    steps.iter().map_while(as_test).collect()
}
