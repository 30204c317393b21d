//! Checks the `expect` lines that need a search: those on the best cost, on solutions and on needs.

use num_bigint::BigUint;

use crate::base::diagnostic::{Code, Diagnostic, Span, counted, grouped};
use crate::base::limits::{Limits, Stopped};
use crate::compile::compact_world;
use crate::language::model::{CostClaim, Expected, ExpectedNeed, Level, Route};
use crate::solve::{Outcome, Request, solve};
use crate::tools::ablation::Ingredient;

/// The most moves of a route that a message quotes.
const MOST_QUOTED: usize = 20;

/// The least search that decides a level's lines, if they need one.
pub fn request_for(expected: &Expected) -> Option<Request> {
    if expected.solutions.is_some() {
        return Some(Request { count: true, ..Request::ROUTE });
    }
    match expected.best.map(|best| best.claim) {
        Some(CostClaim::Solvable) => Some(Request::ANY),
        Some(CostClaim::Unsolvable | CostClaim::Between { .. }) => Some(Request::ROUTE),
        None if !expected.needs.is_empty() => Some(Request::ANY),
        None if expected.replays.is_empty() => Some(Request::ROUTE),
        None => None,
    }
}

/// An error for each line that the outcome of `request_for`'s search contradicts.
pub fn contradicted(level: &Level, outcome: &Outcome) -> Vec<Diagnostic> {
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
    let expected = &level.expected;
    match (expected.best, expected.needs.first()) {
        (Some(best), _) if !best.claim.allows(found) => Some(best.span),
        _ if found.is_some() => None,
        (_, Some(need)) => Some(need.span),
        // A level that has no `expect` line is expected to be solvable.
        (None, None) if expected.solutions.is_none() => Some(level.span),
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

/// The error of an `expect needs` line, if the level can be solved without what it names.
pub fn check_need(
    level: &Level,
    need: &ExpectedNeed,
    limits: &Limits,
) -> Result<Option<Diagnostic>, Stopped> {
    let ingredient = Ingredient::from(need.needed);
    let name = ingredient.name(level);
    let Some(lessened) = ingredient.taken_from(level) else {
        let message = format!("level \"{}\" cannot be built without `{name}`", level.name);
        let error = Diagnostic::error(Code::FailedExpect, need.span, message)
            .note("an attribute, a start value or a `start` is worked out from it");
        return Ok(Some(error.help("remove the line")));
    };
    let route = match solve(&compact_world(&lessened), Request::ANY, limits).outcome {
        Outcome::Unsolvable(_) => return Ok(None),
        // What the search has ruled out is not about the level as it is written.
        Outcome::Stopped(stopped) => return Err(Stopped { ruled_out: None, ..stopped }),
        Outcome::Error(error) => {
            return Ok(Some(error.related(need.span, format!("met without `{name}`"))));
        }
        Outcome::Solved(solution) => solution.route,
        Outcome::Found(found) => found.route,
    };
    let message = format!("level \"{}\" can be solved without `{name}`", level.name);
    let error = Diagnostic::error(Code::FailedExpect, need.span, message).note(way_round(&route));
    Ok(Some(error.help("change the level so that this way fails, or remove the line")))
}

/// Quotes a route that should not have won.
fn way_round(route: &Route) -> String {
    if route.steps.is_empty() {
        return "the start then meets the goal".into();
    }
    let moves: Vec<&str> = route.moves().take(MOST_QUOTED).map(|taken| &*taken.text).collect();
    let rest = if route.steps.len() > MOST_QUOTED { " ..." } else { "" };
    format!("it is won in {}: {}{rest}", counted(route.steps.len(), "move"), moves.join(" "))
}
