//! Errors that only a search can find, with the moves that lead to them.

use crate::base::diagnostic::{Diagnostic, counted};
use crate::language::eval::{Fault, Replay, Stop};
use crate::language::model::{Level, Route};

/// The most runs of moves that a diagnostic lists. Of a longer route, the end says most about it.
const MOST_RUNS: usize = 40;

/// The error in the state that a replay has reached, where the search has met one.
pub fn find(mut replay: Replay) -> Diagnostic {
    let stop = first_fault(&mut replay).expect("the evaluator must agree with the search");
    after(replay.machine.level, stop, &replay.route)
}

/// Tests the goal, lists the moves, and tries each, as the search did, until one of those fails.
fn first_fault(replay: &mut Replay) -> Option<Stop> {
    let state = replay.state.clone();
    if let Err(stop) = replay.machine.is_goal(&state) {
        return Some(stop);
    }
    let mut attempts = replay.machine.attempts(&state);
    if attempts.cut_short.is_some() {
        return attempts.cut_short;
    }
    let faulty = attempts.find(|attempt| attempt.fault().is_some())?;
    // The replay makes it too, so that its route ends with this move.
    replay.make(&faulty.choice).err()
}

/// The diagnostic of an error, with a note of the route that leads to it.
pub fn after(level: &Level, stop: Stop, route: &Route) -> Diagnostic {
    let runs: Vec<String> = route.runs().map(|(taken, count)| taken.repeated(count)).collect();
    let when = if runs.is_empty() {
        "at the start".into()
    } else if runs.len() <= MOST_RUNS {
        format!("with the moves: {}", runs.join(" "))
    } else {
        let last_runs = runs[runs.len() - MOST_RUNS..].join(" ");
        format!("in {}, which end: {last_runs}", counted(route.steps.len(), "move"))
    };
    stop.diagnostic(level)
        .note(format!("level \"{}\" gets here {when}", level.name))
}

/// The error of a level whose best solution costs too much to count. It points at the first `cost`.
pub fn cost_overflow(level: &Level) -> Diagnostic {
    let first_cost = level.rules.moves.iter().find_map(|rule| rule.cost.as_ref());
    let span = first_cost.map_or(level.span, |cost| cost.span);
    let mut error = Fault::Overflow.at(span).diagnostic(level);
    error.message = "the cost of the best solution does not fit in 64 bits".into();
    error
}
