//! The marks on the cells that a variable or a `def` gives.

use super::canvas::{INK, ink_on, label, shape, translated};
use super::geometry::BoardGeometry;
use super::pieces::block;
use super::point::Point;
use super::sprites;
use crate::language::model::{Shape, Sides};
use crate::present::scene::{MarkFigure, Overlay};

const HATCHING: &str = "M-24-8L-8-24M-24 8L8-24M-24 24L24-24M-8 24L24-8M8 24L24 8";

/// A variable's line with a look is thick, like a snake's body. Any other is thin, like a beam.
fn thickness(overlay: &Overlay, figure: &MarkFigure) -> i64 {
    if overlay.is_variable() && figure.is_styled() { 34 } else { 7 }
}

/// One cell's mark. `joins` are the sides on which the overlay has a cell too.
pub fn mark(
    geometry: BoardGeometry,
    overlay: &Overlay,
    figure: &MarkFigure,
    joins: Sides,
) -> String {
    let colour = figure.colour;
    if let Some(sprite) = &figure.look.sprite {
        return sprites::filling(geometry, sprite) + &sprites::label(figure.label(), Point::ORIGIN);
    }
    let Some(kind) = figure.shape else {
        let has_colour = figure.look.colour.is_some();
        let fill = if has_colour { format!("fill=\"{colour}\"") } else { INK.into() };
        return label(figure.label(), Point::ORIGIN, 34, &fill);
    };
    let body = match kind {
        Shape::Fill if figure.is_styled() => {
            format!("<path d=\"{}\" fill=\"{colour}\" opacity=\".85\"/>", geometry.outline())
        }
        // It is hatched so as not to be taken for the tint of a tile.
        Shape::Fill => format!(
            "<path d=\"{HATCHING}\" stroke=\"{colour}\" stroke-width=\"5\" stroke-linecap=\"round\" opacity=\".6\"/>"
        ),
        Shape::Square => block(geometry, joins, colour, 24),
        Shape::Line => {
            format!("<circle r=\"{}\" fill=\"{colour}\"/>", thickness(overlay, figure) / 2)
        }
        Shape::Ring => shape(kind, colour, 27),
        _ if figure.is_styled() => shape(kind, colour, 21),
        // The rest keep to a corner, clear of a piece and of the tile's label.
        Shape::Disc => translated(&shape(kind, colour, 7), Point::new(20, -20)),
        _ => translated(&shape(kind, colour, 7), Point::new(-20, -20)),
    };
    let ink = if kind == Shape::Ring { INK } else { ink_on(colour) };
    body + &label(figure.label(), Point::ORIGIN, 26, ink)
}

/// An overlay's line from the origin to a point.
pub fn stroke(overlay: &Overlay, figure: &MarkFigure, to: Point) -> String {
    let colour = figure.colour;
    let width = thickness(overlay, figure);
    format!("<path d=\"M0 0L{to}\" stroke=\"{colour}\" stroke-width=\"{width}\"/>")
}
