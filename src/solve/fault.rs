//! Errors that only a search can find, with the moves that lead to them.

use crate::base::diagnostic::{Diagnostic, counted};
use crate::language::eval::{Fault, Replay, Stop};
use crate::language::model::{Level, Route};

/// The most runs of moves that a diagnostic lists.
const MOST_RUNS: usize = 40;

/// The error in the state that a replay has reached.
pub fn find(mut replay: Replay) -> Diagnostic {
    let level = replay.machine.level;
    let state = replay.state.clone();
    let mut choices = Vec::new();
    let machine = &mut replay.machine;
    let in_state = machine
        .is_goal(&state)
        .and_then(|_| machine.choices(&state, &mut choices))
        .err();
    let stop = in_state.or_else(|| {
        let faulty = choices.iter().find(|choice| {
            replay
                .machine
                .make(choice, &mut state.clone())
                .is_err_and(|stop| stop.is_fault())
        });
        replay.make(faulty?).err()
    });
    after(level, stop.expect("the evaluator must agree with the search"), &replay.route)
}

pub fn after(level: &Level, stop: Stop, route: &Route) -> Diagnostic {
    let runs: Vec<String> = route.runs().map(|(taken, count)| taken.repeated(count)).collect();
    let when = match runs.len().checked_sub(MOST_RUNS) {
        _ if runs.is_empty() => "at the start".into(),
        Some(hidden @ 1..) => format!(
            "in {}, which end: {}",
            counted(route.steps.len(), "move"),
            runs[hidden..].join(" ")
        ),
        _ => format!("with the moves: {}", runs.join(" ")),
    };
    stop.diagnostic(level)
        .note(format!("level \"{}\" gets here {when}", level.name))
}

pub fn too_dear(level: &Level) -> Diagnostic {
    let span = level
        .rules
        .moves
        .iter()
        .find_map(|rule| Some(rule.cost.as_ref()?.span));
    let mut error = Fault::Overflow.at(span.unwrap_or(level.span)).diagnostic(level);
    error.message = "the cost of the best solution does not fit in 64 bits".into();
    error
}
