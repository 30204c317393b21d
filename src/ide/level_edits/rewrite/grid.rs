//! Puts changed drawings in place of a level's `grid`, `start grid` and picture of the goal.

use super::layers::GridLayers;
use super::revision::{OldPicture, Revision, Section};
use super::{rows, walls};
use crate::base::diagnostic::Span;
use crate::language::check::{Draft, Files};
use crate::language::model::{Cell, Drawing, Symbol, Topology};
use crate::language::syntax::ast::{Decl, DeclKind, Grid, PictureForm};

/// Which of a level's pictures is meant.
#[derive(Clone, Copy)]
enum GridLayer {
    Ground,
    Start,
    Goal { is_pattern: bool },
}

/// A revision whose pictures are these drawings, or `None` if no text can say that. The new text is
/// read back, so it means just what was drawn.
pub fn with_drawings<'d>(
    revision: &Revision<'d>,
    layers: &GridLayers,
    files: &mut dyn Files,
) -> Option<Revision<'d>> {
    if shows_both(revision.draft, layers) {
        return Some(revision.clone());
    }
    let mut candidates = ways_to_write(revision, GridLayer::Ground, &layers.ground);
    if let Some(start) = &layers.start {
        let with_start = |ground| ways_to_write(ground, GridLayer::Start, start);
        candidates = candidates.iter().flat_map(with_start).collect();
    }
    candidates
        .into_iter()
        .find(|candidate| reads_back(candidate, &|read| shows_both(read, layers), files))
}

/// Does the same as `with_drawings`, for a `goal grid` or a `goal pattern`.
pub fn with_goal<'d>(
    revision: &Revision<'d>,
    drawing: &Drawing,
    is_pattern: bool,
    files: &mut dyn Files,
) -> Option<Revision<'d>> {
    let layer = GridLayer::Goal { is_pattern };
    let mut candidates = ways_to_write(revision, layer, drawing).into_iter();
    candidates.find(|candidate| reads_back(candidate, &|read| shows(read, layer, drawing), files))
}

/// Revisions that are meant to make one picture this drawing. The one that changes least is first.
fn ways_to_write<'d>(
    revision: &Revision<'d>,
    layer: GridLayer,
    drawing: &Drawing,
) -> Vec<Revision<'d>> {
    if shows(revision.draft, layer, drawing) {
        return vec![revision.clone()];
    }
    let anew = written_anew(revision, layer, drawing);
    patched(revision, layer, drawing).into_iter().chain([anew]).collect()
}

fn reads_back(
    revision: &Revision,
    is_as_meant: &dyn Fn(&Draft) -> bool,
    files: &mut dyn Files,
) -> bool {
    let edited = revision.document.edited(&revision.edit(), files);
    let Some(level) = edited.levels().get(revision.index) else { return false };
    level.draft.as_deref().is_some_and(is_as_meant)
}

/// The level's line for a picture, unless it shares one with other levels.
fn own_line<'d>(revision: &Revision<'d>, layer: GridLayer) -> Option<&'d Decl> {
    revision.own_decls().iter().find(|decl| match layer {
        GridLayer::Ground => matches!(decl.kind, DeclKind::Grid(_)),
        GridLayer::Start => matches!(decl.kind, DeclKind::StartGrid(_)),
        GridLayer::Goal { .. } => {
            matches!(
                decl.kind,
                DeclKind::Goal(_) | DeclKind::GoalGrid(_) | DeclKind::GoalPattern(_)
            )
        }
    })
}

/// The level's own picture, unless it shares one or has a filled grid.
fn own_picture<'d>(revision: &Revision<'d>, layer: GridLayer) -> Option<OldPicture<'d>> {
    let draft = revision.draft;
    match own_line(revision, layer)?.kind {
        DeclKind::Grid(Grid::Picture(picture)) => {
            Some(OldPicture { picture, text: draft.text.as_ref()?, drawing: &draft.drawing })
        }
        DeclKind::StartGrid(picture) => {
            let grid = draft.start_grid.as_ref()?;
            Some(OldPicture { picture, text: &grid.text, drawing: &grid.drawing })
        }
        DeclKind::GoalGrid(picture) | DeclKind::GoalPattern(picture) => {
            let grid = draft.goal.as_ref()?;
            Some(OldPicture { picture, text: &grid.text, drawing: &grid.drawing })
        }
        _ => None,
    }
}

