//! Says what the slots of a factored task stand for.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fusion::FusedLayout;
use crate::compile::task::{
    Class, CoveredCells, EntrySlots, Layout, PieceSlots, RankHolder, SetMember, SlotId,
    SlotMeanings, SymbolSlot, VariableSlots,
};
use crate::language::eval::World;
use crate::language::model::{Level, Map, Scalar, VarKind, VarOrigin};

/// The layout must have a slot for each member of a set, and for each tile that can change.
pub fn of_slots(world: &World, layout: &Layout, fused: &FusedLayout) -> SlotMeanings {
    let level = world.level;
    let mut all_pieces = Vec::new();
    for (class, unsplit) in layout.classes.iter().zip(&fused.layout.classes) {
        if !is_timed(layout, &class.slots) {
            let variable_bits = fused.variable_bits(unsplit.slots.start);
            all_pieces.extend(pieces(level, layout, class, variable_bits));
        }
    }
    let maps = level.maps.iter().map(|map| entries(level, layout, map));
    SlotMeanings {
        pieces: all_pieces,
        variables: (0..level.vars.len())
            .filter(|&var| is_in_state(layout, var))
            .filter_map(|var| variable(world, layout, var))
            .collect(),
        maps: maps.filter(|entries| !entries.is_empty()).collect(),
        group_variables: group_variables(level, layout, fused),
        symbols: symbols(world, layout),
    }
}

/// Whether a state has slots for just this variable.
fn is_in_state(layout: &Layout, var: usize) -> bool {
    !layout.vars[var].is_empty() && !is_timed(layout, &layout.vars[var])
}

/// Whether some slots are kept in the timeline, so that a state's own say nothing of them.
fn is_timed(layout: &Layout, slots: &Range<SlotId>) -> bool {
    layout.slots[slots.clone()].iter().any(|slot| slot.is_timed)
}

fn pieces(level: &Level, layout: &Layout, class: &Class, variable_bits: u32) -> Option<PieceSlots> {
    let body = class.bodies[0];
    let covered_at = |value: usize| {
        // Some values are off the board, or on the border that padding adds.
        let Some(place) = class.place(&layout.padded, value as u64 >> variable_bits) else {
            return CoveredCells::new();
        };
        if !level.board.contains(place.cell) {
            return CoveredCells::new();
        }
        let cells = level
            .cells_of(body, place.cell)
            .filter(|&cell| level.board.contains(cell));
        cells.map(|cell| layout.padded.number(cell) as u32).collect()
    };
    let values = layout.slots[class.slots.start].listed_values()?;
    Some(PieceSlots {
        slots: class.slots.clone(),
        cells: (0..values).map(covered_at).collect(),
        is_solid: level.bodies[body].solid,
    })
}

/// The cell of the board that a value is, if it is one.
fn covered_by(level: &Level, layout: &Layout, value: Scalar) -> CoveredCells {
    match value {
        Scalar::Cell(cell) if level.board.contains(cell) => {
            CoveredCells::from_elem(layout.padded.number(cell) as u32, 1)
        }
        _ => CoveredCells::new(),
    }
}

fn entries(level: &Level, layout: &Layout, map: &Map) -> Vec<EntrySlots> {
    let mut entries = Vec::new();
    for (var, key) in map.vars.clone().zip(map.keys.iter()) {
        if is_in_state(layout, var) {
            let cells = covered_by(level, layout, key);
            entries.push(EntrySlots { slots: layout.vars[var].clone(), cells });
        }
    }
    entries
}

fn group_variables(level: &Level, layout: &Layout, fused: &FusedLayout) -> Vec<Vec<RankHolder>> {
    let mut by_name: BTreeMap<usize, Vec<RankHolder>> = BTreeMap::new();
    for (class, unsplit) in layout.classes.iter().zip(&fused.layout.classes) {
        let variable_bits = fused.variable_bits(unsplit.slots.start);
        for (&body, piece) in class.bodies.iter().zip(class.slots.clone()) {
            for own in level.group_vars(body) {
                let before_fusion = &fused.layout.vars[own.var];
                if level.vars[own.var].kind != VarKind::Scalar || before_fusion.is_empty() {
                    continue;
                }
                let is_fused = fused.is_vacant(before_fusion.start);
                let slot = if is_fused { piece } else { layout.vars[own.var].start };
                let Some(values) = layout.slots[slot].listed_values() else { continue };
                let rank = |value: u64| {
                    let is_absent =
                        is_fused && class.place(&layout.padded, value >> variable_bits).is_none();
                    if is_absent {
                        0
                    } else {
                        fused.value_within(before_fusion.start, value) as i32
                    }
                };
                let ranks = (0..values as u64).map(rank).collect();
                by_name
                    .entry(own.piece_var)
                    .or_default()
                    .push(RankHolder { slot, ranks });
            }
        }
    }
    by_name.into_values().collect()
}

fn variable(world: &World, layout: &Layout, var: usize) -> Option<VariableSlots> {
    let slots = layout.vars[var].clone();
    let domain = &world.domains[var];
    let covered_by = |value| covered_by(world.level, layout, value);
    match world.level.vars[var].kind {
        VarKind::Scalar => {
            layout.slots[slots.start].listed_values()?;
            let cells: Vec<CoveredCells> = domain.iter().map(covered_by).collect();
            let is_of_map = matches!(world.level.vars[var].origin, VarOrigin::Map { .. });
            let is_left_out = is_of_map && cells.iter().all(CoveredCells::is_empty);
            (!is_left_out).then_some(VariableSlots::Scalar { slot: slots.start, cells })
        }
        VarKind::Set => {
            let members = slots.zip(domain.iter());
            let members = members.map(|(slot, value)| SetMember { slot, cells: covered_by(value) });
            Some(VariableSlots::Set(members.collect()))
        }
        VarKind::List { .. } => None,
    }
}

fn symbols(world: &World, layout: &Layout) -> Vec<SymbolSlot> {
    let board = &world.level.board;
    let tiling = &world.tiling;
    let mut symbols = Vec::new();
    if !world.level.rules.assigns_symbols || is_timed(layout, &layout.tiles) {
        return symbols;
    }
    for (index, cell) in board.cells() {
        let kind = tiling.kind_at(board, index);
        let Some(tile_slot) = kind.slot else { continue };
        let faces = tiling.run(&kind.faces).iter();
        let letters: Vec<usize> = faces.map(|face| board.letter_of(face.tile as usize)).collect();
        // A tile that only turns has a slot too, but always shows one symbol.
        let can_change = letters.iter().any(|&letter| letter != letters[0]);
        if can_change && letters.len() <= u64::BITS as usize {
            let slot = layout.tiles.start + tile_slot as usize;
            symbols.push(SymbolSlot { slot, cell: layout.padded.number(cell) as u32, letters });
        }
    }
    symbols
}
