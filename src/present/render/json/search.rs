//! The records of what searches found. Their `outcome` is `None` for a level that has errors.

use serde::{Serialize, Serializer};

use super::write::escaped_once;
use crate::language::model::{Cell, Route};
use crate::solve::{BoundStats, Outcome, Stats, Storage};
use crate::tools::analysis::Analysis;
use crate::tools::verify::{MovesVerdict, Verified};

/// The fields with which a record of a level's answer opens.
#[derive(Serialize)]
struct Summary<'a> {
    level: &'a str,
    status: &'static str,
    cost: Option<u64>,
    #[serde(flatten)]
    stop: Option<Stop>,
}

impl<'a> Summary<'a> {
    fn new(level: &'a str, outcome: Option<&Outcome>) -> Self {
        Self {
            level,
            status: outcome.map_or("error", Outcome::status),
            cost: outcome.and_then(Outcome::cost),
            stop: outcome.and_then(Stop::of),
        }
    }
}

/// The fields that a limit adds.
#[derive(Serialize)]
struct Stop {
    limit: &'static str,
    ruled_out: Option<u64>,
    states_seen: u64,
}

impl Stop {
    fn of(outcome: &Outcome) -> Option<Self> {
        let Outcome::Stopped(stopped) = outcome else { return None };
        let limit = stopped.limit.name();
        Some(Self { limit, ruled_out: stopped.ruled_out, states_seen: stopped.states })
    }
}

/// What `--stats` adds.
#[derive(Serialize)]
struct Effort {
    /// `None` if no search was needed.
    bits: Option<u64>,
    /// `None` if none was looked for.
    bound: Option<Bound>,
    bytes: u64,
    seconds: f64,
    states: u64,
    storage: &'static str,
}

#[derive(Serialize)]
struct Bound {
    entries: u64,
    least_cost: Option<u64>,
    seconds: f64,
    tables: usize,
}

impl Effort {
    fn new(&Stats { storage, states, bytes, time, bound, .. }: &Stats) -> Self {
        let bound = bound.map(|BoundStats { tables, least_cost, entries, time }| Bound {
            entries,
            least_cost,
            seconds: time.as_secs_f64(),
            tables,
        });
        let (storage, bits) = match storage {
            Storage::None => ("none", None),
            Storage::Packed { bits, .. } => ("packed", Some(bits)),
            Storage::Planes { bits, .. } => ("planes", Some(bits)),
        };
        Self { bits, bound, bytes, seconds: time.as_secs_f64(), states, storage }
    }
}

/// A route's moves as they are written; an empty list if there is no route.
struct Moves<'a>(Option<&'a Route>);

impl Serialize for Moves<'_> {
    /// A route may have a million moves, so each different one is escaped only once.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let no_route = Route::default();
        let Route { distinct, steps, .. } = self.0.unwrap_or(&no_route);
        let texts: Vec<_> = distinct.iter().map(|taken| escaped_once(&taken.text)).collect();
        serializer.collect_seq(steps.iter().map(|&step| &texts[step as usize]))
    }
}

/// `[row, column]`, or `[floor, row, column]` on a board of floors.
struct Numbers([u32; 3]);

impl Serialize for Numbers {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [0, row, col] => [row, col].serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}

/// The player's cells along a route; an empty list if there is no route.
struct Path<'a>(Option<&'a Route>);

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0
                .map_or(&[][..], |route| &route.path)
                .iter()
                .copied()
                .map(Numbers),
        )
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "result")]
struct SolutionRecord<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    moves: Moves<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lurd: Option<&'a str>,
    path: Path<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Effort>,
}

pub fn solution<'a>(
    level: &'a str,
    (outcome, lurd): (Option<&'a Outcome>, Option<&'a str>),
    stats: Option<&Stats>,
) -> impl Serialize {
    let route = outcome.and_then(Outcome::route);
    SolutionRecord {
        summary: Summary::new(level, outcome),
        moves: Moves(route),
        lurd,
        path: Path(route),
        stats: stats.map(Effort::new),
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "test")]
struct TestRecord<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    file: &'a str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Effort>,
}

