//! Writes new turn lists into a level's `at` lines.

use std::collections::BTreeMap;

use super::at_lines::{CellChange, reassign};
use super::revision::{Revision, Section};
use crate::base::diagnostic::Span;
use crate::language::eval::{Machine, World};
use crate::language::model::{Cell, Dir, Level, Place, Turn, TurnList, Value};
use crate::language::syntax::ast::{Expr, Prop, PropKind};

/// The turn lists that differ from a level's own in some turn that a walker could take.
pub fn that_differ(level: &Level, signs: &[(Cell, TurnList)]) -> Vec<(Cell, TurnList)> {
    let differs = |&&(cell, new): &&(Cell, TurnList)| {
        let old = level.board.tile(cell).map_or(TurnList::NONE, |tile| tile.turns);
        let mut headings = level.board.lattice().headings().iter();
        headings.any(|heading| {
            let is_changed = |turn: Turn| old.allows(heading, turn) != new.allows(heading, turn);
            let mut turns = level.board.lattice().turns();
            turns.any(|turn| is_changed(turn) && can_be_taken(level, cell, heading, turn))
        })
    };
    signs.iter().filter(differs).copied().collect()
}

/// Whether a walker can come to a cell with this heading, and has somewhere to go after the turn.
fn can_be_taken(level: &Level, cell: Cell, heading: Dir, turn: Turn) -> bool {
    let board = &level.board;
    let lattice = board.lattice();
    let is_open = |side| !board.is_wall(board.topology.neighbour(cell, side));
    let place = Some(Place { cell, heading: Some(heading) });
    let starts_here =
        level.leaving.is_none() && level.bodies.iter().any(|body| body.start == place);
    let can_arrive = starts_here || is_open(lattice.opposite(heading));
    !board.is_wall(cell) && can_arrive && is_open(lattice.turned(heading, turn))
}

/// Gives some cells new turn lists: in the level's own `at` lines, where they have one there.
pub fn write(revision: &mut Revision, level: &Level, signs: &[(Cell, TurnList)]) {
    if signs.is_empty() {
        return;
    }
    let named = named_cells(revision, level);
    let cell_of = |written: &Expr| named.range(written.span..).next().map(|(_, &cell)| cell);
    let changes = signs
        .iter()
        .map(|&(cell, list)| CellChange { cell, property: Some(format!("turns {list}")) });
    for (cell, turns) in reassign(revision, &cell_of, &is_turns, changes.collect()) {
        revision.add_line(Section::Setup, format!("at {cell} {turns}"));
    }
}

fn is_turns(prop: &Prop) -> bool {
    matches!(prop.kind, PropKind::Turns(_))
}

/// The cells that `at` lines name, by where they are written.
fn named_cells(revision: &Revision, level: &Level) -> BTreeMap<Span, Cell> {
    let world = World::as_drawn(level);
    let start = world.start();
    let mut machine = Machine::new(&world);
    let mut named = BTreeMap::new();
    for written in revision.draft.blueprint.at_cells() {
        if let Ok(Value::Scalar(cell)) = machine.constant(written, &start, &[]) {
            named.insert(written.span, cell.cell());
        }
    }
    named
}
