//! Shares a change between a level's `grid` and the `start grid` that may lie over it. Pieces go to
//! the `start grid`, and all else to the `grid`.

use super::paint::{self, BrushStroke, put};
use crate::ide::level_edits::rewrite::GridLayers;
use crate::language::check::Draft;
use crate::language::model::{Drawing, Symbol};
use crate::tools::redrawing::{Backdrop, Grounds, Resizing, holds, is_paintable, is_solid};

/// The pictures with some cells painted. The error is a sentence for the user.
pub fn painted(
    draft: &Draft,
    grounds: &Grounds,
    cells: &[usize],
    brush: Symbol,
) -> Result<GridLayers, String> {
    let blueprint = &draft.blueprint;
    let is_paintable = is_paintable(draft, &draft.drawing);
    let mut cells = cells.to_vec();
    cells.retain(|&cell| cell < draft.drawing.area() && is_paintable(cell));

    // A link looks for its end in the `grid`, whatever that holds.
    let is_piece = holds(blueprint, brush) && !blueprint.is_end_of_link(brush);
    let stroke = BrushStroke::new(draft, grounds, brush);
    let start = match GridLayers::of(draft).start {
        _ if !is_piece || cells.is_empty() => None,
        None if draft.start_grid.is_none() && stroke.would_erase_ground(&draft.drawing, &cells) => {
            Some(empty_start_grid(draft, grounds))
        }
        start => start,
    };
    match start {
        Some(start) => painted_on_start(draft, grounds, start, &cells, brush),
        None => painted_on_ground(draft, grounds, &cells, brush),
    }
}

/// A `start grid` with no piece. It repeats the level's walls, to show where its cells are.
fn empty_start_grid(draft: &Draft, grounds: &Grounds) -> Drawing {
    let mut start = draft.drawing.clone();
    start.edge_marks.clear();
    for cell in 0..start.area() {
        if !is_solid(&draft.blueprint, start.symbol_at(cell)) {
            put(&mut start, cell, grounds.plain);
        }
    }
    start
}

/// The pictures with other symbols in some cells, as `flattened` shows them.
pub fn with_symbols(draft: &Draft, grounds: &Grounds, symbols: &[(usize, Symbol)]) -> GridLayers {
    let blueprint = &draft.blueprint;
    let GridLayers { mut ground, mut start } = GridLayers::of(draft);
    let filler = start.as_ref().map(|start| Backdrop::of(draft, grounds, start).filler);
    for &(cell, symbol) in symbols {
        let Some((start, filler)) = start.as_mut().zip(filler) else {
            put(&mut ground, cell, symbol);
            continue;
        };
        let old = ground.symbol_at(cell);
        if holds(blueprint, symbol) {
            put(start, cell, symbol);
            if holds(blueprint, old) || is_solid(blueprint, old) {
                put(&mut ground, cell, grounds.under(symbol));
            }
        } else if holds(blueprint, start.symbol_at(cell)) {
            put(start, cell, filler);
        } else {
            put(&mut ground, cell, symbol);
        }
    }
    GridLayers { ground, start }
}

/// Paints the `grid`. A piece of the `start grid` stays on its new ground, unless it cannot stand
/// there or the ground is not new: painting a cell with its own ground is how a piece is erased.
pub fn painted_on_ground(
    draft: &Draft,
    grounds: &Grounds,
    cells: &[usize],
    brush: Symbol,
) -> Result<GridLayers, String> {
    let blueprint = &draft.blueprint;
    let stroke = BrushStroke::new(draft, grounds, brush);
    let ground = paint::painted(&stroke, &draft.drawing, cells)?;
    let Some(mut start) = GridLayers::of(draft).start else {
        return Ok(GridLayers { ground, start: None });
    };
    let backdrop = Backdrop::of(draft, grounds, &start);
    if stroke.moves() && !cells.is_empty() {
        lift(&stroke, &backdrop, &ground, &mut start)?;
    }
    for &cell in cells {
        let old = draft.drawing.symbol_at(cell);
        let new = ground.symbol_at(cell);
        let erases = new == old && !stroke.moves() && holds(blueprint, start.symbol_at(cell));
        if erases || new != old && (is_solid(blueprint, new) || is_solid(blueprint, old)) {
            put(&mut start, cell, backdrop.over(new));
        }
    }
    Ok(GridLayers { ground, start: Some(start) })
}

/// Paints pieces in the `start grid`, and gives them ground to stand on.
fn painted_on_start(
    draft: &Draft,
    grounds: &Grounds,
    mut start: Drawing,
    mut cells: &[usize],
    brush: Symbol,
) -> Result<GridLayers, String> {
    let blueprint = &draft.blueprint;
    let stroke = BrushStroke::new(draft, grounds, brush);
    let mut ground = draft.drawing.clone();
    if stroke.moves() {
        cells = &cells[cells.len() - 1..];
        // The piece may be drawn in either picture.
        for cell in 0..ground.area() {
            let left = stroke.left_behind(ground.symbol_at(cell))?;
            put(&mut ground, cell, left);
        }
        let arrived = stroke.moved_in_start_grid(start.symbol_at(cells[0]))?;
        lift(&stroke, &Backdrop::of(draft, grounds, &start), &ground, &mut start)?;
        put(&mut start, cells[0], arrived);
    }
    for &cell in cells {
        let old = ground.symbol_at(cell);
        if stroke.has_ground() && !holds(blueprint, old) || is_solid(blueprint, old) {
            put(&mut ground, cell, grounds.under(brush));
        }
        // A member takes the place of what was there, as it does in a `grid` alone.
        if !stroke.moves() {
            put(&mut start, cell, brush);
            if holds(blueprint, old) && !blueprint.is_end_of_link(old) {
                put(&mut ground, cell, grounds.under(old));
            }
        }
    }
    Ok(GridLayers { ground, start: Some(start) })
}

/// Both pictures with so many floors, rows and columns.
pub fn resized(draft: &Draft, grounds: &Grounds, size: [usize; 3]) -> GridLayers {
    let resizing = Resizing::new(draft, size);
    let ground = resizing.ground(draft, grounds);
    let start = GridLayers::of(draft).start.map(|start| {
        let backdrop = Backdrop::of(draft, grounds, &start);
        resizing.apply(&start, |index, _| backdrop.over(ground.symbol_at(index)))
    });
    GridLayers { ground, start }
}

/// The `grid`, with the symbols of the `start grid` that hold something in place of its own.
pub fn flattened(draft: &Draft) -> Drawing {
    let GridLayers { mut ground, start } = GridLayers::of(draft);
    let Some(start) = start else { return ground };
    for cell in (0..start.area()).filter(|&cell| holds(&draft.blueprint, start.symbol_at(cell))) {
        put(&mut ground, cell, start.symbol_at(cell));
    }
    ground
}

/// Takes the single pieces that a stroke moves out of the `start grid`.
fn lift(
    stroke: &BrushStroke,
    backdrop: &Backdrop,
    ground: &Drawing,
    start: &mut Drawing,
) -> Result<(), String> {
    for cell in 0..start.area() {
        let bare = backdrop.over(ground.symbol_at(cell));
        let left = stroke.left_in_start_grid(start.symbol_at(cell), bare)?;
        put(start, cell, left);
    }
    Ok(())
}
