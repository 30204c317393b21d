//! A list of moves, in a form that `verify` reads back.

use std::ops::Range;

use super::style::{Ink, Style, clean};
use super::variables;
use super::wrap::wrap;
use crate::base::diagnostic::counted;
use crate::language::eval::{Replay, World};
use crate::language::model::{Level, Move, Route, Scalar, Taken};
use crate::present::scene::piece_label;

/// The columns of a line of moves.
const WIDTH: usize = 88;
/// A longer list would scroll the picture far out of sight, so only its two ends are shown.
const MOST_RUNS: usize = 600;
const RUNS_AT_AN_END: usize = 24;

/// One move, made some times in a row.
struct MoveRun<'r> {
    taken: &'r Taken,
    count: usize,
}

/// The moves of a route. A member of a group is written as its cell, so a comment says which it is.
pub fn list(level: &Level, route: &Route, indent: &str, style: Style) -> String {
    let runs: Vec<MoveRun> = route.runs().map(|(taken, count)| MoveRun { taken, count }).collect();
    let comment = |run: usize| members(level, &runs[run].taken.choice);
    shortened(&runs, comment, indent, style)
}

/// As `list`; but without a board to show them, the variables are written after each move.
pub fn solution(world: &World, route: &Route, indent: &str, style: Style) -> String {
    if !world.level.rules.is_boardless {
        return list(world.level, route, indent, style);
    }
    let runs: Vec<MoveRun> = route.moves().map(|taken| MoveRun { taken, count: 1 }).collect();
    let mut replay = Replay::new(world, world.start());
    let values_after = |run: usize| {
        // The replay catches up with any moves that were left out. None of them is refused.
        for unmade in &runs[replay.route.steps.len()..=run] {
            _ = replay.make(&unmade.taken.choice);
        }
        variables::written(world, &replay.state)
    };
    shortened(&runs, values_after, indent, style)
}

/// `comment` is given the index of each run that is shown, in order.
fn shortened(
    runs: &[MoveRun],
    mut comment: impl FnMut(usize) -> String,
    indent: &str,
    style: Style,
) -> String {
    let mut part = |shown: Range<usize>| {
        let comments: Vec<String> = shown.clone().map(&mut comment).collect();
        lines(&runs[shown], &comments, indent, style)
    };
    if runs.len() <= MOST_RUNS {
        return part(0..runs.len());
    }
    let hidden = RUNS_AT_AN_END..runs.len() - RUNS_AT_AN_END;
    let first = part(0..hidden.start);
    let last = part(hidden.end..runs.len());
    let hidden_moves: usize = runs[hidden].iter().map(|run| run.count).sum();
    let more = counted(hidden_moves, "more move");
    let gap = style.paint(Ink::Faint, format_args!("... {more}; `--json` lists them all ..."));
    format!("{first}{indent}{gap}\n{last}")
}

/// If any run has a comment, each has a line of its own.
fn lines(runs: &[MoveRun], comments: &[String], indent: &str, style: Style) -> String {
    let texts: Vec<String> = runs
        .iter()
        .map(|run| clean(&run.taken.repeated(run.count)).into())
        .collect();
    if comments.iter().all(String::is_empty) {
        return wrap(texts.iter().map(String::as_str), indent, WIDTH);
    }
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let mut lines = String::new();
    for (text, comment) in texts.iter().zip(comments) {
        if comment.is_empty() {
            lines += &format!("{indent}{text}\n");
        } else {
            let comment = style.paint(Ink::Faint, format_args!("// {}", clean(comment)));
            lines += &format!("{indent}{text:width$}  {comment}\n");
        }
    }
    lines
}

/// The names of the members of groups among a move's parameters.
pub fn members(level: &Level, choice: &Move) -> String {
    let mut labels = Vec::new();
    for &arg in choice.args() {
        if let Scalar::Piece(body, _) = arg
            && level.bodies[body].group.is_some()
        {
            labels.push(piece_label(level, body));
        }
    }
    labels.join(", ")
}
