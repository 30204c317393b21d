//! The legend: a small drawing of each thing, beside its name.

use super::art::Art;
use super::atlas::draw;
use super::canvas::{Bow, GREY, text, text_width};
use super::lines::{JOINED_EDGE, arrow_along};
use super::sprites::Painter;
use crate::language::model::{Cell, Dir, Shape, Sides};
use crate::present::scene::Specimen;

const ICON: i64 = 28;
const FONT: i64 = 14;
const ROW: i64 = 34;

/// Centred on the origin, at the size of a cell.
pub fn icon(painter: &Painter, sample: Specimen) -> String {
    let stage = painter.stage;
    let art = |art: Art| draw(painter, &art);
    match sample {
        Specimen::Piece(body) => art(Art::Piece(body, [Cell::default()].into(), None)),
        Specimen::Tile(face) => {
            art(Art::Ground(face, Sides::NONE))
                + &art(Art::Emblem(face, Sides::NONE, Sides::of(&[Dir::U, Dir::D])))
        }
        Specimen::Overlay(layer) if stage.overlays[layer].shape == Some(Shape::Line) => {
            format!("<g transform=\"translate(-28)\">{}</g>", art(Art::Stroke(layer, (56, 0))))
        }
        Specimen::Overlay(layer) => art(Art::Mark(layer, Sides::NONE)),
        Specimen::Landmark(wanted) => art(Art::Landmark(wanted, Sides::NONE)),
        Specimen::Arrow(arrow) => {
            let mut arrow = stage.arrows[arrow].clone();
            arrow.label.clear();
            arrow_along(&Bow { from: (-30.0, 0.0), to: (30.0, 0.0), bow: 0.0 }, &arrow)
        }
        Specimen::JoinedEdge => format!("<path d=\"M0-30v60\" {JOINED_EDGE}/>"),
    }
}

/// In rows of this width, from the origin. Also gives its height.
pub fn legend(painter: &Painter, width: i64) -> (String, i64) {
    let mut markup = String::new();
    let mut left = 0;
    let mut top = 0;
    let entries = painter.stage.legend();
    for entry in &entries {
        let needed = entry.specimens.len() as i64 * (ICON + 2) + 4 + text_width(&entry.name, FONT);
        if left > 0 && left + needed > width {
            left = 0;
            top += ROW;
        }
        for (&sample, place) in entry.specimens.iter().zip(0..) {
            let x = left + place * (ICON + 2) + ICON / 2;
            let y = top + ROW / 2;
            markup += &format!(
                "<g transform=\"translate({x} {y}) scale(.45)\">{}</g>\n",
                icon(painter, sample)
            );
        }
        markup += &text(
            &entry.name,
            (left + needed - text_width(&entry.name, FONT), top + ROW / 2 + 5),
            FONT,
            GREY,
        );
        left += needed + 18;
    }
    (markup, if entries.is_empty() { 0 } else { top + ROW })
}
