//! Holds an outcome against a level's `expect` lines.

use num_bigint::BigUint;

use crate::base::diagnostic::{Code, Diagnostic, Span, counted, grouped};
use crate::language::model::Level;
use crate::solve::Outcome;

/// An error for each expectation that the outcome contradicts. The solutions must have been counted
/// if the level expects a number of them.
pub fn unmet_expectations(level: &Level, outcome: &Outcome) -> Vec<Diagnostic> {
    let count = match outcome {
        Outcome::Solved(solution) => &solution.count,
        Outcome::Unsolvable(_) => &BigUint::ZERO,
        Outcome::Found(_) | Outcome::Stopped(_) | Outcome::Error(_) => return Vec::new(),
    };
    let mut errors = Vec::new();
    if let Some(span) = contradicted_cost(level, outcome.cost()) {
        errors.push(match outcome.cost() {
            Some(cost) => {
                let found = format!("can be solved at cost {}", grouped(cost));
                unmet(level, span, &found, &format!("expect cost {cost}"))
            }
            None => unmet(level, span, "is unsolvable", "expect unsolvable"),
        });
    }
    if let Some(wanted) = &level.expected.solutions
        && wanted.count != *count
    {
        let found = format!("has {}", counted(count, "best solution"));
        errors.push(unmet(level, wanted.span, &found, &format!("expect solutions {count}")));
    }
    errors
}

/// The place that expects another cost than `found`, which is `None` for an unsolvable level.
fn contradicted_cost(level: &Level, found: Option<u64>) -> Option<Span> {
    match level.expected.cost {
        Some((cost, span)) if cost != found => Some(span),
        // A level that has no `expect` line is expected to be solvable.
        None if found.is_none() && level.expected.solutions.is_none() => Some(level.span),
        _ => None,
    }
}

/// `true_line` is the `expect` line that would hold.
fn unmet(level: &Level, span: Span, found: &str, true_line: &str) -> Diagnostic {
    let message = format!("level \"{}\" {found}", level.name);
    let help =
        format!("if the level is as you want it, write `{true_line}`; `maze solve` shows why");
    Diagnostic::error(Code::FailedExpect, span, message).help(help)
}
