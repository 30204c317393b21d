//! Puts a changed drawing in place of a level's grid.

use super::revision::{Revision, Section};
use super::{rows, walls};
use crate::base::diagnostic::Span;
use crate::language::check::{Draft, Files};
use crate::language::model::{Cell, Drawing, Symbol, Topology};
use crate::language::syntax::ast::{Decl, DeclKind, Grid, PictureForm};

/// A revision whose grid is this drawing, or `None` if no grid can say that. The new text is read
/// back, so it means just what was drawn.
pub fn with_drawing<'d>(
    revision: &Revision<'d>,
    drawing: &Drawing,
    files: &mut dyn Files,
) -> Option<Revision<'d>> {
    if shows(revision.draft, drawing) {
        return Some(revision.clone());
    }
    if let Some(patched) = patched(revision, drawing)
        && reads_back_as(&patched, drawing, files)
    {
        return Some(patched);
    }
    let anew = written_anew(revision, drawing);
    reads_back_as(&anew, drawing, files).then_some(anew)
}

fn reads_back_as(revision: &Revision, drawing: &Drawing, files: &mut dyn Files) -> bool {
    let edited = revision.document.edited(&revision.edit(), files);
    let Some(level) = edited.levels().get(revision.index) else { return false };
    level.draft.as_deref().is_some_and(|draft| shows(draft, drawing))
}

/// The level's `grid`, unless it shares one with other levels.
fn own_grid<'d>(revision: &Revision<'d>) -> Option<&'d Decl> {
    revision
        .own_decls()
        .iter()
        .find(|decl| matches!(decl.kind, DeclKind::Grid(_)))
}

/// Changes the author's own picture, in its own style.
fn patched<'d>(revision: &Revision<'d>, drawing: &Drawing) -> Option<Revision<'d>> {
    let DeclKind::Grid(Grid::Picture(picture)) = own_grid(revision)?.kind else {
        return None;
    };
    let grid = revision.draft.text.as_ref()?;
    let old_lines: Vec<Span>;
    let floors: Vec<Vec<String>>;
    if picture.form == PictureForm::Walls {
        let old_floors = walls::lines_of_floors(revision, grid, picture)?;
        floors = walls::redrawn(revision, grid, picture, &old_floors, drawing)?;
        old_lines = old_floors.concat();
    } else {
        floors = rows::redrawn(revision, grid, drawing);
        old_lines = rows::lines(revision, grid);
    }

    let mut patched = revision.clone();
    let new_lines = floors.concat();
    // Where the lines correspond, those that are the same keep even the blanks at their ends.
    if new_lines.len() == old_lines.len() && floors.len() == revision.draft.drawing.floors {
        for (old, new) in old_lines.into_iter().zip(new_lines) {
            if revision.text(old).trim_end() != new {
                patched.replace(old, new);
            }
        }
    } else {
        let floors: Vec<String> = floors.iter().map(|lines| lines.join("\n")).collect();
        patched.replace(old_lines.first()?.to(*old_lines.last()?), floors.join("\n\n"));
    }
    Some(patched)
}

/// Writes a whole new grid. A level that only shares one gets its own, so that no other level
/// changes.
fn written_anew<'d>(revision: &Revision<'d>, drawing: &Drawing) -> Revision<'d> {
    let mut written = revision.clone();
    match own_grid(revision) {
        Some(decl) => {
            let grid = revision.draft.write(drawing, revision.indent_at(decl.span));
            written.replace(decl.span, grid);
        }
        None => written.add_line(Section::Grid, revision.draft.write(drawing, revision.indent())),
    }
    written
}

/// Whether a grid that was read is the drawing that was wanted.
fn shows(read: &Draft, wanted: &Drawing) -> bool {
    let topology = read.topology();
    let read = &read.drawing;

    // A hex board is only as large as its cells reach.
    let has_size = topology.lattice.is_hex()
        || [read.floors, read.rows, read.cols] == [wanted.floors, wanted.rows, wanted.cols];
    let margin = hex_margin(topology, wanted);
    let wanted_cells = cells(topology, wanted).map(|(cell, symbol)| (cell - margin, symbol));
    has_size && read.thin_walls == wanted.thin_walls && cells(topology, read).eq(wanted_cells)
}

/// The rows and the columns that lie before the first cells of a hex board. Reading leaves them
/// out, so every cell's coordinates fall by so much. Other boards have none.
pub fn hex_margin(topology: Topology, drawing: &Drawing) -> Cell {
    let first_row = cells(topology, drawing).map(|(cell, _)| cell.row).min();
    let first_col = cells(topology, drawing).map(|(cell, _)| cell.col).min();
    Cell::new(first_row.unwrap_or(1) - 1, first_col.unwrap_or(1) - 1)
}

/// The cells of a drawing of any size on such a board, without the gaps among hexagons.
fn cells(topology: Topology, drawing: &Drawing) -> impl Iterator<Item = (Cell, Symbol)> {
    let &Drawing { floors, rows, cols, .. } = drawing;
    let lattice = topology.lattice;
    let symbols = (0..drawing.area()).map(|index| drawing.symbol_at(index));
    let all = Topology { floors, rows, cols, ..topology }.cells().zip(symbols);
    all.filter(move |(_, symbol)| !symbol.is_gap_in(lattice))
}
