//! A solution as a strip of small boards: the start, and one after each move.

use super::figure::SvgFigure;
use super::painter::Painter;
use super::panel::{PanelHeading, SvgPanel};
use super::series::drawn_together;
use super::stages::marks_of_move;
use super::strip::{CaptionedBoard, Strip};
use crate::language::model::Route;
use crate::present::play::Narrator;
use crate::present::scene::Stage;

pub fn steps(stage: &Stage, route: &Route, heading: PanelHeading) -> SvgPanel {
    let painter = &Painter::new(stage);
    let mut atlas = heading.atlas(painter);
    let mut states = vec![stage.world.start()];
    let mut marks = vec![String::new()];
    for narrated in Narrator::new(stage).narrate(route) {
        marks.push(marks_of_move(painter, &narrated));
        states.push(narrated.after);
    }
    let mut figures = Vec::new();
    for (board, marks) in drawn_together(&mut atlas, &states).into_iter().zip(&marks) {
        figures.push(SvgFigure::of_board(painter, &(board + marks)));
    }

    let moves = route
        .moves()
        .zip(1..)
        .map(|(taken, number)| format!("{number}. {}", taken.text));
    let mut boards = Vec::new();
    for (caption, figure) in ["start".into()].into_iter().chain(moves).zip(&figures) {
        boards.push(CaptionedBoard { number: None, caption: vec![caption], figure });
    }
    let strip = Strip::new(boards);
    let mut panel = SvgPanel::new(heading, strip.width());
    panel.explain(&mut atlas);
    strip.add_to(&mut panel);
    panel.finish(&atlas)
}
