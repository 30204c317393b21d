//! A grounded task as text, for tests and for whoever is changing the grounder.

use std::fmt::Write;

use super::case::GroundCase;
use super::grounded_task::GroundedTask;
use crate::compile::task::SlotId;

impl GroundedTask<'_> {
    /// A line for the start, for each case of a move that changes an observed slot, and for each
    /// case of a condition. `names` has the name of each slot.
    pub fn print(&self, names: &[String], observed: Vec<SlotId>) -> String {
        let mut out = String::new();
        let start = names
            .iter()
            .zip(&self.start)
            .map(|(name, value)| format!("{name} = {value}"));
        _ = writeln!(out, "start: {}", start.collect::<Vec<_>>().join(", "));

        let moves = self.moves(observed).expect("the moves are few enough to print");
        for case in moves.cases() {
            _ = write!(out, "move: when {}; cost {}", precondition(case, names), case.cost);
            for change in &case.changes {
                _ = write!(out, "; {} := {}", names[change.slot], change.to);
            }
            out.push('\n');
        }

        let conditions = [
            ("goal", &self.goal),
            ("error", &self.errors),
            ("unknown goal", &self.unknown_goal),
            ("unknown moves", &self.unknown_moves),
        ];
        for (label, cases) in conditions {
            for case in cases {
                _ = writeln!(out, "{label}: when {}", precondition(case, names));
            }
        }
        out
    }
}

/// What a case asks of the slots that it constrains.
fn precondition(case: &GroundCase, names: &[String]) -> String {
    let mut tests = Vec::new();
    for (slot, name) in names.iter().enumerate() {
        let Some(values) = case.values(slot).filter(|values| !values.is_full()) else { continue };
        let values: Vec<String> = values.ones().map(|value| value.to_string()).collect();
        tests.push(match &values[..] {
            [only] => format!("{name} = {only}"),
            _ => format!("{name} in {{{}}}", values.join(", ")),
        });
    }
    if tests.is_empty() { "true".into() } else { tests.join(", ") }
}
