//! Translates `repeat` and `while`.
//!
//! The circuit is run on many states at once, one in each *lane*, and each lane may need another
//! number of rounds. A *term* is a constant or a wire of the circuit. A *path* is a flag for the
//! lanes that have come this way, and the terms of their state and locals. A loop is translated in
//! two parts.
//!
//! 1. **Unrolling.** The first rounds are translated one after the other, each as an `if`. That is
//!    preferred, because constants and tables fold from one round into the next. If no lane can
//!    enter some round, the loop is done.
//! 2. **A loop of the circuit** takes the lanes that go on. The body is translated for a round in
//!    general, where each term that a round changes is replaced by a *loop-carried value*
//!    (`Op::Carried`, like a phi node). `Op::Repeat` closes the loop and says what each of those is
//!    in the next round, and `Op::AtEnd` reads one afterwards.
//!
//! The second part must know which terms change, and an interval that holds each in every round,
//! since tables are sized by intervals. Both depend on the translated body, which depends on them.
//! So they are found as a *fixpoint*: assume that nothing changes, translate the body, enlarge the
//! assumptions that it breaks, and translate it again, until it breaks none. An interval that
//! keeps growing is *widened* at once to a very large one, so that this ends. Each such pass is an
//! *iteration*. The ops of all but the last are left unread, and no kernel has them.
//!
//! # Example
//!
//! With the variable `fuel: 0..100`, and two rounds unrolled:
//!
//! ```text
//! var steps = 0
//! while fuel > 0 { fuel -= 1; steps += 1 }
//! ```
//!
//! The lanes where `fuel` is 0, 1 or 2 leave during the unrolling. The others enter the loop of
//! the circuit, and `steps` is the constant 2 for all of them.
//!
//! | Iteration | Assumes of `steps` | Finds after a round | So |
//! |---|---|---|---|
//! | 1 | always 2 | 3 | carry it; carry `fuel` too, in the interval of its slot |
//! | 2 | 2..3 | up to 4 | enlarge it |
//! | 3 | 2..4 | up to 5 | enlarge it |
//! | 4 | 2..5 | up to 6 | widen it to `WIDE` |
//! | 5 | `WIDE` | up to one more | keep it: a lane that leaves `WIDE` falls back |
//!
//! A lane that *falls back* is left to bytecode or the evaluator, which are slower. It does so
//! either for an error in the rules, or as an *escape*: its move may well be legal, but the circuit
//! cannot give it. All the lanes that go on escape, if the circuit can have no loop for them.
//!
//! # Three limits on rounds
//!
//! - The evaluator calls a move endless, which is an error, after `eval::MAX_ROUNDS` rounds.
//! - The translation fails if it goes through more than `MOST_ROUNDS` of `circuit/budget.rs`, in
//!   all the rules together. That is a tenth of the evaluator's limit.
//! - A kernel cuts a move's loops short at `MOST_ROUNDS` of `kernel/interpreter/dispatch.rs`, which
//!   is a fiftieth of it. The lanes that are still running escape.
//!
//! So a move that the circuit completes is far from one that the evaluator would call endless.

use std::cell::Cell;
use std::mem;

use super::paths::{Path, Paths};
use crate::compile::task::interval::Interval;
use crate::compile::task::{Arith, Op, Repeat, Term};
use crate::compile::translate::circuit::{Circuit, Reachable, TermType, Unreachable};
use crate::compile::translate::value::{Geometry, Symbolic, SymbolicCell, ValueLayer};

/// How many iterations enlarge an interval only as far as they must, before widening starts. A few
/// let a value that soon settles, such as a direction, keep an interval small enough for tables.
const ITERATIONS_BEFORE_WIDENING: usize = 3;
/// The search for a fixpoint is given up after so many iterations, each of which translates the
/// whole body. One value's change can show another's only in the next, so it takes more than one
/// after widening starts.
const MOST_ITERATIONS: usize = 8;
/// What an interval is widened to. The product of two such numbers does not overflow.
const WIDE: Interval = (-(1 << 31), 1 << 31);
/// The interval of every flag.
const FLAG: Interval = (0, 1);

