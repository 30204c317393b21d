//! Hints. Each comes from a new worker, so the page keeps the plan from one to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, limits, reply};
use super::project::{CheckedProject, Project};
use crate::compile::compact_world;
use crate::present::play::path;
use crate::present::render::clean;
use crate::solve::Outcome;
use crate::tools::hints::{HintPlan, hint};

const IMPOSSIBLE_MOVE: &str = "That move cannot be made.";

#[wasm_bindgen(typescript_custom_section)]
const PLAYER_TYPES: &str =
    r#"import type { Advice } from "../../src/present/render/html/player/types.js";"#;

/// A position that a hint is wanted for.
#[derive(Deserialize, Tsify)]
pub struct Question {
    /// The `play::path` that leads to it.
    path: Vec<u32>,
    /// What is left of the last hint's plan, if the player has followed it here.
    #[tsify(optional)]
    plan: Option<Plan>,
}

/// A way on from a position to the goal.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    path: Vec<u32>,
    is_best: bool,
}

/// A hint, which is the player's `Advice`, with its plan.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(type = "Advice & { plan?: Plan }")]
pub enum Counsel {
    Best { cost: u64, r#move: Option<String>, plan: Plan },
    Found { cost: u64, r#move: Option<String>, plan: Plan },
    Lost,
    Unknown { why: String },
}

#[wasm_bindgen]
pub fn advise(
    project: &Ts<Project>,
    level: usize,
    question: &Ts<Question>,
    mebibytes: u32,
    seconds: u32,
) -> Reply<Counsel> {
    let checked = CheckedProject::of(project)?;
    let question = argument(question)?;
    let limits = limits(mebibytes, Some(Duration::from_secs(seconds.into())));
    let world = compact_world(checked.level(level)?);
    let state = path::follow(&world, world.start(), &question.path).ok_or(IMPOSSIBLE_MOVE)?;
    let mut plan = None;
    if let Some(Plan { path, is_best }) = question.plan {
        let moves = path::make_moves(&world, &mut state.clone(), &path).ok_or(IMPOSSIBLE_MOVE)?;
        plan = Some(HintPlan { from: state.clone(), moves, is_best });
    }

    let outcome = hint(&world, &state, &mut plan, &limits);
    let Some(route) = outcome.route() else { return reply(without_route(&outcome)) };
    let cost = route.cost;
    let r#move = route.moves().next().map(|first| clean(&first.text).into());
    let is_best = matches!(outcome, Outcome::Solved(_));
    let plan = Plan { path: path::of_route(&world, state, route), is_best };
    reply(if is_best {
        Counsel::Best { cost, r#move, plan }
    } else {
        Counsel::Found { cost, r#move, plan }
    })
}

fn without_route(outcome: &Outcome) -> Counsel {
    match outcome {
        Outcome::Stopped(stopped) => Counsel::Unknown { why: stopped.to_string() },
        Outcome::Error(error) => {
            Counsel::Unknown { why: format!("the rules have an error: {}", clean(&error.message)) }
        }
        _ => Counsel::Lost,
    }
}
