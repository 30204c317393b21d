//! Pieces, and the outlines that show where the goal wants them.

use unicode_width::UnicodeWidthStr;

use super::canvas::{INK, SMALLEST_FONT, centred, ink_on, label, shape, translated};
use super::geometry::{BoardGeometry, HALF};
use super::point::Point;
use super::{signs, sprites};
use crate::language::model::{Cell, Colour, Dir, Owner, Shape, Sides};
use crate::present::scene::{PieceFigure, Stage, joins};

/// From the middle of a cell to the side of a piece of one cell, which leaves room for a goal's
/// outline round it.
const SINGLE_REACH: i64 = 20;
/// The same for a square, which is to look as large as the blocks of a joined piece.
const SQUARE_REACH: i64 = 24;
/// The same for one that has a word on it.
const WORDY_REACH: i64 = 26;
/// A word fits that if its characters times its font's size come to no more than this.
const WORD_ROOM: i64 = 68;
/// The same for a piece of several cells.
const JOINED_REACH: i64 = 24;
/// The same for the links between the shapes of a piece that is not square.
const LINK_REACH: i64 = 8;
/// From the middle of a cell to a goal's outline.
const OUTLINE_REACH: i64 = 28;
const NOSE_ON_SPRITE: Colour = Colour::hex(0x1b1f24);

/// A piece whose cells are at these offsets, with the first on the origin; or just the cell `part`
/// of it, on the origin.
pub fn piece(
    geometry: BoardGeometry,
    figure: &PieceFigure,
    cells: &[Cell],
    part: Option<usize>,
) -> String {
    if figure.look.is_hidden {
        return String::new();
    }
    let origin = part.map_or(Cell::default(), |part| cells[part]);
    let shown = part.map_or(cells, |part| &cells[part..=part]);
    let on_each_cell = |draw: &dyn Fn(Cell) -> String| -> String {
        let placed = |&cell: &Cell| match geometry.span(cell - origin) {
            Point::ORIGIN => draw(cell),
            offset => translated(&draw(cell), offset),
        };
        shown.iter().map(placed).collect()
    };
    let label_at = match part {
        None => Some(middle(geometry, cells)),
        Some(part) => (part == 0).then_some(Point::ORIGIN),
    };
    if let Some(sprite) = &figure.look.sprite {
        let draw = if cells.len() == 1 { sprites::standing } else { sprites::filling };
        let label = label_at.map(|at| sprites::label(&figure.label, at));
        return on_each_cell(&|_| draw(geometry, sprite)) + &label.unwrap_or_default();
    }
    let Some(kind) = figure.shape else { return label(&figure.label, Point::ORIGIN, 38, INK) };
    let colour = figure.colour;
    let characters = figure.label.width() as i64;
    if cells.len() == 1 && characters > 2 && matches!(kind, Shape::Square | Shape::Disc) {
        let size = (WORD_ROOM / characters).max(SMALLEST_FONT);
        return shape(kind, colour, WORDY_REACH)
            + &centred(&figure.label, Point::ORIGIN, size, ink_on(colour));
    }
    let blocks = |colour: Colour, reach: i64| {
        on_each_cell(&|cell| block(geometry, joins(geometry.lattice(), cells, cell), colour, reach))
    };
    let shapes = || on_each_cell(&|_| shape(kind, colour, SINGLE_REACH));
    let body = match kind {
        Shape::Fill => {
            on_each_cell(&|_| format!("<path d=\"{}\" fill=\"{colour}\"/>", geometry.outline()))
        }
        _ if figure.is_frame() => signs::frame(geometry, colour),
        Shape::Ring => shapes(),
        Shape::Square if cells.len() == 1 && !geometry.lattice().is_hex() => {
            shape(kind, colour, SQUARE_REACH)
        }
        _ if cells.len() == 1 => shape(kind, colour, SINGLE_REACH),
        // Larger, darker blocks underneath make one border round the whole.
        Shape::Square => blocks(colour.darker(), JOINED_REACH + 2) + &blocks(colour, JOINED_REACH),
        _ => blocks(colour.darker(), LINK_REACH) + &shapes(),
    };

    let Some(label_at) = label_at else { return body };
    let ink = if kind == Shape::Ring { INK } else { ink_on(colour) };
    body + &label(&figure.label, label_at, 24, ink)
}

/// The middle of a rectangular piece. For any other shape, the middle may lie outside it, so this
/// gives the centre of the nearest cell.
pub fn middle(geometry: BoardGeometry, cells: &[Cell]) -> Point {
    let centres = || cells.iter().map(|&cell| geometry.span(cell));
    let count = cells.len() as i64;
    let sum = centres().fold(Point::ORIGIN, |sum, centre| sum + centre);
    let mean = Point::new(sum.x / count, sum.y / count);

    let extent = |coordinate: fn(&Cell) -> i64| {
        let least = cells.iter().map(coordinate).min().unwrap_or(0);
        let greatest = cells.iter().map(coordinate).max().unwrap_or(0);
        greatest - least + 1
    };
    let is_rectangle = extent(|cell| cell.row) * extent(|cell| cell.col) == count;
    if is_rectangle {
        return mean;
    }
    let squared_distance = |centre: &Point| (centre.x - mean.x).pow(2) + (centre.y - mean.y).pow(2);
    centres().min_by_key(squared_distance).unwrap_or(mean)
}