/// How loops are translated.
#[derive(Clone, Copy)]
pub struct Unrolling {
    /// The most rounds of one loop that are unrolled.
    pub rounds: usize,
    /// Whether the circuit may have a loop for the rest. If not, the lanes that go on fall back,
    /// except that a loop with a constant count is unrolled whole.
    pub allows_circuit_loops: bool,
}

impl Unrolling {
    /// The number of rounds that is tried if the usual number takes too many ops.
    pub const FEW_ROUNDS: usize = 4;
}

/// A loop of the rules. Its parts are closures that translate them on the current path.
#[derive(Clone, Copy)]
pub struct Loop<'l, 'c> {
    pub test: LoopTest<'l, 'c>,
    pub body: &'l dyn Fn(&mut Paths<'c>) -> Reachable<()>,
}

/// What decides whether a lane enters another round.
#[derive(Clone, Copy)]
pub enum LoopTest<'l, 'c> {
    /// `repeat`, with its count.
    Times(Term),
    While {
        condition: &'l dyn Fn(&mut Paths<'c>) -> Reachable<Term>,
        /// A guess at the most rounds that it takes, or 0 if none is worth unrolling.
        likely_rounds: usize,
    },
}

impl<'c> Loop<'_, 'c> {
    /// Lets the lanes leave that do not enter another round, after `rounds_done` of them.
    fn enter_round(
        &self,
        circuit: &Circuit,
        paths: &mut Paths<'c>,
        rounds_done: Term,
    ) -> Reachable<()> {
        let goes_on = match self.test {
            LoopTest::Times(times) => circuit.less(rounds_done, times),
            LoopTest::While { condition, .. } => condition(paths)?,
        };
        paths.break_unless(goes_on)
    }
}

/// How much of a loop has been unrolled.
#[derive(PartialEq)]
enum Unrolled {
    /// The lanes on the current path have run every round of a constant count.
    Whole,
    /// They have entered one more round.
    FirstRounds,
}

/// Translates the loops of one level.
pub struct LoopTranslator<'c> {
    values: ValueLayer<'c>,
    unrolling: Unrolling,
    has_met_long_loop: Cell<bool>,
}

impl<'c> LoopTranslator<'c> {
    pub fn new(values: ValueLayer<'c>, unrolling: Unrolling) -> Self {
        Self { values, unrolling, has_met_long_loop: Cell::new(false) }
    }

    /// Whether any loop was long enough for another `Unrolling` to change its translation.
    pub fn has_met_long_loop(&self) -> bool {
        self.has_met_long_loop.get()
    }

    /// Translates a whole loop. Afterwards the current path has all the lanes that have left it.
    pub fn translate(&self, paths: &mut Paths<'c>, source: Loop<'_, 'c>) -> Reachable<()> {
        paths.in_loop(|paths| {
            let rounds = self.rounds_to_unroll(source.test);
            if self.unroll(paths, source, rounds)? == Unrolled::Whole {
                return Ok(());
            }
            // With no loop to take them, all the lanes that go on escape.
            if !self.unrolling.allows_circuit_loops {
                return paths.escape_unless(Term::FALSE);
            }
            CircuitLoop::new(self.values, paths, source, rounds).translate(paths)
        })
    }

    fn rounds_to_unroll(&self, test: LoopTest) -> usize {
        let Unrolling { rounds, allows_circuit_loops } = self.unrolling;
        match test {
            LoopTest::Times(Term::Const(_)) if !allows_circuit_loops => usize::MAX,
            LoopTest::While { likely_rounds, .. } => likely_rounds.min(rounds),
            LoopTest::Times(_) => rounds,
        }
    }