/// Changes the author's own picture, in its own style.
fn patched<'d>(
    revision: &Revision<'d>,
    layer: GridLayer,
    drawing: &Drawing,
) -> Option<Revision<'d>> {
    let old = own_picture(revision, layer).filter(|old| old.drawing.area() > 0)?;
    let old_lines: Vec<Span>;
    let floors: Vec<Vec<String>>;
    if old.picture.form == PictureForm::Walls {
        let old_floors = walls::lines_of_floors(revision, old)?;
        floors = walls::redrawn(revision, old, &old_floors, drawing)?;
        old_lines = old_floors.concat();
    } else {
        floors = rows::redrawn(revision, old, drawing);
        old_lines = rows::lines(revision, old.text);
    }

    let mut patched = revision.clone();
    let new_lines = floors.concat();
    // Where the lines correspond, those that are the same keep even the blanks at their ends.
    if new_lines.len() == old_lines.len() && floors.len() == old.drawing.floors {
        for (line, new) in old_lines.into_iter().zip(new_lines) {
            if revision.text(line).trim_end() != new {
                patched.replace(line, new);
            }
        }
    } else {
        let floors: Vec<String> = floors.iter().map(|lines| lines.join("\n")).collect();
        patched.replace(old_lines.first()?.to(*old_lines.last()?), floors.join("\n\n"));
    }
    Some(patched)
}

/// Writes a whole new picture. A level that only shares one gets its own, so that no other level
/// changes.
fn written_anew<'d>(revision: &Revision<'d>, layer: GridLayer, drawing: &Drawing) -> Revision<'d> {
    let write = |indent| match layer {
        GridLayer::Ground => revision.draft.write(drawing, indent),
        GridLayer::Start => revision.draft.write_start_grid(drawing, indent),
        GridLayer::Goal { is_pattern } => revision.draft.write_goal(drawing, is_pattern, indent),
    };
    let section = match layer {
        GridLayer::Ground => Section::Grid,
        GridLayer::Start | GridLayer::Goal { .. } => Section::Setup,
    };
    let mut written = revision.clone();
    match own_line(revision, layer) {
        Some(decl) => written.replace(decl.span, write(revision.indent_at(decl.span))),
        None => written.add_line(section, write(revision.indent())),
    }
    written
}

fn shows_both(read: &Draft, wanted: &GridLayers) -> bool {
    shows(read, GridLayer::Ground, &wanted.ground)
        && wanted
            .start
            .as_ref()
            .is_none_or(|start| shows(read, GridLayer::Start, start))
}

/// Whether a picture that was read is the drawing that was wanted.
fn shows(read: &Draft, layer: GridLayer, wanted: &Drawing) -> bool {
    let topology = read.topology();
    match layer {
        GridLayer::Ground => {
            let read = &read.drawing;
            read.thin_walls == wanted.thin_walls
                && read.edge_marks == wanted.edge_marks
                && has_cells(topology, read, wanted)
        }
        // Its thin walls do not matter.
        GridLayer::Start => read
            .start_grid
            .as_ref()
            .is_some_and(|grid| has_cells(topology, &grid.drawing, wanted)),
        GridLayer::Goal { .. } => read
            .goal
            .as_ref()
            .is_some_and(|grid| has_cells(topology, &grid.drawing, wanted)),
    }
}

/// Whether a drawing that was read has the size and the symbols that were wanted.
fn has_cells(topology: Topology, read: &Drawing, wanted: &Drawing) -> bool {
    // A hex board is only as large as its cells reach.
    let has_size = topology.lattice.is_hex()
        || [read.floors, read.rows, read.cols] == [wanted.floors, wanted.rows, wanted.cols];
    let margin = hex_margin(topology, wanted);
    let wanted_cells = cells(topology, wanted).map(|(cell, symbol)| (cell - margin, symbol));
    has_size && cells(topology, read).eq(wanted_cells)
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
