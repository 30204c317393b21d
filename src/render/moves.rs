//! A list of moves, in a form that `verify` reads back.

use super::looks::piece_label;
use super::style::{Ink, Style, clean, wrap};
use crate::diagnostic::counted;
use crate::model::{Level, Move, Route, Scalar, Taken};

const WIDTH: usize = 88;
/// A longer list shows only so many runs from each end.
const MOST_RUNS: usize = 600;
const RUNS_AT_AN_END: usize = 24;

pub fn list(level: &Level, route: &Route, indent: &str, style: Style) -> String {
    let runs: Vec<(&Taken, usize)> = route.runs().collect();
    if runs.len() <= MOST_RUNS {
        return lines(level, &runs, indent, style);
    }
    let (first, rest) = runs.split_at(RUNS_AT_AN_END);
    let (hidden, last) = rest.split_at(rest.len() - RUNS_AT_AN_END);
    let hidden = counted(hidden.iter().map(|(_, count)| count).sum::<usize>(), "more move");
    let gap = style.paint(Ink::Faint, format_args!("... {hidden}; `--json` lists them all ..."));
    format!(
        "{}{indent}{gap}\n{}",
        lines(level, first, indent, style),
        lines(level, last, indent, style)
    )
}

/// A member is written as its cell, so a comment says which one that is.
fn lines(level: &Level, runs: &[(&Taken, usize)], indent: &str, style: Style) -> String {
    let texts: Vec<String> =
        runs.iter().map(|(taken, count)| clean(&taken.repeated(*count)).into_owned()).collect();
    let comments: Vec<String> =
        runs.iter().map(|(taken, _)| members(level, &taken.choice)).collect();
    if comments.iter().all(String::is_empty) {
        return wrap(texts.iter().map(String::as_str), indent, WIDTH);
    }
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
    let line = |(text, comment): (&String, &String)| match comment.is_empty() {
        true => format!("{indent}{text}\n"),
        false => format!(
            "{indent}{text:width$}  {}\n",
            style.paint(Ink::Faint, format_args!("// {}", clean(comment)))
        ),
    };
    texts.iter().zip(&comments).map(line).collect()
}

/// The members of groups among a move's parameters.
pub fn members(level: &Level, choice: &Move) -> String {
    let Move::Rule(_, args) = choice else { return String::new() };
    let label = |arg: &Scalar| match *arg {
        Scalar::Piece(body, _) if level.bodies[body].group.is_some() => {
            Some(piece_label(level, body))
        }
        _ => None,
    };
    args.iter().filter_map(label).collect::<Vec<_>>().join(", ")
}
