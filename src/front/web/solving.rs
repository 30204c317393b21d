//! Searches: for a level's cost, its solution and its figures.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::editing::{Finding, finding};
use super::host::{Reply, limits, limits_with_progress, post, reply};
use super::project::{CheckedProject, Project};
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, WorkStatus};
use crate::compile::compact_world;
use crate::ide::{self, CostSummary};
use crate::language::eval::World;
use crate::present::play::path;
use crate::present::render::analysis::figures;
use crate::present::render::{Style, answer, clean, dead_end};
use crate::solve::{self, Outcome, Request, Stats};
use crate::tools::analysis;
use crate::tools::settle::{best_or, is_provisional};

/// What a search or an analysis has found.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[tsify(type = r#""solved" | "found" | "unsolvable" | "limit" | "error""#)]
    status: &'static str,
    summary: String,
    is_short_of_memory: bool,
    moves: Vec<String>,
    /// The solution as a `play::path`, so that the page can play it.
    path: Vec<u32>,
    /// Why it is unsolvable, set for a fixed-width font.
    explanation: String,
    /// Each figure of an analysis, as a label and a value.
    figures: Vec<(String, String)>,
    /// An error in the rules that the search came upon.
    finding: Option<Finding>,
    /// The states and the time.
    effort: String,
}

/// News of a route that is in hand while the search for the best goes on.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "interim")]
pub struct Interim {
    report: Report,
}

/// The few words on a level's best cost that stand by its name, and how to colour them.
#[derive(Serialize, Tsify)]
pub struct Cost {
    text: String,
    #[tsify(type = r#""good" | "notice" | "bad""#)]
    tone: String,
}

#[wasm_bindgen]
pub fn cost(project: &Ts<Project>, level: usize, mebibytes: u32, seconds: u32) -> Reply<Cost> {
    let limits = limits(mebibytes, Some(Duration::from_secs(seconds.into())));
    let CostSummary { text, tone } =
        ide::best_cost(CheckedProject::of(project)?.level(level)?, &limits);
    reply(Cost { text: clean(&text).into(), tone: format!("{tone:?}").to_lowercase() })
}

#[wasm_bindgen]
pub fn solve(project: &Ts<Project>, level: usize, mebibytes: u32) -> Reply<Report> {
    let checked = CheckedProject::of(project)?;
    let limits = limits_with_progress(mebibytes, |status| {
        let cost = status.cost.load(Relaxed);
        progress(status, (cost > 0).then_some(cost))
    });
    let world = compact_world(checked.level(level)?);
    let first = solve::solve(&world, Request { explanation: true, ..Request::ANY }, &limits);
    let report = Report::new(&checked, &world, &first.outcome, &first.stats);
    if !is_provisional(&first) {
        return reply(report);
    }
    // The page stops a search by ending its worker, so it must have the route before then.
    post(Interim { report });
    let last = best_or(first.outcome, &world, &world.start(), &limits);
    // No other limit can have ended the proof.
    let is_short_of_memory = matches!(last.outcome, Outcome::Found(_));
    reply(Report {
        is_short_of_memory,
        ..Report::new(&checked, &world, &last.outcome, &last.stats)
    })
}

#[wasm_bindgen]
pub fn analyze(project: &Ts<Project>, level: usize, mebibytes: u32) -> Reply<Report> {
    let checked = CheckedProject::of(project)?;
    let world = compact_world(checked.level(level)?);
    // Most of its searches are not for the best solution, so they rule out no cost.
    let limits = limits_with_progress(mebibytes, |status| progress(status, None));
    let found = analysis::analyze(&world, 0, &limits);
    let report = Report::new(&checked, &world, &found.outcome, &found.stats);
    let warning = found.survey.as_ref().and_then(|survey| survey.warning.as_ref());
    reply(Report {
        figures: figures(world.level, &found, Style::default())
            .into_iter()
            .map(|figure| (figure.label, figure.value))
            .collect(),
        finding: report.finding.or(warning.map(|warning| finding(&checked, warning))),
        is_short_of_memory: found.stopped.is_some_and(|stopped| stopped.limit == Limit::Memory),
        effort: String::new(),
        ..report
    })
}

/// How a search is getting on. No solution costs `ruled_out` or less.
pub fn progress(status: &WorkStatus, ruled_out: Option<u64>) -> String {
    let mut text = format!("{} seen", counted(status.states.load(Relaxed), "state"));
    if let Some(cost) = ruled_out {
        text += &format!("; no solution costs {} or less", grouped(cost));
    }
    if let Some(why) = status.slowness.get() {
        text += &format!("; slow, since {}", clean(why));
    }
    text
}

impl Report {
    fn new(checked: &CheckedProject, world: &World, outcome: &Outcome, stats: &Stats) -> Self {
        let style = Style::default();
        let states = counted(stats.states, "state");
        let mut report = Self {
            status: outcome.status(),
            summary: answer::summary(Some(outcome), style),
            is_short_of_memory: false,
            moves: Vec::new(),
            path: Vec::new(),
            explanation: answer::slowness(outcome, stats),
            figures: Vec::new(),
            finding: None,
            effort: format!("{states} in {} ms", grouped(stats.time.as_millis())),
        };
        if let Some(route) = outcome.route() {
            report.moves = route.moves().map(|taken| clean(&taken.text).into()).collect();
            report.path = path::of_route(world, world.start(), route);
        }
        match outcome {
            Outcome::Solved(best) => {
                report.summary += &format!(", in {}", counted(best.route.steps.len(), "move"));
            }
            Outcome::Unsolvable(Some(why)) => {
                report.explanation = dead_end::explanation(world, why, &checked.sources, style);
            }
            Outcome::Stopped(stopped) => report.is_short_of_memory = stopped.limit == Limit::Memory,
            Outcome::Error(error) => report.finding = Some(finding(checked, error)),
            Outcome::Found(_) | Outcome::Unsolvable(None) => {}
        }
        report
    }
}
