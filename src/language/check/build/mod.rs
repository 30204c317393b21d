//! Lays a blueprint over a drawing: the board, the pieces on it, the variables and the goal.
//!
//! Every `Level` is made here, whether it comes from a file, a judge's input or the generator.

mod alphabet;
mod at_lines;
mod board;
mod builder;
mod constant;
mod drawing;
mod goal;
mod goal_picture;
mod holdings;
mod links;
mod lint;
mod pieces;
mod spares;
mod symbols;
mod tiles;
mod variables;

use super::blueprint::{Blueprint, Trip};
use super::findings::Findings;
use super::grid::GridText;
use crate::base::diagnostic::{Sources, Span};
use crate::language::model::{Cell, Drawing, Expected, Expr, Level, Scalar, TurnList, Type};
use builder::LevelBuilder;
use holdings::Held;

/// `text` is where the drawing is written, if anywhere. `None` if the level has an error.
pub fn level(
    blueprint: &Blueprint,
    drawing: Drawing,
    text: Option<(&Sources, Option<&GridText>)>,
    findings: &mut Findings,
) -> Option<Level> {
    let mut builder = LevelBuilder::new(blueprint, text, findings);
    let held = builder.lay_board(drawing);
    finish(builder, &held)
}

/// The steps that need the whole board.
fn finish<'a>(mut builder: LevelBuilder<'a>, held: &[Held<'a>]) -> Option<Level> {
    builder.lay_links();
    let pieces_are_placed = builder.place_pieces(held);
    builder.set_variables(pieces_are_placed);
    builder.find_usage();
    if pieces_are_placed {
        builder.limit_groups();
    }
    builder.set_goal(pieces_are_placed);
    (!builder.findings.failed).then_some(builder.level)
}

impl Blueprint {
    /// The level that these rules make of another drawing, with other turn lists on some cells, and
    /// other cells for the `start` lines with some spans. `None` if it has errors.
    pub fn build_varied(
        &self,
        drawing: Drawing,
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
            LevelBuilder { starts: &starts, ..LevelBuilder::new(self, None, &mut findings) };
        let held = builder.lay_board(drawing);
        if !signs.is_empty() {
            builder.post_signs(signs.iter().copied());
            if !self.rules.assigns_symbols {
                builder.merge_tiles();
            }
        }
        finish(builder, &held)
    }

    /// A level that takes only the rules and tiles from here: `trip` and `signs` stand in place of
    /// the `start`, `goal`, `at` and `expect` lines. `None` if it has errors.
    pub fn build_trip(
        &self,
        drawing: Drawing,
        signs: impl Iterator<Item = (Cell, TurnList)>,
        trip: Trip,
    ) -> Option<Level> {
        let (start, goal) = trip.lines(self.span);
        let mut findings = Findings::silent();
        let mut builder = LevelBuilder {
            ats: &[],
            starts: &[start],
            goal: Some(&goal),
            ..LevelBuilder::new(self, None, &mut findings)
        };
        builder.parts().expected = Expected::default();
        let held = builder.lay_board(drawing);
        builder.post_signs(signs);
        finish(builder, &held)
    }
}
