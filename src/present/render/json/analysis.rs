//! The record of `analyze`.

use serde::Serialize;

use super::route::{CellList, MoveList};
use super::search::{StatsRecord, SummaryFields};
use super::write::Record;
use crate::language::model::{Cell, Level};
use crate::solve::{Outcome, Stats};
use crate::tools::ablation::{Contribution, Effect, Ingredient};
use crate::tools::analysis::Analysis;

#[derive(Serialize)]
#[serde(tag = "type", rename = "analysis")]
struct AnalysisRecord<'a> {
    #[serde(flatten)]
    summary: SummaryFields<'a>,
    #[serde(flatten)]
    figures: Option<FigureFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsRecord>,
}

/// The fields that `analyze` adds. Each is `null` if it could not be found.
#[derive(Serialize)]
struct FigureFields<'a> {
    solutions: Option<String>,
    distinct_solutions: Option<String>,
    distinct_is_exact: Option<bool>,
    difficulty: Option<u64>,
    states: Option<usize>,
    traps: Option<usize>,
    trap_moves: Option<MoveList<'a>>,
    forced_moves: Option<usize>,
    decisions: Option<usize>,
    revisited: Option<CellList<Vec<[u32; 3]>>>,
    unreached: Option<CellList<Vec<[u32; 3]>>>,
    without: Vec<WithoutRecord>,
    parts: Vec<PartRecord>,
    moves: MoveList<'a>,
    all: Vec<MoveList<'a>>,
}

/// The answer when one move is taken out of the rules.
#[derive(Serialize)]
struct WithoutRecord {
    cost: Option<u64>,
    r#move: String,
    status: &'static str,
}

/// The answer when something is taken off the board.
#[derive(Serialize)]
struct PartRecord {
    kind: &'static str,
    name: String,
    /// The cells that a member starts on.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<CellList<Vec<[u32; 3]>>>,
    /// Those of a kind of tile.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    symbols: Vec<String>,
    status: &'static str,
    cost: Option<u64>,
    idle: Option<bool>,
}

fn cell_list(cells: impl Iterator<Item = Cell>) -> CellList<Vec<[u32; 3]>> {
    CellList(cells.map(Cell::on_board).collect())
}

impl<'a> FigureFields<'a> {
    /// They have no `without` and no `parts` yet.
    fn new(analysis: &'a Analysis) -> Self {
        let Analysis { outcome, survey, distinct, difficulty, .. } = analysis;
        let solutions = match outcome {
            Outcome::Solved(solution) => Some(solution.count.to_string()),
            Outcome::Unsolvable(_) => Some("0".into()),
            Outcome::Found(_) | Outcome::Stopped(_) | Outcome::Error(_) => None,
        };
        let listed =
            if let Outcome::Solved(solution) = outcome { &solution.listed[..] } else { &[] };
        let moves = |route| MoveList { route: Some(route) };
        let survey = survey.as_ref();
        Self {
            solutions,
            distinct_solutions: distinct.map(|distinct| distinct.count.to_string()),
            distinct_is_exact: distinct.map(|distinct| distinct.is_exact),
            difficulty: *difficulty,
            states: survey.map(|survey| survey.states),
            traps: survey.map(|survey| survey.traps),
            trap_moves: survey.and_then(|survey| survey.way_into_trap.as_ref()).map(moves),
            forced_moves: survey.map(|survey| survey.forced_moves),
            decisions: survey.map(|survey| survey.decisions),
            revisited: survey.map(|survey| cell_list(survey.revisited.iter().copied())),
            unreached: survey.map(|survey| cell_list(survey.unreached.iter().copied())),
            without: Vec::new(),
            parts: Vec::new(),
            moves: MoveList { route: outcome.route() },
            all: listed.iter().map(moves).collect(),
        }
    }

    fn add(
        &mut self,
        level: &Level,
        Contribution { ingredient, effect }: &Contribution,
        best: u64,
    ) {
        let name = ingredient.name(level);
        let status = effect.status();
        let cost = effect.cost(best);
        let mut cells = None;
        let mut symbols = Vec::new();
        let kind = match ingredient {
            Ingredient::Move(_) => {
                return self.without.push(WithoutRecord { cost, r#move: name, status });
            }
            Ingredient::Group(_) => "group",
            Ingredient::Tag(_) => "tag",
            Ingredient::Piece(_) => "piece",
            Ingredient::Member(member) => {
                cells = Some(cell_list(level.start_cells(*member)));
                "member"
            }
            Ingredient::Tiles(own) => {
                symbols = own.iter().map(ToString::to_string).collect();
                "tile"
            }
        };
        let idle = (!effect.is_open(best)).then_some(*effect == Effect::Same);
        self.parts
            .push(PartRecord { kind, name, cells, symbols, status, cost, idle });
    }
}

/// The record of `analyze`.
pub fn analysis<'a>(level: &'a Level, found: &'a Analysis, stats: Option<&Stats>) -> impl Record {
    let mut figures = FigureFields::new(found);
    if let Some(best) = found.outcome.cost() {
        for contribution in &found.contributions {
            figures.add(level, contribution, best);
        }
    }
    // A limit that stopped any figure is the status of the whole.
    let stopped = found.stopped.map(Outcome::Stopped);
    AnalysisRecord {
        summary: SummaryFields::new(&level.name, stopped.as_ref().or(Some(&found.outcome))),
        figures: Some(figures),
        stats: stats.map(StatsRecord::new),
    }
}

/// The record of `analyze` for a level whose work was abandoned, or else for one that has errors.
pub fn brief_analysis<'a>(level: &'a str, abandoned: Option<&'a Analysis>) -> impl Record {
    AnalysisRecord {
        summary: SummaryFields::new(level, abandoned.map(|found| &found.outcome)),
        figures: abandoned.map(FigureFields::new),
        stats: None,
    }
}
