//! A tile: its ground, doors and arrows, which turn with it; and what stays upright on it.

use super::canvas::{GREY, INK, WHITE, ink_on, label, shape, tag, text_width};
use super::geometry::{BoardGeometry, bearing};
use super::point::Point;
use super::{places, signs, sprites, tubes};
use crate::language::model::{Colour, Dir, Shape, Sides, Tile};
use crate::present::scene::{Ground, ShownTile, Stage, TileFigure};

const FLOOR: &str = r##"fill="#faf8f2" stroke="#d8d3c5" class="floor""##;
const PASSAGE: &str = r##"fill="#faf8f2" stroke="#faf8f2" class="passage""##;
const WALL: &str = r##"fill="#3d444d" stroke="#3d444d" class="wall""##;
/// The joints between a wall's bricks. They tell it from the floor whichever of the two is darker.
const MORTAR: &str = r##"<path d="M-30-29h60m0 15h-60m0 15h60m0 15h-60M-22-29v15m30 0v-15M-7-14v15m30 0v-15M-22 1v15m30 0v-15M-7 16v14m30 0v-14" fill="none" stroke="#000" stroke-opacity=".3" stroke-width="1.5"/>"##;
const STONE: &str = r##"fill="#aab3bd" stroke="#939da8" class="stone""##;
/// What shows that a gate is shut, where its look is the same as when it is open.
const BARS: &str = r##"<path d="M-24-20h48v40h-48zM-12-20v40M0-20v40M12-20v40" fill="none" stroke="#24292f" stroke-width="5"/>"##;
/// The passages of a tile share this width, so those of a hexagon are narrower than a square's.
const WIDTH_OF_ALL_PASSAGES: usize = 104;
/// A badge that is narrower than this, about three characters, fits in a corner of its cell.
const CORNER_BADGE_WIDTH: i64 = 27;
/// A floor of more brightness would glare on a dark page, and is dimmed there.
const PALE: u32 = 205;
/// A sprite of this size keeps within a round emblem.
const SPRITE_ON_EMBLEM: i64 = 34;

/// All of a tile that turns with it. `ways` are the sides that lead anywhere, if it has a turn list.
pub fn ground(stage: &Stage, shown: &ShownTile, ways: Sides) -> String {
    let figure = shown.figure(stage);
    if figure.ground == Ground::Void {
        return String::new();
    }
    let lattice = stage.level.board.lattice();
    let tile = stage.declared_tile(shown.face);
    let mut markup = base(stage, tile, figure);
    if let Some(path) = diagonal(figure) {
        let stroke = as_stroke(ink(figure));
        markup +=
            &format!("<path d=\"{path}\" {stroke} stroke-width=\"5\" stroke-linecap=\"round\"/>");
    } else if figure.label.is_empty() || signs::has_arrows(lattice, tile, ways) {
        // Arrows push a label into a corner, but a mere cross gives way to it.
        markup += &signs::draw(lattice, tile, ways);
    }
    markup + &pointers(stage, figure)
}

/// The cell itself, with nothing on it.
fn base(stage: &Stage, tile: &Tile, figure: &TileFigure) -> String {
    let geometry = BoardGeometry::new(stage.level.board.topology);
    let outline = if stage.scenery.has_tubes { tubes::outline(tile) } else { geometry.outline() };
    let cell = |paint: &str| format!("<path d=\"{outline}\" {paint}/>");
    let is_floor = figure.ground == Ground::Floor;
    // In a graph of links, a cell with a shape is just that shape.
    let is_node = !stage.arrows.is_empty() && figure.emblem.is_some() && figure.paint.is_none();
    if is_floor && is_node {
        cell("fill=\"none\"")
    } else if is_floor && !tile.wall && stage.has_passages {
        cell(STONE) + &passages(geometry, tile, figure)
    } else if let Some(paint) = figure.paint {
        let edge = paint.darker();
        let class = if paint.brightness() > PALE && is_floor { " class=\"pale\"" } else { "" };
        cell(&format!("fill=\"{paint}\" stroke=\"{edge}\" stroke-opacity=\".25\"{class}"))
    } else if !is_floor {
        let is_bare = figure.label.is_empty() && figure.pointers == Sides::NONE;
        let has_bricks = is_bare && !geometry.lattice().is_hex() && !stage.scenery.has_tubes;
        cell(WALL) + if has_bricks { MORTAR } else { "" }
    } else if let Some(tint) = figure.tint {
        cell(FLOOR) + &cell(&format!("fill=\"{tint}\" opacity=\".25\""))
    } else {
        cell(FLOOR)
    }
}

/// Where doors may be shut, a tile is a block of stone with a room and a passage to each door.
fn passages(geometry: BoardGeometry, tile: &Tile, figure: &TileFigure) -> String {
    if tile.doors == Sides::NONE {
        return String::new();
    }
    let mut arms = String::new();
    for side in tile.doors.iter().filter(|side| !side.is_vertical()) {
        arms += &format!("M0 0L{}", geometry.to_side(side));
    }
    let width = WIDTH_OF_ALL_PASSAGES / geometry.lattice().headings().iter().count();
    let painted = |paint: &str| {
        format!(
            "<g {paint}><rect x=\"-19\" y=\"-19\" width=\"38\" height=\"38\" rx=\"9\" stroke=\"none\"/>\
             <path d=\"{arms}\" stroke-width=\"{width}\"/></g>"
        )
    };
    let coloured = |colour: Colour, opacity: &str| {
        painted(&format!("fill=\"{colour}\" stroke=\"{colour}\" opacity=\"{opacity}\""))
    };
    if let Some(paint) = figure.paint {
        coloured(paint, "1")
    } else if let Some(tint) = figure.tint {
        painted(PASSAGE) + &coloured(tint, ".25")
    } else {
        painted(PASSAGE)
    }
}

