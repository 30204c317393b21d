//! Why a level is unsolvable, in parts that the page can lay out at any width.

use serde::Serialize;
use tsify::Tsify;

use super::drawing::Picture;
use crate::base::diagnostic::Sources;
use crate::front::project::why_unplayable;
use crate::language::eval::World;
use crate::language::model::{Cell, Level};
use crate::present::render::passage::Passage;
use crate::present::render::svg::{BoardGeometry, Point, draft};
use crate::present::render::{clean, dead_end};
use crate::solve::DeadEnd;

/// One part of an explanation.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Reason {
    /// The start. What is of the class `marked` has this meaning, if there is any.
    Board {
        picture: Picture,
        meaning: Option<String>,
    },
    Words {
        text: String,
    },
    Statement {
        place: String,
        text: String,
    },
}

pub fn reasons(world: &World, why: &DeadEnd, sources: &Sources) -> Vec<Reason> {
    let level = world.level;
    let mut reasons = Vec::new();
    for passage in dead_end::passages(world, why, sources) {
        let prefix = format!("reason{}-", reasons.len());
        reasons.extend(match passage {
            Passage::Reach(reached) => {
                let indexes = reached.into_iter().flat_map(|reached| reached.ones());
                let cells: Vec<Cell> =
                    indexes.map(|index| level.board.topology.cell(index)).collect();
                board(level, &prefix, &cells, "reached".into())
            }
            Passage::Marks { cells, meaning } => board(level, &prefix, cells, meaning),
            Passage::Line(text) | Passage::Paragraph(text) => {
                Some(Reason::Words { text: clean(&text).into() })
            }
            Passage::Statement { place, text } => {
                Some(Reason::Statement { place: clean(&place).into(), text: clean(&text).into() })
            }
        });
    }
    reasons
}

/// A board that is too large for a page is left out. Each id begins with `prefix`.
fn board(level: &Level, prefix: &str, marked: &[Cell], meaning: String) -> Option<Reason> {
    if why_unplayable(level).is_some() {
        return None;
    }
    let geometry = BoardGeometry::new(level.board.topology);
    let (mut markup, bounds) = draft::start(level, prefix);
    markup += &format!("<defs><path id=\"{prefix}mark\" d=\"{}\"/></defs>", geometry.outline());
    for &cell in marked {
        let Point { x, y } = geometry.centre(cell);
        markup += &format!("<use class=\"marked\" href=\"#{prefix}mark\" x=\"{x}\" y=\"{y}\"/>");
    }
    let meaning = (!marked.is_empty()).then_some(meaning);
    Some(Reason::Board { picture: Picture { markup, bounds }, meaning })
}
