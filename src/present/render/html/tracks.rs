//! Sprites as the player reads them, each with words for someone who cannot see it.

use serde::Serialize;

use crate::language::eval::Face;
use crate::language::model::{Dir, Sides, Turn};
use crate::present::render::style::clean;
use crate::present::render::svg::{self, Art, Atlas, Point};
use crate::present::scene::{Ground, Stage, direction_in_words, spaced, value_in_words};

#[derive(Serialize)]
pub struct Sprite {
    key: usize,
    /// Among the stage's. `None` for what is hidden.
    drawing: Option<usize>,
    at: Point,
    angle: i64,
    words: String,
}

pub fn track(atlas: &mut Atlas, sprites: &[svg::Sprite]) -> Vec<Sprite> {
    let sprite = |sprite: &svg::Sprite| {
        let drawing = atlas.number(&sprite.art);
        let words = words(atlas.painter.stage, sprite);
        let is_needed =
            drawing.is_some() || !words.is_empty() || matches!(sprite.art, Art::Piece(..));
        is_needed.then(|| Sprite {
            key: sprite.key,
            drawing,
            at: sprite.at,
            angle: sprite.angle,
            words: clean(&words).into(),
        })
    };
    sprites.iter().filter_map(sprite).collect()
}

/// A piece's name is left to the player, who alone knows which of its kind it is.
fn words(stage: &Stage, sprite: &svg::Sprite) -> String {
    let lattice = stage.level.board.lattice();
    match &sprite.art {
        Art::Ground(face, ways) => {
            let angle = sprite.angle * i64::from(lattice.full_angle()) / 360;
            tile(stage, Face { angle: angle as u8, ..*face }, *ways)
        }
        Art::Nose(_) => {
            let heading = lattice
                .compass()
                .iter()
                .find(|&dir| svg::bearing(lattice, dir) == sprite.angle);
            format!("facing {}", heading.map_or("", direction_in_words))
        }
        Art::Landmark(wanted, _) => stage.landmark_name(*wanted),
        Art::Mark(layer, _) | Art::Stroke(layer, _) => {
            spaced(stage.overlays[*layer].observable.name)
        }
        Art::Plate(gauge, value) => {
            format!("{}: {}", stage.gauges[*gauge].name, value_in_words(stage.level, value))
        }
        Art::Bar(gauge, place, height) => {
            format!("{} {}: {height}", stage.gauges[*gauge].name, place + 1)
        }
        Art::Piece(..)
        | Art::Emblem(..)
        | Art::Badge(_)
        | Art::Covered(_)
        | Art::Unknown
        | Art::Links
        | Art::Lines
        | Art::BarFrames => String::new(),
    }
}

fn tile(stage: &Stage, face: Face, ways: Sides) -> String {
    let board = &stage.level.board;
    let figure = stage.tile(face);
    if figure.ground == Ground::Void {
        return String::new();
    }
    let standing = board.oriented(&board.tiles[face.tile as usize], face.angle);
    let lattice = board.lattice();
    let listed = |what: &str, sides: Sides| {
        let sides: Vec<&str> = sides.iter().map(direction_in_words).collect();
        (!sides.is_empty()).then(|| format!("{what} {}", sides.join(" ")))
    };
    let doors = standing
        .doors()
        .iter()
        .filter(|side| if side.is_vertical() { stage.has_stairs } else { stage.has_passages });
    let sign = |heading: Dir| {
        let turns = Turn::ALL
            .into_iter()
            .filter(|&turn| standing.turns().allows(heading, turn));
        listed(
            &format!("heading {} leave", direction_in_words(heading)),
            turns.map(|turn| lattice.turned(heading, turn)).collect(),
        )
    };
    let parts = [
        Some(stage.tile_name(face)),
        listed("doors", doors.filter(|_| !standing.tile.wall).collect()),
        listed("walls", standing.tile.thin_walls),
        listed("arrows", lattice.rotated_sides(figure.pointers, face.angle)),
    ];
    let signs = lattice.headings().iter().filter(|_| ways != Sides::NONE).map(sign);
    parts
        .into_iter()
        .chain(signs)
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}
