//! Guesses invariants that rule out every end. Each move adds a vector to the features, and so does
//! the way from the start to an end. Weights are wanted that give nothing for the first kind of
//! vector, and something for the second.

use foldhash::HashSet;

use super::check::{Invariant, SignedEnd, SignedMove, SignedTask, rule_out};
use super::features::{FeatureIndex, SIGN};
use super::lattice::{Congruence, CongruenceBasis, SparseRow};
use crate::prove::ground::{OutOfSteps, StepBudget};

/// A modulus is replaced by a divisor that serves as well, if there is one up to this.
const GREATEST_DIVISOR_TRIED: i64 = 64;
/// With more congruences than this, a plainer reason is not worth looking for.
const MOST_COMBINED: usize = 16;

struct InvariantGuesser<'g> {
    task: &'g SignedTask<'g>,
    features: &'g FeatureIndex,
    budget: &'g StepBudget<'g>,
}

/// `None` if some end seems to keep every invariant.
pub fn guess(
    task: &SignedTask,
    features: &FeatureIndex,
    budget: &StepBudget,
) -> Result<Option<Vec<Invariant>>, OutOfSteps> {
    let guesser = InvariantGuesser { task, features, budget };
    let lattice = guesser.kept_by_moves()?;
    let mut chosen = Vec::new();
    let mut open: Vec<&SignedEnd> = task.ends.iter().collect();
    while let Some(end) = open.first() {
        // The plainest reason needs no exact sum to narrow the end first.
        if let Some(invariant) = guesser.broken_by(end, lattice.clone(), &open)? {
            chosen.push(invariant);
        } else if let Some(several) = guesser.after_narrowing(end, &lattice)? {
            for invariant in several {
                if !chosen.contains(&invariant) {
                    chosen.push(invariant);
                }
            }
        } else {
            return Ok(None);
        }
        budget.spend(open.len() * chosen.len() * features.count);
        budget.check()?;
        open.remove(0);
        open.retain(|end| !rule_out(&chosen, end, task));
    }
    Ok(Some(chosen))
}

fn difference(row: &SparseRow, other: &SparseRow) -> SparseRow {
    let negated = other
        .iter()
        .map(|&(feature, entry)| (feature, entry.saturating_neg()));
    row.iter().copied().chain(negated).collect()
}

/// The same row with one entry for each feature, in order, and none that is zero.
fn tidied(mut row: SparseRow) -> SparseRow {
    row.sort_unstable();
    row.dedup_by(|(feature, entry), (kept, sum)| {
        if feature == kept {
            *sum = sum.saturating_add(*entry);
        }
        feature == kept
    });
    row.retain(|&(_, entry)| entry != 0);
    row
}

