//! Works out what a level's lines say of its board, for an editor. The level may have errors.

use super::builder::LevelBuilder;
use super::constant::Built;
use crate::base::diagnostic::Span;
use crate::language::check::blueprint::{Blueprint, GoalLine};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Drawing, Expr, Goal, Scalar, Type, Value};

/// As much of a level as is known before its pieces are placed.
pub struct LevelSurvey {
    pub board: Board,
    /// The value of each cell, heading and end of a link, in the order of the text.
    values: Vec<(Span, Scalar)>,
}

impl LevelSurvey {
    pub fn new(blueprint: &Blueprint, drawing: &Drawing) -> Self {
        let mut findings = Findings::silent();
        // This keeps the evaluator from any expression that has an error.
        findings.failed = true;
        let mut builder = LevelBuilder::new(blueprint, &mut findings);
        builder.lay_board(drawing.clone());

        let mut values: Vec<(Span, Scalar)> = Vec::new();
        let mut reader = builder.constants();
        for expr in written_places(blueprint) {
            if let Some(Value::Scalar(value)) = reader.value(expr, &[], Built::Attributes, "") {
                let place = values.partition_point(|(span, _)| *span < expr.span);
                values.insert(place, (expr.span, value));
            }
        }
        Self { board: builder.level.board.clone(), values }
    }

    /// The value of the expression that is written here.
    pub fn value_at(&self, written: Span) -> Option<Scalar> {
        let start = Span { end: written.start, ..written };
        let place = self.values.partition_point(|(span, _)| *span < start);
        let &(span, value) = self.values.get(place)?;
        written.contains(span).then_some(value)
    }
}

fn written_places(blueprint: &Blueprint) -> Vec<&Expr> {
    let mut exprs: Vec<&Expr> = blueprint.at_cells().collect();
    for line in &blueprint.starts {
        exprs.push(&line.cell);
        exprs.extend(&line.heading);
    }
    for link in blueprint.links.iter().flat_map(|line| &line.links) {
        exprs.push(&link.from);
        exprs.push(&link.to);
    }
    if let Some(GoalLine::Rule(Goal::Arrive(goal))) = &blueprint.goal
        && goal.ty == Type::Cell
    {
        exprs.push(goal);
    }
    exprs
}
