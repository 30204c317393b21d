//! What runs between cells: thin walls, gates, joints, joined edges and links.

use super::canvas::{GREY, INKED, tag, text, translated};
use super::curve::Curve;
use super::geometry::{BoardGeometry, CELL, HALF};
use super::point::{Point, Size, Vector};
use super::sprites;
use crate::language::model::{Cell, Colour, Dir, Scalar, Sides, Topology};
use crate::present::scene::{Arrow, EdgeFigure};

pub const JOINED_EDGE: &str = r##"stroke="#3d8fd1" stroke-width="5" stroke-dasharray="5 7""##;
/// How far from a cell's centre a link begins.
const CLEARANCE: f64 = 18.0;
/// How much a link bows to pass a third cell, and how much further for each lane.
const BOW_TO_PASS: f64 = 0.2;
const BOW_PER_LANE: f64 = 0.3;
/// How much a link from a cell to itself bows. Its ends are close, so it takes a lot to make a loop.
const BOW_OF_LOOP: f64 = 2.5;
const HEAD_SIZE: f64 = 6.5;

/// For each floor, its name and its joined edges.
pub fn floor_frames(geometry: BoardGeometry) -> String {
    let topology = geometry.topology;
    let Size { width, height } = geometry.floor_size();
    let edges = |path: String| format!("<path d=\"{path}\" {JOINED_EDGE}/>");
    let mut markup = String::new();
    for floor in topology.lowest_floor()..=topology.last().floor {
        let corner = geometry.corner(floor);
        if topology.lattice.has_floors {
            markup += &text(&format!("floor {floor}"), corner - Point::new(0, 9), 18, GREY);
        }
        if topology.wrap.across {
            markup += &edges(format!("M{corner}v{height}m{width} 0v-{height}"));
        }
        if topology.wrap.down {
            markup += &edges(format!("M{corner}h{width}m0 {height}h-{width}"));
        }
    }
    markup
}

/// All thin walls as one path. `walls_of` gives those of a cell, by its index.
pub fn thin_walls(geometry: BoardGeometry, walls_of: impl Fn(usize) -> Sides) -> String {
    let topology = geometry.topology;
    let mut path = String::new();
    for (index, cell) in topology.cells().enumerate() {
        let top_left = geometry.centre(cell) - Point::new(HALF, HALF);
        for side in walls_of(index).iter() {
            if !draws_side(topology, cell, side) {
                continue;
            }
            path += &match side {
                Dir::N => format!("M{top_left}h{CELL}"),
                Dir::S => format!("M{}h{CELL}", top_left + Point::new(0, CELL)),
                Dir::E => format!("M{}v{CELL}", top_left + Point::new(CELL, 0)),
                _ => format!("M{top_left}v{CELL}"),
            };
        }
    }
    if path.is_empty() {
        return path;
    }
    format!("<path d=\"{path}\" {INKED} stroke-width=\"5\" stroke-linecap=\"square\"/>")
}

/// Both cells have a wall that is between them, and the later one draws it.
pub fn draws_side(topology: Topology, cell: Cell, side: Dir) -> bool {
    let has_neighbour = topology.index(cell + topology.lattice.offset(side)).is_some();
    !has_neighbour || matches!(side, Dir::N | Dir::W)
}

/// A thin wall that opens, with its middle at `middle`. It is upright unless that is straight above
/// or below the origin.
pub fn gate(middle: Point, figure: EdgeFigure) -> String {
    let half =
        if middle.x == 0 && middle.y != 0 { Point::new(HALF, 0) } else { Point::new(0, HALF) };
    let stroke = figure
        .colour
        .map_or(INKED.into(), |colour| format!("stroke=\"{colour}\""));
    let manner = if figure.is_shut {
        "stroke-width=\"7\" stroke-linecap=\"square\""
    } else {
        "stroke-width=\"5\" stroke-linecap=\"round\" stroke-dasharray=\".01 9.99\""
    };
    format!("<path d=\"M{}L{}\" {stroke} {manner}/>", middle - half, middle + half)
}

