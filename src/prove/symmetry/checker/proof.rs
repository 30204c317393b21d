//! What must be shown of a symmetry, and how much work each part of that is given.

use super::comparison::Comparer;
use super::forms::AttemptExhausted;
use crate::base::limits::Limit;
use crate::compile::task::{Class, ExplicitTask, Layout, SlotId, Term};
use crate::prove::symmetry::renaming::Renaming;
use crate::search::algorithm::SearchBudget;

/// The most variables in a diagram, in one attempt after another. The first serves rules that are
/// translated alike for all that is alike, and the third is exact unless its diagrams grow too
/// large. The last two serve a large formula whose parts are small.
const DIAGRAM_WIDTHS: [u32; 5] = [1, 2, 64, 4, 10];
/// One attempt may take so many steps. A diagram that needs more is likely to need very many more.
const STEPS_PER_ATTEMPT: u64 = 1 << 19;
/// It may take so many more for each op of the circuit, all of which its errors may depend on.
const MORE_STEPS_PER_OP: u64 = 16;
/// A quick test of a goal has these widths, and so few steps for each that many guesses can have one.
const QUICK_WIDTHS: [u32; 2] = [1, 64];
const STEPS_PER_QUICK_ATTEMPT: u64 = 1 << 14;
/// Forms are forgotten once they take this much memory.
const MOST_BYTES: u64 = 64 << 20;
/// About so many steps take the time of one unit of effort.
const STEPS_PER_EFFORT: u64 = 2;

/// Why a question was left open.
pub enum Interrupted {
    /// The work that the search has earned is used up.
    Unaffordable,
    Limit(Limit),
}

impl From<Limit> for Interrupted {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Where it answers `false`, the renaming may still be a symmetry, but must not be used as one.
pub struct SymmetryChecker<'c, 'l> {
    task: &'c ExplicitTask,
    budget: &'c mut SearchBudget<'l>,
    comparer: Comparer<'c>,
    steps_left: u64,
    /// For each operator so far, the slots that it reads or writes.
    operator_slots: Vec<Vec<SlotId>>,
    /// The width that last served for an operator, which is likely to serve for the next.
    last_width: u32,
}

impl<'c, 'l> SymmetryChecker<'c, 'l> {
    /// The task must have no flood.
    pub fn new(task: &'c ExplicitTask, steps: u64, budget: &'c mut SearchBudget<'l>) -> Self {
        Self {
            task,
            budget,
            comparer: Comparer::new(task),
            steps_left: steps,
            operator_slots: Vec::new(),
            last_width: DIAGRAM_WIDTHS[0],
        }
    }

    /// Counts work against its allowance, and against the search's limits.
    pub fn spend(&mut self, steps: u64) -> Result<(), Interrupted> {
        self.budget
            .spend(steps.div_ceil(STEPS_PER_EFFORT), || self.comparer.forms.bytes())?;
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { Err(Interrupted::Unaffordable) } else { Ok(()) }
    }

