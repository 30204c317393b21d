//! Holds a level against its `expect` lines.
//!
//! `replays` checks the lines that have moves, and `condition` the state that those lead to.
//! `searches` checks the lines that speak of solutions.

mod condition;
mod replays;
mod searches;

use crate::base::diagnostic::{Diagnostic, Sources, Span};
use crate::base::limits::{Limit, Limits, Stopped};
use crate::compile::compact_world;
use crate::language::eval::World;
use crate::language::model::Level;
use crate::solve::{Answer, solve};

/// What came of testing a level.
#[derive(Default)]
pub struct TestReport {
    /// There is none if no line needs a search. If a limit stopped any of the work, it says so.
    pub answer: Option<Answer>,
    /// An error for each line that does not hold, or that meets an error in the rules.
    pub unmet: Vec<Diagnostic>,
}

impl From<Stopped> for TestReport {
    fn from(stopped: Stopped) -> Self {
        Self { answer: Some(stopped.into()), unmet: Vec::new() }
    }
}

/// Checks every `expect` line of a level. `sources` has their text.
pub fn test_level(world: &World, sources: &Sources, limits: &Limits) -> TestReport {
    let mut report = TestReport::default();
    if let Err(stopped) = fill_report(&mut report, world, sources, limits) {
        report.answer = Some(stopped.into());
    }
    report
}

/// The lines with moves, and the `needs` lines, that a solvable level does not meet.
pub fn unmet_lines(level: &Level, sources: &Sources, limits: &Limits) -> Result<Vec<Span>, Limit> {
    let mut unmet = Vec::new();
    if level.expected.lines_that_may_fail().next().is_none() {
        // To make a world can take far longer than to solve the level.
        return Ok(unmet);
    }
    let world = compact_world(level);
    for replay in &level.expected.replays {
        if replays::check(&world, replay, sources, limits)?.is_some() {
            unmet.push(replay.span);
        }
    }
    for need in &level.expected.needs {
        let error = searches::check_need(level, need, limits).map_err(|stopped| stopped.limit)?;
        if error.is_some() {
            unmet.push(need.span);
        }
    }
    Ok(unmet)
}

fn fill_report(
    report: &mut TestReport,
    world: &World,
    sources: &Sources,
    limits: &Limits,
) -> Result<(), Stopped> {
    let level = world.level;
    for replay in &level.expected.replays {
        let error = replays::check(world, replay, sources, limits).map_err(|limit| Stopped {
            limit,
            ruled_out: None,
            states: 0,
        })?;
        report.unmet.extend(error);
    }

    let Some(request) = searches::request_for(&level.expected) else { return Ok(()) };
    let outcome = &report.answer.insert(solve(world, request, limits)).outcome;
    report.unmet.extend(searches::contradicted(level, outcome));
    if outcome.route().is_some() {
        for need in &level.expected.needs {
            report.unmet.extend(searches::check_need(level, need, limits)?);
        }
    }
    Ok(())
}
