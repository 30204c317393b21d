//! Reads a circuit as formulas in which the grouping of an associative op no longer shows.

use std::rc::Rc;

use foldhash::HashSet;

use super::forms::{AttemptExhausted, Forms, FunctionId};
use crate::compile::task::{Arith, LogicGate, Op, SlotId, Term};

/// A term, or the negation of a flag.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SignedTerm {
    pub term: Term,
    pub is_negated: bool,
}

/// What one wire carries.
pub struct WireFormula {
    pub head: FormulaHead,
    pub parts: Vec<SignedTerm>,
}

#[derive(Clone, Copy)]
pub enum FormulaHead {
    Read(SlotId),
    Apply(FunctionId),
    /// An associative and commutative op on all the parts.
    Chain(FunctionId),
    /// Not all the parts hold. That is how an `or` is read.
    NotAll,
}

/// All that some terms are worked out from.
#[derive(Default)]
pub struct TermInputs {
    /// In ascending order.
    pub wires: Vec<usize>,
    /// In the order in which a walk meets them, which keeps together those that one test reads.
    pub slots: Vec<SlotId>,
}

/// The formula of each wire that has been asked for. The circuit must have no flood.
pub struct Formulas<'t> {
    circuit: &'t [Op],
    known: Vec<Option<Rc<WireFormula>>>,
}

impl SignedTerm {
    pub fn plain(term: Term) -> Self {
        Self { term, is_negated: false }
    }

    pub fn negated(term: Term) -> Self {
        Self { term, is_negated: true }
    }
}

impl<'t> Formulas<'t> {
    pub fn new(circuit: &'t [Op]) -> Self {
        Self { circuit, known: vec![None; circuit.len()] }
    }

    pub fn of(
        &mut self,
        wire: usize,
        forms: &mut Forms,
    ) -> Result<Rc<WireFormula>, AttemptExhausted> {
        if let Some(formula) = &self.known[wire] {
            return Ok(formula.clone());
        }
        let formula = Rc::new(self.read(wire, forms)?);
        self.known[wire] = Some(formula.clone());
        Ok(formula)
    }

    pub fn dependencies(
        &mut self,
        terms: &[Term],
        forms: &mut Forms,
    ) -> Result<TermInputs, AttemptExhausted> {
        let mut found = TermInputs::default();
        let mut seen = HashSet::default();
        let mut waiting: Vec<usize> = terms.iter().rev().filter_map(|term| term.wire()).collect();
        while let Some(wire) = waiting.pop() {
            if !seen.insert(wire) {
                continue;
            }
            let formula = self.of(wire, forms)?;
            forms.spend(1 + formula.parts.len())?;
            found.wires.push(wire);
            if let FormulaHead::Read(slot) = formula.head {
                found.slots.push(slot);
            }
            waiting.extend(formula.parts.iter().rev().filter_map(|part| part.term.wire()));
        }
        found.wires.sort_unstable();
        Ok(found)
    }

    fn read(&self, wire: usize, forms: &mut Forms) -> Result<WireFormula, AttemptExhausted> {
        use Arith::*;
        let term = Term::Wire(wire as u32);
        let op = &self.circuit[wire];
        let function = match *op {
            Op::Read(slot) => {
                return Ok(WireFormula { head: FormulaHead::Read(slot), parts: Vec::new() });
            }
            Op::Gate(LogicGate::Or, ..) => {
                let parts = self.conjuncts(&[SignedTerm::negated(term)], forms)?;
                return Ok(WireFormula { head: FormulaHead::NotAll, parts });
            }
            Op::Gate(..) => {
                let parts = self.conjuncts(&[SignedTerm::plain(term)], forms)?;
                return Ok(WireFormula { head: FormulaHead::Chain(Forms::AND), parts });
            }
            Op::Arith(arith @ (Add | Multiply | Min | Max | And | Or | Xor), ..) => {
                let function = forms.function(Op::Arith(arith, Term::ZERO, Term::ZERO));
                let parts = self.operands_of_chain(term, arith, forms)?;
                return Ok(WireFormula { head: FormulaHead::Chain(function), parts });
            }
            Op::Arith(arith, ..) => Op::Arith(arith, Term::ZERO, Term::ZERO),
            Op::Compare(compare, ..) => Op::Compare(compare, Term::ZERO, Term::ZERO),
            Op::Select(..) => Op::Select(Term::ZERO, Term::ZERO, Term::ZERO),
            Op::Lookup(_, ref table) | Op::Test(_, ref table) => {
                forms.spend(table.entries.len() / 8)?;
                Op::Lookup(Term::ZERO, table.clone())
            }
            Op::Tile(_) => Op::Tile(Term::ZERO),
            _ => unreachable!("a task with a flood is given no symmetry"),
        };
        let head = FormulaHead::Apply(forms.function(function));
        Ok(WireFormula { head, parts: op.operands().map(SignedTerm::plain).collect() })
    }

    /// Flags that all hold just where all the given ones do, and that are no conjunctions.
    pub fn conjuncts(
        &self,
        flags: &[SignedTerm],
        forms: &mut Forms,
    ) -> Result<Vec<SignedTerm>, AttemptExhausted> {
        let mut parts = Vec::new();
        let mut seen = HashSet::default();
        let mut waiting: Vec<_> = flags.iter().map(|&flag| self.without_not(flag)).collect();
        while let Some(flag) = waiting.pop() {
            forms.spend(1)?;
            if !seen.insert(flag) {
                continue;
            }
            match self.halves(flag) {
                Some([first, second]) => waiting.extend([second, first]),
                None => parts.push(flag),
            }
        }
        Ok(parts)
    }

    /// Two flags that both hold just where this one does, if it is a conjunction.
    fn halves(&self, flag: SignedTerm) -> Option<[SignedTerm; 2]> {
        let halves = match (&self.circuit[flag.term.wire()?], flag.is_negated) {
            (&Op::Gate(LogicGate::And, a, b), false) => [a, b].map(SignedTerm::plain),
            (&Op::Gate(LogicGate::Or, a, b), true) => [a, b].map(SignedTerm::negated),
            (&Op::Gate(LogicGate::AndNot, a, b), false) => {
                [SignedTerm::plain(a), SignedTerm::negated(b)]
            }
            _ => return None,
        };
        Some(halves.map(|half| self.without_not(half)))
    }

    fn without_not(&self, flag: SignedTerm) -> SignedTerm {
        match flag.term.wire().map(|wire| &self.circuit[wire]) {
            Some(&Op::Gate(LogicGate::AndNot, Term::TRUE, term)) => {
                SignedTerm { term, is_negated: !flag.is_negated }
            }
            _ => flag,
        }
    }

    /// An operand that occurs twice is listed twice.
    fn operands_of_chain(
        &self,
        whole: Term,
        arith: Arith,
        forms: &mut Forms,
    ) -> Result<Vec<SignedTerm>, AttemptExhausted> {
        let mut parts = Vec::new();
        let mut waiting = vec![whole];
        while let Some(term) = waiting.pop() {
            forms.spend(1)?;
            match term.wire().map(|wire| &self.circuit[wire]) {
                Some(&Op::Arith(inner, a, b)) if inner == arith => waiting.extend([b, a]),
                _ => parts.push(SignedTerm::plain(term)),
            }
        }
        Ok(parts)
    }
}
