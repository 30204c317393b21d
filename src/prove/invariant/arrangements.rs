//! Guesses which slots hold distinct things: pieces their cells, cells their symbols, or the entries
//! of a list their values.

use std::collections::{BTreeMap, BTreeSet};

use super::permutation::{LabelHolder, Permutation};
use crate::compile::task::{CoveredCells, FactoredTask, Layout, SlotId, VariableSlots};

/// Two things have no order that the weights of their values do not tell.
const LEAST_HOLDERS: usize = 3;

/// A slot, and the thing that each of its values stands for.
#[derive(Clone)]
struct Contents {
    slot: SlotId,
    things: Vec<Option<usize>>,
}

/// The permutations that are true of some packed states, of which the first is the start.
pub fn arrangements(task: &FactoredTask, samples: &[u64]) -> Vec<Permutation> {
    let layout = &task.task.layout;
    let start = &samples[..layout.words];
    let solids = pieces(task, true);
    let all_pieces = [solids.clone(), pieces(task, false)].concat();
    let with_variables = [all_pieces.clone(), cell_variables(task)].concat();

    let mut guesses = Vec::new();
    if all_pieces.len() > solids.len() {
        guesses.push(permutation(&all_pieces, false, layout, start));
    }
    guesses.push(permutation(&solids, true, layout, start));
    let mut groups = vec![symbols(task)];
    if with_variables.len() > all_pieces.len() {
        groups.push(with_variables);
    }
    groups.extend(variables(task));
    guesses.extend(groups.iter().map(|group| permutation(group, false, layout, start)));

    let is_true = |guess: &Permutation| {
        let mut states = samples.chunks_exact(layout.words);
        states.all(|state| guess.is_odd_in_state(layout, state).is_some())
    };
    guesses.into_iter().flatten().filter(is_true).collect()
}

fn on_cells(slot: SlotId, cells: &[CoveredCells]) -> Contents {
    let only_cell = |cells: &CoveredCells| (cells.len() == 1).then(|| cells[0] as usize);
    Contents { slot, things: cells.iter().map(only_cell).collect() }
}

/// The pieces that no other is like, and that are solid or are not.
fn pieces(task: &FactoredTask, is_solid: bool) -> Vec<Contents> {
    let classes = task.meanings.pieces.iter();
    let lone = classes.filter(|class| class.slots.len() == 1 && class.is_solid == is_solid);
    lone.map(|class| on_cells(class.slots.start, &class.cells)).collect()
}

fn cell_variables(task: &FactoredTask) -> Vec<Contents> {
    let mut found = Vec::new();
    for variable in &task.meanings.variables {
        if let VariableSlots::Scalar { slot, cells } = variable
            && cells.iter().any(|cells| !cells.is_empty())
        {
            found.push(on_cells(*slot, cells));
        }
    }
    found
}

fn symbols(task: &FactoredTask) -> Vec<Contents> {
    let mut found = Vec::new();
    for symbol in &task.meanings.symbols {
        let things = symbol.letters.iter().copied().map(Some).collect();
        found.push(Contents { slot: symbol.slot, things });
    }
    found
}

/// The slots of each variable, of each map, and those of all variables, in groups with equally many values.
fn variables(task: &FactoredTask) -> Vec<Vec<Contents>> {
    let layout = &task.task.layout;
    let mut groups: BTreeSet<Vec<SlotId>> = BTreeSet::new();
    for slots in layout
        .vars
        .iter()
        .cloned()
        .chain(task.meanings.map_rows())
        .chain(std::iter::once(0..layout.tiles.start))
    {
        let mut by_values: BTreeMap<usize, Vec<SlotId>> = BTreeMap::new();
        for slot in slots {
            if let Some(values) = layout.slots[slot].listed_values() {
                by_values.entry(values).or_default().push(slot);
            }
        }
        groups.extend(by_values.into_values());
    }
    let contents = |&slot: &SlotId| {
        let values = layout.slots[slot].listed_values().unwrap_or(0);
        Contents { slot, things: (0..values).map(Some).collect() }
    };
    groups
        .iter()
        .map(|group| group.iter().map(contents).collect())
        .collect()
}

/// The things are all that the slots can hold, if that leaves one over, and else those of the start.
fn permutation(
    group: &[Contents],
    is_solid: bool,
    layout: &Layout,
    start: &[u64],
) -> Option<Permutation> {
    if group.len() < LEAST_HOLDERS {
        return None;
    }
    let possible = group.iter().flat_map(|contents| &contents.things);
    let mut things: BTreeSet<usize> = possible.copied().flatten().collect();
    if things.len() != group.len() + 1 {
        let at_start = |contents: &Contents| {
            contents.things[layout.slots[contents.slot].field.get(start) as usize]
        };
        things = group.iter().filter_map(at_start).collect();
    }
    let things: Vec<usize> = things.into_iter().collect();
    let holder = |contents: &Contents| {
        let label = |thing: &Option<usize>| things.binary_search(thing.as_ref()?).ok();
        LabelHolder { slot: contents.slot, labels: contents.things.iter().map(label).collect() }
    };
    let holders = group.iter().map(holder).collect();
    Some(Permutation { holders, labels: things.len(), is_solid })
}
