//! Puts the invariants that refute a level in the level's own terms: its cells, symbols and names.

use super::compiled_level::CompiledLevel;
use super::conserved::{Conserved, ConservedQuantity, Counted, Marks};
use super::solver::Solver;
use crate::compile::task::{CoveredCells, FactoredTask, Holds, SlotId, VariableSlots};
use crate::language::eval::World;
use crate::language::model::{VarKind, VarOrigin};
use crate::prove::{Invariant, Refutation, SlotWeights, refutation_in_hindsight};

/// Each weight gets a picture of its own, so with more than this there is none.
const MOST_WEIGHTS_SHOWN: usize = 3;

/// A sum over cells, which is short of an invariant's by a constant.
#[derive(Default)]
struct CellWeights {
    /// By padded numbers.
    weights: Vec<(u32, i128)>,
    constant: i128,
}

struct InvariantReader<'r> {
    world: &'r World<'r>,
    task: &'r FactoredTask,
    invariant: &'r Invariant,
    /// The sum at the start.
    at_start: i128,
    is_after_leaving: bool,
}

/// The invariants that have refuted a level. If a search has, and an explanation is wanted, any
/// that would have done so by a remainder. Exact ones alone tell no more than the search does.
pub(super) fn conserved(solver: &mut Solver, level: &CompiledLevel) -> Vec<Conserved> {
    let limits = solver.budget.limits;
    let proof = solver.refutation.take();
    if proof.is_none() && (!solver.request.explanation || limits.is_blind) {
        return Vec::new();
    }
    let Some(task) = level.task() else { return Vec::new() };
    let start = level.rules.layout.packed(&level.start);
    let has_remainder = |found: &Refutation| found.invariants().iter().any(|own| own.modulus > 0);
    let in_hindsight = || refutation_in_hindsight(&task, &start, limits).filter(has_remainder);
    let Some(refutation) = proof.or_else(in_hindsight) else { return Vec::new() };

    let is_after_leaving = *solver.from != level.start;
    let mut all = Vec::new();
    for invariant in refutation.invariants() {
        let at_start = invariant.sum.in_state(&task.task.layout, &start);
        let reader = InvariantReader {
            world: solver.world,
            task: &task,
            invariant,
            at_start,
            is_after_leaving,
        };
        all.push(reader.read(refutation.arranged()));
    }
    all
}

fn the_same<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

