//! Shows that some terms give in every state what others give in that state's image.

use foldhash::HashMap;

use super::forms::{AttemptExhausted, Form, Forms};
use super::formulas::{FormulaHead, Formulas, SignedTerm, TermInputs};
use crate::compile::task::{ExplicitOperator, ExplicitTask, Op, SlotId, Table, Term};
use crate::prove::symmetry::renaming::Renaming;

/// Compares the terms of one task.
///
/// Each comparison numbers the variables afresh, in the order in which its own terms read their
/// slots. That keeps diagrams small, and like operators on different slots share all their work.
pub struct Comparer<'t> {
    task: &'t ExplicitTask,
    pub forms: Forms,
    formulas: Formulas<'t>,
    /// The variable of each slot that this comparison has met.
    variables: HashMap<SlotId, u32>,
    /// For each wire, its form on the side that was last worked out.
    by_wire: Vec<Form>,
}

/// The state in which a term is worked out.
#[derive(Clone, Copy)]
enum ReadIn<'r> {
    Original,
    Image(&'r Renaming),
}

impl<'t> Comparer<'t> {
    pub fn new(task: &'t ExplicitTask) -> Self {
        Self {
            task,
            forms: Forms::new(task.tiles.clone()),
            formulas: Formulas::new(&task.circuit),
            variables: HashMap::default(),
            by_wire: vec![Forms::FALSE; task.circuit.len()],
        }
    }

    /// Every slot that an operator reads or writes.
    pub fn slots_of(
        &mut self,
        operator: &ExplicitOperator,
    ) -> Result<Vec<SlotId>, AttemptExhausted> {
        let mut slots = self
            .formulas
            .dependencies(&terms_of(operator), &mut self.forms)?
            .slots;
        slots.extend(operator.effects.iter().map(|&(slot, _)| slot));
        Ok(slots)
    }

    /// Whether one of some flags holds in a state just if one of them holds in its image.
    pub fn keeps_any(
        &mut self,
        renaming: &Renaming,
        flags: &[Term],
    ) -> Result<bool, AttemptExhausted> {
        let mut negated = vec![SignedTerm::plain(Term::TRUE)];
        negated.extend(flags.iter().copied().map(SignedTerm::negated));
        let parts = self.formulas.conjuncts(&negated, &mut self.forms)?;
        let terms: Vec<Term> = parts.iter().map(|part| part.term).collect();
        let needed = self.begin(&terms)?;
        let mut none_holds = |side| {
            self.work_out(&needed, side)?;
            let parts = self.forms_of(&parts)?;
            self.forms.chain(Forms::AND, &parts)
        };
        Ok(none_holds(ReadIn::Original)? == none_holds(ReadIn::Image(renaming))?)
    }

