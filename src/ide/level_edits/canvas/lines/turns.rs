//! Draws turn lists: a path through some cells gives each the arrow that lets a piece follow it.

use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::canvas::tool::{Tool, Toolset};
use crate::ide::level_edits::rewrite::{CellChange, Section, reassign};
use crate::language::model::{Cell, Dir, Topology, Turn, TurnList};
use crate::language::syntax::ast::{Decl, DeclKind, Prop, PropKind};

const HINT: &str = "Drag through a crossing, the way that its arrow is to go. Again to remove it.";

/// The brush, if any level gives a cell a turn list, or a tile needs one to be passed at all.
pub fn toolset(sheet: &LevelSheet) -> Option<Toolset> {
    let is_none = |prop: &Prop| matches!(&prop.kind, PropKind::Turns(lists) if lists.is_empty());
    let wants_signs = |decl: &Decl| match &decl.kind {
        DeclKind::At { props, .. } => props.iter().any(is_turns),
        DeclKind::Tile { props, .. } => props.iter().any(is_none),
        _ => false,
    };
    let is_wanted = sheet.precedents().any(wants_signs);
    is_wanted.then(|| Toolset::single("turns", HINT, Tool::Turns))
}

fn is_turns(prop: &Prop) -> bool {
    matches!(prop.kind, PropKind::Turns(_))
}

/// One way through a cell.
struct PathBend {
    cell: Cell,
    heading: Dir,
    turn: Turn,
}

/// The way through the middle one of three cells, if each is beside the next.
fn bend(topology: Topology, cells: &[Cell]) -> Option<PathBend> {
    let lattice = topology.lattice;
    let way = |from, to| {
        lattice
            .headings()
            .iter()
            .find(|&way| topology.neighbour(from, way) == to)
    };
    let heading = way(cells[0], cells[1])?;
    let exit = way(cells[1], cells[2])?;
    let turn = lattice.turns().find(|&turn| lattice.turned(heading, turn) == exit)?;
    Some(PathBend { cell: cells[1], heading, turn })
}

/// Allows every turn along a path or, if all are allowed, forbids them.
pub fn toggle(sheet: &mut LevelSheet, path: &[Cell]) -> Result<(), EditObstacle> {
    let board = &sheet.survey.board;
    let bends: Vec<PathBend> = path
        .windows(3)
        .filter_map(|cells| bend(board.topology, cells))
        .collect();
    if bends.is_empty() {
        return Err(
            "An arrow needs three cells in a row: where it comes from, its own, and where it goes."
                .into(),
        );
    }
    let old = |cell| board.tile(cell).map_or(TurnList::NONE, |tile| tile.turns);
    let is_to_allow = !bends
        .iter()
        .all(|bend| old(bend.cell).allows(bend.heading, bend.turn));
    let mut lists: Vec<(Cell, TurnList)> = Vec::new();
    for PathBend { cell, heading, turn } in bends {
        let place = lists
            .iter()
            .position(|&(other, _)| other == cell)
            .unwrap_or(lists.len());
        if place == lists.len() {
            lists.push((cell, old(cell)));
        }
        let (_, list) = &mut lists[place];
        if list.allows(heading, turn) != is_to_allow {
            *list = list.toggled(heading, turn);
        }
    }
    lists.retain(|&(cell, list)| list != old(cell));

    let changes = lists.iter().map(|&(cell, list)| CellChange {
        cell,
        property: (!is_given_anyway(sheet, cell, list)).then(|| format!("turns {list}")),
    });
    let changes = changes.collect();
    let mut revision = sheet.revision.clone();
    for (cell, turns) in reassign(&mut revision, &|cell| sheet.cell_of(cell), &is_turns, changes) {
        revision.add_line(Section::Setup, format!("at {cell} {turns}"));
    }
    sheet.revision = revision;
    Ok(())
}

/// Whether a cell has this list from its tile, if the level says nothing of it.
fn is_given_anyway(sheet: &LevelSheet, cell: Cell, list: TurnList) -> bool {
    let is_shared_sign = |decl: &&Decl| {
        let DeclKind::At { cells, props } = &decl.kind else { return false };
        !sheet.revision.owns(decl.span)
            && props.iter().any(is_turns)
            && cells.iter().any(|written| sheet.cell_of(written) == Some(cell))
    };
    let symbol = sheet.survey.board.tile(cell).map(|tile| tile.symbol);
    symbol.and_then(|symbol| sheet.draft().blueprint.turns_of(symbol)) == Some(list)
        && !sheet.decls.iter().any(is_shared_sign)
}
