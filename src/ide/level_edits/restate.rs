//! Brings a level's `expect` lines up to date. Only what is proved is written.

use super::passage::{closes_line, indentation, opens_line};
use super::rewrite::{Revision, Section};
use crate::base::diagnostic::Span;
use crate::base::limits::Limits;
use crate::compile::compact_world;
use crate::ide::document::Document;
use crate::language::model::{Expected, Level, ReplayClaim, Route};
use crate::language::syntax::INDENT;
use crate::solve::{Outcome, Request, Solution, solve};
use crate::tools::expectations::unmet_lines;

/// So many moves of the usual length fill a line of the text.
const MOVES_TO_A_LINE: usize = 8;

/// An `expect` line that does not hold.
pub struct StaleLine {
    /// Its own place or, if it stands outside the level, that of the level's name.
    pub span: Span,
    /// The line that holds instead. It is `None` if there is none, and the line is to be switched off.
    pub truth: Option<String>,
}

/// A level's lines that do not hold, and the level's whole text once they do.
pub struct Restatement {
    pub stale: Vec<StaleLine>,
    pub text: String,
    /// Whether it also fails a test that stands outside it, and that no line of its own can override.
    pub fails_shared_test: bool,
}

/// Gives `None` if the level has an error, or if the limits leave it open whether some line holds.
pub fn restate(document: &Document, index: usize, limits: &Limits) -> Option<Restatement> {
    let level = document.levels().get(index)?.level.as_ref()?;
    let mut revision = Revision::new(document, index)?;
    let expected = &level.expected;
    let mut stale = Vec::new();
    let mut fails_shared_test = false;
    for mut line in stale_lines(document, level, limits)? {
        if revision.owns(line.span) {
            let text = in_place_of(document, &line);
            revision.replace(line.span, text);
        } else if let Some(truth) = &line.truth
            && !expected.lines_that_may_fail().any(|span| span == line.span)
        {
            // Other levels share the line, and may well meet it.
            revision.add_line(Section::Expectations, truth.clone());
            line.span = level.span;
        } else {
            fails_shared_test = true;
            continue;
        }
        stale.push(line);
    }
    Some(Restatement { stale, text: revision.edit().text, fails_shared_test })
}

fn stale_lines(document: &Document, level: &Level, limits: &Limits) -> Option<Vec<StaleLine>> {
    let expected = &level.expected;
    let mut unmet = unmet_lines(level, &document.sources, limits).ok()?;
    let needs_answer = expected.best.is_some()
        || expected.solutions.is_some()
        || !expected.needs.is_empty()
        || unmet.iter().any(|&span| claims_a_win(expected, span));
    let mut best = None;
    if needs_answer {
        let request = Request { count: expected.solutions.is_some(), ..Request::ROUTE };
        match solve(&compact_world(level), request, limits).outcome {
            Outcome::Solved(solution) => best = Some(solution),
            // A level that cannot be won has nothing that it needs for a win.
            Outcome::Unsolvable(_) => {
                unmet.retain(|&span| expected.needs.iter().all(|need| need.span != span));
                unmet.extend(expected.needs.iter().map(|need| need.span));
            }
            Outcome::Found(_) | Outcome::Stopped(_) | Outcome::Error(_) => return None,
        }
    }

    let mut stale = stale_figures(expected, best.as_ref());
    for span in unmet {
        let winner = best.as_ref().filter(|_| claims_a_win(expected, span));
        stale.push(StaleLine { span, truth: winner.map(|best| line_of_moves(&best.route)) });
    }
    Some(stale)
}

fn claims_a_win(expected: &Expected, line: Span) -> bool {
    let mut replays = expected.replays.iter();
    replays.any(|replay| replay.span == line && matches!(replay.claim, ReplayClaim::Wins))
}

/// The lines on the best cost and the number of solutions. `best` is `None` if there is no solution.
fn stale_figures(expected: &Expected, best: Option<&Solution>) -> Vec<StaleLine> {
    let mut stale = Vec::new();
    let cost = best.map(|best| best.cost);
    if let Some(line) = expected.best.filter(|line| !line.claim.allows(cost)) {
        let truth = cost.map_or("expect unsolvable".into(), |cost| format!("expect cost {cost}"));
        stale.push(StaleLine { span: line.span, truth: Some(truth) });
    }
    let count = best.map(|best| best.count.clone()).unwrap_or_default();
    if let Some(line) = expected.solutions.as_ref().filter(|line| line.count != count) {
        stale.push(StaleLine { span: line.span, truth: Some(format!("expect solutions {count}")) });
    }
    stale
}

fn line_of_moves(route: &Route) -> String {
    let moves: Vec<&str> = route.moves().map(|taken| &*taken.text).collect();
    // A symbol may be a quote, which only fences can hold.
    if moves.len() <= MOVES_TO_A_LINE && !moves.concat().contains('"') {
        return format!("expect wins \"{}\"", moves.join(" "));
    }
    let mut text = String::from("expect wins \"\"\"\n");
    for line in moves.chunks(MOVES_TO_A_LINE) {
        text += &format!("{INDENT}{}\n", line.join(" "));
    }
    text + INDENT + "\"\"\""
}

/// A test that no answer can mend becomes a comment, since its author may want to write it anew.
fn in_place_of(document: &Document, StaleLine { span, truth }: &StaleLine) -> String {
    let text = document.text();
    let line = span.bytes();
    let next_line = format!("\n{}", indentation(text, line.start));
    if let Some(truth) = truth {
        return truth.replace('\n', &next_line);
    }
    let lines: Vec<&str> = text[line.clone()].lines().map(str::trim).collect();
    let before = if opens_line(text, line.start) { "" } else { &next_line };
    let after = if closes_line(text, line.end) { "" } else { &next_line };
    format!("{before}// {}{after}", lines.join(&format!("{next_line}// ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &str = "tile '.'\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\n\
        grid 2 x 2 of '.'\ngoal (2, 2)\n";

    fn restated(text: &str) -> String {
        let document = Document::of(&format!("{RULES}{text}"));
        restate(&document, 0, &Limits::default()).unwrap().text
    }

    fn level(lines: &str) -> String {
        format!("level \"a\" {{\n    {}\n}}", lines.replace('\n', "\n    "))
    }

    #[test]
    fn each_stale_line_becomes_true_and_the_others_stay() {
        for (old, new) in [
            ("expect cost 3 // par", "expect cost 2 // par"),
            ("expect cost 1..2\nexpect solutions 1", "expect cost 1..2\nexpect solutions 2"),
            ("expect unsolvable", "expect cost 2"),
            ("goal false\nexpect solvable", "goal false\nexpect unsolvable"),
            ("expect wins \"go(S)\"", "expect wins \"go(E) go(S)\""),
            ("expect refused \"go(S)\"", "// expect refused \"go(S)\""),
            ("goal false\nexpect needs go", "goal false\n// expect needs go"),
        ] {
            assert_eq!(restated(&level(old)), level(new));
        }
    }

    #[test]
    fn a_shared_line_is_overridden() {
        let text = format!("expect cost 9\n{}", level("goal (1, 2)"));
        assert_eq!(restated(&text), level("goal (1, 2)\nexpect cost 1"));
    }

    #[test]
    fn nothing_is_written_without_a_proof() {
        let text = "board none\nvar n: 0..999 = 0\nmove up { n += 1 }\ngoal n * n == 810000\nexpect cost 1";
        let limits = Limits::default().at_most_states(5);
        assert!(restate(&Document::of(text), 0, &limits).is_none());
    }
}
