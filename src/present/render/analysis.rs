//! What `analyze` says about a level.

use unicode_width::UnicodeWidthStr;

use super::answer::{advice, heading, summary};
use super::contributions::{self, Figure};
use super::moves;
use super::style::{Ink, Style};
use crate::base::diagnostic::{counted, grouped};
use crate::language::model::{Cell, Level, Route};
use crate::solve::{Outcome, Solution};
use crate::tools::analysis::{Analysis, DistinctCount, StateFigures};

/// No more cells of a list are written, so that it fits its line.
const MOST_CELLS: usize = 8;
const LABEL_WIDTH: usize = 18;
/// The rows on ingredients widen their labels for a long name, but no further.
const WIDEST_LABEL: usize = 32;
/// The column at which values begin in the terminal: after the indent, the label and a blank.
const VALUE_COLUMN: usize = 2 + LABEL_WIDTH + 1;

/// Writes the moves of a route that has some.
pub type RouteWriter<'w> = dyn Fn(&Route) -> String + 'w;

impl Figure {
    fn of_route(label: &str, route: &Route, write: &RouteWriter) -> Self {
        if route.steps.is_empty() {
            return Self::new(label, "no move at all");
        }
        Self::new(label, write(route))
    }

    fn of_cells(label: &str, cells: &[Cell]) -> Self {
        if cells.is_empty() {
            return Self::new(label, "none");
        }
        let shown: Vec<String> = cells.iter().take(MOST_CELLS).map(Cell::to_string).collect();
        let more = if cells.len() > MOST_CELLS { " ..." } else { "" };
        Self::new(label, format!("{}: {}{more}", grouped(cells.len()), shown.join(" ")))
    }
}

/// The whole answer of `analyze` for one level.
pub fn analysis(level: &Level, analysis: &Analysis, style: Style) -> String {
    let mut text = heading(&level.name, &summary(Some(&analysis.outcome), style), style);
    // The later lines of a route are indented to stand under the first.
    let indent = " ".repeat(VALUE_COLUMN);
    let write = |route: &Route| moves::list(level, route, &indent, style).trim().to_owned();
    let mut figures = Vec::from_iter(count_figure(analysis));
    figures.extend(solution_figures(analysis, &write));
    figures.extend(graph_figures(analysis, &write));
    text += &lines(&figures);
    text += &lines(&ingredient_figures(level, analysis, style));
    if let Some(stopped) = analysis.stopped {
        text += &advice(stopped.limit);
    }
    text
}

fn lines(figures: &[Figure]) -> String {
    let widths = figures.iter().map(|figure| figure.label.width());
    let width = widths
        .filter(|&width| width <= WIDEST_LABEL)
        .fold(LABEL_WIDTH, usize::max);
    let mut text = String::new();
    for Figure { label, value } in figures {
        let padding = " ".repeat(width.saturating_sub(label.width()));
        text += &format!("  {label}{padding} {value}\n");
    }
    text
}

/// How many best solutions there are.
pub fn count_figure(analysis: &Analysis) -> Option<Figure> {
    let Outcome::Solved(solution) = &analysis.outcome else { return None };
    Some(Figure::new("best solutions", solution_count(solution, analysis.distinct)))
}

fn solution_figures(analysis: &Analysis, write: &RouteWriter) -> Vec<Figure> {
    let Outcome::Solved(solution) = &analysis.outcome else { return Vec::new() };
    if solution.listed.is_empty() {
        return vec![Figure::of_route("the first", &solution.route, write)];
    }
    let numbered = solution.listed.iter().zip(1..);
    numbered
        .map(|(route, number)| Figure::of_route(&format!("solution {number}"), route, write))
        .collect()
}

/// The figures that come of visiting every state.
pub fn graph_figures(analysis: &Analysis, write: &RouteWriter) -> Vec<Figure> {
    let mut figures = Vec::new();
    if let Some(difficulty) = analysis.difficulty {
        figures.push(Figure::new("difficulty", grouped(difficulty)));
    }
    if let Some(survey) = &analysis.survey {
        figures.extend(survey_figures(survey, analysis.outcome.cost().is_some(), write));
    }
    figures
}

/// How the level fares without each of its parts.
pub fn part_figures(level: &Level, analysis: &Analysis) -> Vec<Figure> {
    match analysis.outcome.cost() {
        Some(best) => contributions::rows(level, &analysis.contributions, best),
        None => Vec::new(),
    }
}

fn solution_count(solution: &Solution, distinct: Option<DistinctCount>) -> String {
    let all = grouped(&solution.count);
    match distinct {
        Some(DistinctCount { count, is_exact }) if all != "1" => {
            let hedge = if is_exact { "" } else { "at least " };
            format!("{all}; essentially different: {hedge}{}", grouped(count))
        }
        _ => all,
    }
}

fn ingredient_figures(level: &Level, analysis: &Analysis, style: Style) -> Vec<Figure> {
    let mut figures = part_figures(level, analysis);
    // A limit that stopped the first search is in the heading already.
    if let Some(stopped) = analysis.stopped
        && !matches!(analysis.outcome, Outcome::Stopped(_))
    {
        figures.push(Figure::new("the rest", style.paint(Ink::Notice, stopped)));
    }
    figures
}

fn survey_figures(survey: &StateFigures, is_solved: bool, write: &RouteWriter) -> Vec<Figure> {
    let mut figures = vec![
        Figure::new("reachable states", grouped(survey.states)),
        Figure::new("traps", grouped(survey.traps)),
    ];
    if is_solved {
        if let Some(route) = &survey.way_into_trap {
            figures.push(Figure::of_route("nearest trap", route, write));
        }
        figures.extend([
            Figure::new("forced opening", counted(survey.forced_moves, "move")),
            Figure::new("decisions", grouped(survey.decisions)),
            Figure::of_cells("cells revisited", &survey.revisited),
        ]);
    }
    figures.push(Figure::of_cells("cells unreached", &survey.unreached));
    figures
}
