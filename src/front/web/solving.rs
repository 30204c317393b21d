//! Searches: for a level's cost, its solution, its figures, and a hint.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::editing::{Finding, finding};
use super::host::{Reply, limits, reply, reported};
use super::project::{Checked, Project};
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, Stopped, WorkStatus};
use crate::ide::{self, CostSummary};
use crate::language::eval::World;
use crate::present::play::path;
use crate::present::render::analysis::figures;
use crate::present::render::{Style, answer, clean, dead_end};
use crate::solve::{self, Outcome, Request, Stats};
use crate::tools::analysis;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[tsify(type = r#""solved" | "unsolvable" | "limit" | "error""#)]
    status: &'static str,
    summary: String,
    is_short_of_memory: bool,
    moves: Vec<String>,
    path: Vec<u32>,
    /// Why it is unsolvable, set for a fixed-width font.
    explanation: String,
    figures: Vec<(String, String)>,
    /// An error in the rules that the search came upon.
    finding: Option<Finding>,
    /// The states and the time.
    effort: String,
}

#[wasm_bindgen(typescript_custom_section)]
const PLAYER_TYPES: &str =
    r#"import type { Advice } from "../../src/present/render/html/player/types.js";"#;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(type = "Advice")]
pub enum Counsel {
    Best { cost: u64, r#move: Option<String> },
    Lost,
    Unknown { why: String },
}

#[derive(Serialize, Tsify)]
pub struct Cost {
    text: String,
    #[tsify(type = r#""good" | "notice" | "bad""#)]
    tone: String,
}

#[wasm_bindgen]
pub fn cost(project: &Ts<Project>, level: usize, mebibytes: u32, seconds: u32) -> Reply<Cost> {
    let limits = limits(mebibytes, Some(Duration::from_secs(seconds.into())));
    let CostSummary { text, tone } = ide::best_cost(Checked::of(project)?.level(level)?, &limits);
    reply(Cost { text: clean(&text).into(), tone: format!("{tone:?}").to_lowercase() })
}

#[wasm_bindgen]
pub fn solve(project: &Ts<Project>, level: usize, mebibytes: u32) -> Reply<Report> {
    let checked = Checked::of(project)?;
    let limits = reported(mebibytes, |status| {
        progress(status, Some(status.cost.load(Relaxed)).filter(|&cost| cost > 0))
    });
    let world = World::new(checked.level(level)?);
    let answer = solve::solve(&world, Request { explanation: true, ..Request::ROUTE }, &limits);
    reply(Report::new(&checked, &world, &answer.outcome, &answer.stats))
}

#[wasm_bindgen]
pub fn analyze(project: &Ts<Project>, level: usize, mebibytes: u32) -> Reply<Report> {
    let checked = Checked::of(project)?;
    let world = World::new(checked.level(level)?);
    // Most of its searches are not for the best solution, so they rule out no cost.
    let found = analysis::analyze(&world, 0, &reported(mebibytes, |status| progress(status, None)));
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

#[wasm_bindgen]
pub fn advise(
    project: &Ts<Project>,
    level: usize,
    path: &[u32],
    mebibytes: u32,
    seconds: u32,
) -> Reply<Counsel> {
    let checked = Checked::of(project)?;
    let limits = limits(mebibytes, Some(Duration::from_secs(seconds.into())));
    let world = World::new(checked.level(level)?);
    let state = path::follow(&world, world.start(), path).ok_or("That move cannot be made.")?;
    reply(match solve::solve_from(&world, &state, Request::ROUTE, &limits).outcome {
        Outcome::Solved(best) => Counsel::Best {
            cost: best.cost,
            r#move: best.route.moves().next().map(|first| clean(&first.text).into()),
        },
        Outcome::Unsolvable(_) => Counsel::Lost,
        Outcome::Stopped(stopped) => Counsel::Unknown { why: stopped.to_string() },
        Outcome::Error(error) => {
            Counsel::Unknown { why: format!("the rules have an error: {}", clean(&error.message)) }
        }
    })
}

pub fn progress(status: &WorkStatus, ruled_out: Option<u64>) -> String {
    let states = status.stopped(Limit::Interrupt).states;
    let proof = ruled_out
        .map_or(String::new(), |cost| format!("; no solution costs {} or less", grouped(cost)));
    let slowness = status
        .slowness
        .get()
        .map_or(String::new(), |why| format!("; slow, since {}", clean(why)));
    format!("{} seen{proof}{slowness}", counted(states, "state"))
}

impl Report {
    fn new(checked: &Checked, world: &World, outcome: &Outcome, stats: &Stats) -> Self {
        let style = Style::default();
        let route = outcome.route();
        let length = route
            .map_or(String::new(), |route| format!(", in {}", counted(route.steps.len(), "move")));
        Self {
            status: outcome.status(),
            summary: answer::summary(Some(outcome), style) + &length,
            is_short_of_memory: matches!(
                outcome,
                Outcome::Stopped(Stopped { limit: Limit::Memory, .. })
            ),
            moves: route
                .iter()
                .flat_map(|route| route.moves())
                .map(|taken| clean(&taken.text).into())
                .collect(),
            path: route.map_or(Vec::new(), |route| path::of_route(world, route)),
            explanation: match outcome {
                Outcome::Unsolvable(Some(why)) => {
                    dead_end::explanation(world, why, &checked.sources, style)
                }
                _ => answer::slowness(outcome, stats),
            },
            figures: Vec::new(),
            finding: if let Outcome::Error(error) = outcome {
                Some(finding(checked, error))
            } else {
                None
            },
            effort: format!(
                "{} in {} ms",
                counted(stats.states, "state"),
                grouped(stats.time.as_millis())
            ),
        }
    }
}
