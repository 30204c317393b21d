//! A tile: its ground, doors and arrows, which turn with it; and what stays upright on it.

use super::canvas::{GREY, INK, WHITE, ink_on, label, shape, tag, text_width};
use super::plan::{CELL, Plan, bearing};
use super::signs;
use crate::language::eval::Face;
use crate::language::model::{Colour, Dir, Shape, Sides, Tile};
use crate::present::scene::{Emblem, Ground, Stage, TileFigure};

const FLOOR: &str = r##"fill="#faf8f2" stroke="#d8d3c5" class="floor""##;
const PASSAGE: &str = r##"fill="#faf8f2" stroke="#faf8f2" class="passage""##;
const WALL: &str = r##"fill="#3d444d" stroke="#3d444d" class="wall""##;
const STONE: &str = r##"fill="#aab3bd" stroke="#939da8" class="stone""##;
/// The most characters of a label that is not a word.
const SHORT: i64 = 3;

pub fn ground(stage: &Stage, face: Face, ways: Sides) -> String {
    let board = &stage.level.board;
    let figure = stage.tile(face);
    let tile = &board.tiles[face.tile as usize];
    let plan = Plan(board.topology);
    let cell = |paint: &str| format!("<path d=\"{}\" {paint}/>", plan.outline());
    let base = match (figure.ground, figure.paint) {
        (Ground::Void, _) => return String::new(),
        // In a graph of links, a cell with a shape is just that shape.
        (Ground::Floor, None) if !stage.arrows.is_empty() && figure.emblem.is_some() => {
            cell("fill=\"none\"")
        }
        (Ground::Floor, _) if !tile.wall && stage.has_passages => {
            cell(STONE) + &passages(plan, tile, figure)
        }
        (_, Some(paint)) => {
            cell(&format!("fill=\"{paint}\" stroke=\"{}\" stroke-opacity=\".25\"", paint.darker()))
        }
        (Ground::Wall, None) => cell(WALL),
        (Ground::Floor, None) => {
            cell(FLOOR)
                + &figure
                    .tint
                    .map_or(String::new(), |tint| cell(&format!("fill=\"{tint}\" opacity=\".25\"")))
        }
    };
    let mirror = diagonal(figure).map_or(String::new(), |path| {
        format!(
            "<path d=\"{path}\" {} stroke-width=\"5\" stroke-linecap=\"round\"/>",
            stroke_of(ink(figure))
        )
    });
    let has_signs = mirror.is_empty()
        && (figure.label.is_empty() || signs::has_arrows(board.lattice(), tile, ways));
    let signs = if has_signs { signs::draw(board.lattice(), tile, ways) } else { mirror };
    base + &signs + &pointers(stage, figure)
}

/// Where doors are shut, a tile is a block with passages.
fn passages(plan: Plan, tile: &Tile, figure: &TileFigure) -> String {
    let ends = tile
        .doors
        .iter()
        .filter(|side| !side.is_vertical())
        .map(|side| plan.to_side(side));
    let arms: String = ends.map(|(x, y)| format!("M0 0L{x} {y}")).collect();
    let width = 104 / plan.0.lattice.headings().iter().count();
    let shapes = |paint: &str| {
        format!(
            "<g {paint}><rect x=\"-19\" y=\"-19\" width=\"38\" height=\"38\" rx=\"9\" stroke=\"none\"/>\
             <path d=\"{arms}\" stroke-width=\"{width}\"/></g>"
        )
    };
    let coloured = |colour: Colour, opacity: &str| {
        shapes(&format!("fill=\"{colour}\" stroke=\"{colour}\" opacity=\"{opacity}\""))
    };
    match (figure.paint, figure.tint) {
        _ if tile.doors == Sides::NONE => String::new(),
        (Some(paint), _) => coloured(paint, "1"),
        (_, Some(tint)) => shapes(PASSAGE) + &coloured(tint, ".25"),
        _ => shapes(PASSAGE),
    }
}

/// A slash is drawn as a line from corner to corner, so that it can turn with its tile.
fn diagonal(figure: &TileFigure) -> Option<&'static str> {
    match figure.label.as_str() {
        "/" => Some("M-19 19L19-19"),
        "\\" => Some("M-19-19L19 19"),
        _ => None,
    }
}

