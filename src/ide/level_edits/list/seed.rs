//! Guesses at a first level for rules that have none, from what their tiles say.

use crate::language::check::Program;
use crate::language::model::number_in;
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{DeclKind, Prop, PropKind, TileSymbols};

/// The rows and the columns of the board: room for a puzzle, and still large cells on a phone.
const SIDE: usize = 5;

/// The lines of some levels to try, the plainest first. There is at least one.
pub fn seeds(program: &Program) -> Vec<Vec<String>> {
    let lattice = program.lattice();
    let floor = if lattice.has_floors { "1, " } else { "" };
    let last_column = if lattice.is_hex() { 2 * SIDE - 1 } else { SIDE };
    let start = format!("start ({floor}1, 1)");
    let facing = format!("{start} facing E");
    let goal = format!("goal ({floor}{SIDE}, {last_column})");
    let grid = grid(program);

    let mut seeds = Vec::new();
    for goal in [None, Some(&goal)] {
        for start in [None, Some(&start), Some(&facing)] {
            seeds.push([Some(&grid), start, goal].into_iter().flatten().cloned().collect());
        }
    }
    // Rules with no board need no line at all.
    seeds.push(Vec::new());
    seeds
}

/// A floor of the first plain symbol, with a symbol on it for each piece and each tag.
fn grid(program: &Program) -> String {
    let mut floor = None;
    let mut things = Vec::new();
    let mut shown = Vec::new();
    for shared in program.shared_decls() {
        let DeclKind::Tile { symbols, props } = &shared.decl.kind else { continue };
        let Some(TileSymbols::One(symbol) | TileSymbols::Range(symbol, _)) = symbols.first() else {
            continue;
        };
        let is_plain = |prop: &Prop| matches!(prop.kind, PropKind::Doors(_) | PropKind::Turns(_));
        if props.iter().all(is_plain) {
            floor = floor.or(Some(symbol.text.as_str()));
        } else if let [prop] = &props[..]
            && let Some(name) = name_in(prop)
            && !shown.contains(&name)
        {
            shown.push(name);
            number_in(&mut things, symbol.text.as_str());
        }
    }

    // Every second cell is left free, so that the pieces can move.
    let mut cells = [floor.unwrap_or("."); SIDE * SIDE];
    for (cell, thing) in cells.iter_mut().step_by(2).zip(things) {
        *cell = thing;
    }
    let is_hex = program.lattice().is_hex();
    let mut text = String::from("grid \"\"\"\n");
    for (index, row) in cells.chunks(SIDE).enumerate() {
        let stagger = if is_hex && index % 2 == 1 { " " } else { "" };
        let row = row.join(if is_hex { " " } else { "" });
        text += &format!("{INDENT}{INDENT}{stagger}{row}\n");
    }
    format!("{text}{INDENT}{INDENT}\"\"\"")
}

/// The piece or the tag that a property puts on a cell.
fn name_in(prop: &Prop) -> Option<&str> {
    match &prop.kind {
        PropKind::Holds { name, .. } => Some(&name.text),
        PropKind::Is(tags) => Some(&tags.first()?.text),
        _ => None,
    }
}