    /// Translates the first rounds, and the test after them. The lanes may all leave meanwhile,
    /// which gives `Unreachable`: `Paths::in_loop` goes on with the paths that left.
    ///
    /// It is also the result when the translation's budget runs out, which ends even `usize::MAX`
    /// rounds. Lanes are lost then, but the budget stays failed, so the whole circuit is discarded.
    fn unroll(
        &self,
        paths: &mut Paths<'c>,
        source: Loop<'_, 'c>,
        rounds: usize,
    ) -> Reachable<Unrolled> {
        let circuit = self.values.circuit;
        let mut rounds_done = 0;
        loop {
            circuit.budget.count_round()?;
            if matches!(source.test, LoopTest::Times(Term::Const(times)) if times <= rounds_done as i64)
            {
                return Ok(Unrolled::Whole);
            }
            source.enter_round(circuit, paths, Term::Const(rounds_done as i64))?;
            if rounds_done >= rounds.min(Unrolling::FEW_ROUNDS) {
                self.has_met_long_loop.set(true);
            }
            if rounds_done == rounds {
                return Ok(Unrolled::FirstRounds);
            }
            (source.body)(paths)?;
            rounds_done += 1;
        }
    }
}

/// The search for one loop of the circuit. A round of it runs the body first and the test second,
/// since its lanes have passed the test already.
struct CircuitLoop<'l, 'c> {
    circuit: &'c Circuit,
    geometry: Geometry<'c>,
    source: Loop<'l, 'c>,
    /// The path on which lanes enter. It has one extra local, the last, which counts the rounds of
    /// a `repeat`. As a local it is carried like any other.
    entry: Path,
    /// One for each of the terms of `entry`, in the order of `flatten`.
    assumptions: Vec<TermAssumption>,
}

/// What is assumed of one term of the path, at the start of every round.
#[derive(Clone, Copy)]
struct TermAssumption {
    /// Its value in the first round.
    first: TypedTerm,
    /// If the term is part of the stored state: the interval that it has before any move. It leaves
    /// that interval only in lanes that are refused or have fallen back. Nothing here checks that.
    /// Each operation that writes the state must see to it, as `VariableAccess::assign` does by
    /// requiring that the value is in the domain.
    stored_range: Option<Interval>,
    /// If the term is loop-carried: an interval that holds it. `None` assumes that it never
    /// changes.
    range: Option<Interval>,
}

#[derive(Clone, Copy)]
struct TypedTerm {
    term: Term,
    ty: TermType,
}

/// The three flags that every loop carries, which say where each lane is.
#[derive(Clone, Copy)]
struct LaneFlags {
    /// The lane runs this round.
    running: Term,
    /// The lane has left the loop, by its test or by `break`. A lane that is neither running nor
    /// finished was refused, or never entered.
    finished: Term,
    /// The lane has fallen back in some round.
    fallen_back: Term,
}

impl LaneFlags {
    fn terms(self) -> [Term; 3] {
        [self.running, self.finished, self.fallen_back]
    }
}

/// The lane flags and the flattened path, at the start of a round or at its end.
struct RoundBoundary {
    lanes: LaneFlags,
    terms: Vec<Term>,
}

/// How one iteration of the search for a fixpoint ends.
enum Iteration {
    /// Every assumption has held, and the loop is built. The result says whether any lane leaves
    /// it.
    Fixpoint(Reachable<()>),
    /// Some assumption was enlarged, so the body must be translated again.
    Enlarged,
    /// The body changes a local that is a set, a list or a piece, which a loop cannot carry.
    CannotCarry,
}

impl<'l, 'c> CircuitLoop<'l, 'c> {
    /// For the lanes of the current path, which have entered a round after `rounds_done` others.
    fn new(
        values: ValueLayer<'c>,
        paths: &Paths<'c>,
        source: Loop<'l, 'c>,
        rounds_done: usize,
    ) -> Self {
        let ValueLayer { circuit, geometry, .. } = values;
        let mut entry = paths.current.clone();
        entry.locals.push(Symbolic::Number(Term::Const(rounds_done as i64)));
        let stored = paths.initial.stored_terms();
        let mut assumptions = Vec::new();
        for (index, first) in flatten(geometry, &entry).into_iter().enumerate() {
            let stored_range = stored.get(index).map(|&term| circuit.interval(term));
            assumptions.push(TermAssumption { first, stored_range, range: None });
        }
        Self { circuit, geometry, source, entry, assumptions }
    }