/// A rounded square, and half a bridge toward each neighbour that it joins.
pub fn block(geometry: BoardGeometry, joins: Sides, colour: Colour, reach: i64) -> String {
    let lattice = geometry.lattice();
    let side = 2 * reach;
    let radius = if lattice.is_hex() { reach } else { reach / 3 };
    let mut markup = format!(
        "<rect x=\"-{reach}\" y=\"-{reach}\" width=\"{side}\" height=\"{side}\" rx=\"{radius}\" fill=\"{colour}\"/>"
    );
    for dir in joins.iter() {
        let is_diagonal = !lattice.is_hex() && dir as usize % 2 == 1;
        let width = if !is_diagonal {
            side
        } else if joins_both_sides_of(joins, dir) {
            // This fills the hole in the middle of four blocks.
            reach
        } else if lattice.headings().has(dir) {
            reach / 2
        } else {
            continue;
        };
        // The bridge goes a little too far, so that no seam shows.
        let to_side = geometry.to_side(dir);
        let end = to_side + Point::new(to_side.x.signum(), to_side.y.signum());
        markup += &format!("<path d=\"M0 0L{end}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>");
    }
    markup
}

/// Whether a block joins on the two sides that meet at a corner.
fn joins_both_sides_of(joins: Sides, corner: Dir) -> bool {
    let clockwise = Dir::HEADINGS[(corner as usize + 1) % Dir::HEADINGS.len()];
    let anticlockwise = Dir::HEADINGS[corner as usize - 1];
    joins.has(clockwise) && joins.has(anticlockwise)
}

/// The pointer of a piece that heads straight up. Among signs it stands where the piece has come in,
/// at the start of the arrows that it may follow.
pub fn nose(stage: &Stage, figure: &PieceFigure) -> String {
    if figure.look.is_hidden {
        return String::new();
    }
    // A sprite may well have its first colour just where the pointer lies.
    let colour = if figure.look.sprite.is_some() { NOSE_ON_SPRITE } else { figure.colour.darker() };
    let paint = "stroke=\"#fff\" stroke-width=\"1.5\" stroke-linejoin=\"round\"";
    if figure.is_frame() {
        return format!("<path d=\"M7 22l10 17-10-4-10 4z\" fill=\"{}\" {paint}/>", figure.colour);
    }
    let path = if stage.scenery.has_signs { "M0 25l7 11h-14z" } else { "M0-30l9 13h-18z" };
    format!("<path d=\"{path}\" fill=\"{colour}\" {paint}/>")
}

/// One cell of a goal's outline. `joins` are the sides on which the awaited piece goes on.
pub fn landmark(stage: &Stage, wanted: Owner, joins: Sides) -> String {
    let colour = stage.landmark_colour(wanted);
    let Some(body) = stage.awaited_piece(wanted) else {
        if stage.scenery.has_signs {
            return signs::frame(BoardGeometry::new(stage.level.board.topology), colour);
        }
        return format!(
            "<circle r=\"26\" fill=\"{colour}\" fill-opacity=\".14\" stroke=\"{colour}\" stroke-width=\"4\"/>"
        );
    };
    let paint =
        format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"3.5\" stroke-dasharray=\"7 5\"");
    let is_round = matches!(stage.piece(body).shape, Some(Shape::Disc | Shape::Ring));
    if is_round || stage.level.board.lattice().is_hex() {
        return format!("<circle r=\"26\" {paint}/>");
    }

    // Where the piece goes on, the outline is open, and its lines run on to meet the next cell's.
    let reach = |side| if joins.has(side) { HALF } else { OUTLINE_REACH };
    let top = reach(Dir::N);
    let right = reach(Dir::E);
    let bottom = reach(Dir::S);
    let left = reach(Dir::W);
    let edges = [
        (Dir::N, format!("M-{left}-{top}H{right}")),
        (Dir::E, format!("M{right}-{top}V{bottom}")),
        (Dir::S, format!("M-{left} {bottom}H{right}")),
        (Dir::W, format!("M-{left}-{top}V{bottom}")),
    ];
    let mut path = String::new();
    for (side, edge) in edges {
        if !joins.has(side) {
            path += &edge;
        }
    }
    format!("<path d=\"{path}\" {paint}/>")
}

/// A piece drawn small, in a corner of the cell where another piece hides it.
pub fn covered(geometry: BoardGeometry, figure: &PieceFigure) -> String {
    let piece = piece(geometry, figure, &[Cell::default()], None);
    format!("<g transform=\"translate(-18 18) scale(.45)\">{piece}</g>")
}
