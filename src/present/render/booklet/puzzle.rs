//! One level, with all that a booklet says of it.

use super::heading::PuzzleHeading;
use super::wording::RulesInWords;
use crate::base::diagnostic::{counted, grouped};
use crate::language::model::Route;
use crate::present::render::svg::{DrawnAnswer, PrintedLevel, printed};
use crate::present::scene::Stage;
use crate::solve::Outcome;

/// A level's pictures and words. It does not yet know its number, or on which page it will stand.
pub struct BookletPuzzle {
    name: String,
    pub(super) rules: RulesInWords,
    /// The paragraphs of the level's own `about`.
    pub(super) notes: Vec<String>,
    pub(super) printed: PrintedLevel,
    /// Whether its board shows turn lists.
    pub(super) has_signs: bool,
    pub(super) answer: DrawnAnswer,
    /// What the answer costs: "12 moves", or "cost 17" where moves have costs of their own.
    cost: String,
    pub(super) is_proved_best: bool,
}

impl BookletPuzzle {
    /// A level is no puzzle for a reader unless there is an answer to print. This says why not.
    pub fn why_none(outcome: &Outcome) -> Option<&'static str> {
        if matches!(outcome, Outcome::Unsolvable(_)) {
            return Some("it is unsolvable");
        }
        let route = outcome.route()?;
        route.steps.is_empty().then_some("its start meets the goal")
    }

    /// It is `None` if the outcome has no route. `index` must differ for each level of a booklet.
    pub fn new(stage: &Stage, outcome: &Outcome, index: usize) -> Option<Self> {
        let route = outcome.route()?;
        let mut printed = printed(stage, Some(route), index);
        let notes = stage.level.words.level.iter().flat_map(|text| text.lines());
        Some(Self {
            name: stage.level.name.to_string(),
            rules: RulesInWords::of(stage),
            notes: notes.map(String::from).collect(),
            answer: printed.answer.take()?,
            printed,
            has_signs: stage.level.board.has_turn_lists(),
            cost: cost_in_words(stage, route),
            is_proved_best: outcome.cost().is_some(),
        })
    }

    /// What stands over the puzzle.
    pub(super) fn heading(&self, number: usize) -> PuzzleHeading {
        let label = if self.is_proved_best { "Best:" } else { "Best known:" };
        PuzzleHeading {
            number,
            name: self.name_beside(number),
            cost: format!("{label} {}", self.cost),
        }
    }

    /// What stands over its answer.
    pub(super) fn answer_heading(&self, number: usize) -> PuzzleHeading {
        let doubt = if self.is_proved_best { "" } else { ", not proved best" };
        PuzzleHeading {
            number,
            name: self.name_beside(number),
            cost: format!("{}{doubt}", self.cost),
        }
    }

    /// Collections number their boards, and two bare numbers side by side would be a riddle.
    fn name_beside(&self, number: usize) -> String {
        match self.name.parse::<usize>() {
            Ok(own) if own == number => String::new(),
            Ok(_) => format!("Level {}", self.name),
            Err(_) => self.name.clone(),
        }
    }
}

fn cost_in_words(stage: &Stage, route: &Route) -> String {
    let has_costs = !stage.level.rules.counts_moves();
    if has_costs { format!("cost {}", grouped(route.cost)) } else { counted(route.cost, "move") }
}
