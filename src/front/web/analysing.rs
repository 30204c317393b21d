//! The figures of `analyze`, each of which is posted as soon as it is known.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::editing::{Finding, finding};
use super::host::{Reply, limits_with_progress, post, reply};
use super::project::{CheckedProject, Project};
use super::solving::progress;
use crate::base::diagnostic::counted;
use crate::base::limits::Stopped;
use crate::compile::compact_world;
use crate::language::model::Route;
use crate::present::play::Narrator;
use crate::present::render::analysis::{count_figure, graph_figures, part_figures};
use crate::present::render::clean;
use crate::present::render::contributions::Figure;
use crate::present::scene::Stage;
use crate::solve::Outcome;
use crate::tools::analysis::{Analysis, analyze_watched};

/// No more moves of the way into a trap are written, so that it stays a few lines long.
const MOST_MOVES: usize = 24;

/// All the figures that are known so far, each as a label and a value.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "survey")]
pub struct Survey {
    figures: Vec<(String, String)>,
    /// How the level fares without each of its parts.
    parts: Vec<(String, String)>,
    /// An error in the rules that a search came upon.
    finding: Option<Finding>,
    /// The limit that has left some figure unknown.
    limit: Option<String>,
}

#[wasm_bindgen]
pub fn analyze(project: &Ts<Project>, level: usize, mebibytes: u32) -> Reply<Survey> {
    let checked = CheckedProject::of(project)?;
    let world = compact_world(checked.level(level)?);
    let stage = Stage::new(&world);
    let narrator = Narrator::new(&stage);
    let survey = |analysis: &Analysis| {
        let mut figures = Vec::from_iter(count_figure(analysis));
        figures.extend(graph_figures(analysis, &|route| in_words(route, &narrator)));
        let error = match &analysis.outcome {
            Outcome::Error(error) => Some(&**error),
            _ => analysis.survey.as_ref().and_then(|survey| survey.warning.as_ref()),
        };
        // The page has the best cost already, so it is not told which costs were ruled out.
        let limit = analysis.stopped.map(|stopped| Stopped { ruled_out: None, ..stopped });
        Survey {
            figures: pairs(figures),
            parts: pairs(part_figures(world.level, analysis)),
            finding: error.map(|error| finding(&checked, error)),
            limit: limit.map(|limit| limit.to_string()),
        }
    };
    // Most of its searches are not for the best solution, so they rule out no cost.
    let limits = limits_with_progress(mebibytes, |status| progress(status, None).into());
    reply(survey(&analyze_watched(&world, 0, &limits, &|known| post(survey(known)))))
}

fn pairs(figures: Vec<Figure>) -> Vec<(String, String)> {
    figures
        .into_iter()
        .map(|figure| (figure.label, figure.value))
        .collect()
}

/// Such as "2 moves: walk east, push north".
fn in_words(route: &Route, narrator: &Narrator) -> String {
    let mut words = narrator.words(route);
    if words.len() > MOST_MOVES {
        words.truncate(MOST_MOVES);
        words.push("...".into());
    }
    format!("{}: {}", counted(route.steps.len(), "move"), clean(&words.join(", ")))
}
