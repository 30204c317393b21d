//! The records of what searches found. Their `outcome` is `None` for a level that has errors.

use serde::Serialize;

use super::conserved::{InvariantRecord, invariants};
use super::route::{CellList, MoveList};
use super::write::Record;
use crate::base::limits::KnownRoute;
use crate::solve::{Answer, Outcome, Stats, Storage};
use crate::tools::verify::Verified;

/// The fields with which a record of a level's answer opens.
#[derive(Serialize)]
pub(super) struct SummaryFields<'a> {
    level: &'a str,
    status: &'static str,
    cost: Option<u64>,
    #[serde(flatten)]
    stop: Option<LimitFields>,
    #[serde(flatten)]
    margin: Option<MarginFields>,
}

impl<'a> SummaryFields<'a> {
    pub(super) fn new(level: &'a str, outcome: Option<&Outcome>) -> Self {
        let found = if let Some(Outcome::Found(found)) = outcome { Some(found) } else { None };
        Self {
            level,
            status: outcome.map_or("error", Outcome::status),
            cost: outcome
                .and_then(Outcome::cost)
                .or(found.map(|found| found.route.cost)),
            stop: outcome.and_then(LimitFields::of),
            margin: found.map(|found| MarginFields { ruled_out: found.ruled_out }),
        }
    }
}

/// What is proved beside a route that may not be the best.
#[derive(Serialize)]
struct MarginFields {
    ruled_out: Option<u64>,
}

/// The cheapest route that was known when a limit came.
#[derive(Serialize)]
struct FoundRecord<'a> {
    cost: u64,
    moves: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    lurd: Option<&'a str>,
}

/// The fields that a limit adds.
#[derive(Serialize)]
struct LimitFields {
    limit: &'static str,
    ruled_out: Option<u64>,
    states_seen: u64,
}

impl LimitFields {
    fn of(outcome: &Outcome) -> Option<Self> {
        let Outcome::Stopped(stopped) = outcome else { return None };
        let limit = stopped.limit.name();
        Some(Self { limit, ruled_out: stopped.ruled_out, states_seen: stopped.states })
    }
}

/// What `--stats` adds.
#[derive(Serialize)]
pub(super) struct StatsRecord {
    /// The size of a state. It is `None` if no search was needed.
    bits: Option<u64>,
    /// This is `None` if no lower bound was looked for.
    bound: Option<BoundRecord>,
    bytes: u64,
    /// What it took to look for routes that need not be the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    finding: Option<FindingRecord>,
    /// How many of the states a depth-first probe saw, if that found the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    probed: Option<u64>,
    seconds: f64,
    states: u64,
    storage: &'static str,
    /// This is left out unless states were merged.
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<SymmetryRecord>,
}

/// What was found to be alike, how much that saved when it was found, and what the proof cost.
#[derive(Serialize)]
struct SymmetryRecord {
    saving: f64,
    seconds: f64,
    summary: String,
}

#[derive(Serialize)]
struct FindingRecord {
    seconds: f64,
    states: u64,
}

/// What the bounds cost, and the least cost that they gave.
#[derive(Serialize)]
struct BoundRecord {
    entries: u64,
    least_cost: Option<u64>,
    parts: Vec<String>,
    seconds: f64,
    tables: usize,
}

impl StatsRecord {
    pub(super) fn new(stats: &Stats) -> Self {
        let Stats { storage, states, bytes, time, probed, .. } = *stats;
        let finding = stats.finding.map(|finding| FindingRecord {
            seconds: finding.time.as_secs_f64(),
            states: finding.states,
        });
        let bound = stats.bound.as_ref().map(|bound| BoundRecord {
            entries: bound.entries,
            least_cost: bound.least_cost,
            parts: bound.parts.clone(),
            seconds: bound.time.as_secs_f64(),
            tables: bound.tables,
        });
        let symmetry = stats.symmetry.summary.clone().map(|summary| SymmetryRecord {
            saving: stats.symmetry.saving,
            seconds: stats.symmetry.time.as_secs_f64(),
            summary,
        });
        let (storage, bits) = match storage {
            Storage::None => ("none", None),
            Storage::Packed { bits, .. } => ("packed", Some(bits)),
            Storage::Planes { bits, .. } => ("planes", Some(bits)),
        };
        Self {
            bits,
            bound,
            bytes,
            finding,
            probed,
            seconds: time.as_secs_f64(),
            states,
            storage,
            symmetry,
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "result")]
struct SolutionRecord<'a> {
    #[serde(flatten)]
    summary: SummaryFields<'a>,
    moves: MoveList<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lurd: Option<&'a str>,
    path: CellList<&'a [[u32; 3]]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<FoundRecord<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    invariants: Vec<InvariantRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsRecord>,
}

/// The record of `solve`. `lurd` is the route of the outcome, or else the one that was `found`
/// before a limit, in Sokoban's letters, if that was asked for.
pub fn solution<'a>(
    level: &'a str,
    outcome: Option<&'a Outcome>,
    found: Option<&'a KnownRoute>,
    lurd: Option<&'a str>,
    stats: Option<&Stats>,
) -> impl Record {
    let route = outcome.and_then(Outcome::route);
    SolutionRecord {
        summary: SummaryFields::new(level, outcome),
        moves: MoveList { route },
        lurd: lurd.filter(|_| route.is_some()),
        path: CellList(route.map_or(&[], |route| &route.path)),
        invariants: invariants(outcome),
        found: found.map(|KnownRoute { cost, moves }| FoundRecord { cost: *cost, moves, lurd }),
        stats: stats.map(StatsRecord::new),
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "test")]
struct TestRecord<'a> {
    #[serde(flatten)]
    summary: SummaryFields<'a>,
    file: &'a str,
    passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsRecord>,
}

/// The record of `test`. `passed` tells whether the level met its expectations.
pub fn test<'a>(
    file: &'a str,
    level: &'a str,
    outcome: Option<&Outcome>,
    passed: bool,
    stats: Option<&Stats>,
) -> impl Record {
    let summary = SummaryFields::new(level, outcome);
    TestRecord { summary, file, passed, stats: stats.map(StatsRecord::new) }
}

/// The record of `test` for a level whose `expect` lines need no search.
pub fn replayed_test<'a>(file: &'a str, level: &'a str, passed: bool) -> impl Record {
    let summary = SummaryFields { status: "replayed", ..SummaryFields::new(level, None) };
    TestRecord { summary, file, passed, stats: None }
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
    stop: Option<LimitFields>,
}

/// The record of `verify`. Moves that win have the solver's answer as their `rival`.
pub fn verification(level: &str, verified: &Verified, rival: Option<&Answer>) -> impl Record {
    let best = rival.map(|rival| &rival.outcome);
    VerificationRecord {
        level,
        wins: rival.is_some(),
        best: rival.map_or(Some(false), |rival| verified.is_best(rival)),
        cost: verified.cost,
        best_cost: best.and_then(Outcome::cost),
        moves_made: verified.moves,
        stop: best.and_then(LimitFields::of),
    }
}