    /// Builds the loop, and leaves the lanes that finish it on the current path.
    fn translate(mut self, paths: &mut Paths<'c>) -> Reachable<()> {
        // The exits of the unrolled rounds, and the fallback so far, are outside the circuit's
        // loop.
        let earlier_exits = mem::take(&mut paths.exits);
        let earlier_fallback = paths.fallback;
        let earlier_errors = paths.errors.len();
        let earlier_unknown = paths.unknown.len();
        let fixpoint = self.find_fixpoint(paths);
        paths.exits = earlier_exits;
        // `errors` and `unknown` tell the prover why lanes fall back: they list flags for errors
        // and for escapes. A flag from inside the loop speaks of one round only, so it is dropped.
        paths.errors.truncate(earlier_errors);
        paths.unknown.truncate(earlier_unknown);

        let Some(result) = fixpoint else {
            // There is no loop, so every lane that would have entered it escapes.
            self.entry.locals.pop();
            paths.current = self.entry;
            paths.fallback = earlier_fallback;
            return paths.escape_unless(Term::FALSE);
        };
        // `close` has left just the loop's own fallback here, which covers all its rounds. It does
        // not tell errors from escapes, so it all counts as unknown, which claims less.
        paths.unknown.push(paths.fallback);
        paths.fallback = self.circuit.or(earlier_fallback, paths.fallback);
        // Any loop may have an escape, since a kernel may cut it short. The count tells the caller
        // that such a lane's move may have any cost, if that is not known yet. The lane then runs
        // only statements that were translated, so this does not set `has_unseen_statements`, which
        // would make the layout distrust what the translation saw of where pieces can go.
        paths.escapes += 1;
        result
    }

    /// `None` if the circuit can have no loop for this body.
    fn find_fixpoint(&mut self, paths: &mut Paths<'c>) -> Option<Reachable<()>> {
        for iteration in 0..MOST_ITERATIONS {
            paths.fallback = Term::FALSE;
            match self.iterate(paths, iteration >= ITERATIONS_BEFORE_WIDENING) {
                Iteration::Fixpoint(result) => return Some(result),
                Iteration::Enlarged => {}
                Iteration::CannotCarry => return None,
            }
        }
        None
    }

    /// Translates one round under the assumptions, and closes the loop if they hold.
    fn iterate(&mut self, paths: &mut Paths<'c>, widens: bool) -> Iteration {
        let circuit = self.circuit;
        let rounds_before = circuit.budget.rounds();
        let start = self.open();
        let mut end_lanes = self.run_round(paths, &start);
        let mut locals = self.entry.locals.iter().zip(&paths.current.locals);
        if !locals.all(|(before, after)| can_carry(before) || is_unchanged(before, after)) {
            return Iteration::CannotCarry;
        }

        let mut has_held = true;
        let mut end_terms = Vec::new();
        let after_round = flatten(self.geometry, &paths.current);
        for (index, assumption) in self.assumptions.iter_mut().enumerate() {
            let after = after_round[index].term;
            let range = assumption.range_after_round(circuit, start.terms[index], after, widens);
            has_held &= range == assumption.range;
            assumption.range = range;
            end_terms.push(assumption.keep_in_range(circuit, paths, after, widens));
        }
        if !has_held {
            return Iteration::Enlarged;
        }

        end_lanes.fallen_back = circuit.or(start.lanes.fallen_back, paths.fallback);
        let end = RoundBoundary { lanes: end_lanes, terms: end_terms };
        let nested_rounds = circuit.budget.rounds() - rounds_before;
        Iteration::Fixpoint(self.close(paths, &start, &end, 1 + nested_rounds as u64))
    }

    /// Starts the loop, with an `Op::Carried` for each lane flag and each term that changes.
    fn open(&self) -> RoundBoundary {
        let carried_flag = |first| self.circuit.carried(first, TermType::Flag, FLAG);
        let lanes = LaneFlags {
            running: carried_flag(self.entry.live),
            finished: carried_flag(Term::FALSE),
            fallen_back: carried_flag(Term::FALSE),
        };
        let at_start = |&TermAssumption { first, range, .. }: &TermAssumption| match range {
            Some(range) => self.circuit.carried(first.term, first.ty, range),
            None => first.term,
        };
        RoundBoundary { lanes, terms: self.assumptions.iter().map(at_start).collect() }
    }