impl InvariantGuesser<'_> {
    fn kept_by_moves(&self) -> Result<CongruenceBasis, OutOfSteps> {
        let size = self.features.count;
        self.budget.spend(size * size / 4);
        self.budget.check()?;
        let mut lattice = CongruenceBasis::new(size);
        let order_of_sign = if self.task.arranged.is_empty() { 1 } else { 2 };
        lattice.add_row(&[(SIGN, order_of_sign)], self.budget);
        let mut seen = HashSet::default();
        for signed in &self.task.moves {
            for row in self.rows_of(signed).into_iter().map(tidied) {
                self.budget.spend(32);
                if !seen.contains(&row) {
                    self.budget.check()?;
                    lattice.add_row(&row, self.budget);
                    seen.insert(row);
                }
            }
            self.budget.check()?;
        }
        Ok(lattice)
    }

    /// What a move adds in one of its states, and by how much that differs for each other value of
    /// each slot. Together these span what it adds in any state.
    fn rows_of(&self, signed: &SignedMove) -> Vec<SparseRow> {
        let transition = &signed.transition;
        let unknown = transition.unknown_slots().flat_map(|slot| self.features.of(slot));
        let mut rows: Vec<SparseRow> = unknown.map(|feature| vec![(feature, 1)]).collect();
        let mut in_one_state = vec![(SIGN, i64::from(signed.is_odd))];
        for source in transition.touched_slots() {
            let fed = transition.fed_by(source);
            let lost = i64::from(transition.assignment_to(source).is_some());
            let mut gains = transition.from.telling_values(source).map(|old| {
                let mut gain = Vec::new();
                self.features.add(&mut gain, source, old, -lost);
                for &(slot, map) in &fed {
                    self.features.add(&mut gain, slot, map.at(old), 1);
                }
                gain
            });
            let first = gains.next().unwrap_or_default();
            rows.extend(gains.map(|gain| difference(&gain, &first)));
            in_one_state.extend(first);
        }
        rows.push(in_one_state);
        rows
    }

    /// The simplest invariant that has one value in all the states of an end, and not the start's.
    fn broken_by(
        &self,
        end: &SignedEnd,
        mut lattice: CongruenceBasis,
        open: &[&SignedEnd],
    ) -> Result<Option<Invariant>, OutOfSteps> {
        let SignedTask { layout, start, is_start_odd, .. } = *self.task;
        self.budget.spend(lattice.congruences.len() * self.features.count / 4);
        let mut way = Vec::new();
        match end.is_odd {
            Some(is_odd) => way.push((SIGN, i64::from(is_odd != is_start_odd))),
            None => lattice.add_row(&[(SIGN, 1)], self.budget),
        }
        for (id, slot) in layout.slots.iter().enumerate() {
            let mut values = end.region.telling_values(id);
            let first = values.next().unwrap_or(0);
            self.features.add(&mut way, id, first, 1);
            self.features.add(&mut way, id, slot.field.get(start) as i64, -1);
            for value in values {
                let mut row = Vec::new();
                self.features.add(&mut row, id, value, 1);
                self.features.add(&mut row, id, first, -1);
                lattice.add_row(&tidied(row), self.budget);
            }
            self.budget.check()?;
        }

        let way = tidied(way);
        let broken = lattice.congruences.iter().filter(|own| own.rest(&way) != 0).cloned();
        let simplest = broken
            .filter_map(|congruence| with_least_modulus(congruence, &way))
            .min_by_key(|own| own.weights.iter().filter(|&&weight| weight != 0).count());
        let widest = simplest.map(|simplest| self.widened(simplest, &lattice, &way, open));
        Ok(widest.and_then(|congruence| self.features.invariant(&congruence, layout)))
    }

    /// Adds others to a congruence, wherever it then rules out more of the `open` ends. So the
    /// reason for the last peg is two colourings, and not four.
    fn widened(
        &self,
        mut best: Congruence,
        lattice: &CongruenceBasis,
        way: &SparseRow,
        open: &[&SignedEnd],
    ) -> Congruence {
        let modulus = best.modulus;
        let others = lattice.congruences.iter().filter(|other| other.modulus == modulus);
        if open.len() == 1 || others.clone().count() > MOST_COMBINED {
            return best;
        }
        let ruled_out = |congruence: &Congruence| {
            self.budget.spend(open.len() * self.features.count);
            let invariant = self.features.invariant(congruence, self.task.layout);
            open.iter()
                .filter(|end| rule_out(invariant.as_slice(), end, self.task))
                .count()
        };
        let mut most = ruled_out(&best);
        for other in others {
            let mut sum = best.clone();
            sum.subtract(-1, other);
            let Some(sum) = sum.reduced().filter(|sum| sum.rest(way) != 0) else { continue };
            let count = ruled_out(&sum);
            if count > most {
                most = count;
                best = sum;
            }
        }
        best
    }

    /// The exact invariants that narrow an end, and one that rules out whatever is left of it.
    fn after_narrowing(
        &self,
        end: &SignedEnd,
        lattice: &CongruenceBasis,
    ) -> Result<Option<Vec<Invariant>>, OutOfSteps> {
        let mut end = end.clone();
        let mut needed = Vec::new();
        for congruence in lattice.congruences.iter().filter(|own| own.modulus == 0) {
            self.budget.spend(self.features.count);
            let Some(exact) = self.features.invariant(congruence, self.task.layout) else {
                continue;
            };
            let before = end.region.clone();
            if exact.narrow(&mut end.region, self.task).is_err() {
                needed.push(exact);
                return Ok(Some(needed));
            }
            if end.region != before {
                needed.push(exact);
            }
        }
        if needed.is_empty() {
            return Ok(None);
        }
        let Some(last) = self.broken_by(&end, lattice.clone(), &[&end])? else { return Ok(None) };
        needed.push(last);
        Ok(Some(needed))
    }
}

/// What holds modulo a number holds modulo its divisors, which make plainer reasons.
fn with_least_modulus(congruence: Congruence, way: &SparseRow) -> Option<Congruence> {
    let rest = congruence.rest(way);
    let serves = |divisor: &i64| congruence.modulus % divisor == 0 && rest % divisor != 0;
    match (2..=GREATEST_DIVISOR_TRIED.min(congruence.modulus)).find(serves) {
        Some(modulus) => Congruence { modulus, ..congruence }.reduced(),
        None => Some(congruence),
    }
}
