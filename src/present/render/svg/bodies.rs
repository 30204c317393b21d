//! Pieces, and the outlines that show where the goal wants them.

use super::canvas::{INK, ink_on, label, shape};
use super::plan::{Plan, Point};
use crate::language::model::{Cell, Colour, Dir, Owner, Shape, Sides};
use crate::present::scene::{PieceFigure, Stage, joins};

/// From the middle of a cell to the side of a piece: one cell leaves room for a goal round it.
const SINGLE: i64 = 20;
const JOINED: i64 = 24;

/// With the first cell, or else the one that is asked for, on the origin.
pub fn piece(plan: Plan, figure: &PieceFigure, cells: &[Cell], part: Option<usize>) -> String {
    let PieceFigure { colour, label: text, .. } = figure;
    let (origin, shown) =
        part.map_or((Cell::default(), cells), |part| (cells[part], &cells[part..=part]));
    let each = |draw: &dyn Fn(Cell) -> String| -> String {
        let placed = |&cell: &Cell| match plan.span(cell - origin) {
            (0, 0) => draw(cell),
            (x, y) => format!("<g transform=\"translate({x} {y})\">{}</g>", draw(cell)),
        };
        shown.iter().map(placed).collect()
    };
    let joins = |cell: Cell| joins(plan.0.lattice, cells, cell);
    let body = match figure.shape {
        _ if figure.look.is_hidden => return String::new(),
        None => return label(text, (0, 0), 38, INK),
        Some(Shape::Fill) => {
            each(&|_| format!("<path d=\"{}\" fill=\"{colour}\"/>", plan.outline()))
        }
        Some(Shape::Ring) => each(&|_| shape(Shape::Ring, *colour, SINGLE)),
        Some(kind) if cells.len() == 1 => shape(kind, *colour, SINGLE),
        Some(Shape::Square) => {
            each(&|cell| block(plan, joins(cell), colour.darker(), JOINED + 2))
                + &each(&|cell| block(plan, joins(cell), *colour, JOINED))
        }
        Some(kind) => {
            each(&|cell| block(plan, joins(cell), colour.darker(), 8))
                + &each(&|_| shape(kind, *colour, SINGLE))
        }
    };
    let ink = if figure.shape == Some(Shape::Ring) { INK } else { ink_on(*colour) };
    match part {
        None => body + &label(text, middle(plan, cells), 24, ink),
        Some(0) => body + &label(text, (0, 0), 24, ink),
        Some(_) => body,
    }
}

/// That of a rectangle; of any other shape, the cell that is nearest to it.
pub fn middle(plan: Plan, cells: &[Cell]) -> Point {
    let points = || cells.iter().map(|&cell| plan.span(cell));
    let count = cells.len() as i64;
    let mean = (
        points().map(|point| point.0).sum::<i64>() / count,
        points().map(|point| point.1).sum::<i64>() / count,
    );
    let extent = |line: fn(&Cell) -> i64| {
        cells.iter().map(line).max().unwrap_or(0) - cells.iter().map(line).min().unwrap_or(0) + 1
    };
    if extent(|cell| cell.row) * extent(|cell| cell.col) == count {
        mean
    } else {
        points()
            .min_by_key(|point| (point.0 - mean.0).pow(2) + (point.1 - mean.1).pow(2))
            .unwrap_or(mean)
    }
}

/// A rounded square, and half a bridge toward each neighbour.
pub fn block(plan: Plan, joins: Sides, colour: Colour, reach: i64) -> String {
    let lattice = plan.0.lattice;
    let side = 2 * reach;
    let radius = if lattice.is_hex() { reach } else { reach / 3 };
    let is_filled = |dir: Dir| {
        [1, 7]
            .iter()
            .all(|by| joins.has(Dir::HEADINGS[(dir as usize + by) % Dir::HEADINGS.len()]))
    };
    let bridge = |dir: Dir| {
        let width = match !lattice.is_hex() && dir as usize % 2 == 1 {
            true if is_filled(dir) => reach,
            true => lattice.headings().has(dir).then_some(reach / 2)?,
            false => side,
        };
        // A little too far, so that no seam shows.
        let (x, y) = plan.to_side(dir);
        let x = x + x.signum();
        let y = y + y.signum();
        Some(format!("<path d=\"M0 0L{x} {y}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>"))
    };
    let bridges: String = joins.iter().filter_map(bridge).collect();
    format!(
        "<rect x=\"-{reach}\" y=\"-{reach}\" width=\"{side}\" height=\"{side}\" rx=\"{radius}\" fill=\"{colour}\"/>{bridges}"
    )
}

/// Pointing up.
pub fn nose(figure: &PieceFigure) -> String {
    if figure.look.is_hidden {
        String::new()
    } else {
        format!(
            "<path d=\"M0-30l9 13h-18z\" fill=\"{}\" stroke=\"#fff\" stroke-width=\"1.5\"/>",
            figure.colour.darker()
        )
    }
}

/// One cell of it. `joins` are the sides on which the awaited piece goes on.
pub fn landmark(stage: &Stage, wanted: Owner, joins: Sides) -> String {
    let colour = stage.landmark_colour(wanted);
    let Some(body) = stage.awaited_piece(wanted) else {
        return format!("<circle r=\"25\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"4\"/>");
    };
    let paint =
        format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"3.5\" stroke-dasharray=\"7 5\"");
    if matches!(stage.pieces[body].shape, Some(Shape::Disc | Shape::Ring))
        || stage.level.board.lattice().is_hex()
    {
        return format!("<circle r=\"26\" {paint}/>");
    }
    let [top, right, bottom, left] =
        [Dir::N, Dir::E, Dir::S, Dir::W].map(|side| if joins.has(side) { 30 } else { 27 });
    let edges = [
        (Dir::N, format!("M-{left}-{top}H{right}")),
        (Dir::E, format!("M{right}-{top}V{bottom}")),
        (Dir::S, format!("M-{left} {bottom}H{right}")),
        (Dir::W, format!("M-{left}-{top}V{bottom}")),
    ];
    let path: String = edges
        .into_iter()
        .filter(|(side, _)| !joins.has(*side))
        .map(|(_, edge)| edge)
        .collect();
    format!("<path d=\"{path}\" {paint}/>")
}

/// Small, in a corner of the cell where another piece hides it.
pub fn covered(plan: Plan, figure: &PieceFigure) -> String {
    format!(
        "<g transform=\"translate(-18 18) scale(.45)\">{}</g>",
        piece(plan, figure, &[Cell::default()], None)
    )
}
