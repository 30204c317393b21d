//! What is drawn to be taken away: a level's picture, and the booklet of all levels.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::host::{Reply, argument, limits_with_progress, reply};
use super::project::{CheckedProject, Project};
use super::solving::progress;
use crate::compile::compact_world;
use crate::present::render::booklet::{self, BookletPuzzle};
use crate::present::render::svg::{self, Manner};
use crate::present::render::{Style, answer, clean};
use crate::present::scene::Stage;
use crate::solve::Outcome;
use crate::tools::settle::route_to_draw;

/// What an exported picture shows.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Puzzle,
    Solution,
    Animation,
}

/// A booklet, and the levels that it lacks.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PrintableBooklet {
    /// It is `None` if every level is left out.
    html: Option<String>,
    /// A sentence for each.
    left_out: Vec<String>,
}

/// One level, as `maze draw` makes it.
#[wasm_bindgen]
pub fn picture(
    project: &Ts<Project>,
    level: usize,
    subject: &Ts<Subject>,
    mebibytes: u32,
) -> Result<String, String> {
    let checked = CheckedProject::of(project)?;
    let subject = argument(subject)?;
    let world = compact_world(checked.level(level)?);
    if let Some(error) = svg::too_large(world.level) {
        return Err(error.message);
    }
    let mut outcome = None;
    let mut remark = String::new();
    if subject != Subject::Puzzle {
        let limits = limits_with_progress(mebibytes, |status| progress(status, None).into());
        let solved = route_to_draw(&world, &limits);
        remark = answer::caption(&solved, Style::default());
        outcome = Some(solved);
    }
    let route = outcome.as_ref().and_then(Outcome::route);
    if outcome.is_some() && route.is_none() {
        return Err(format!("There is no solution to draw: {remark}."));
    }
    let is_animated = subject == Subject::Animation;
    if is_animated && route.is_some_and(|route| svg::is_too_long(world.level, route)) {
        return Err("The solution is too long to draw move by move.".into());
    }
    let manner = if is_animated { Manner::Animation } else { Manner::Route };
    let panel = svg::level(&Stage::new(&world), route, manner, 0, &remark);
    Ok(svg::picture(checked.title().unwrap_or("Maze"), &[panel]))
}

/// All levels and their answers, as `maze draw --format booklet` makes them.
#[wasm_bindgen]
pub fn booklet(project: &Ts<Project>, mebibytes: u32) -> Reply<PrintableBooklet> {
    let checked = CheckedProject::of(project)?;
    let mut puzzles = Vec::new();
    let mut left_out = Vec::new();
    for (index, level) in checked.levels().iter().enumerate() {
        match booklet_puzzle(&checked, index, mebibytes) {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(why) => left_out.push(format!("“{}” is left out: {why}.", clean(&level.name))),
        }
    }
    let title = checked.title().unwrap_or("Maze");
    let html = (!puzzles.is_empty()).then(|| booklet::booklet(title, &puzzles));
    reply(PrintableBooklet { html, left_out })
}

/// The error is a clause that says why the level has no place in a booklet.
fn booklet_puzzle(
    checked: &CheckedProject,
    index: usize,
    mebibytes: u32,
) -> Result<BookletPuzzle, String> {
    let level = checked.level(index).map_err(|_| "it has errors")?;
    if let Some(error) = svg::too_large(level) {
        return Err(error.message);
    }
    let name = clean(&level.name).into_owned();
    let limits = limits_with_progress(mebibytes, move |status| {
        format!("{name}: {}", progress(status, None)).into()
    });
    let world = compact_world(level);
    let outcome = route_to_draw(&world, &limits);
    if let Some(why) = BookletPuzzle::why_none(&outcome) {
        return Err(why.into());
    }
    BookletPuzzle::new(&Stage::new(&world), &outcome, index)
        .ok_or_else(|| answer::caption(&outcome, Style::default()))
}
