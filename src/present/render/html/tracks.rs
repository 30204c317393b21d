//! Sprites as the player reads them, each with words for someone who cannot see it.

use serde::Serialize;

use crate::language::eval::Face;
use crate::language::model::{Sides, Turn};
use crate::present::render::style::clean;
use crate::present::render::svg::{Art, Atlas, Point, Sprite, bearing};
use crate::present::scene::{Ground, Stage, direction_in_words, spaced, value_in_words};

/// This is the `Sprite` of `player/types.d.ts`.
#[derive(Serialize)]
pub struct PageSprite {
    key: usize,
    /// An index into the stage's drawings, or `None` for what is hidden.
    drawing: Option<usize>,
    at: Point,
    angle: i64,
    words: String,
}

/// Leaves out the sprites that can be neither seen nor told. A hidden piece stays, since the player
/// may still point at it.
pub fn track(atlas: &mut Atlas, sprites: &[Sprite]) -> Vec<PageSprite> {
    let mut track = Vec::new();
    for sprite in sprites {
        let drawing = atlas.number(&sprite.art);
        let words = words(atlas.painter.stage, sprite);
        if drawing.is_some() || !words.is_empty() || matches!(sprite.art, Art::Piece { .. }) {
            let Sprite { key, at, angle, .. } = *sprite;
            track.push(PageSprite { key, drawing, at, angle, words: clean(&words).into() });
        }
    }
    track
}

/// A piece's name is left to the player, which alone knows which of its kind a piece is.
fn words(stage: &Stage, sprite: &Sprite) -> String {
    let lattice = stage.level.board.lattice();
    match sprite.art {
        Art::Ground { face, ways } => {
            let angle = sprite.angle * i64::from(lattice.full_angle()) / 360;
            tile_in_words(stage, Face { angle: angle as u8, ..face }, ways)
        }
        Art::Nose(_) => {
            let mut compass = lattice.compass().iter();
            let heading = compass.find(|&dir| bearing(lattice, dir) == sprite.angle);
            format!("facing {}", heading.map_or("", direction_in_words))
        }
        Art::Landmark { wanted, .. } => stage.landmark_name(wanted),
        Art::Mark { overlay, .. } | Art::Stroke { overlay, .. } => {
            spaced(stage.overlays[overlay].observable.name)
        }
        Art::Plate { gauge, ref value } => {
            format!("{}: {}", stage.gauges[gauge].name, value_in_words(stage.level, value))
        }
        Art::Bar { gauge, place, height } => {
            format!("{} {}: {height}", stage.gauges[gauge].name, place + 1)
        }
        Art::Piece { .. }
        | Art::Upright { .. }
        | Art::Badge(_)
        | Art::Covered(_)
        | Art::Unknown
        | Art::Links
        | Art::Lines
        | Art::BarFrames => String::new(),
    }
}

/// "floor, doors north east, heading north leave east".
fn tile_in_words(stage: &Stage, face: Face, ways: Sides) -> String {
    let figure = stage.tile(face);
    if figure.ground == Ground::Void {
        return String::new();
    }
    let lattice = stage.level.board.lattice();
    let tile = stage.declared_tile(face);
    let standing = stage.level.board.oriented(tile, face.angle);

    let mut text = stage.tile_name(face);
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
