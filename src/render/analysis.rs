//! What `analyze` and `verify` say about a level.

use super::answer::{advice, heading, summary};
use super::board::{View, indented};
use super::moves;
use super::style::{Ink, Style};
use crate::analysis::{Analysis, Survey, Verdict, Verified};
use crate::diagnostic::{counted, grouped};
use crate::eval::World;
use crate::model::{Cell, Level, Route};
use crate::scene::{Scene, Stage};
use crate::solve::Outcome;

const MOST_CELLS: usize = 8;
const LABEL_WIDTH: usize = 18;

fn row(label: &str, value: &str) -> String {
    format!("  {label:LABEL_WIDTH$} {value}\n")
}

fn route_row(label: &str, level: &Level, route: &Route, style: Style) -> String {
    let list = moves::list(level, route, &" ".repeat(LABEL_WIDTH + 3), style);
    row(label, if route.steps.is_empty() { "no move at all" } else { list.trim() })
}

fn cells(cells: &[Cell]) -> String {
    let shown: Vec<String> = cells.iter().take(MOST_CELLS).map(Cell::to_string).collect();
    match cells.len() {
        0 => "none".into(),
        count => format!(
            "{}: {}{}",
            grouped(count),
            shown.join(" "),
            if count > MOST_CELLS { " ..." } else { "" }
        ),
    }
}

pub fn analysis(level: &Level, analysis: &Analysis, style: Style) -> String {
    let mut text = heading(&level.name, &summary(Some(&analysis.outcome), style), style);
    if let Outcome::Solved(solution) = &analysis.outcome {
        text += &row("best solutions", &grouped(&solution.count));
        if solution.listed.is_empty() {
            text += &route_row("the first", level, &solution.route, style);
        }
        for (route, number) in solution.listed.iter().zip(1..) {
            text += &route_row(&format!("solution {number}"), level, route, style);
        }
    }
    if let Some(survey) = &analysis.survey {
        text += &survey_rows(level, survey, analysis.outcome.cost().is_some(), style);
    }
    for (name, without) in &analysis.needs {
        let effect = match without.cost() {
            Some(cost) if Some(cost) == analysis.outcome.cost() => {
                "the same cost: not needed".into()
            }
            Some(cost) => format!("dearer: cost {}", grouped(cost)),
            None => summary(Some(without), Style::default()),
        };
        text += &row(&format!("without `{name}`"), &effect);
    }
    match (&analysis.outcome, &analysis.stopped) {
        (Outcome::Stopped(stopped), _) => text + &advice(stopped.limit),
        (_, Some(stopped)) => {
            text + &row("the rest", &style.paint(Ink::Notice, stopped)) + &advice(stopped.limit)
        }
        _ => text,
    }
}

fn survey_rows(level: &Level, survey: &Survey, is_solved: bool, style: Style) -> String {
    let mut text =
        row("reachable states", &grouped(survey.states)) + &row("traps", &grouped(survey.traps));
    if is_solved {
        text.extend(
            survey.way_into_trap.iter().map(|route| route_row("nearest trap", level, route, style)),
        );
        text += &row("forced opening", &counted(survey.forced_moves, "move"));
        text += &row("decisions", &grouped(survey.decisions));
        text += &row("cells revisited", &cells(&survey.revisited));
    }
    text + &row("cells unreached", &cells(&survey.unreached))
}

pub fn verification(world: &World, verified: &Verified, style: Style) -> String {
    let made = format!("{} at cost {}", counted(verified.moves, "move"), grouped(verified.cost));
    let (ink, verdict, rest) = match &verified.verdict {
        Verdict::Wins(_) if verified.is_best() == Some(true) => {
            (Ink::Good, "wins", format!(" in {made}, which is the best"))
        }
        Verdict::Wins(Outcome::Solved(best)) => {
            let best = format!(
                "{} at cost {}",
                counted(best.route.steps.len(), "move"),
                grouped(best.cost)
            );
            (Ink::Good, "wins", format!(" in {made}; the best is {best}"))
        }
        Verdict::Wins(other) => (
            Ink::Good,
            "wins",
            format!(" in {made}; the search for the best {}", summary(Some(other), style)),
        ),
        Verdict::FallsShort => {
            (Ink::Bad, "does not win", format!(": the goal is not met after {made}"))
        }
        Verdict::Fails(_) => (
            Ink::Bad,
            "does not win",
            format!(": move {} cannot be made from here", grouped(verified.moves + 1)),
        ),
    };
    let head = heading(&world.level.name, &(style.paint(ink, verdict) + &rest), style);
    if matches!(verified.verdict, Verdict::Wins(_)) {
        return head;
    }
    let stage = Stage::new(world);
    let scene = Scene::new(&stage, &verified.state);
    let view = View { goals: &world.goal_cells(), shows_doors: true, ..View::new(&scene) };
    format!("{head}\n{}\n", indented(&view.draw(style).0))
}
