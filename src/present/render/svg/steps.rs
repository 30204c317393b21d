//! A solution as a strip of small boards: the start, and one after each move.

use super::atlas::Atlas;
use super::canvas::{GREY, text, text_width};
use super::panel::{Heading, Panel, scaled};
use super::route::Trace;
use super::sprites::Painter;
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// A board is shrunk to about this width, but its cells stay legible.
const BOARD_WIDTH: f64 = 170.0;
const SCALES: (f64, f64) = (0.36, 0.6);
const ROW_WIDTH: i64 = 980;
const GAP: i64 = 20;
const CAPTION: i64 = 12;

pub fn steps(stage: &Stage, route: &Route, heading: Heading) -> Panel {
    let painter = &Painter::new(stage);
    let mut atlas = Atlas::new(painter, format!("b{}-", heading.number));
    let [(left, _), size] = painter.bounds();
    let scale = (BOARD_WIDTH / size.0.max(1) as f64).clamp(SCALES.0, SCALES.1);
    let [left, width, height] = [left, size.0, size.1].map(|length| (length as f64 * scale) as i64);
    let mut frames = vec![("start".to_owned(), atlas.scene(&Scene::start(stage)))];
    for ((motion, taken), number) in stage.play(route).zip(route.moves()).zip(1..) {
        let board = atlas.scene(&Scene::new(stage, &motion.after))
            + &Trace::of_move(stage, &motion, number).draw();
        frames.push((format!("{number}. {}", taken.text), board));
    }
    let widest = frames
        .iter()
        .map(|(caption, _)| text_width(caption, CAPTION))
        .max()
        .unwrap_or(0);
    let pitch = width.max(widest) + GAP;
    let across = ((ROW_WIDTH + GAP) / pitch).clamp(1, frames.len() as i64);
    let mut panel = Panel::new(heading, across * pitch - GAP);
    panel.explain(&mut atlas);
    for row in frames.chunks(across as usize) {
        let frame = |((caption, board), place): (&(String, String), i64)| {
            text(caption, (place * pitch, CAPTION), CAPTION, GREY)
                + &scaled(board, (place * pitch - left, CAPTION + 8), scale)
        };
        panel.draw(&row.iter().zip(0..).map(frame).collect::<String>(), height + CAPTION + 4);
    }
    panel.finish(&atlas)
}
