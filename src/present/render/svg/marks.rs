//! The cells that a variable or a `def` gives.

use super::bodies::block;
use super::canvas::{INK, ink_on, label, shape};
use super::plan::{Plan, Point};
use crate::language::model::{Shape, Sides};
use crate::present::scene::Overlay;

const HATCHING: &str = "M-24-8L-8-24M-24 8L8-24M-24 24L24-24M-8 24L24-8M8 24L24 8";

/// A line that a variable holds is a body, and one that a `def` works out is a beam.
fn thickness(layer: &Overlay) -> i64 {
    if layer.is_variable() && layer.is_styled() { 34 } else { 7 }
}

/// `joins` are the sides on which the layer has a cell too.
pub fn mark(plan: Plan, layer: &Overlay, joins: Sides) -> String {
    let Overlay { colour, label: text, .. } = layer;
    let body = match layer.shape {
        None if layer.observable.look.colour.is_some() => {
            return label(text, (0, 0), 34, &format!("fill=\"{colour}\""));
        }
        None => return label(text, (0, 0), 34, INK),
        Some(Shape::Fill) if layer.is_styled() => {
            format!("<path d=\"{}\" fill=\"{colour}\" opacity=\".85\"/>", plan.outline())
        }
        // Hatched, so as not to be taken for the tint of a tile.
        Some(Shape::Fill) => format!(
            "<path d=\"{HATCHING}\" stroke=\"{colour}\" stroke-width=\"5\" stroke-linecap=\"round\" opacity=\".6\"/>"
        ),
        Some(Shape::Square) => block(plan, joins, *colour, 24),
        Some(Shape::Line) => format!("<circle r=\"{}\" fill=\"{colour}\"/>", thickness(layer) / 2),
        Some(Shape::Ring) => shape(Shape::Ring, *colour, 27),
        Some(kind) if layer.is_styled() => shape(kind, *colour, 21),
        // Clear of a piece, and of the tile's label.
        Some(Shape::Disc) => {
            format!("<g transform=\"translate(20 -20)\">{}</g>", shape(Shape::Disc, *colour, 7))
        }
        Some(kind) => {
            format!("<g transform=\"translate(-20 -20)\">{}</g>", shape(kind, *colour, 7))
        }
    };
    body + &label(
        text,
        (0, 0),
        26,
        if layer.shape == Some(Shape::Ring) { INK } else { ink_on(*colour) },
    )
}

pub fn stroke(layer: &Overlay, (x, y): Point) -> String {
    format!(
        "<path d=\"M0 0L{x} {y}\" stroke=\"{}\" stroke-width=\"{}\"/>",
        layer.colour,
        thickness(layer)
    )
}