    /// Whether `partner` is allowed in a state's image just if `operator` is in the state, and then
    /// costs as much, and leads to the image of what that leads to.
    pub fn maps_onto(
        &mut self,
        renaming: &Renaming,
        operator: &ExplicitOperator,
        partner: &ExplicitOperator,
    ) -> Result<bool, AttemptExhausted> {
        let is_written = |slot: &SlotId| {
            effect_on(operator, *slot)
                .or(effect_on(partner, renaming.slots[*slot]))
                .is_some()
        };
        let written: Vec<SlotId> = (0..renaming.slots.len()).filter(is_written).collect();

        let needed = self.begin(&terms_of(operator))?;
        self.work_out(&needed, ReadIn::Original)?;
        let guard = self.form_of(operator.when);
        let mut expected = vec![self.form_of(operator.cost)];
        for &slot in &written {
            let value = self.value_after(operator, slot, ReadIn::Original)?;
            expected.push(self.renamed(value, renaming.values(slot))?);
        }

        let needed = self.formulas.dependencies(&terms_of(partner), &mut self.forms)?;
        self.work_out(&needed, ReadIn::Image(renaming))?;
        if self.form_of(partner.when) != guard {
            return Ok(false);
        }
        let mut found = vec![self.form_of(partner.cost)];
        for &slot in &written {
            found.push(self.value_after(partner, renaming.slots[slot], ReadIn::Image(renaming))?);
        }
        for (expected, found) in expected.into_iter().zip(found) {
            if !self.are_equal_where(guard, expected, found)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a move gives where it is refused is arbitrary, so it need not agree.
    fn are_equal_where(&mut self, guard: Form, a: Form, b: Form) -> Result<bool, AttemptExhausted> {
        if a == b || guard == Forms::FALSE {
            return Ok(true);
        }
        let forms = &mut self.forms;
        let (Some(of_a), Some(of_b)) = (forms.support(a), forms.support(b)) else {
            return Ok(false);
        };
        let are_equal = forms.fold(Forms::EQUAL, &[a, b])?;
        let mut counterexample = forms.conjuncts(guard);
        counterexample
            .retain(|&part| forms.support(part).is_some_and(|own| own & (of_a | of_b) != 0));
        counterexample.insert(0, forms.not(are_equal)?);
        Ok(forms.fold(Forms::AND, &counterexample)? == Forms::FALSE)
    }

    /// Starts a comparison whose first side has these terms.
    fn begin(&mut self, terms: &[Term]) -> Result<TermInputs, AttemptExhausted> {
        let needed = self.formulas.dependencies(terms, &mut self.forms)?;
        self.variables.clear();
        for &slot in &needed.slots {
            self.variable(slot);
        }
        Ok(needed)
    }

    fn variable(&mut self, slot: SlotId) -> u32 {
        let unused = self.variables.len() as u32;
        *self.variables.entry(slot).or_insert(unused)
    }

    fn work_out(&mut self, needed: &TermInputs, side: ReadIn) -> Result<(), AttemptExhausted> {
        for &wire in &needed.wires {
            let formula = self.formulas.of(wire, &mut self.forms)?;
            let parts = self.forms_of(&formula.parts)?;
            self.by_wire[wire] = match formula.head {
                FormulaHead::Read(slot) => self.read(slot, side)?,
                FormulaHead::Apply(function) => self.forms.apply(function, &parts)?,
                FormulaHead::Chain(function) => self.forms.chain(function, &parts)?,
                FormulaHead::NotAll => {
                    let all = self.forms.chain(Forms::AND, &parts)?;
                    self.forms.not(all)?
                }
            };
        }
        Ok(())
    }

    fn form_of(&mut self, term: Term) -> Form {
        match term {
            Term::Wire(wire) => self.by_wire[wire as usize],
            Term::Const(value) => self.forms.constant(value),
        }
    }

    fn forms_of(&mut self, parts: &[SignedTerm]) -> Result<Vec<Form>, AttemptExhausted> {
        let signed = |part: &SignedTerm| {
            let form = self.form_of(part.term);
            if part.is_negated { self.forms.not(form) } else { Ok(form) }
        };
        parts.iter().map(signed).collect()
    }

    /// What a slot holds, as a function of the original state.
    fn read(&mut self, slot: SlotId, side: ReadIn) -> Result<Form, AttemptExhausted> {
        if let ReadIn::Image(renaming) = side {
            let source = renaming.slots.iter().position(|&target| target == slot);
            let source = source.expect("a renaming is one to one");
            let value = self.read(source, ReadIn::Original)?;
            return self.renamed(value, renaming.values(source));
        }
        let variable = self.variable(slot);
        let Some(values) = self.task.layout.slots[slot].listed_values() else {
            return Ok(self.forms.unlisted(variable));
        };
        self.forms.spend(values)?;
        let branches: Vec<Form> = (0..values as i64).map(|own| self.forms.constant(own)).collect();
        Ok(self.forms.decision(variable, &branches))
    }

    fn value_after(
        &mut self,
        operator: &ExplicitOperator,
        slot: SlotId,
        side: ReadIn,
    ) -> Result<Form, AttemptExhausted> {
        match effect_on(operator, slot) {
            Some(value) => Ok(self.form_of(value)),
            None => self.read(slot, side),
        }
    }

    fn renamed(&mut self, value: Form, new_values: &[usize]) -> Result<Form, AttemptExhausted> {
        if new_values.is_empty() {
            return Ok(value);
        }
        let table = Table { first: 0, entries: new_values.iter().map(|&new| new as i64).collect() };
        let function = self.forms.function(Op::Lookup(Term::ZERO, table));
        self.forms.apply(function, &[value])
    }
}

fn terms_of(operator: &ExplicitOperator) -> Vec<Term> {
    let mut terms = vec![operator.when, operator.cost];
    terms.extend(operator.effects.iter().map(|&(_, value)| value));
    terms
}

fn effect_on(operator: &ExplicitOperator, slot: SlotId) -> Option<Term> {
    operator
        .effects
        .iter()
        .find(|&&(written, _)| written == slot)
        .map(|&(_, value)| value)
}
