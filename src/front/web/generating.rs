//! The generator, which posts each level that is the best so far.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::drawing::Picture;
use super::host::{Reply, argument, limits_with_progress, post, reply};
use super::project::{CheckedProject, Project};
use crate::base::diagnostic::grouped;
use crate::ide::canvas::{MOST_CELLS, brushes};
use crate::ide::{self, ImproveRequest, Improvement};
use crate::language::model::{Level, Pattern, Symbol};
use crate::present::render::generated::{merits, shortcomings};
use crate::present::render::svg::draft;
use crate::tools::generate::{
    Aim, NeededIngredient, Tally, USUAL_TRIES, Variety, WantedCosts, Yardstick,
};

/// What the options may name in one level.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    /// Each symbol, its words, and whether to vary it unless the user says otherwise.
    symbols: Vec<(String, String, bool)>,
    pieces: Vec<String>,
    moves: Vec<String>,
    /// Whether the board has thin walls, if it can have them.
    has_walls: Option<bool>,
    has_turns: bool,
    tries: u64,
}

/// The options of `maze generate`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    symbols: Vec<String>,
    pieces: Vec<String>,
    walls: bool,
    turns: bool,
    cost: Option<u64>,
    prefers_decisions: bool,
    forbids_traps: bool,
    needs: Vec<String>,
    seed: u64,
    tries: u64,
}

impl Options {
    fn aim(&self, level: &Level) -> Aim {
        Aim {
            cost: self.cost.map(|cost| WantedCosts { least: cost, most: cost }),
            measure: if self.prefers_decisions { Yardstick::Decisions } else { Yardstick::Cost },
            forbids_traps: self.forbids_traps,
            needs: self
                .needs
                .iter()
                .filter_map(|name| NeededIngredient::named(name, level))
                .collect(),
            is_tidy: true,
            seed: self.seed,
            tries: self.tries,
        }
    }
}

/// News of a level that is the best so far.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "found")]
pub struct Found {
    summary: String,
    picture: Picture,
    /// The level as it would go at the end of the text.
    addition: String,
    /// The level as it would go in place of the original.
    replacement: String,
}

#[wasm_bindgen]
pub fn choices(project: &Ts<Project>, level: usize) -> Reply<Choices> {
    let checked = CheckedProject::of(project)?;
    let checked_level = checked
        .levels()
        .get(level)
        .ok_or("There is no level to improve yet.")?;
    let level = checked.level(level)?;
    let level_draft = checked_level
        .draft
        .as_deref()
        .filter(|level_draft| level_draft.drawing.area() > 0)
        .ok_or("This level has no board to vary.")?;
    if level_draft.drawing.area() > MOST_CELLS {
        return Err(format!("A board that is varied here may have {} cells.", grouped(MOST_CELLS)));
    }
    let board = &level.board;
    let rules = &level.rules;
    let has_walls = !level_draft.drawing.thin_walls.is_empty();
    // At first only floor and wall vary, and not even those where thin walls make the maze.
    let is_plain = |symbol: Symbol| {
        let tile = board.tiles.iter().find(|tile| tile.symbol == symbol);
        let is_bare = tile.is_some_and(|tile| !tile.holds && board.traits_of(tile).is_empty());
        !has_walls && (is_bare || level_draft.blueprint.is_wall(symbol))
    };
    let symbols = brushes(level_draft)
        .into_iter()
        .filter(|brush| !brush.symbol.is_gap_in(board.lattice()));
    reply(Choices {
        symbols: symbols
            .map(|brush| (brush.symbol.to_string(), brush.words, is_plain(brush.symbol)))
            .collect(),
        pieces: rules.owners().map(|(name, _)| name.into()).collect(),
        moves: rules.moves.iter().map(|rule| rule.name.text.clone()).collect(),
        has_walls: (board.lattice().pattern == Pattern::Square).then_some(has_walls),
        has_turns: board.has_turn_lists(),
        tries: USUAL_TRIES,
    })
}

/// Posts each better level that it finds, and returns a few words on how the work ended.
#[wasm_bindgen]
pub fn generate(
    project: &Ts<Project>,
    level: usize,
    options: &Ts<Options>,
    mebibytes: u32,
) -> Result<String, String> {
    let checked = CheckedProject::of(project)?;
    let options = argument(options)?;
    let rules = &checked.level(level)?.rules;
    let pieces = rules
        .owners()
        .filter(|(name, _)| options.pieces.iter().any(|piece| piece == name));
    let variety = Variety {
        symbols: options.symbols.iter().map(|symbol| Symbol::new(symbol)).collect(),
        pieces: pieces.map(|(_, owner)| owner).collect(),
        walls: options.walls,
        turns: options.turns,
        keeps_outer_wall: true,
        ..Variety::default()
    };
    let aim = options.aim(checked.level(level)?);
    let tries = aim.tries;

    let tally = Arc::new(Tally::default());
    let watched = tally.clone();
    let limits = limits_with_progress(mebibytes, move |_| {
        format!("try {} of {}", grouped(watched.tries.load(Relaxed)), grouped(tries))
    });
    let keep = |Improvement { level, find, addition, replacement }: Improvement| {
        let (markup, bounds) = draft::start(level, "found");
        let mut clauses = vec![merits(find, &aim)];
        clauses.extend(shortcomings(find, &aim));
        post(Found {
            summary: clauses.join("; "),
            picture: Picture { markup, bounds },
            addition: addition.text,
            replacement: replacement.text,
        });
    };
    let request = ImproveRequest { level, variety: &variety, aim: &aim };
    match ide::improve(&checked, request, &limits, &tally, &mut &checked.project, keep) {
        None => Err("Nothing on this board can change. Let more vary.".into()),
        Some(Some(limit)) => Ok(limit.clause().into()),
        Some(None) => Ok("finished".into()),
    }
}
