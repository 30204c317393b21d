//! A list of moves, in a form that `verify` reads back.

use std::ops::Range;

use super::style::{Ink, Style, clean, wrap};
use super::variables;
use crate::base::diagnostic::counted;
use crate::language::eval::{Replay, World};
use crate::language::model::{Level, Move, Route, Scalar, Taken};
use crate::present::scene::piece_label;

const WIDTH: usize = 88;
/// A longer list shows only so many runs from each end.
const MOST_RUNS: usize = 600;
const RUNS_AT_AN_END: usize = 24;

pub fn list(level: &Level, route: &Route, indent: &str, style: Style) -> String {
    // A member is written as its cell, so a comment says which one that is.
    let runs: Vec<(&Taken, usize)> = route.runs().collect();
    shortened(&runs, |run| members(level, &runs[run].0.choice), indent, style)
}

/// As `list`; but without a board, each move has the variables after it.
pub fn solution(world: &World, route: &Route, indent: &str, style: Style) -> String {
    if !world.level.rules.is_boardless {
        return list(world.level, route, indent, style);
    }
    let runs: Vec<(&Taken, usize)> = route.moves().map(|taken| (taken, 1)).collect();
    let mut replay = Replay::new(world, world.start());
    let values_after = |run: usize| {
        let unmade = &runs[replay.route.steps.len()..=run];
        for (taken, _) in unmade.iter() {
            _ = replay.make(&taken.choice);
        }
        variables::written(world, &replay.state)
    };
    shortened(&runs, values_after, indent, style)
}

/// `comment` is asked about the runs that are shown, in order.
fn shortened(
    runs: &[(&Taken, usize)],
    mut comment: impl FnMut(usize) -> String,
    indent: &str,
    style: Style,
) -> String {
    let mut part = |shown: Range<usize>| {
        lines(&runs[shown.clone()], &shown.map(&mut comment).collect::<Vec<_>>(), indent, style)
    };
    if runs.len() <= MOST_RUNS {
        return part(0..runs.len());
    }
    let hidden = RUNS_AT_AN_END..runs.len() - RUNS_AT_AN_END;
    let first = part(0..hidden.start);
    let last = part(hidden.end..runs.len());
    let hidden = counted(runs[hidden].iter().map(|(_, count)| count).sum::<usize>(), "more move");
    let gap = style.paint(Ink::Faint, format_args!("... {hidden}; `--json` lists them all ..."));
    format!("{first}{indent}{gap}\n{last}")
}

fn lines(runs: &[(&Taken, usize)], comments: &[String], indent: &str, style: Style) -> String {
    let texts: Vec<String> = runs
        .iter()
        .map(|(taken, count)| clean(&taken.repeated(*count)).into_owned())
        .collect();
    if comments.iter().all(String::is_empty) {
        return wrap(texts.iter().map(String::as_str), indent, WIDTH);
    }
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let line = |(text, comment): (&String, &String)| {
        if comment.is_empty() {
            format!("{indent}{text}\n")
        } else {
            format!(
                "{indent}{text:width$}  {}\n",
                style.paint(Ink::Faint, format_args!("// {}", clean(comment)))
            )
        }
    };
    texts.iter().zip(comments).map(line).collect()
}

/// The members of groups among a move's parameters.
pub fn members(level: &Level, choice: &Move) -> String {
    let label = |arg: &Scalar| match *arg {
        Scalar::Piece(body, _) if level.bodies[body].group.is_some() => {
            Some(piece_label(level, body))
        }
        _ => None,
    };
    choice.args().iter().filter_map(label).collect::<Vec<_>>().join(", ")
}
