//! The last step: lays a blueprint over a drawing, to give a `Level`.
//!
//! Every `Level` is made here, whether it comes from a file, a judge's input or the generator. The
//! board is laid first, and then come the links, the pieces, the variables and the goal. A constant
//! expression may read only what is there by the time that it is needed (`constant`).

mod absence;
mod alphabet;
mod at_lines;
mod board;
mod builder;
mod constant;
mod derived;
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
mod signposts;
mod spares;
mod start_grid;
mod survey;
mod symbols;
mod tiles;
mod var_line;
mod var_room;
mod variables;
mod without_members;
mod without_piece;
mod without_tiles;

use super::blueprint::{Blueprint, GoalLine, Trip};
use super::design::Design;
use super::findings::Findings;
use super::grid::{GridText, ReadGrid};
use super::written::check_expected;
use crate::base::diagnostic::Sources;
use crate::language::model::{
    Cell, Drawing, Expected, Expr, ExprKind, Goal, Level, TurnList, Type,
};
use builder::LevelBuilder;
use holdings::HeldPiece;
pub use signposts::Signposts;
pub use survey::LevelSurvey;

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
    builder.note_derived();
    builder.set_goal();
    builder.check_headings();
    if builder.findings.failed { None } else { Some(builder.level) }
}

impl Blueprint {
    /// Builds the level that these rules make of a design. Gives `None` if it has an error.
    pub fn build_varied(&self, design: &Design) -> Option<Level> {
        self.build_design(design, &mut Findings::silent())
    }

    /// Does the same as `build_varied`, but gives the message of the first error.
    pub fn try_varied(&self, design: &Design) -> Result<Level, String> {
        let mut findings = Findings::silent();
        self.build_design(design, &mut findings).ok_or_else(|| {
            let (errors, _) = findings.finish();
            errors
                .into_iter()
                .next()
                .map(|error| error.message)
                .unwrap_or_default()
        })
    }

    fn build_design(&self, design: &Design, findings: &mut Findings) -> Option<Level> {
        let new_goal = self.goal_in(design);
        let mut builder = LevelBuilder {
            design: Some(design),
            goal: new_goal.as_ref().or(self.goal.as_ref()),
            ..LevelBuilder::new(self, findings)
        };
        let mut held = builder.lay_board(design.drawing.clone());
        builder.add_start_grid(design.start_grid.as_ref(), &mut held);
        if !design.signs.is_empty() {
            let drawing = &design.drawing;
            let cells = self.topology_of(drawing).cells().zip(design.signs.iter().copied());
            let is_cell =
                |&(index, _): &(usize, _)| !drawing.symbol_at(index).is_gap_in(self.lattice());
            builder.post_signs(cells.enumerate().filter(is_cell).map(|(_, sign)| sign));
            if !self.rules.assigns_symbols {
                builder.merge_tiles();
            }
        }
        finish(builder, &held)
    }

    /// The goal of a design that gives it another cell. The level keeps its goal as an expression.
    fn goal_in(&self, design: &Design) -> Option<GoalLine> {
        let Some(GoalLine::Rule(Goal::Arrive(written))) = &self.goal else { return None };
        let kind = ExprKind::Constant(design.constant_at(written.span)?.clone());
        Some(GoalLine::Rule(Goal::Arrive(Expr { kind, ty: Type::Cell, span: written.span })))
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