    /// Translates the body and the test. Afterwards the current path has what every lane holds at
    /// the end of the round. Returns the lane flags for the next, but for this round's fallback.
    fn run_round(&self, paths: &mut Paths<'c>, start: &RoundBoundary) -> LaneFlags {
        let start_path = self.unflatten(start.lanes.running, &start.terms);
        paths.current = start_path.clone();
        let goes_on = (self.source.body)(paths)
            .and_then(|()| self.enter_next_round(paths))
            .is_ok();

        let exits = mem::take(&mut paths.exits);
        let mut lanes = start.lanes;
        for exit in &exits {
            lanes.finished = self.circuit.or(lanes.finished, exit.live);
        }
        // All lanes run every round until the last of them is done. So a lane that is not running
        // must keep what it had, and one that leaves must keep what it had on leaving.
        let end_path = mem::replace(&mut paths.current, start_path);
        for exit in &exits {
            paths.overlay(exit, exit.live);
        }
        lanes.running = Term::FALSE;
        if goes_on {
            paths.overlay(&end_path, end_path.live);
            lanes.running = end_path.live;
        }
        lanes
    }

    fn enter_next_round(&self, paths: &mut Paths<'c>) -> Reachable<()> {
        let counter = &mut paths.current.locals[self.entry.locals.len() - 1];
        // A `while` never reads the counter. If it stays as it is, it need not be carried.
        if let LoopTest::Times(_) = self.source.test {
            *counter = Symbolic::Number(self.circuit.arith_by(Arith::Add, counter.term(), 1));
        }
        let rounds_done = counter.term();
        self.source.enter_round(self.circuit, paths, rounds_done)
    }

    /// Ends the loop with an `Op::Repeat`, and puts the lanes that finish it on the current path.
    /// `rounds` becomes `Repeat::rounds`, which is a weight and not a limit: the most that the
    /// evaluator would count in one round, with its inner loops. A kernel adds it to its own count
    /// after each round.
    fn close(
        &self,
        paths: &mut Paths<'c>,
        start: &RoundBoundary,
        end: &RoundBoundary,
        rounds: u64,
    ) -> Reachable<()> {
        let circuit = self.circuit;
        let carried_indexes =
            || (0..self.assumptions.len()).filter(|&index| self.assumptions[index].range.is_some());
        let lane_updates = start.lanes.terms().into_iter().zip(end.lanes.terms());
        let term_updates = carried_indexes().map(|index| (start.terms[index], end.terms[index]));
        let updates = lane_updates.chain(term_updates).collect();
        let repeat = Repeat { going: end.lanes.running, updates, rounds };
        let repeat = circuit.add_flag(Op::Repeat(Box::new(repeat)));

        let mut final_terms = start.terms.clone();
        for index in carried_indexes() {
            final_terms[index] = circuit.at_end(start.terms[index], repeat);
        }
        let still_running = circuit.at_end(start.lanes.running, repeat);
        let finished = circuit.at_end(start.lanes.finished, repeat);
        let fallen_back = circuit.at_end(start.lanes.fallen_back, repeat);
        // A kernel cuts a loop short when that count reaches its `MOST_ROUNDS`. Only the evaluator
        // can say whether the lanes that were still running would ever have left.
        paths.fallback = circuit.or(fallen_back, still_running);
        paths.current = self.unflatten(finished, &final_terms);
        paths.current.locals.pop();

        let has_no_exit = end.lanes.finished == start.lanes.finished;
        if has_no_exit { Err(Unreachable) } else { Ok(()) }
    }

    /// The inverse of `flatten`: a path like `entry`, with other terms for what is carried.
    fn unflatten(&self, live: Term, terms: &[Term]) -> Path {
        let mut path = Path { live, ..self.entry.clone() };
        let mut next = path.state.terms().len();
        path.state.terms_mut().copy_from_slice(&terms[..next]);
        for local in &mut path.locals {
            let own = next..next + term_count(local);
            next = own.end;
            // A cell may be held as an offset from a *base*, such as a piece's cell, which makes it
            // cheaper to use. Flattening loses that form, so a local that does not change is kept.
            if self.assumptions[own.clone()].iter().all(|term| term.range.is_none()) {
                continue;
            }
            *local = match terms[own] {
                [floor, row, col] => Symbolic::Cell(SymbolicCell::new(floor, row, col)),
                [flag] if matches!(local, Symbolic::Flag(_)) => Symbolic::Flag(flag),
                [number] => Symbolic::Number(number),
                _ => unreachable!("a carried local has one term or three"),
            };
        }
        path
    }
}

