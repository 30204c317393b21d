//! Holds an outcome against a level's `expect` lines.

use num_bigint::BigUint;

use crate::base::diagnostic::{Code, Diagnostic, counted, grouped};
use crate::language::model::Level;
use crate::solve::Outcome;

/// The solutions must have been counted if the level expects a number of them.
pub fn unmet_expectations(level: &Level, outcome: &Outcome) -> Vec<Diagnostic> {
    let count = match outcome {
        Outcome::Solved(solution) => &solution.count,
        Outcome::Unsolvable(_) => &BigUint::ZERO,
        _ => return Vec::new(),
    };
    let expected = &level.expected;
    let mut unmet = Vec::new();
    let mut fail = |span, found: String, line: String| {
        let help =
            format!("if the level is as you want it, write `{line}`; `maze solve` shows why");
        unmet.push(
            Diagnostic::error(
                Code::FailedExpect,
                span,
                format!("level \"{}\" {found}", level.name),
            )
            .help(help),
        );
    };
    let span = match expected.cost {
        Some((cost, span)) => (cost != outcome.cost()).then_some(span),
        None => (outcome.cost().is_none() && expected.solutions.is_none()).then_some(level.span),
    };
    match (span, outcome.cost()) {
        (Some(span), Some(cost)) => fail(
            span,
            format!("can be solved at cost {}", grouped(cost)),
            format!("expect cost {cost}"),
        ),
        (Some(span), None) => fail(span, "is unsolvable".into(), "expect unsolvable".into()),
        (None, _) => {}
    }
    if let Some((_, span)) = expected.solutions.as_ref().filter(|(wanted, _)| wanted != count) {
        fail(
            *span,
            format!("has {}", counted(count, "best solution")),
            format!("expect solutions {count}"),
        );
    }
    unmet
}
