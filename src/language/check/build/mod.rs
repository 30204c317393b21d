//! The last step: lays a blueprint over a drawing, to give a `Level`.
//!
//! Every `Level` is made here, whether it comes from a file, a judge's input or the generator. The
//! board is laid first, and then come the links, the pieces, the variables and the goal. A constant
//! expression may read only what is there by the time that it is needed (`constant`).

mod alphabet;
mod at_lines;
mod board;
mod builder;
mod constant;
mod derived_vars;
mod drawing;
mod edges;
mod goal;
mod goal_pattern;
mod goal_picture;
mod holdings;
mod links;
mod lint;
mod list_lengths;
mod maps;
mod overlay;
mod piece_variables;
mod pieces;
mod placement;
mod spares;
mod start_grid;
mod symbols;
mod tiles;
mod var_line;
mod var_room;
mod variables;
mod without_members;
mod without_piece;
mod without_tiles;

use super::blueprint::{Blueprint, Trip};
use super::findings::Findings;
use super::grid::{GridText, ReadGrid};
use super::written::check_expected;
use crate::base::diagnostic::{Sources, Span};
use crate::language::model::{Cell, Drawing, Expected, Expr, Level, Scalar, TurnList, Type};
use builder::LevelBuilder;
use holdings::HeldPiece;

/// Where the pictures of a level of a file are written.
#[derive(Clone, Copy)]
pub struct WrittenGrids<'a> {
    pub sources: &'a Sources,
    /// That of the board, if it is a picture.
    pub text: Option<&'a GridText>,
    /// It is `None` if the level has none, or it could not be read.
    pub start_grid: Option<&'a ReadGrid>,
}

/// Builds a level of a file. Gives `None` if the level has an error.
pub fn level(
    blueprint: &Blueprint,
    drawing: Drawing,
    written: WrittenGrids,
    findings: &mut Findings,
) -> Option<Level> {
    let WrittenGrids { sources, text, start_grid } = written;
    let mut builder = LevelBuilder {
        sources: Some(sources),
        text,
        start_text: start_grid.map(|grid| &grid.text),
        ..LevelBuilder::new(blueprint, findings)
    };
    let mut held = builder.lay_board(drawing);
    builder.add_start_grid(start_grid.map(|grid| &grid.drawing), &mut held);
    let level = finish(builder, &held)?;
    for error in check_expected(&level, sources) {
        findings.report(error);
    }
    if findings.failed { None } else { Some(level) }
}

/// Takes the steps that need the whole board.
fn finish<'a>(mut builder: LevelBuilder<'a>, held: &[HeldPiece<'a>]) -> Option<Level> {
    builder.lay_links();
    let givens = builder.place_pieces(held);
    builder.set_variables(&givens);
    builder.find_usage();
    if builder.pieces_are_placed {
        builder.limit_groups();
    }
    builder.set_goal();
    builder.check_headings();
    if builder.findings.failed { None } else { Some(builder.level) }
}

impl Blueprint {
    /// Builds the level that these rules make of another drawing and `start_grid`. `signs` gives
    /// some cells other turn lists, and `moved` gives other cells to the `start` lines that have
    /// those spans. Gives `None` if the level has an error.
    pub fn build_varied(
        &self,
        drawing: Drawing,
        start_grid: Option<&Drawing>,
        signs: &[(Cell, TurnList)],
        moved: &[(Span, Cell)],
    ) -> Option<Level> {
        let mut findings = Findings::silent();
        let mut starts = self.starts.clone();
        for line in &mut starts {
            if let Some(&(_, cell)) = moved.iter().find(|(span, _)| *span == line.span) {
                line.cell = Expr::constant(Scalar::Cell(cell), Type::Cell, line.cell.span);
            }
        }
        let mut builder =
            LevelBuilder { starts: &starts, ..LevelBuilder::new(self, &mut findings) };
        let mut held = builder.lay_board(drawing);
        builder.add_start_grid(start_grid, &mut held);
        if !signs.is_empty() {
            builder.post_signs(signs.iter().copied());
            if !self.rules.assigns_symbols {
                builder.merge_tiles();
            }
        }
        finish(builder, &held)
    }

    /// Builds a level that takes only the rules and tiles from here: `trip` and `signs` stand in
    /// place of the `start`, `goal`, `at` and `expect` lines. Gives `None` if the level has an
    /// error.
    pub fn build_trip(
        &self,
        drawing: Drawing,
        signs: impl Iterator<Item = (Cell, TurnList)>,
        trip: Trip,
    ) -> Option<Level> {
        let starts = [trip.start_line(self.span)];
        let goal = trip.goal_line(self.span);
        let mut findings = Findings::silent();
        let mut builder = LevelBuilder {
            ats: &[],
            starts: &starts,
            goal: Some(&goal),
            ..LevelBuilder::new(self, &mut findings)
        };
        builder.parts().expected = Expected::default();
        let held = builder.lay_board(drawing);
        builder.post_signs(signs);
        finish(builder, &held)
    }
}
