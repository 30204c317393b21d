//! The captions of stages, and the notes that say how to read them.

use std::ops::Range;

use super::cut::RouteCut;
use super::line::MarkedLine;
use super::plan::MarkPlan;
use crate::base::diagnostic::grouped;
use crate::present::play::NarratedMove;
use crate::present::scene::{Readout, Stage};

/// "move 5", or "moves 5–9".
pub fn span(moves: &Range<usize>) -> String {
    if moves.len() == 1 {
        format!("move {}", grouped(moves.end))
    } else {
        format!("moves {}–{}", grouped(moves.start + 1), grouped(moves.end))
    }
}

/// Which moves a stage has, and what its marks leave open. A picture that needs no words has none.
pub fn caption(cut: &RouteCut, number: Option<usize>) -> String {
    let explanation = explanation(&cut.plan);
    let is_numbered_as_its_move = cut.moves.len() == 1 && number == Some(cut.moves.end);
    match number {
        None if explanation.is_empty() => explanation,
        _ if explanation.is_empty() => span(&cut.moves),
        _ if is_numbered_as_its_move && cut.plan.lines[0].points.is_empty() => explanation,
        _ => format!("{}: {explanation}", span(&cut.moves)),
    }
}

/// "press", or "(2)(4) pull; P = press". It may be empty.
fn explanation(plan: &MarkPlan) -> String {
    let lines = &plan.lines;
    if lines.iter().all(|line| line.points.is_empty()) {
        return in_turn(lines);
    }
    let mut clauses = Vec::new();
    for remark in plan.remarks() {
        let numbered = lines.iter().zip(1_usize..);
        let with_it = numbered.filter(|(line, _)| line.remark.as_deref() == Some(remark));
        let numbers: Vec<String> = with_it.map(|(_, number)| format!("({number})")).collect();
        let is_of_all = numbers.len() == lines.len();
        clauses.push(if is_of_all {
            remark.into()
        } else {
            format!("{} {remark}", numbers.concat())
        });
    }
    for (letter, words) in &plan.key {
        clauses.push(format!("{letter} = {words}"));
    }
    clauses.join("; ")
}

/// "tilt north, tilt west ×2".
fn in_turn(lines: &[MarkedLine]) -> String {
    let mut runs = Vec::new();
    for run in lines.chunk_by(|a, b| a.remark == b.remark) {
        let words = run[0].remark.as_deref().unwrap_or_default();
        runs.push(if run.len() == 1 { words.into() } else { format!("{words} ×{}", run.len()) });
    }
    runs.join(", ")
}

/// A move, and the new value of each variable that it changes: "cross goat → bank: east".
pub fn with_changes(stage: &Stage, narrated: &NarratedMove) -> String {
    let mut changes = Vec::new();
    for gauge in &stage.gauges {
        let after = gauge.read(&stage.reader, &narrated.after);
        if let Readout::Words { lines, .. } = &after
            && after != gauge.read(&stage.reader, &narrated.before)
        {
            changes.push(format!("{}: {}", gauge.name, lines.join(", ")));
        }
    }
    let words = &narrated.words;
    if changes.is_empty() { words.clone() } else { format!("{words} → {}", changes.join("; ")) }
}

/// A sentence for each kind of mark that some stage has.
pub fn notes(cuts: &[RouteCut]) -> Vec<String> {
    let has_line =
        |test: &dyn Fn(&MarkedLine) -> bool| cuts.iter().any(|cut| cut.plan.lines.iter().any(test));
    let is_numbered = |cut: &RouteCut| {
        cut.plan.lines.len() > 1 && cut.plan.lines.iter().any(|line| !line.points.is_empty())
    };
    let has_unmarked_number = |cut: &RouteCut| {
        is_numbered(cut) && cut.plan.lines.iter().any(|line| line.points.is_empty())
    };
    let changes_floor = |line: &MarkedLine| {
        let mut letters = line.signposts.iter().flat_map(|post| &post.letters);
        letters.any(|(letter, _)| !letter.is_ascii())
    };
    let mut notes = Vec::new();
    let mut note = |applies: bool, sentence: &str| notes.extend(applies.then(|| sentence.into()));
    note(cuts.len() > 1, "Each stage shows how things stand before its moves.");
    note(cuts.iter().any(is_numbered), "Take the numbers on a board in order.");
    note(
        cuts.iter().any(has_unmarked_number),
        "A number that is not on the board is a move that only the caption tells.",
    );
    note(
        has_line(&|line| line.has_strides && !line.stops.is_empty()),
        "A dot on a line is where one move ends.",
    );
    note(
        cuts.iter().any(|cut| !cut.plan.key.is_empty()),
        "A letter in a box is a move that is made on that spot.",
    );
    note(has_line(&changes_floor), "▲ and ▼ lead up and down a floor.");
    note(
        cuts.iter().any(|cut| !cut.wakes.is_empty()),
        "A dotted arrow is something that moves as a result.",
    );
    notes
}
