//! The first pass: copies a task's circuit without its loops, and with its tests for room spelt
//! out, onto a fused layout. It also tells errors apart from moves that are unknown, which a kernel has no need to do.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::copy::{copy_op, ops_of};
use super::fusion::FusedLayout;
use super::room::has_room;
use crate::compile::task::{
    ExplicitOperator, ExplicitTask, Op, Operator, Repeat, RoomTest, Task, Term,
};
use crate::compile::translate::Circuit;
use crate::language::model::Level;

/// What a loop carries into one round.
struct RoundStart {
    /// Set in the states that run the round, of those that have run the one before.
    runs: Term,
    /// One for each of the loop's updates.
    values: Vec<Term>,
}

/// A circuit that is being copied.
struct Unroller<'u> {
    level: &'u Level,
    task: &'u Task,
    fused: &'u FusedLayout,
    most_rounds: usize,
    /// By their flags.
    room_tests: HashMap<Term, &'u RoomTest>,
    /// The flag of each loop that says in which states it is running.
    running_flags: HashSet<Term>,
    /// By the task's wires.
    is_needed: Vec<bool>,
    /// For each of the task's wires, its term in the new circuit. Within a loop, that is its term
    /// in the latest round.
    new_terms: Vec<Term>,
    circuit: Circuit,
}

/// Each loop of the circuit is unrolled for at most `most_rounds`. `None` if that is too large.
pub fn unroll(
    level: &Level,
    task: &Task,
    fused: &FusedLayout,
    most_rounds: usize,
) -> Option<ExplicitTask> {
    let room_tests = task.notes.room_tests.iter().map(|test| (test.flag, test)).collect();
    let mut running_flags = HashSet::default();
    for op in &task.circuit {
        if let Op::Repeat(repeat) = op {
            running_flags.insert(repeat.running());
        }
    }
    let mut unroller = Unroller {
        level,
        task,
        fused,
        most_rounds,
        room_tests,
        running_flags,
        is_needed: vec![false; task.circuit.len()],
        new_terms: vec![Term::ZERO; task.circuit.len()],
        circuit: Circuit::for_copy_of(task.circuit.len()),
    };
    unroller.find_needed();
    unroller.copy_wires(0..task.circuit.len());
    unroller.finish()
}