impl TermAssumption {
    /// What must be assumed of a term that a round has changed from `before` to `after`.
    fn range_after_round(
        &self,
        circuit: &Circuit,
        before: Term,
        after: Term,
        widens: bool,
    ) -> Option<Interval> {
        if self.range.is_none() && after == before {
            return None;
        }
        if self.first.ty == TermType::Flag {
            return Some(FLAG);
        }
        let assumed = circuit.interval(before);
        if let Some(stored_range) = self.stored_range {
            return Some(hull(assumed, stored_range));
        }
        let needed = hull(assumed, circuit.interval(after));
        Some(if widens && needed != assumed { hull(assumed, WIDE) } else { needed })
    }

    /// The term's value in the next round, which is `after` forced into the assumed interval. That
    /// makes the assumption true in every lane. Those whose value it changes are refused already,
    /// if the term is stored, and otherwise they fall back here.
    fn keep_in_range(
        &self,
        circuit: &Circuit,
        paths: &mut Paths,
        after: Term,
        widens: bool,
    ) -> Term {
        let Some((low, high)) = self.range else { return after };
        if self.first.ty == TermType::Flag {
            return after;
        }
        if self.stored_range.is_none() {
            let is_inside = circuit.between(after, Term::Const(low), Term::Const(high));
            // This is an escape without `Paths::escape_unless`, since `CircuitLoop::translate`
            // updates `unknown` and `escapes` once for the whole loop.
            let escaping = circuit.and_not(paths.live(), is_inside);
            paths.fallback = circuit.or(paths.fallback, escaping);
            // A branch that only a value beyond the interval would take was folded away, yet the
            // evaluator may take it. Before widening, the interval is just enlarged to fit.
            if widens && escaping != Term::FALSE {
                paths.has_unseen_statements = true;
            }
        }
        circuit.clamp(after, low, high)
    }
}

/// The least interval that holds two others.
fn hull(a: Interval, b: Interval) -> Interval {
    let (a_low, a_high) = a;
    let (b_low, b_high) = b;
    (a_low.min(b_low), a_high.max(b_high))
}

/// All that a loop can carry of a path: the terms of its state, and then those of its locals.
fn flatten(geometry: Geometry, path: &Path) -> Vec<TypedTerm> {
    let number = |term| TypedTerm { term, ty: TermType::Number };
    let mut terms: Vec<_> = path.state.terms().iter().copied().map(number).collect();
    for local in &path.locals {
        match *local {
            Symbolic::Number(term) => terms.push(number(term)),
            Symbolic::Flag(term) => terms.push(TypedTerm { term, ty: TermType::Flag }),
            Symbolic::Cell(cell) => terms.extend(geometry.absolute(cell).coordinates().map(number)),
            Symbolic::Piece { .. } | Symbolic::Set(_) | Symbolic::List(_) => {}
        }
    }
    terms
}

/// How many terms `flatten` gives for a local.
fn term_count(local: &Symbolic) -> usize {
    match local {
        Symbolic::Number(_) | Symbolic::Flag(_) => 1,
        Symbolic::Cell(_) => 3,
        Symbolic::Piece { .. } | Symbolic::Set(_) | Symbolic::List(_) => 0,
    }
}

fn can_carry(local: &Symbolic) -> bool {
    term_count(local) > 0
}

/// `Symbolic::is_identical`, extended to pieces. A piece's `generation` counts how often the move
/// had added its body, which tells a removed piece from a new one that has taken over that body.
fn is_unchanged(before: &Symbolic, after: &Symbolic) -> bool {
    if let Symbolic::Piece { bodies, generation } = before
        && let Symbolic::Piece { bodies: bodies_after, generation: generation_after } = after
    {
        return bodies == bodies_after && generation == generation_after;
    }
    before.is_identical(after)
}
