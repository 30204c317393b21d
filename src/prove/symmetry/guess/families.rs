//! Guesses families: like variables, pieces, columns, rows or parts of lists, and like values.
//!
//! A *series* is some runs of slots that have the same domains, such as the columns of a board. A
//! member of a family is one run of a series, or several, or one of each series that is as long.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::compile::task::{EntrySlots, Holds, Layout, SlotId, SlotMeanings, VariableSlots};
use crate::language::model::Cell;
use crate::prove::symmetry::family::{FamilyMember, SymmetryFamily};

/// A larger family is more likely to be the cells of a board than things that are alike, and each
/// member takes a proof.
const MOST_MEMBERS: usize = 64;
/// Values are exchanged only in slots that have no more than so many, for the same reason.
const MOST_NAMES: usize = 32;
/// So many families are suggested at most, which bounds the time that trying them takes.
const MOST_FAMILIES: usize = 200;

/// The slots of each of some like things.
type SlotSeries = Vec<Vec<SlotId>>;

pub fn likely_families(layout: &Layout, meanings: &SlotMeanings) -> Vec<SymmetryFamily> {
    let declared = split_by_domains(layout, declared_runs(layout));
    let columns = split_by_domains(layout, lines(layout, meanings, |cell| cell.col));
    let rows = split_by_domains(layout, lines(layout, meanings, |cell| cell.row));
    let elements = elements(layout, meanings);

    let mut guesses: Vec<SlotSeries> = Vec::new();
    for kind in [&columns, &rows, &declared, &elements] {
        for series in kind {
            guesses.push(series.clone());
            guesses.push(joined_with(series, kind));
            for other_kind in [&elements, &declared] {
                guesses.push(joined_with(&joined_with(series, kind), other_kind));
            }
        }
    }
    for series in &declared {
        guesses.extend(regrouped(series));
    }
    for series in &elements {
        for grouped in regrouped(series) {
            guesses.push(joined_with(&grouped, &elements));
            guesses.push(grouped);
        }
        guesses.extend(regrouped(&joined_with(series, &elements)));
    }
    // A variable of another meaning may have the same domain, as a lift has with what it carries.
    for series in &declared {
        guesses.extend(regrouped(&series[1..]));
        guesses.extend(regrouped(&series[..series.len() - 1]));
    }

    let mut families = like_values(layout, meanings);
    for series in guesses
        .iter()
        .filter(|series| (2..=MOST_MEMBERS).contains(&series.len()))
    {
        families.extend(families_of(layout, series));
    }
    let mut seen = HashSet::default();
    families.retain(|family| family.can_be_sorted(layout) && seen.insert(family.clone()));
    families.truncate(MOST_FAMILIES);
    families
}

/// The slots of each variable, and of each class of pieces.
fn declared_runs(layout: &Layout) -> SlotSeries {
    let classes = layout.classes.iter().map(|class| &class.slots);
    layout
        .vars
        .iter()
        .chain(classes)
        .filter(|slots| !slots.is_empty())
        .map(|slots| slots.clone().collect())
        .collect()
}

/// The slots of the symbols, the members of sets and the entries of maps that lie on each line of the board.
fn lines(layout: &Layout, meanings: &SlotMeanings, line_of: fn(Cell) -> i64) -> SlotSeries {
    let mut lines: BTreeMap<i64, Vec<SlotId>> = BTreeMap::new();
    let mut add = |slot, cell: u32| {
        lines
            .entry(line_of(layout.padded.cell(cell.into())))
            .or_default()
            .push(slot);
    };
    for symbol in &meanings.symbols {
        add(symbol.slot, symbol.cell);
    }
    for variable in &meanings.variables {
        let VariableSlots::Set(members) = variable else { continue };
        for member in members {
            if let [cell] = member.cells[..] {
                add(member.slot, cell);
            }
        }
    }
    for entry in meanings.maps.iter().flatten() {
        if let [cell] = entry.cells[..] {
            for slot in entry.slots.clone() {
                add(slot, cell);
            }
        }
    }
    lines.into_values().collect()
}

/// For each list or set, its slots one by one. A list's length is left out if it cannot change.
/// For each map, the slots of its entries.
fn elements(layout: &Layout, meanings: &SlotMeanings) -> Vec<SlotSeries> {
    let of_variable = |slots: &std::ops::Range<SlotId>| {
        let can_change = |&slot: &SlotId| layout.slots[slot].greatest > 0;
        let runs = slots.clone().filter(can_change).map(|slot| vec![slot]);
        split_by_domains(layout, runs.collect())
    };
    let of_map = |map: &Vec<EntrySlots>| {
        split_by_domains(layout, map.iter().map(|entry| entry.slots.clone().collect()).collect())
    };
    let of_variables = layout.vars.iter().flat_map(of_variable);
    of_variables.chain(meanings.maps.iter().flat_map(of_map)).collect()
}

