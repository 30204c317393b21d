//! The legend: a small drawing of each thing, beside its name.

use super::atlas::draw;
use super::canvas::{GREY, text, text_width};
use super::curve::Curve;
use super::lines::{JOINED_EDGE, arrow_along, gate, half_joint};
use super::painter::Painter;
use super::point::{Point, Vector};
use super::stamp::Art;
use crate::language::model::{Cell, Dir, Shape, Sides};
use crate::present::scene::Specimen;

/// The width of an icon once it is shrunk, and the distance from one icon to the next.
const ICON: i64 = 28;
const ICON_PITCH: i64 = ICON + 2;
/// The room between an entry's icons and its name, and between two entries.
const NAME_GAP: i64 = 4;
const ENTRY_GAP: i64 = 18;
const FONT_SIZE: i64 = 14;
const ROW_HEIGHT: i64 = 34;

/// A specimen's drawing, centred on the origin and at the size of a cell.
pub fn icon(painter: &Painter, specimen: &Specimen) -> String {
    let stage = painter.stage;
    let art = |art: Art| draw(painter, &art);
    match *specimen {
        Specimen::Piece(body) => {
            let figure = stage.piece_at_start(body);
            art(Art::Piece {
                figure,
                shape: [Cell::default()].into(),
                part: None,
                is_in_a_pile: false,
            })
        }
        Specimen::Tile(ref tile) => {
            let ways = Sides::NONE;
            let floors = Sides::of(&[Dir::U, Dir::D]);
            art(Art::Ground { tile: tile.clone(), ways })
                + &art(Art::Upright { tile: tile.clone(), ways, floors })
        }
        Specimen::Overlay(overlay) => {
            let figure = stage.overlays[overlay].specimen();
            if figure.shape != Some(Shape::Line) {
                return art(Art::Mark { overlay, figure, joins: Sides::NONE });
            }
            let stroke = art(Art::Stroke { overlay, figure, to: Point::new(56, 0) });
            format!("<g transform=\"translate(-28)\">{stroke}</g>")
        }
        Specimen::Joint(colour) => [-22, 22]
            .map(|x| half_joint(Point::new(x, 0), colour, false))
            .concat(),
        Specimen::Edge(figure) => gate(Point::ORIGIN, figure),
        Specimen::Landmark(wanted) => {
            art(Art::Landmark { wanted, joins: Sides::NONE, is_behind: false })
        }
        Specimen::Arrow(arrow) => {
            let mut arrow = stage.arrows[arrow].clone();
            arrow.label.clear();
            let line = Curve::straight(Vector::new(-30.0, 0.0), Vector::new(30.0, 0.0));
            arrow_along(&line, &arrow)
        }
        Specimen::JoinedEdge => format!("<path d=\"M0-30v60\" {JOINED_EDGE}/>"),
    }
}

/// A legend whose top left is on the origin.
pub struct DrawnLegend {
    pub markup: String,
    pub height: i64,
}

/// Sets the entries in rows of this width. It gives `None` if there is nothing to explain.
pub fn legend(painter: &Painter, width: i64) -> Option<DrawnLegend> {
    let entries = painter.stage.legend();
    if entries.is_empty() {
        return None;
    }
    let mut markup = String::new();
    let mut left = 0;
    let mut top = 0;
    for entry in &entries {
        let before_name = entry.specimens.len() as i64 * ICON_PITCH + NAME_GAP;
        let needed = before_name + text_width(&entry.name, FONT_SIZE);
        if left > 0 && left + needed > width {
            left = 0;
            top += ROW_HEIGHT;
        }
        let name_width = needed - before_name + NAME_GAP;
        for (index, specimen) in entry.specimens.iter().enumerate() {
            // An entry that is wider than a row goes on in the next, and keeps an icon by its name.
            let is_last = index + 1 == entry.specimens.len();
            if index > 0 && left + ICON_PITCH + if is_last { name_width } else { 0 } > width {
                left = 0;
                top += ROW_HEIGHT;
            }
            let centre = Point::new(left + ICON / 2, top + ROW_HEIGHT / 2);
            let icon = icon(painter, specimen);
            markup += &format!("<g transform=\"translate({centre}) scale(.45)\">{icon}</g>\n");
            left += ICON_PITCH;
        }
        let start = Point::new(left + NAME_GAP, top + ROW_HEIGHT / 2 + 5);
        markup += &text(&entry.name, start, FONT_SIZE, GREY);
        left += name_width + ENTRY_GAP;
    }
    Some(DrawnLegend { markup, height: top + ROW_HEIGHT })
}
