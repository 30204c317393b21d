//! A solution as a strip of small boards: the start, and one after each move.

use super::canvas::{GREY, scaled, text, text_width};
use super::painter::Painter;
use super::panel::{PanelHeading, SvgPanel};
use super::point::{Point, Rectangle};
use super::route::RouteDrawing;
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// A board is shrunk to about this width, so that five fit in a row.
const BOARD_WIDTH: f64 = 170.0;
/// But a large board's cells stay legible, and a tiny board is not blown up.
const LEAST_SCALE: f64 = 0.36;
const MOST_SCALE: f64 = 0.6;
const ROW_WIDTH: i64 = 980;
const GAP: i64 = 20;
const CAPTION_SIZE: i64 = 12;

struct CaptionedBoard {
    caption: String,
    markup: String,
}

pub fn steps(stage: &Stage, route: &Route, heading: PanelHeading) -> SvgPanel {
    let painter = &Painter::new(stage);
    let mut atlas = heading.atlas(painter);
    let start = atlas.scene(&Scene::start(stage));
    let mut boards = vec![CaptionedBoard { caption: "start".into(), markup: start }];
    for (played, number) in stage.play(route).zip(1..) {
        let after = atlas.scene(&Scene::new(stage, &played.after));
        let lines = RouteDrawing::of_move(stage, &played, number).draw();
        let caption = format!("{number}. {}", played.text);
        boards.push(CaptionedBoard { caption, markup: after + &lines });
    }

    let full_width = painter.bounds().size.width.max(1);
    let scale = (BOARD_WIDTH / full_width as f64).clamp(LEAST_SCALE, MOST_SCALE);
    let Rectangle { top_left, size } = painter.bounds().scaled(scale);
    let caption_widths = boards.iter().map(|board| text_width(&board.caption, CAPTION_SIZE));
    let pitch = caption_widths.fold(size.width, i64::max) + GAP;
    let across = ((ROW_WIDTH + GAP) / pitch).clamp(1, boards.len() as i64);

    let mut panel = SvgPanel::new(heading, across * pitch - GAP);
    panel.explain(&mut atlas);
    for row in boards.chunks(across as usize) {
        let mut markup = String::new();
        for (board, place) in row.iter().zip(0..) {
            let left = place * pitch;
            markup += &text(&board.caption, Point::new(left, CAPTION_SIZE), CAPTION_SIZE, GREY);
            markup += &scaled(&board.markup, Point::new(left, CAPTION_SIZE + 8) - top_left, scale);
        }
        panel.draw(&markup, size.height + CAPTION_SIZE + 4);
    }
    panel.finish(&atlas)
}