impl InvariantReader<'_> {
    fn read(&self, arranged: &[SlotId]) -> Conserved {
        let Invariant { sum, counts_sign, .. } = self.invariant;
        if *counts_sign {
            let of = self.names(arranged.iter().copied());
            return self.conserved(
                ConservedQuantity::Order { of, is_tied: sum.terms().next().is_some() },
                0,
            );
        }
        let marked = self
            .by_symbol()
            .or_else(|| self.by_members())
            .or_else(|| self.by_places());
        marked.or_else(|| self.by_numbers()).unwrap_or_else(|| {
            let of = self.names(sum.terms().map(|(slot, _)| slot));
            self.conserved(ConservedQuantity::Weighted { of }, 0)
        })
    }

    /// `constant` is by how much the invariant's sum is greater than the quantity.
    fn conserved(&self, quantity: ConservedQuantity, constant: i128) -> Conserved {
        let modulus = self.invariant.modulus;
        let at_start = self.at_start - constant;
        let at_start = at_start.checked_rem_euclid(modulus.into()).unwrap_or(at_start);
        Conserved { quantity, modulus, at_start, is_after_leaving: self.is_after_leaving }
    }

    /// The number nearest to 0 that counts as a weight does.
    fn smallest(&self, weight: i128) -> i128 {
        let modulus = i128::from(self.invariant.modulus);
        let Some(rest) = weight.checked_rem_euclid(modulus) else { return weight };
        if 2 * rest > modulus { rest - modulus } else { rest }
    }

    fn variable_of(&self, slot: SlotId) -> Option<usize> {
        self.task.task.layout.var_of(slot)
    }

    fn name(&self, slot: SlotId) -> String {
        let level = self.world.level;
        let name = match self.task.task.layout.slots[slot].holds {
            Holds::Tiles { .. } => return "the tiles".into(),
            Holds::Tick => return "the time".into(),
            Holds::Variable { .. } => {
                self.variable_of(slot).map(|var| match level.vars[var].origin {
                    VarOrigin::Map { map, .. } => level.rules.maps[map].text.clone(),
                    VarOrigin::Plain | VarOrigin::Piece { .. } => level.var_name(var),
                })
            }
            Holds::Piece(body) => Some(level.owner_name(body).into()),
        };
        format!("`{}`", name.unwrap_or_default())
    }

    fn names(&self, slots: impl Iterator<Item = SlotId>) -> Vec<String> {
        let mut names = Vec::new();
        for name in slots.map(|slot| self.name(slot)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn marked(&self, counted: Counted, sum: CellWeights) -> Option<Conserved> {
        let mut marks: Vec<Marks> = Vec::new();
        for (number, weight) in sum.weights {
            let cell = self.task.task.layout.padded.cell(number.into());
            let weight = self.smallest(weight);
            match marks.iter_mut().find(|marks| marks.weight == weight) {
                Some(marks) => marks.cells.push(cell),
                None if weight != 0 => marks.push(Marks { weight, cells: vec![cell] }),
                None => {}
            }
        }
        let can_be_shown = (1..=MOST_WEIGHTS_SHOWN).contains(&marks.len());
        can_be_shown
            .then(|| self.conserved(ConservedQuantity::Marked { counted, marks }, sum.constant))
    }

    /// Where two symbols would serve, the one that looks less like an empty cell is counted.
    fn by_symbol(&self) -> Option<Conserved> {
        let mut alphabet: Vec<(usize, String)> = self
            .world
            .level
            .board
            .alphabet
            .iter()
            .map(ToString::to_string)
            .enumerate()
            .collect();
        alphabet.sort_by_key(|(_, symbol)| matches!(symbol.as_str(), " " | "." | "_" | "-" | "0"));
        alphabet.into_iter().find_map(|(letter, symbol)| {
            self.marked(Counted::Symbol(format!("`{symbol}`")), self.weights_of_letter(letter)?)
        })
    }

    fn weights_of_letter(&self, letter: usize) -> Option<CellWeights> {
        let mut sum = CellWeights::default();
        for (slot, weights) in self.invariant.sum.terms() {
            let symbol = self.task.meanings.symbols.iter().find(|symbol| symbol.slot == slot)?;
            let weight_where = |shows_it: bool| {
                let values = symbol.letters.iter().zip(0..);
                let chosen = values.filter(|&(&shown, _)| (shown == letter) == shows_it);
                the_same(chosen.map(|(_, value)| weights.at(value)))
            };
            let otherwise = weight_where(false)?;
            sum.weights.push((symbol.cell, weight_where(true)? - otherwise));
            sum.constant += otherwise;
        }
        Some(sum)
    }

    fn by_members(&self) -> Option<Conserved> {
        // The sets of a map, or of a group's members, share a name.
        let var = the_same(self.invariant.sum.terms().map(|(slot, _)| self.variable_of(slot)))??;
        let name = format!("`{}`", self.world.level.var_name(var));
        let mut sum = CellWeights::default();
        for (slot, weights) in self.invariant.sum.terms() {
            let member = self
                .task
                .meanings
                .variables
                .iter()
                .find_map(|variable| match variable {
                    VariableSlots::Set(members) => {
                        members.iter().find(|member| member.slot == slot)
                    }
                    VariableSlots::Scalar { .. } => None,
                });
            sum.weights
                .push((*member?.cells.first()?, weights.at(1) - weights.at(0)));
            sum.constant += weights.at(0);
        }
        self.marked(Counted::MemberOf(name), sum)
    }

    /// For each value of a slot, the cells where it puts its piece or its variable.
    fn places_of(&self, slot: SlotId) -> Option<&[CoveredCells]> {
        let meanings = &self.task.meanings;
        let class = meanings.pieces.iter().find(|class| class.slots.contains(&slot));
        let of_variable = meanings.variables.iter().find_map(|variable| match variable {
            VariableSlots::Scalar { slot: own, cells } if *own == slot => Some(&cells[..]),
            _ => None,
        });
        class.map(|class| &class.cells[..]).or(of_variable)
    }

    fn by_places(&self) -> Option<Conserved> {
        let terms = || self.invariant.sum.terms();
        let name = the_same(terms().map(|(slot, _)| self.name(slot)))?;
        let all_of_that_name =
            (0..self.task.task.layout.slots.len()).filter(|&slot| self.name(slot) == name);
        let weights = the_same(terms().map(|(_, weights)| weights))?;
        let places = the_same(terms().map(|(slot, _)| self.places_of(slot)))??;
        if all_of_that_name.count() != terms().count() {
            return None;
        }
        let mut sum = CellWeights::default();
        for (cells, value) in places.iter().zip(0..) {
            let weight = weights.at(value);
            match cells[..] {
                [] if weight == 0 => {}
                [cell] if sum.weights.last() == Some(&(cell, weight)) => {}
                [cell] if sum.weights.iter().all(|&(other, _)| other != cell) => {
                    sum.weights.push((cell, weight));
                }
                _ => return None,
            }
        }
        self.marked(Counted::Standing(name), sum)
    }

    fn by_numbers(&self) -> Option<Conserved> {
        let layout = &self.task.task.layout;
        let mut numbers = Vec::new();
        let mut constant = 0;
        for (slot, weights) in self.invariant.sum.terms() {
            let var = self.variable_of(slot)?;
            let text = self.world.level.var_name(var);
            let position = slot - layout.vars[var].start;
            let name = match self.world.level.vars[var].kind {
                VarKind::Scalar => text,
                VarKind::List { shortest, .. } if (1..=shortest).contains(&position) => {
                    format!("{text}[{position}]")
                }
                VarKind::List { .. } | VarKind::Set => return None,
            };
            let (least, _) = self.world.domains[var].as_ints()?;
            let factor = match weights {
                SlotWeights::Times(factor) => self.smallest((*factor).into()),
                SlotWeights::ByValue(all) => {
                    let step =
                        |pair: &[i32]| self.smallest(i128::from(pair[1]) - i128::from(pair[0]));
                    the_same(all.windows(2).map(step))?
                }
            };
            // A slot holds how far its variable is above the least value.
            constant += weights.at(0) - factor * i128::from(least);
            numbers.push((name, factor));
        }
        Some(self.conserved(ConservedQuantity::Numbers(numbers), constant))
    }
}
