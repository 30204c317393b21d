//! Stamps as the player reads them, each with words for someone who cannot see it.

use serde::Serialize;

use crate::language::eval::Face;
use crate::language::model::{Sides, Turn};
use crate::present::render::style::clean;
use crate::present::render::svg::{Art, Atlas, Point, Stamp, bearing};
use crate::present::scene::{Ground, ShownTile, Stage, direction_in_words, spaced};

/// This is the `Stamp` of `player/types.d.ts`.
#[derive(Serialize)]
pub struct PageStamp {
    key: usize,
    /// An index into the stage's drawings, or `None` for what is hidden.
    drawing: Option<usize>,
    at: Point,
    angle: i64,
    words: String,
}

/// Leaves out the stamps that can be neither seen nor told. A hidden piece stays, since the player
/// may still point at it.
pub fn track(atlas: &mut Atlas, stamps: &[Stamp]) -> Vec<PageStamp> {
    let mut track = Vec::new();
    for stamp in stamps {
        let drawing = atlas.number(&stamp.art);
        let words = words(atlas.painter.stage, stamp);
        if drawing.is_some() || !words.is_empty() || matches!(stamp.art, Art::Piece { .. }) {
            let Stamp { key, at, angle, .. } = *stamp;
            track.push(PageStamp { key, drawing, at, angle, words: clean(&words).into() });
        }
    }
    track
}

/// A piece's name is left to the player, which alone knows which of its kind a piece is.
fn words(stage: &Stage, stamp: &Stamp) -> String {
    let lattice = stage.level.board.lattice();
    match stamp.art {
        Art::Ground { ref tile, ways } => {
            let angle = stamp.angle * i64::from(lattice.full_angle()) / 360;
            let face = Face { angle: angle as u8, ..tile.face };
            tile_in_words(stage, &ShownTile { face, ..tile.clone() }, ways)
        }
        Art::Nose(_) => {
            let mut compass = lattice.compass().iter();
            let heading = compass.find(|&dir| bearing(lattice, dir) == stamp.angle);
            format!("facing {}", heading.map_or("", direction_in_words))
        }
        Art::Landmark { wanted, .. } => stage.landmark_name(wanted),
        Art::Mark { overlay, .. } | Art::Stroke { overlay, .. } => {
            spaced(stage.overlays[overlay].observable.name)
        }
        Art::Joint { jointing, side, .. } => {
            format!("{} {}", spaced(stage.jointings[jointing].name), direction_in_words(side))
        }
        Art::Edge { side, figure } => {
            let gate = if figure.is_shut { "shut gate" } else { "open gate" };
            format!("{gate} {}", direction_in_words(side))
        }
        Art::Plate { gauge, ref lines, .. } => {
            format!("{}: {}", stage.gauges[gauge].name, lines.join(", "))
        }
        Art::Bar { gauge, place, height, .. } => {
            format!("{}: {height}", stage.gauges[gauge].name_of_place(place))
        }
        Art::Peg { gauge, place, ref discs } => {
            let discs: Vec<String> = discs.iter().map(i64::to_string).collect();
            let discs = if discs.is_empty() { "none".into() } else { discs.join(" ") };
            format!("{}: {discs}", stage.gauges[gauge].name_of_place(place))
        }
        // A label that a look works out may be all that shows a piece's variable.
        Art::Piece { ref figure, .. } if figure.has_live_label && !figure.look.is_hidden => {
            figure.label.clone()
        }
        Art::Piece { .. }
        | Art::Upright { .. }
        | Art::Badge(_)
        | Art::Covered(_)
        | Art::Exits(_)
        | Art::Unknown
        | Art::Disc { .. }
        | Art::Link(_)
        | Art::Links
        | Art::ThinWalls
        | Art::FloorFrames
        | Art::BarFrames => String::new(),
    }
}

/// "floor, doors north east, heading north leave east".
fn tile_in_words(stage: &Stage, shown: &ShownTile, ways: Sides) -> String {
    let face = shown.face;
    let figure = shown.figure(stage);
    if figure.ground == Ground::Void {
        return String::new();
    }
    let lattice = stage.level.board.lattice();
    let tile = stage.declared_tile(face);
    let standing = stage.level.board.oriented(tile, face.angle);

    let mut text = stage.tile_name(face);
    if stage.is_gate(face) {
        text += if figure.ground == Ground::Wall { ", shut" } else { ", open" };
    }
    if figure.label != stage.tile(face).label && !figure.label.is_empty() {
        text += &format!(", {}", figure.label);
    }
    if !tile.wall {
        // Doors that every open tile has are not worth telling.
        let doors = standing
            .doors()
            .iter()
            .filter(|side| if side.is_vertical() { stage.has_stairs } else { stage.has_passages });
        add_sides(&mut text, "doors", doors.collect());
    }
    add_sides(&mut text, "walls", tile.thin_walls);
    add_sides(&mut text, "arrows", lattice.rotated_sides(figure.pointers, face.angle));
    if ways != Sides::NONE {
        for heading in lattice.headings().iter() {
            let turns = Turn::ALL
                .into_iter()
                .filter(|&turn| standing.turns().allows(heading, turn));
            let exits = turns.map(|turn| lattice.turned(heading, turn)).collect();
            add_sides(&mut text, &format!("heading {} leave", direction_in_words(heading)), exits);
        }
    }
    text
}

/// Adds a clause that lists some sides, unless there are none.
fn add_sides(text: &mut String, lead: &str, sides: Sides) {
    let words: Vec<&str> = sides.iter().map(direction_in_words).collect();
    if !words.is_empty() {
        *text += &format!(", {lead} {}", words.join(" "));
    }
}
