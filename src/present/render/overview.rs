//! The table with which `analyze` opens if there are several levels.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::contributions;
use super::style::{Ink, Style, clean};
use crate::base::diagnostic::grouped;
use crate::language::model::Level;
use crate::solve::Outcome;
use crate::tools::analysis::{Analysis, DistinctCount};

const WIDTH: usize = 100;
const GAP: &str = "  ";
/// A name is cut so that the last column has this much room, or as much as it needs.
const ROOM_FOR_IDLE: usize = 24;
const LEAST_ROOM_FOR_NAME: usize = 10;
/// A count of solutions is written no higher, so that its column stays narrow.
const MOST_SOLUTIONS: u64 = 999_999_999;

const FIGURES: [&str; 5] = ["cost", "solutions", "difficulty", "states", "traps"];
const UNKNOWN: &str = "-";
const KEY: &str = "Solutions that differ only in the order of independent moves count as one.\n\
                   A level costs the same without any one thing that is idle.";

/// What the table says of one level.
pub struct OverviewRow {
    name: String,
    /// In the order of `FIGURES`.
    figures: [String; 5],
    idle: Vec<String>,
}

impl OverviewRow {
    pub fn new(level: &Level, analysis: &Analysis) -> Self {
        let cost = match &analysis.outcome {
            Outcome::Solved(solution) => grouped(solution.cost),
            other => other.status().into(),
        };
        let survey = analysis.survey.as_ref();
        let known = |figure: Option<String>| figure.unwrap_or_else(|| UNKNOWN.into());
        let figures = [
            cost,
            known(analysis.distinct.map(solutions)),
            known(analysis.difficulty.map(grouped)),
            known(survey.map(|survey| grouped(survey.states))),
            known(survey.map(|survey| grouped(survey.traps))),
        ];
        let mut idle = match analysis.outcome.cost() {
            Some(best) => contributions::idle(level, &analysis.contributions, best),
            None => Vec::new(),
        };
        // A blank would say that nothing is idle.
        if analysis.stopped.is_some() && analysis.outcome.cost().is_some() {
            idle.push("(stopped)".into());
        }
        Self { name: clean(&level.name).into(), figures, idle }
    }

    /// The row of a level that has only a `status`.
    pub fn without_figures(name: &str, status: &str) -> Self {
        let figures = [status, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN].map(String::from);
        Self { name: clean(name).into(), figures, idle: Vec::new() }
    }
}

fn solutions(DistinctCount { count, is_exact }: DistinctCount) -> String {
    let more = if is_exact && count <= MOST_SOLUTIONS { "" } else { "+" };
    grouped(count.min(MOST_SOLUTIONS)) + more
}

/// The whole table, with its key.
pub fn overview(rows: &[OverviewRow], style: Style) -> String {
    let head = OverviewRow {
        name: "level".into(),
        figures: FIGURES.map(String::from),
        idle: vec!["idle".into()],
    };
    let widest = |width: &dyn Fn(&OverviewRow) -> usize| {
        rows.iter().map(width).fold(width(&head), usize::max)
    };
    let figure_widths: [usize; 5] =
        std::array::from_fn(|column| widest(&|row| row.figures[column].len()));
    let gaps = GAP.len() * (FIGURES.len() + 1);
    let room = WIDTH.saturating_sub(figure_widths.iter().sum::<usize>() + gaps);
    let kept_for_idle = widest(&|row| row.idle.join(", ").width()).min(ROOM_FOR_IDLE);
    let room_for_name = room.saturating_sub(kept_for_idle).max(LEAST_ROOM_FOR_NAME);
    let name_width = widest(&|row| row.name.width()).min(room_for_name);

    let line = |row: &OverviewRow| {
        let mut line = cut(&row.name, name_width);
        line += &" ".repeat(name_width.saturating_sub(line.width()));
        for (figure, width) in row.figures.iter().zip(figure_widths) {
            line += &format!("{GAP}{figure:>width$}");
        }
        if !row.idle.is_empty() {
            line += GAP;
            line += &cut(&row.idle.join(", "), room.saturating_sub(name_width));
        }
        line
    };
    let mut text = style.paint(Ink::Strong, line(&head)) + "\n";
    for row in rows {
        text += &(line(row) + "\n");
    }
    text + "\n" + &style.paint(Ink::Faint, KEY) + "\n"
}

/// As much of a text as fits in so many columns, with an ellipsis for the rest.
fn cut(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < columns
    };
    text.graphemes(true).take_while(fits).chain(["…"]).collect()
}
