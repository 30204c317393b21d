//! Draws the things of which each has a symbol of its own: cars, numbered tiles, stations.

use super::change::DrawingChange;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::{Drawing, Owner, Symbol, Topology, number_in};
use crate::tools::redrawing::{Grounds, holds};

/// No more numbers are offered than a picture can show in its cells.
const MOST_NUMBERS: usize = 999;

/// Whether only `tile other` gives the symbol its meaning.
pub fn is_other(blueprint: &Blueprint, symbol: Symbol) -> bool {
    symbol != Symbol::BLANK && !blueprint.names(symbol) && blueprint.has_tile(symbol)
}

pub fn is_joined(blueprint: &Blueprint, symbol: Symbol) -> bool {
    blueprint
        .held_by(symbol)
        .iter()
        .any(|held| blueprint.is_joined(held.owner))
}

/// Symbols that `tile other` covers: those that are `drawn`, and then others that go with them.
/// Loose pieces are numbered, unless the level has given them only letters.
pub fn other_symbols(draft: &Draft, drawn: &[Symbol]) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let letters = ('A'..='Z').chain('a'..='z').chain('0'..='9').map(Symbol::from);
    let mut symbols: Vec<Symbol> = letters.filter(|&symbol| is_other(blueprint, symbol)).collect();
    let Some(&first) = symbols.first() else { return drawn.into() };
    let is_numeral = |symbol: &Symbol| symbol.to_string().parse::<u32>().is_ok();
    let is_numbered = drawn.is_empty() || drawn.iter().any(is_numeral);
    if holds(blueprint, first) && !is_joined(blueprint, first) && is_numbered {
        symbols.clear();
        for number in 1..=draft.drawing.area().min(MOST_NUMBERS) {
            let symbol = Symbol::new(&number.to_string());
            symbols.extend(is_other(blueprint, symbol).then_some(symbol));
        }
    }
    symbols.retain(|symbol| !drawn.contains(symbol));
    [drawn, &symbols].concat()
}

/// What a stroke over some cells of the picture that is `seen` does, with the symbols of a `pool`.
/// The error is a sentence for the user.
pub fn drawn_from(
    blueprint: &Blueprint,
    seen: &Drawing,
    pool: &[Symbol],
    cells: &[usize],
) -> Result<DrawingChange, String> {
    let first = cells[0];
    let last = cells[cells.len() - 1];
    let under = seen.symbol_at(first);
    let is_joined = is_joined(blueprint, pool[0]);
    if pool.contains(&under) {
        return Ok(if is_joined {
            DrawingChange::Paint(cells.into(), under)
        } else {
            DrawingChange::Put(vec![(first, seen.symbol_at(last)), (last, under)])
        });
    }
    let mut in_use = Vec::new();
    for cell in 0..seen.area() {
        number_in(&mut in_use, seen.symbol_at(cell));
    }
    let mut unused = pool.iter().copied().filter(|symbol| !in_use.contains(symbol));
    let mut next = || {
        unused
            .next()
            .ok_or("Every symbol for those is in use. Erase one first.")
    };
    if is_joined {
        return Ok(DrawingChange::Paint(cells.into(), next()?));
    }
    let mut symbols = Vec::new();
    for &cell in cells.iter().filter(|&&cell| !pool.contains(&seen.symbol_at(cell))) {
        symbols.push((cell, next()?));
    }
    Ok(DrawingChange::Put(symbols))
}

/// Paints a symbol. A single joined piece is drawn anew, unless the stroke meets or touches it.
pub fn painted_with(
    draft: &Draft,
    seen: &Drawing,
    symbol: Symbol,
    cells: &[usize],
) -> DrawingChange {
    let blueprint = &draft.blueprint;
    let Drawing { floors, rows, cols, .. } = *seen;
    let topology = Topology { floors, rows, cols, ..draft.topology() };
    let has_it = |cell: usize| seen.symbol_at(cell) == symbol;
    let is_near = |&cell: &usize| {
        let mut neighbours = topology.neighbours(topology.cell(cell));
        has_it(cell) || neighbours.any(|(_, beside)| topology.index(beside).is_some_and(has_it))
    };
    // A drag that only passes beside the piece is meant as a new place for it.
    let extends = if let [only] = cells { is_near(only) } else { has_it(cells[0]) };
    let is_single = |owner| matches!(owner, Owner::Single(_));
    let is_single = blueprint.held_by(symbol).iter().any(|held| is_single(held.owner));
    if extends || !is_single || !is_joined(blueprint, symbol) {
        return DrawingChange::Paint(cells.into(), symbol);
    }
    let ground = Grounds::new(draft).under(symbol);
    let lifted = (0..seen.area())
        .filter(|&cell| has_it(cell))
        .map(|cell| (cell, ground));
    DrawingChange::Put(lifted.chain(cells.iter().map(|&cell| (cell, symbol))).collect())
}
