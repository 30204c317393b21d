//! Searches: for a level's cost, and for its solution.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::editing::{Finding, finding};
use super::explaining::{Reason, reasons};
use super::host::{Progress, Reply, limits, limits_with_progress, post, reply};
use super::project::{CheckedProject, Project};
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::{Limit, WorkStatus};
use crate::compile::compact_world;
use crate::ide::{self, CostSummary};
use crate::language::eval::World;
use crate::language::model::Route;
use crate::present::play::{Narrator, path};
use crate::present::render::{Style, answer, clean};
use crate::present::scene::Stage;
use crate::solve::{Answer, Outcome, Request, solve_watched};

/// A longer solution keeps the words of the rules. A player's words would take long to work out,
/// and more room than a reply has.
const MOST_NARRATED_MOVES: usize = 50_000;

/// Moves that win.
#[derive(Serialize, Tsify)]
pub struct Walkthrough {
    /// Each as `maze verify` reads it.
    moves: Vec<String>,
    /// Each in a player's words. It is empty if there are too many.
    words: Vec<String>,
    /// The moves as a `play::path`, so that the page can play them.
    path: Vec<u32>,
}

/// What a search has found.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[tsify(type = r#""solved" | "found" | "unsolvable" | "limit" | "error""#)]
    status: &'static str,
    verdict: String,
    is_short_of_memory: bool,
    solution: Option<Walkthrough>,
    /// Why it is unsolvable.
    reasons: Vec<Reason>,
    /// An error in the rules that the search came upon.
    finding: Option<Finding>,
    /// The states and the time, and why the search was slow if a limit ended it.
    effort: String,
}

/// News of a route that is the cheapest so far, while the search for the best goes on.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "interim")]
pub struct Interim {
    verdict: String,
    solution: Walkthrough,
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
    let world = &compact_world(checked.level(level)?);
    let limits = limits_with_progress(mebibytes, |status| {
        let ruled_out = ruled_out(status);
        let verdict = status.known_route().map(|route| unproved(route.cost, ruled_out));
        // The verdict says what is ruled out, once there is one.
        let text = progress(status, ruled_out.filter(|_| verdict.is_none()));
        Progress { verdict, ..text.into() }
    });
    // The page stops a search by ending its worker, so it must have each route before then.
    let on_route = |route: &Route| {
        let verdict = unproved(route.cost, ruled_out(&limits.status));
        post(Interim { verdict, solution: Walkthrough::new(world, route) });
    };
    let request = Request { explanation: true, ..Request::ROUTE };
    reply(Report::new(&checked, world, &solve_watched(world, request, &limits, &on_route)))
}

/// The cost up to which the search for the best solution has found none.
fn ruled_out(status: &WorkStatus) -> Option<u64> {
    Some(status.cost.load(Relaxed)).filter(|&cost| cost > 0)
}

/// What is known beside a route of this `cost`, before the search for the best has ended.
fn unproved(cost: u64, ruled_out: Option<u64>) -> String {
    format!("cost {}; {}", grouped(cost), answer::margin(cost, ruled_out))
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

impl Walkthrough {
    fn new(world: &World, route: &Route) -> Self {
        let mut words = Vec::new();
        if route.steps.len() <= MOST_NARRATED_MOVES {
            words = Narrator::new(&Stage::new(world)).words(route);
        }
        Self {
            moves: route.moves().map(|taken| clean(&taken.text).into()).collect(),
            words: words.iter().map(|words| clean(words).into()).collect(),
            path: path::of_route(world, world.start(), route),
        }
    }
}

impl Report {
    fn new(checked: &CheckedProject, world: &World, answer: &Answer) -> Self {
        let Answer { outcome, found, stats } = answer;
        let states = counted(stats.states, "state");
        let mut report = Self {
            status: outcome.status(),
            verdict: answer::summary(Some(outcome), Style::default()),
            is_short_of_memory: false,
            solution: answer.route().map(|route| Walkthrough::new(world, route)),
            reasons: Vec::new(),
            finding: None,
            effort: format!("{states} in {} ms", grouped(stats.time.as_millis())),
        };
        match outcome {
            Outcome::Solved(best) => {
                report.verdict += &format!(", in {}", counted(best.route.steps.len(), "move"));
            }
            Outcome::Unsolvable(Some(why)) => {
                report.reasons = reasons(world, why, &checked.sources);
            }
            Outcome::Stopped(stopped) => {
                report.is_short_of_memory = stopped.limit == Limit::Memory;
                if let Some(route) = found {
                    report.status = "found";
                    report.verdict = unproved(route.cost, stopped.ruled_out);
                }
                if let Some(why) = &stats.slowness {
                    report.effort += &format!("; slow, since {}", clean(why));
                }
            }
            Outcome::Error(error) => report.finding = Some(finding(checked, error)),
            Outcome::Found(_) | Outcome::Unsolvable(None) => {}
        }
        report
    }
}
