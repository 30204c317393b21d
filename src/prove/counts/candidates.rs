//! Suggests what to count: the cells of a symbol, the members of a set, the pieces on the board, and
//! the number in a variable.

use std::collections::BTreeSet;

use crate::compile::task::{FactoredTask, RankHolder, SlotId, VariableSlots};
use crate::prove::weighted_sum::{SlotWeights, WeightedSum};

/// The slots that a sum has.
type Terms = Vec<(SlotId, SlotWeights)>;

/// Each count and each number that is not the same in all of some packed states, and its negative.
pub fn candidates(task: &FactoredTask, samples: &[u64]) -> Vec<WeightedSum> {
    let layout = &task.task.layout;
    let mut sums = Vec::new();
    for terms in counts(task).into_iter().chain(numbers(task)) {
        let Some(sum) = sum_of(task, &terms, 1) else { continue };
        let mut values = samples
            .chunks_exact(layout.words)
            .map(|state| sum.in_state(layout, state));
        let at_start = values.next();
        if values.any(|value| Some(value) != at_start) {
            sums.push(sum);
            sums.extend(sum_of(task, &terms, -1));
        }
    }
    sums
}

/// Whether some count has moved well away from the start's in all the later samples, and always to
/// the same side.
pub fn is_anything_used_up(task: &FactoredTask, samples: &[u64]) -> bool {
    let layout = &task.task.layout;
    let (start, later) = samples.split_at(layout.words);
    let has_drifted = |sum: WeightedSum| {
        let at_start = sum.in_state(layout, start);
        let changes = later.chunks_exact(layout.words).filter(|&state| state != start);
        let sides = changes.map(|state| (sum.in_state(layout, state) - at_start).signum());
        let sides: BTreeSet<i128> = sides.collect();
        sides.len() == 1 && !sides.contains(&0)
    };
    counts(task)
        .iter()
        .filter_map(|terms| sum_of(task, terms, 1))
        .any(has_drifted)
}

fn sum_of(task: &FactoredTask, terms: &Terms, factor: i32) -> Option<WeightedSum> {
    let layout = &task.task.layout;
    let mut by_slot = vec![None; layout.slots.len()];
    for (slot, weights) in terms {
        by_slot[*slot] = Some(match weights {
            SlotWeights::ByValue(weights) => {
                SlotWeights::ByValue(weights.iter().map(|weight| weight * factor).collect())
            }
            SlotWeights::Times(weight) => SlotWeights::Times(weight * factor),
        });
    }
    WeightedSum::new(layout, by_slot)
}

fn counts(task: &FactoredTask) -> Vec<Terms> {
    let meanings = &task.meanings;
    let mut counts = Vec::new();
    let letters: BTreeSet<usize> = meanings
        .symbols
        .iter()
        .flat_map(|symbol| symbol.letters.clone())
        .collect();
    for letter in letters {
        let mut terms = Vec::new();
        for symbol in meanings
            .symbols
            .iter()
            .filter(|symbol| symbol.letters.contains(&letter))
        {
            let shows_it = symbol.letters.iter().map(|&shown| i32::from(shown == letter));
            terms.push((symbol.slot, SlotWeights::ByValue(shows_it.collect())));
        }
        counts.push(terms);
    }
    for variable in &meanings.variables {
        if let VariableSlots::Set(members) = variable {
            counts.push(
                members
                    .iter()
                    .map(|member| (member.slot, SlotWeights::Times(1)))
                    .collect(),
            );
        }
    }
    let mut on_the_board = Vec::new();
    for class in &meanings.pieces {
        let is_placed = class.cells.iter().map(|cells| i32::from(!cells.is_empty()));
        let weights = SlotWeights::ByValue(is_placed.collect());
        on_the_board.extend(class.slots.clone().map(|slot| (slot, weights.clone())));
    }
    counts.push(on_the_board);
    counts
}

/// Each variable that is one slot, and the sum of the entries of each list and each map, and of
/// each variable of a group over its members.
fn numbers(task: &FactoredTask) -> Vec<Terms> {
    let layout = &task.task.layout;
    let is_set = |first: SlotId| {
        task.meanings.variables.iter().any(|variable| {
            matches!(variable, VariableSlots::Set(members) if members.iter().any(|own| own.slot == first))
        })
    };
    let mut numbers = Vec::new();
    for slots in layout
        .vars
        .iter()
        .filter(|slots| !slots.is_empty() && !is_set(slots.start))
    {
        // The first slot of a list is its length.
        numbers.push(vec![(slots.start, SlotWeights::Times(1))]);
        numbers.push(
            slots
                .clone()
                .skip(1)
                .map(|slot| (slot, SlotWeights::Times(1)))
                .collect(),
        );
    }
    for row in task.meanings.map_rows() {
        numbers.push(row.map(|slot| (slot, SlotWeights::Times(1))).collect());
    }
    for holders in &task.meanings.group_variables {
        let term = |holder: &RankHolder| (holder.slot, SlotWeights::ByValue(holder.ranks.clone()));
        numbers.push(holders.iter().map(term).collect());
    }
    numbers
}