fn ink(figure: &TileFigure) -> &'static str {
    let behind = figure
        .emblem
        .filter(|emblem| emblem.shape != Shape::Ring)
        .map(|emblem| emblem.colour);
    behind
        .or(figure.paint)
        .map_or(if figure.ground == Ground::Wall { WHITE } else { INK }, ink_on)
}

fn stroke_of(fill: &str) -> String {
    fill.replace("fill=", "stroke=").replace("\"ink\"", "\"inked\"")
}

/// One alone on a bare cell is large. Otherwise they keep to the rim, clear of a piece.
fn pointers(stage: &Stage, figure: &TileFigure) -> String {
    let lattice = stage.level.board.lattice();
    let flat = figure.pointers.iter().filter(|dir| !dir.is_vertical());
    let is_large =
        figure.ground == Ground::Wall && figure.label.is_empty() && flat.clone().count() == 1;
    let pointer = |dir: Dir| {
        let angle = bearing(lattice, dir);
        let path = match angle % 90 {
            _ if is_large => "M0-18l15 17h-9v17h-12v-17h-9z",
            45 => "M0-37l6 10h-4.5v15h-3v-15h-4.5z",
            _ => "M0-28l6 9h-4.5v9h-3v-9h-4.5z",
        };
        format!("<path d=\"{path}\" {} transform=\"rotate({angle})\"/>", ink(figure))
    };
    let is_bare = figure.label.is_empty() && !is_large && figure.pointers != Sides::NONE;
    let hub = is_bare.then(|| format!("<circle r=\"4\" {}/>", ink(figure)));
    flat.clone().map(pointer).chain(hub).collect()
}

pub fn emblem(stage: &Stage, face: Face, ways: Sides, floors: Sides) -> String {
    let board = &stage.level.board;
    let figure = stage.tile(face);
    let tile = &board.tiles[face.tile as usize];
    let text = if diagonal(figure).is_some() { "" } else { &figure.label };
    let reach =
        if matches!(figure.emblem, Some(Emblem { shape: Shape::Square, .. })) { 26 } else { 20 };
    let mut markup = figure
        .emblem
        .map_or(String::new(), |emblem| shape(emblem.shape, emblem.colour, reach));
    let is_crowded = signs::has_arrows(board.lattice(), tile, ways);
    markup += &match () {
        _ if is_place_name(stage, text) => tag(text, (0, 0), 16),
        _ if is_crowded => label(text, (-20, -20), 14, ink(figure)),
        _ => label(text, (0, 0), if figure.is_labelled { 32 } else { 25 }, ink(figure)),
    };
    let has = |way| {
        stage.has_stairs
            && floors.has(way)
            && figure.ground == Ground::Floor
            && !tile.wall
            && tile.doors.has(way)
    };
    if figure.label.is_empty() && (has(Dir::U) || has(Dir::D)) {
        markup += &format!(
            "<path d=\"M-19 17v-10h10v-10h10v-10h10v30z\" {} opacity=\".55\"/>",
            ink(figure)
        );
    }
    for (_, path) in [(Dir::U, "M20-24l7 12h-14z"), (Dir::D, "M20 24l7-12h-14z")]
        .iter()
        .filter(|(way, _)| has(*way))
    {
        markup += &format!("<path d=\"{path}\" {}/>", ink(figure));
    }
    markup
}

/// The cells that links join stand apart, so their names need not shrink to fit.
fn is_place_name(stage: &Stage, text: &str) -> bool {
    !stage.arrows.is_empty() && text.len() > 2 && text.is_ascii() && text_width(text, 16) < 2 * CELL
}

pub fn badge(stage: &Stage, face: Face) -> String {
    let figure = stage.tile(face);
    match text_width(&figure.label, 15) {
        _ if diagonal(figure).is_some() => String::new(),
        width if width < SHORT * 9 => tag(&figure.label, (19, 19), 13),
        _ => tag(&figure.label, (0, 27), 12),
    }
}

pub fn unknown(plan: Plan) -> String {
    format!("<path d=\"{}\" {FLOOR}/>", plan.outline()) + &label("?", (0, 0), 22, GREY)
}
