//! What `analyze` and `verify` say about a level.

use super::answer::{advice, heading, summary};
use super::board::{View, indented};
use super::moves;
use super::style::{Ink, Style};
use crate::base::diagnostic::{counted, grouped};
use crate::language::eval::World;
use crate::language::model::{Cell, Level, Route};
use crate::present::scene::{Scene, Stage};
use crate::solve::{Outcome, Solution};
use crate::tools::analysis::{Analysis, StateFigures};
use crate::tools::verify::{MovesVerdict, Verified};

const MOST_CELLS: usize = 8;
const LABEL_WIDTH: usize = 18;

/// A label and its value.
pub type Figure = (String, String);

fn figure(label: &str, value: impl Into<String>) -> Figure {
    (label.into(), value.into())
}

/// Its later lines are indented to stand under the first, in the terminal.
fn route_figure(label: &str, level: &Level, route: &Route, style: Style) -> Figure {
    let list = moves::list(level, route, &" ".repeat(LABEL_WIDTH + 3), style);
    figure(label, if route.steps.is_empty() { "no move at all" } else { list.trim() })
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
    for (label, value) in figures(level, analysis, style) {
        text += &format!("  {label:LABEL_WIDTH$} {value}\n");
    }
    text + &analysis
        .stopped
        .map_or(String::new(), |stopped| advice(stopped.limit))
}

pub fn figures(level: &Level, analysis: &Analysis, style: Style) -> Vec<Figure> {
    let mut figures = Vec::new();
    if let Outcome::Solved(solution) = &analysis.outcome {
        figures.push(figure("best solutions", grouped(&solution.count)));
        if solution.listed.is_empty() {
            figures.push(route_figure("the first", level, &solution.route, style));
        }
        for (route, number) in solution.listed.iter().zip(1..) {
            figures.push(route_figure(&format!("solution {number}"), level, route, style));
        }
    }
    if let Some(survey) = &analysis.survey {
        figures.extend(survey_figures(level, survey, analysis.outcome.cost().is_some(), style));
    }
    for (name, without) in &analysis.needs {
        let effect = match without.cost() {
            Some(cost) if Some(cost) == analysis.outcome.cost() => {
                "the same cost: not needed".into()
            }
            Some(cost) => format!("dearer: cost {}", grouped(cost)),
            None => summary(Some(without), Style::default()),
        };
        figures.push(figure(&format!("without `{name}`"), effect));
    }
    let later = analysis
        .stopped
        .filter(|_| !matches!(analysis.outcome, Outcome::Stopped(_)));
    figures.extend(later.map(|stopped| figure("the rest", style.paint(Ink::Notice, stopped))));
    figures
}

fn survey_figures(
    level: &Level,
    survey: &StateFigures,
    is_solved: bool,
    style: Style,
) -> Vec<Figure> {
    let mut figures = vec![
        figure("reachable states", grouped(survey.states)),
        figure("traps", grouped(survey.traps)),
    ];
    if is_solved {
        let trap = survey.way_into_trap.as_ref();
        figures.extend(trap.map(|route| route_figure("nearest trap", level, route, style)));
        figures.extend([
            figure("forced opening", counted(survey.forced_moves, "move")),
            figure("decisions", grouped(survey.decisions)),
            figure("cells revisited", cells(&survey.revisited)),
        ]);
    }
    figures.push(figure("cells unreached", cells(&survey.unreached)));
    figures
}

/// What `generate` says of a level after its cost.
pub fn merits(solution: &Solution, decisions: Option<usize>) -> String {
    let places = decisions
        .map_or(String::new(), |places| format!(" and {} to decide", counted(places, "place")));
    format!("with {}{places}", counted(&solution.count, "best solution"))
}

pub fn verification(world: &World, verified: &Verified, style: Style) -> String {
    let made = format!("{} at cost {}", counted(verified.moves, "move"), grouped(verified.cost));
    let (ink, verdict, rest) = match &verified.verdict {
        MovesVerdict::Wins(_) if verified.is_best() == Some(true) => {
            (Ink::Good, "wins", format!(" in {made}, which is the best"))
        }
        MovesVerdict::Wins(Outcome::Solved(best)) => {
            let best = format!(
                "{} at cost {}",
                counted(best.route.steps.len(), "move"),
                grouped(best.cost)
            );
            (Ink::Good, "wins", format!(" in {made}; the best is {best}"))
        }
        MovesVerdict::Wins(other) => (
            Ink::Good,
            "wins",
            format!(" in {made}; the search for the best {}", summary(Some(other), style)),
        ),
        MovesVerdict::FallsShort => {
            (Ink::Bad, "does not win", format!(": the goal is not met after {made}"))
        }
        MovesVerdict::Fails(_) => (
            Ink::Bad,
            "does not win",
            format!(": move {} cannot be made from here", grouped(verified.moves + 1)),
        ),
    };
    let head = heading(&world.level.name, &(style.paint(ink, verdict) + &rest), style);
    if matches!(verified.verdict, MovesVerdict::Wins(_)) {
        return head;
    }
    let stage = Stage::new(world);
    let scene = Scene::new(&stage, &verified.state);
    let view = View { goals: &world.goal_cells(), shows_doors: true, ..View::new(&scene) };
    format!("{head}\n{}\n", indented(&view.draw(style).0))
}
