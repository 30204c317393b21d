//! Clears a level's lines of the cells that are about to go. A start or a goal moves to the nearest
//! cell that stays. What is said only of a lost cell goes with it.

use super::links;
use crate::base::diagnostic::Span;
use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::coordinates::{Coordinate, Coordinates};
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::language::check::Draft;
use crate::language::model::{Cell, Drawing, Owner, Symbol, Topology, number_in};
use crate::language::syntax::ast::{Collection, Decl, DeclKind, Expr, ExprKind, PropKind};
use crate::tools::redrawing::{Resizing, is_solid};

/// What a change takes from a board.
pub struct LostCells {
    topology: Topology,
    /// By the old index, whether each cell goes.
    is_lost: Vec<bool>,
    /// The symbols that are drawn no more.
    symbols: Vec<Symbol>,
}

impl LostCells {
    /// `ground` is the drawing after the change.
    pub fn new(draft: &Draft, resizing: Option<Resizing>, ground: &Drawing) -> Self {
        let topology = draft.topology();
        let Drawing { floors, rows, cols, .. } = *ground;
        let after = Topology { floors, rows, cols, ..topology };
        let is_gap = |symbol: Symbol| symbol.is_gap_in(topology.lattice);
        let mut is_lost = Vec::new();
        let mut symbols = Vec::new();
        for (index, cell) in topology.cells().enumerate() {
            let old = draft.drawing.symbol_at(index);
            let moved = resizing
                .as_ref()
                .map_or(Some(cell), |resizing| resizing.destination(cell));
            let new = moved
                .and_then(|cell| after.index(cell))
                .map(|cell| ground.symbol_at(cell));
            is_lost.push(!is_gap(old) && new.is_none_or(is_gap));
            if new != Some(old) {
                number_in(&mut symbols, old);
            }
        }
        symbols.retain(|&symbol| (0..ground.area()).all(|cell| ground.symbol_at(cell) != symbol));
        Self { topology, is_lost, symbols }
    }

    fn has(&self, cell: Cell) -> bool {
        self.topology.index(cell).is_some_and(|index| self.is_lost[index])
    }

    /// A coordinate such as `rows` follows the board by itself, so it is taken for one that stays.
    fn has_written(&self, place: &Coordinates) -> bool {
        place.is_place() && self.has(place.cell_or(self.topology.cell(0)))
    }
}

pub fn evacuate(sheet: &mut LevelSheet, lost: &LostCells) -> Result<(), EditObstacle> {
    let mut evacuation = Evacuation { lost, taken: Vec::new() };
    for decl in &sheet.decls {
        if matches!(decl.kind, DeclKind::Start(_) | DeclKind::Goal(_)) {
            let places = sheet.places.coordinates_in(decl);
            evacuation
                .taken
                .extend(places.iter().map(|place| place.cell_or(Cell::default())));
        }
    }
    for decl in sheet.decls.clone() {
        let mut places = sheet.places.coordinates_in(decl);
        places.retain(|place| lost.has_written(place));
        evacuation.clear(sheet, decl, &places)?;
    }
    Ok(())
}

struct Evacuation<'l> {
    lost: &'l LostCells,
    /// The cells of starts and goals, which are not to fall together.
    taken: Vec<Cell>,
}

impl Evacuation<'_> {
    /// `places` are those that the declaration names, and that are lost.
    fn clear(
        &mut self,
        sheet: &mut LevelSheet,
        decl: &Decl,
        places: &[Coordinates],
    ) -> Result<(), EditObstacle> {
        let is_lost = |span: Span| places.iter().any(|place| span.contains(place.span));
        let is_member = matches!(sheet.owner_of(decl), Some(Owner::Group(_)));
        let goes_whole = match &decl.kind {
            DeclKind::Link { .. } => {
                let is_gone = |end: &Expr| match &end.kind {
                    ExprKind::Symbol(name) => self.lost.symbols.contains(&Symbol::new(name)),
                    _ => is_lost(end.span),
                };
                return links::remove(sheet, decl, &|arrow| {
                    is_gone(arrow.from) || is_gone(arrow.to)
                });
            }
            _ if places.is_empty() => return Ok(()),
            DeclKind::Expect(_) => {
                sheet.note("An `expect` line that named a lost cell is gone.");
                true
            }
            DeclKind::At { cells, .. } => cells.iter().all(|cell| is_lost(cell.span)),
            DeclKind::Start(start) => is_member && is_lost(start.cell.span),
            DeclKind::Goal(_) | DeclKind::Var { .. } | DeclKind::Def { .. } => false,
            // A rule may well name a cell that the board lacks.
            _ => return Ok(()),
        };
        if goes_whole {
            sheet.claim(decl)?;
            sheet.revision.remove_code(decl.span);
            return Ok(());
        }
        let mut edits = Vec::new();
        for items in lists_in(decl) {
            let kept = items.iter().filter(|&&item| !is_lost(item));
            let kept: Vec<&str> = kept.map(|&item| sheet.text(item)).collect();
            let empties_goal = kept.is_empty() && matches!(decl.kind, DeclKind::Goal(_));
            if kept.len() < items.len() && !empties_goal {
                edits.push(Edit {
                    span: items[0].to(items[items.len() - 1]),
                    text: kept.join(", "),
                });
            }
        }
        for place in places {
            if !edits.iter().any(|edit| edit.span.contains(place.span)) {
                edits.extend(self.moved(sheet, place));
                sheet.note("What stood on a lost cell has moved to the nearest.");
            }
        }
        sheet.amend(decl, edits)
    }

    /// The edits that move a place to the nearest cell that stays: a free and open one, if any is.
    fn moved(&mut self, sheet: &LevelSheet, place: &Coordinates) -> Vec<Edit> {
        let draft = sheet.draft();
        let topology = draft.topology();
        let old = place.cell_or(topology.cell(0));
        let staying = (0..topology.area()).filter(|&index| !self.lost.is_lost[index]);
        let nearest = staying.min_by_key(|&index| {
            let cell = topology.cell(index);
            let is_shut = is_solid(&draft.blueprint, draft.drawing.symbol_at(index));
            (is_shut, self.taken.contains(&cell), topology.lattice.distance(old, cell))
        });
        let new = topology.cell(nearest.unwrap_or(0));
        self.taken.push(new);
        let mut edits = Vec::new();
        for (coordinate, value) in
            [(place.floor, new.floor), (place.row, new.row), (place.col, new.col)]
        {
            if let Coordinate::Number { span, .. } = coordinate {
                edits.push(Edit { span, text: value.to_string() });
            }
        }
        edits
    }
}

/// The items of each list in a declaration that means as much with some left out.
fn lists_in(decl: &Decl) -> Vec<Vec<Span>> {
    let spans = |items: &[Expr]| items.iter().map(|item| item.span).collect();
    let mut lists = Vec::new();
    let mut values = Vec::new();
    match &decl.kind {
        DeclKind::At { cells, props } => {
            lists.push(spans(cells));
            for prop in props {
                if let PropKind::Attribute { value, .. } = &prop.kind {
                    values.push(value);
                }
            }
        }
        DeclKind::Goal(value) | DeclKind::Var { value, .. } => values.push(value),
        _ => {}
    }
    for value in values {
        match &value.kind {
            ExprKind::Members(Collection::Set, members) => lists.push(spans(members)),
            ExprKind::MapStart(entries) => {
                lists.push(
                    entries
                        .iter()
                        .map(|entry| entry.key.span.to(entry.value.span))
                        .collect(),
                );
            }
            _ => {}
        }
    }
    lists
}