/// A joint from the middle of a cell to one of its sides, or just the end of that.
pub fn half_joint(to_side: Point, colour: Colour, is_only_end: bool) -> String {
    let start =
        if is_only_end { Point::new(to_side.x * 3 / 4, to_side.y * 3 / 4) } else { Point::ORIGIN };
    format!(
        "<path d=\"M{start}L{to_side}\" stroke=\"{colour}\" stroke-width=\"11\" stroke-linecap=\"round\"/>"
    )
}

pub fn link(geometry: BoardGeometry, arrow: &Arrow) -> String {
    arrow_along(&link_curve(geometry, arrow), arrow)
}

pub fn link_curve(geometry: BoardGeometry, arrow: &Arrow) -> Curve {
    let from = geometry.centre(arrow.from);
    let to = geometry.centre(arrow.to);
    if from == to {
        Curve {
            from: clear_of(from, Point::new(-1, -2)),
            to: clear_of(from, Point::new(1, -2)),
            bow: BOW_OF_LOOP + arrow.lane as f64,
        }
    } else {
        let bow = bow(geometry, arrow);
        Curve { from: clear_of(from, to - from), to: clear_of(to, from - to), bow }
    }
}

/// Where a link that leaves a cell's centre in this direction begins to be drawn.
fn clear_of(centre: Point, direction: Point) -> Vector {
    let direction = Vector::from(direction);
    Vector::from(centre) + direction * (CLEARANCE / direction.length())
}

/// How much the link between two different cells bows.
fn bow(geometry: BoardGeometry, arrow: &Arrow) -> f64 {
    // The longer a link is, the likelier it is to run over a third cell; most of all along a line.
    let offset = geometry.centre(arrow.to) - geometry.centre(arrow.from);
    let is_along_line = offset.x == 0 || offset.y == 0;
    let length = geometry.lattice().distance(arrow.from, arrow.to);
    let may_cross_cell = length > 4 || length > 2 && is_along_line;
    let base = if may_cross_cell { BOW_TO_PASS } else { 0.0 };

    // Lanes go to either side by turns.
    let outwards = BOW_PER_LANE * arrow.lane.div_ceil(2) as f64;
    let bow = if arrow.lane % 2 == 1 { base - outwards } else { base + outwards };
    // Sides are as seen from the lesser cell, so that lanes of opposite links do not coincide.
    if arrow.from < arrow.to { bow } else { -bow }
}

/// Links of different kinds take these in turn, so that they differ in black and white too.
const LINK_DASHES: [&str; 5] = ["none", "10 5", "3 3", "12 3 3 3", "3 9"];

/// A link's line and its label. As on a map, only a link that goes one way has a head.
pub fn arrow_along(curve: &Curve, arrow: &Arrow) -> String {
    // A head keeps clear of the middle if a label needs the room.
    let share = if arrow.label.is_empty() && arrow.sprite.is_none() { 0.55 } else { 0.72 };
    let colour = arrow.colour;
    let dashes = match arrow.kind {
        Some(Scalar::Enum(_, number)) => LINK_DASHES[number as usize % LINK_DASHES.len()],
        _ => "none",
    };
    let mut markup = format!(
        "<path d=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"4\" stroke-dasharray=\"{dashes}\"/>",
        curve.path(),
    );
    if !arrow.goes_back {
        markup += &format!("<path d=\"{}\" fill=\"{colour}\"/>", curve.head(share, HEAD_SIZE));
    }
    let middle = curve.at(0.5);
    let middle = Point::new(middle.x as i64, middle.y as i64);
    if let Some(sprite) = &arrow.sprite {
        markup += &translated(&sprites::sized(sprite, HALF), middle);
        markup += &sprites::label(&arrow.label, middle);
    } else if !arrow.label.is_empty() {
        markup += &tag(&arrow.label, middle, 13);
    }
    markup
}