/// The series of at least two that some runs fall into.
fn split_by_domains(layout: &Layout, runs: SlotSeries) -> Vec<SlotSeries> {
    let mut by_domains: BTreeMap<Vec<u64>, SlotSeries> = BTreeMap::new();
    for run in runs {
        let domains = run.iter().map(|&slot| layout.slots[slot].greatest).collect();
        by_domains.entry(domains).or_default().push(run);
    }
    by_domains.into_values().filter(|series| series.len() > 1).collect()
}

/// Gives each run of a series the run at the same place in every other series that is as long.
fn joined_with(series: &SlotSeries, others: &[SlotSeries]) -> SlotSeries {
    let mut joined = series.clone();
    for other in others.iter().filter(|other| other.len() == series.len()) {
        let taken: HashSet<SlotId> = joined.iter().flatten().copied().collect();
        if other.iter().flatten().all(|slot| !taken.contains(slot)) {
            for (run, more) in joined.iter_mut().zip(other) {
                run.extend(more);
            }
        }
    }
    // The same members are then the same guess, whichever series they began with.
    for run in &mut joined {
        run.sort_unstable();
    }
    joined
}

/// Reads a series as a table, in each way that fits, and gives its rows and its columns.
fn regrouped(series: &[Vec<SlotId>]) -> Vec<SlotSeries> {
    let mut all = Vec::new();
    let counts = (2..=MOST_MEMBERS.min(series.len() / 2)).rev();
    for count in counts.filter(|&count| series.len().is_multiple_of(count)) {
        all.push(series.chunks(series.len() / count).map(<[_]>::concat).collect());
        let column = |first| series[first..].iter().step_by(count).flatten().copied().collect();
        all.push((0..count).map(column).collect());
    }
    all
}

/// The slots whose values may be names, by how many values they have. A piece's are places.
fn slots_by_values(layout: &Layout) -> BTreeMap<usize, Vec<SlotId>> {
    let mut by_values: BTreeMap<usize, Vec<SlotId>> = BTreeMap::new();
    for (id, slot) in layout.slots.iter().enumerate() {
        let is_in_class = matches!(slot.holds, Holds::Piece(_)) && !layout.is_alone(id);
        if let Some(values @ 2..=MOST_NAMES) = slot.listed_values()
            && !is_in_class
        {
            by_values.entry(values).or_default().push(id);
        }
    }
    by_values
}

/// A series as a family, and again with the other slots that have a value for each member.
fn families_of(layout: &Layout, series: &SlotSeries) -> Vec<SymmetryFamily> {
    let with_names = |naming_slots, first_name| {
        let mut members = Vec::new();
        for (slots, name) in series.iter().zip(first_name..) {
            members.push(FamilyMember { slots: slots.clone(), name });
        }
        SymmetryFamily { members, naming_slots }
    };
    let mut families = vec![with_names(Vec::new(), 0)];
    let mut by_values = slots_by_values(layout);
    let owned: HashSet<SlotId> = series.iter().flatten().copied().collect();
    // The first value may stand for none of them.
    for first_name in 0..2 {
        let mut slots = by_values.remove(&(series.len() + first_name)).unwrap_or_default();
        slots.retain(|slot| !owned.contains(slot));
        if !slots.is_empty() {
            families.push(with_names(slots, first_name));
        }
    }
    families
}

/// The values of all slots that have equally many, and those of each variable or map by itself.
fn like_values(layout: &Layout, meanings: &SlotMeanings) -> Vec<SymmetryFamily> {
    let of_map = |map: &Vec<EntrySlots>| Some(map.first()?.slots.start..map.last()?.slots.end);
    let maps: Vec<_> = meanings.maps.iter().filter_map(of_map).collect();
    let mut families = Vec::new();
    for (values, slots) in slots_by_values(layout) {
        let members: Vec<_> = (0..values)
            .map(|name| FamilyMember { slots: Vec::new(), name })
            .collect();
        families.push(SymmetryFamily { members: members.clone(), naming_slots: slots.clone() });
        for part in layout.vars.iter().chain(&maps).chain([&layout.tiles]) {
            let mut naming_slots = slots.clone();
            naming_slots.retain(|slot| part.contains(slot));
            if naming_slots.len() > 1 {
                families.push(SymmetryFamily { members: members.clone(), naming_slots });
            }
        }
    }
    families
}