impl Unroller<'_> {
    /// Marks what the results depend on. A test for room needs no bitboard.
    fn find_needed(&mut self) {
        let task = self.task;
        let notes = &task.notes;
        let mut results = vec![task.goal];
        results.extend(
            notes
                .errors
                .iter()
                .chain(&notes.unknown_moves)
                .chain(&notes.unknown_goal),
        );
        for operator in &task.operators {
            results.extend([operator.when, operator.cost]);
            results.extend(operator.effects.iter().map(|&(_, value)| value));
        }
        self.need(results);
        for (wire, op) in task.circuit.iter().enumerate().rev() {
            if !self.is_needed[wire] {
                continue;
            }
            match self.room_tests.get(&Term::Wire(wire as u32)) {
                Some(test) => self.need(test.terms()),
                None => self.need(op.operands()),
            }
        }
    }

    fn need(&mut self, terms: impl IntoIterator<Item = Term>) {
        for wire in terms.into_iter().filter_map(Term::wire) {
            self.is_needed[wire] = true;
        }
    }

    fn new_term(&self, term: Term) -> Term {
        term.wire().map_or(term, |wire| self.new_terms[wire])
    }

    fn copy_wires(&mut self, wires: Range<usize>) {
        for wire in wires {
            if self.is_needed[wire] && !self.circuit.budget.has_failed() {
                self.new_terms[wire] = self.copy_wire(wire);
            }
        }
    }

    fn copy_wire(&mut self, wire: usize) -> Term {
        let task = self.task;
        if let Some(test) = self.room_tests.get(&Term::Wire(wire as u32)) {
            let new_term = |term| self.new_term(term);
            return has_room(&self.circuit, self.level, &task.layout, test, new_term);
        }
        match &task.circuit[wire] {
            &Op::Read(slot) => self.fused.read(&self.circuit, slot),
            Op::Carried { .. } if self.running_flags.contains(&Term::Wire(wire as u32)) => {
                Term::TRUE
            }
            &Op::Carried { first, .. } => self.new_term(first),
            Op::Repeat(repeat) => {
                self.finish_loop(repeat, wire);
                // Only `AtEnd` reads this wire, and only to come after it.
                Term::FALSE
            }
            &Op::AtEnd { carried, .. } => self.new_term(carried),
            op => {
                let operands: Vec<Term> = op.operands().map(|term| self.new_term(term)).collect();
                copy_op(&self.circuit, op, &operands, &task.tiles)
            }
        }
    }

    /// Copies more rounds of a loop that ends at a wire, and whose first round has been copied. Its
    /// carried values are left as they are when it ends.
    ///
    /// Each round is copied as if every state ran it, since tables then fold from one round into
    /// the next, and a slide is seen to end. Only afterwards does each state choose its last round.
    ///
    /// The translator counts the states in which the loop is still running at its end among the
    /// unknown ones. So it is sound to stop after any round.
    fn finish_loop(&mut self, repeat: &Repeat, end: usize) {
        let body = repeat.start().map_or(0, |last_carried| last_carried + 1)..end;
        let mut rounds = vec![self.first_round(repeat)];
        loop {
            let runs = self.new_term(repeat.going);
            let values: Vec<Term> =
                repeat.updates.iter().map(|&(_, next)| self.new_term(next)).collect();
            for (&(carried, _), &value) in repeat.updates.iter().zip(&values) {
                self.new_terms[wire_of(carried)] = self.where_set(runs, value);
            }
            rounds.push(RoundStart { runs, values });
            // The budget ends long before the evaluator would call the loop endless, so no error
            // of that kind lies in the rounds that are unrolled.
            if runs == Term::FALSE
                || rounds.len() > self.most_rounds
                || self.circuit.budget.count_rounds(repeat.rounds as usize).is_err()
            {
                break;
            }
            self.copy_wires(body.clone());
        }

        // A state that does not run a round keeps what it would have carried into it.
        let (last, earlier) = rounds.split_last().expect("a loop has a first round");
        for (index, &(carried, _)) in repeat.updates.iter().enumerate() {
            let is_flag = self.task.circuit[wire_of(carried)].gives_flag();
            let mut value = last.values[index];
            for RoundStart { runs, values } in earlier.iter().rev() {
                value = if is_flag {
                    self.circuit.select_flag(*runs, value, values[index])
                } else {
                    self.circuit.select(*runs, value, values[index])
                };
            }
            self.new_terms[wire_of(carried)] = value;
        }
    }

    fn first_round(&self, repeat: &Repeat) -> RoundStart {
        let first_value = |carried: Term| match self.task.circuit[wire_of(carried)] {
            Op::Carried { first, .. } => self.new_term(first),
            _ => unreachable!("a loop updates only what it carries"),
        };
        let values = repeat
            .updates
            .iter()
            .map(|&(carried, _)| first_value(carried))
            .collect();
        RoundStart { runs: first_value(repeat.running()), values }
    }

    /// A term of the new circuit that equals another wherever a flag is set, and may be simpler.
    fn where_set(&self, flag: Term, term: Term) -> Term {
        match self.circuit.op(term) {
            Some(Op::Select(when, if_set, _)) if when == flag => if_set,
            _ if term == flag && flag.wire().is_some() => Term::TRUE,
            _ => term,
        }
    }

    fn finish(self) -> Option<ExplicitTask> {
        let Task { tiles, operators, goal, notes, .. } = self.task;
        let mut errors: Vec<Term> = notes.errors.iter().map(|&flag| self.new_term(flag)).collect();
        errors.retain(|&error| error != Term::FALSE);
        errors.sort_unstable();
        errors.dedup();
        let any_of =
            |flags: &[Term]| self.circuit.any(flags.iter().map(|&flag| self.new_term(flag)));
        Some(ExplicitTask {
            layout: self.fused.layout.clone(),
            tiles: tiles.clone(),
            operators: operators.iter().map(|operator| self.operator(operator)).collect(),
            goal: self.new_term(*goal),
            errors,
            unknown_goal: any_of(&notes.unknown_goal),
            unknown_moves: any_of(&notes.unknown_moves),
            circuit: ops_of(self.circuit)?,
        })
    }

    fn operator(&self, operator: &Operator) -> ExplicitOperator {
        // A kernel leaves a state with an error to the evaluator, so its guard may well hold there.
        let mut when = self.new_term(operator.when);
        for &error in &self.task.notes.errors[operator.errors.clone()] {
            when = self.circuit.and_not(when, self.new_term(error));
        }
        let effects = operator
            .effects
            .iter()
            .map(|&(slot, value)| (slot, self.new_term(value)));
        let effects = self.fused.effects(&self.circuit, &effects.collect::<Vec<_>>());
        ExplicitOperator { when, cost: self.new_term(operator.cost), effects }
    }
}

fn wire_of(carried: Term) -> usize {
    carried.wire().expect("what a loop carries is a wire")
}