    /// The whole proof. `partners` gives for each operator those that a renaming may map it onto.
    pub fn proves(
        &mut self,
        renaming: &Renaming,
        partners: &mut impl FnMut(&Renaming) -> Vec<Vec<usize>>,
    ) -> Result<bool, Interrupted> {
        let layout = &self.task.layout;
        if !keeps_classes(layout, renaming) || !self.keeps_terms(renaming, partners)? {
            return Ok(false);
        }
        // New values take the pieces of a class out of order, and the search sorts them again. The
        // circuit may rely on that order, so it must be shown not to.
        for class in &layout.classes {
            if class.bodies.len() > 1 && !renaming.values(class.slots.start).is_empty() {
                for shuffle in shuffles(layout, class) {
                    if !self.keeps_terms(&shuffle, partners)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// A quick test that proves nothing. No sample can stand in for it, since samples are not goals.
    pub fn may_keep_goal(&mut self, renaming: &Renaming) -> Result<bool, Interrupted> {
        let goal = [self.task.goal];
        if !is_one_to_one(&self.task.layout, renaming) {
            return Ok(false);
        }
        for width in QUICK_WIDTHS {
            let compare = |comparer: &mut Comparer| comparer.keeps_any(renaming, &goal);
            if self.attempt_within(STEPS_PER_QUICK_ATTEMPT, width, compare)? != Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn keeps_terms(
        &mut self,
        renaming: &Renaming,
        partners: &mut impl FnMut(&Renaming) -> Vec<Vec<usize>>,
    ) -> Result<bool, Interrupted> {
        let task = self.task;
        Ok(is_one_to_one(&task.layout, renaming)
            && self.keeps_any(renaming, &[task.goal])?
            && self.keeps_operators(renaming, &partners(renaming))?
            && self.keeps_any(renaming, &task.errors)?
            && self.keeps_any(renaming, &[task.unknown_moves, task.unknown_goal])?)
    }

    fn keeps_any(&mut self, renaming: &Renaming, flags: &[Term]) -> Result<bool, Interrupted> {
        for width in DIAGRAM_WIDTHS {
            if self.attempt(width, |comparer| comparer.keeps_any(renaming, flags))? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// No partner serves twice, so a state and its image have equally many moves into each class
    /// of twins. The count of best routes relies on that.
    fn keeps_operators(
        &mut self,
        renaming: &Renaming,
        partners: &[Vec<usize>],
    ) -> Result<bool, Interrupted> {
        let operators = &self.task.operators;
        while let Some(operator) = operators.get(self.operator_slots.len()) {
            let Some(slots) = self.attempt(0, |comparer| comparer.slots_of(operator))? else {
                return Ok(false);
            };
            self.operator_slots.push(slots);
        }
        // An operator that has nothing to do with the renaming is its own partner.
        let is_untouched = |slots: &Vec<SlotId>| slots.iter().all(|&slot| renaming.fixes(slot));
        let untouched: Vec<bool> = self.operator_slots.iter().map(is_untouched).collect();
        let mut is_taken = untouched.clone();
        for operator in (0..operators.len()).filter(|&operator| !untouched[operator]) {
            let mut free = partners.get(operator).cloned().unwrap_or_default();
            free.retain(|&partner| !is_taken[partner]);
            let Some(partner) = self.partner_of(renaming, operator, &free)? else {
                return Ok(false);
            };
            is_taken[partner] = true;
        }
        Ok(true)
    }

    fn partner_of(
        &mut self,
        renaming: &Renaming,
        operator: usize,
        candidates: &[usize],
    ) -> Result<Option<usize>, Interrupted> {
        let operators = &self.task.operators;
        let mut widths = DIAGRAM_WIDTHS;
        widths.sort_by_key(|&width| width != self.last_width);
        for width in widths {
            for &partner in candidates {
                let compare = |comparer: &mut Comparer| {
                    comparer.maps_onto(renaming, &operators[operator], &operators[partner])
                };
                // A diagram that is too large for one partner is too large for the next.
                let Some(is_partner) = self.attempt(width, compare)? else { break };
                if is_partner {
                    self.last_width = width;
                    return Ok(Some(partner));
                }
            }
        }
        Ok(None)
    }

    /// `None` if it takes more steps than one attempt is given.
    fn attempt<T>(
        &mut self,
        width: u32,
        work: impl FnOnce(&mut Comparer) -> Result<T, AttemptExhausted>,
    ) -> Result<Option<T>, Interrupted> {
        let steps = STEPS_PER_ATTEMPT + MORE_STEPS_PER_OP * self.task.circuit.len() as u64;
        self.attempt_within(steps, width, work)
    }

    fn attempt_within<T>(
        &mut self,
        steps: u64,
        width: u32,
        work: impl FnOnce(&mut Comparer) -> Result<T, AttemptExhausted>,
    ) -> Result<Option<T>, Interrupted> {
        let steps = steps.min(self.steps_left);
        let forms = &mut self.comparer.forms;
        if forms.bytes() > MOST_BYTES {
            forms.forget();
        }
        forms.most_variables = width;
        forms.steps_left = steps;
        let result = work(&mut self.comparer);
        self.spend(steps - self.comparer.forms.steps_left)?;
        Ok(result.ok())
    }
}

fn is_permutation(numbers: &[usize], count: u64) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().map(|number| number as u64).eq(0..count)
}

/// Whether it maps the states that the layout can hold onto each other.
fn is_one_to_one(layout: &Layout, renaming: &Renaming) -> bool {
    let keeps_domain = |slot: SlotId| {
        let greatest = layout.slots[slot].greatest;
        let values = renaming.values(slot);
        layout.slots[renaming.slots[slot]].greatest == greatest
            && (values.is_empty() || is_permutation(values, greatest.saturating_add(1)))
    };
    is_permutation(&renaming.slots, layout.slots.len() as u64)
        && (0..layout.slots.len()).all(keeps_domain)
}

/// Whether it takes each class of several pieces to such a class, slot by slot, and treats all its
/// pieces alike. It then makes no difference whether a state is sorted before or after it.
fn keeps_classes(layout: &Layout, renaming: &Renaming) -> bool {
    let classes = || layout.classes.iter().filter(|class| class.bodies.len() > 1);
    classes().all(|class| {
        let targets = || class.slots.clone().map(|slot| renaming.slots[slot]);
        let values = renaming.values(class.slots.start);
        let is_sorted_alike = |other: &Class| {
            other.slots == class.slots
                || class.order.as_numbers().and(other.order.as_numbers()).is_some()
        };
        classes().any(|other| targets().eq(other.slots.clone()) && is_sorted_alike(other))
            && class.slots.clone().all(|slot| renaming.values(slot) == values)
    })
}

/// Two renamings that generate every order of a class's slots.
fn shuffles(layout: &Layout, class: &Class) -> [Renaming; 2] {
    let mut exchange = Renaming::identity(layout.slots.len());
    let mut rotation = exchange.clone();
    exchange.slots.swap(class.slots.start, class.slots.start + 1);
    rotation.slots[class.slots.clone()].rotate_left(1);
    [exchange, rotation]
}