/// A slash is drawn as a line from corner to corner, so that it can turn with its tile.
fn diagonal(figure: &TileFigure) -> Option<&'static str> {
    match figure.label.as_str() {
        _ if figure.sprite.is_some() => None,
        "/" => Some("M-19 19L19-19"),
        "\\" => Some("M-19-19L19 19"),
        _ => None,
    }
}

/// A fill that can be seen on the middle of a tile.
fn ink(figure: &TileFigure) -> &'static str {
    match (figure.emblem, figure.paint) {
        (Some(emblem), _) if emblem.shape != Shape::Ring => ink_on(emblem.colour),
        (_, Some(paint)) => ink_on(paint),
        _ if figure.ground == Ground::Wall => WHITE,
        _ => INK,
    }
}

/// The attributes that give a line the colour of this fill.
fn as_stroke(fill: &str) -> String {
    fill.replace("fill=", "stroke=").replace("\"ink\"", "\"inked\"")
}

/// The arrows for the directions that a tile's attributes name. One alone on a bare wall is large.
/// Otherwise they keep to the rim, clear of a piece.
fn pointers(stage: &Stage, figure: &TileFigure) -> String {
    let flat: Vec<Dir> = figure.pointers.iter().filter(|dir| !dir.is_vertical()).collect();
    let is_large = figure.ground == Ground::Wall && figure.label.is_empty() && flat.len() == 1;
    let ink = ink(figure);
    let mut markup = String::new();
    for dir in flat {
        let angle = bearing(stage.level.board.lattice(), dir);
        let path = if is_large {
            "M0-18l15 17h-9v17h-12v-17h-9z"
        } else if angle % 90 == 45 {
            // A corner is further from the middle than a side is.
            "M0-37l6 10h-4.5v15h-3v-15h-4.5z"
        } else {
            "M0-28l6 9h-4.5v9h-3v-9h-4.5z"
        };
        markup += &format!("<path d=\"{path}\" {ink} transform=\"rotate({angle})\"/>");
    }
    // A dot shows whose the arrows are, where no label does.
    if figure.label.is_empty() && !is_large && figure.pointers != Sides::NONE {
        markup += &format!("<circle r=\"4\" {ink}/>");
    }
    markup
}

/// All of a tile that does not turn: its emblem, its label and its stairs. `floors` tells whether
/// there is a floor above, and one below.
pub fn upright(stage: &Stage, shown: &ShownTile, ways: Sides, floors: Sides) -> String {
    let figure = shown.figure(stage);
    let tile = stage.declared_tile(shown.face);
    let mut markup =
        places::place(stage, figure).unwrap_or_else(|| emblem_and_label(stage, shown, ways));
    if stage.has_stairs && figure.ground == Ground::Floor && !tile.wall {
        markup += &stairs(figure, floors.iter().filter(|&way| tile.doors.has(way)).collect());
    }
    markup
}

fn emblem_and_label(stage: &Stage, shown: &ShownTile, ways: Sides) -> String {
    let figure = shown.figure(stage);
    let tile = stage.declared_tile(shown.face);
    let mut markup = String::new();
    if let Some(emblem) = figure.emblem {
        let reach = if emblem.shape == Shape::Square { 26 } else { 20 };
        markup += &shape(emblem.shape, emblem.colour, reach);
    }

    let text = if diagonal(figure).is_some() { "" } else { &figure.label };
    if let Some(sprite) = &figure.sprite {
        markup += &match figure.emblem {
            Some(_) => sprites::sized(sprite, SPRITE_ON_EMBLEM),
            None => sprites::filling(BoardGeometry::new(stage.level.board.topology), sprite),
        };
    }
    if figure.is_barred {
        markup += BARS;
    }
    if figure.sprite.is_some() || figure.is_barred {
        markup += &sprites::label(text, Point::ORIGIN);
    } else if signs::has_arrows(stage.level.board.lattice(), tile, ways) {
        markup += &label(text, Point::new(-20, -20), 14, ink(figure));
    } else {
        let size = if figure.is_labelled { 32 } else { 25 };
        markup += &label(text, Point::ORIGIN, size, ink(figure));
    }
    markup
}

/// A flight of steps if there is room for it, and a small triangle for each way that they lead.
fn stairs(figure: &TileFigure, ways: Sides) -> String {
    let ink = ink(figure);
    let mut markup = String::new();
    if figure.label.is_empty() && ways != Sides::NONE {
        markup += &format!("<path d=\"M-19 17v-10h10v-10h10v-10h10v30z\" {ink} opacity=\".55\"/>");
    }
    if ways.has(Dir::U) {
        markup += &format!("<path d=\"M20-24l7 12h-14z\" {ink}/>");
    }
    if ways.has(Dir::D) {
        markup += &format!("<path d=\"M20 24l7-12h-14z\" {ink}/>");
    }
    markup
}

/// A tile's label, small, to go over a piece that hides it.
pub fn badge(figure: &TileFigure) -> String {
    if diagonal(figure).is_some() {
        String::new()
    } else if text_width(&figure.label, 15) < CORNER_BADGE_WIDTH {
        tag(&figure.label, Point::new(19, 19), 13)
    } else {
        tag(&figure.label, Point::new(0, 27), 12)
    }
}

/// A cell of which a goal demands nothing.
pub fn unknown(geometry: BoardGeometry) -> String {
    format!("<path d=\"{}\" {FLOOR}/>", geometry.outline()) + &label("?", Point::ORIGIN, 22, GREY)
}
