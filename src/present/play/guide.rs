//! How a level is played, as far as its first states show.

use std::collections::BTreeMap;

use super::controller::Controller;
use super::lesson::{Lesson, SampledOffer};
use super::offer::Offer;
use crate::language::model::{Move, Sides};
use crate::present::scene::spaced;

/// A longer row of buttons would not fit a phone. The list of all moves has the rest.
const MOST_BUTTONS: usize = 12;

/// The controls that a level needs, and what to tell a player about them.
#[derive(Default)]
pub struct PlayerGuide {
    /// The directions in which some key or swipe makes a move.
    pub directions: Sides,
    /// The words of the moves that need a button.
    pub buttons: Vec<String>,
    /// Whether some move points at something.
    pub needs_pointer: bool,
    /// Whether directions move something without anything being chosen first.
    pub is_steered: bool,
    /// Each rule that was met is in one of them.
    pub lessons: Vec<Lesson>,
}

impl Controller<'_> {
    pub fn guide(&self) -> PlayerGuide {
        let mut guide = PlayerGuide::default();
        let rules = &self.stage.level.rules.moves;
        let mut by_rule: Vec<Vec<SampledOffer>> = rules.iter().map(|_| Vec::new()).collect();
        let mut buttons = BTreeMap::new();
        for sampled in &self.sample {
            for offer in self.offers(&sampled.state).all {
                if deserves_button(&offer) {
                    buttons
                        .entry(offer.choice.clone())
                        .or_insert_with(|| offer.words(self.stage));
                }
                if let Some(dir) = offer.key {
                    guide.directions = guide.directions.with(dir);
                    guide.is_steered |= offer.is_direct();
                }
                guide.needs_pointer |= offer.gesture.is_pointed;
                if let Move::Rule(rule, _) = offer.choice {
                    by_rule[rule].push(SampledOffer { state: &sampled.state, offer });
                }
            }
        }
        guide.buttons = buttons.into_values().take(MOST_BUTTONS).collect();

        for (rule, met) in rules.iter().zip(&by_rule) {
            let Some(lesson) = Lesson::new(self.stage, spaced(&rule.name.text), met) else {
                continue;
            };
            match guide.lessons.iter_mut().find(|known| known.is_like(&lesson)) {
                Some(known) => known.name += &format!(", {}", lesson.name),
                None => guide.lessons.push(lesson),
            }
        }
        guide
    }
}

/// A move with no parameters may be legal only far from the start, so it gets its button even if
/// the sample always refuses it.
fn deserves_button(offer: &Offer) -> bool {
    let has_no_parameters = matches!(&offer.choice, Move::Rule(_, args) if args.is_empty());
    let is_plain = has_no_parameters && offer.gesture.dir.is_none();
    offer.needs_button() && (offer.outcome.is_ok() || is_plain)
}