pub fn test<'a>(
    file: &'a str,
    level: &'a str,
    outcome: Option<&Outcome>,
    passed: bool,
    stats: Option<&Stats>,
) -> impl Serialize {
    let summary = Summary::new(level, outcome);
    TestRecord { summary, file, passed, stats: stats.map(Effort::new) }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "analysis")]
struct AnalysisRecord<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(flatten)]
    figures: Option<Figures<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Effort>,
}

/// Each is `null` if it could not be found.
#[derive(Serialize)]
struct Figures<'a> {
    solutions: Option<String>,
    states: Option<usize>,
    traps: Option<usize>,
    trap_moves: Option<Moves<'a>>,
    forced_moves: Option<usize>,
    decisions: Option<usize>,
    revisited: Option<Vec<Numbers>>,
    unreached: Option<Vec<Numbers>>,
    without: Vec<Without<'a>>,
    moves: Moves<'a>,
    all: Vec<Moves<'a>>,
}

/// The answer when one move is taken out of the rules.
#[derive(Serialize)]
struct Without<'a> {
    cost: Option<u64>,
    r#move: &'a str,
    status: &'static str,
}

impl<'a> Figures<'a> {
    fn new(Analysis { outcome, survey, needs, .. }: &'a Analysis) -> Self {
        let (solutions, listed) = match outcome {
            Outcome::Solved(solution) => (Some(solution.count.to_string()), &solution.listed[..]),
            Outcome::Unsolvable(_) => (Some("0".into()), &[][..]),
            Outcome::Stopped(_) | Outcome::Error(_) => (None, &[][..]),
        };
        let moves = |route| Moves(Some(route));
        let cells = |cells: &[Cell]| cells.iter().map(|cell| Numbers(cell.on_board())).collect();
        let without = needs.iter().map(|(name, outcome)| Without {
            cost: outcome.cost(),
            r#move: name,
            status: outcome.status(),
        });
        let survey = survey.as_ref();
        Self {
            solutions,
            states: survey.map(|survey| survey.states),
            traps: survey.map(|survey| survey.traps),
            trap_moves: survey.and_then(|survey| survey.way_into_trap.as_ref()).map(moves),
            forced_moves: survey.map(|survey| survey.forced_moves),
            decisions: survey.map(|survey| survey.decisions),
            revisited: survey.map(|survey| cells(&survey.revisited)),
            unreached: survey.map(|survey| cells(&survey.unreached)),
            without: without.collect(),
            moves: Moves(outcome.route()),
            all: listed.iter().map(moves).collect(),
        }
    }
}

pub fn analysis<'a>(
    level: &'a str,
    found: Option<&'a Analysis>,
    stats: Option<&Stats>,
) -> impl Serialize {
    // A limit that stopped any figure is the status of the whole.
    let stopped = found.and_then(|found| found.stopped).map(Outcome::Stopped);
    AnalysisRecord {
        summary: Summary::new(level, stopped.as_ref().or(found.map(|found| &found.outcome))),
        figures: found.map(Figures::new),
        stats: stats.map(Effort::new),
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "verification")]
struct VerificationRecord<'a> {
    level: &'a str,
    wins: bool,
    best: Option<bool>,
    cost: u64,
    best_cost: Option<u64>,
    moves_made: u64,
    #[serde(flatten)]
    stop: Option<Stop>,
}

pub fn verification(level: &str, verified: &Verified) -> impl Serialize {
    let best = if let MovesVerdict::Wins(best) = &verified.verdict { Some(best) } else { None };
    VerificationRecord {
        level,
        wins: best.is_some(),
        best: verified.is_best(),
        cost: verified.cost,
        best_cost: best.and_then(Outcome::cost),
        moves_made: verified.moves,
        stop: best.and_then(Stop::of),
    }
}
