//! How a level is played, as far as its first states show.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::offers::{Controller, Offer};
use crate::language::model::{Move, Sides, State, number_in};
use crate::present::scene::spaced;

/// A longer row of buttons would not fit a phone. The list of all moves has the rest.
const MOST_BUTTONS: usize = 12;

#[derive(Default)]
pub struct Guide {
    /// Those that some key or swipe has.
    pub directions: Sides,
    /// The words of the moves that need a button.
    pub buttons: Vec<String>,
    /// Whether some move points at something.
    pub needs_pointer: bool,
    /// Whether directions move something without anything being chosen first.
    pub is_steered: bool,
    /// One for each rule that was met.
    pub lessons: Vec<Lesson>,
}

#[derive(Serialize)]
pub struct Lesson {
    pub name: String,
    pub means: Means,
    /// "turns tiles, and costs 5". Empty where the gesture says it all.
    pub effect: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Means {
    Drag,
    /// A drag, where no tap can say where to.
    Shift,
    Tap,
    Direction,
    Button,
}

impl Controller<'_> {
    pub fn guide(&self) -> Guide {
        let mut guide = Guide::default();
        let rules = &self.stage.level.rules.moves;
        let mut by_rule: Vec<Vec<(&State, Offer)>> = rules.iter().map(|_| Vec::new()).collect();
        let mut buttons = BTreeMap::new();
        for (state, _) in &self.sample {
            for offer in self.offers(state).0 {
                // A move with no parameters may be legal only far from the start.
                let is_plain = matches!(&offer.choice, Move::Rule(_, args) if args.is_empty())
                    && offer.gesture.dir.is_none();
                if offer.needs_button() && (offer.outcome.is_ok() || is_plain) {
                    buttons
                        .entry(offer.choice.clone())
                        .or_insert_with(|| offer.words(self.stage));
                }
                guide.directions =
                    offer.key.map_or(guide.directions, |dir| guide.directions.with(dir));
                guide.needs_pointer |= offer.gesture.is_pointed;
                guide.is_steered |= offer.key.is_some() && offer.is_direct();
                if let Move::Rule(rule, _) = offer.choice {
                    by_rule[rule].push((state, offer));
                }
            }
        }
        let lessons = rules.iter().zip(&by_rule).filter_map(|(rule, met)| {
            let is_ever_legal = met.iter().any(|(_, offer)| offer.outcome.is_ok());
            let telling = met
                .iter()
                .filter(|(_, offer)| offer.outcome.is_ok() || !is_ever_legal);
            let means = telling.map(|(_, offer)| means(offer)).min()?;
            Some(Lesson { name: spaced(&rule.name.text), means, effect: self.effect(means, met) })
        });
        Guide {
            lessons: lessons.collect(),
            buttons: buttons.into_values().take(MOST_BUTTONS).collect(),
            ..guide
        }
    }

    fn effect(&self, means: Means, met: &[(&State, Offer)]) -> String {
        let stage = self.stage;
        let level = self.stage.level;
        let mut parts = Vec::<String>::new();
        let made = || {
            met.iter()
                .filter_map(|(state, offer)| Some((*state, offer.outcome.as_ref().ok()?)))
        };
        let mut changed = Vec::new();
        for (state, made) in made().filter(|_| means == Means::Button) {
            match made.next.pieces().count().cmp(&state.pieces().count()) {
                Ordering::Greater => _ = number_in(&mut parts, "adds a piece".into()),
                Ordering::Less => _ = number_in(&mut parts, "takes a piece away".into()),
                Ordering::Equal => {}
            }
            if state.tile_slots() != made.next.tile_slots() {
                let verb = if level.rules.assigns_symbols { "changes" } else { "turns" };
                number_in(&mut parts, format!("{verb} tiles"));
            }
            for travel in &made.travels {
                let words = match (
                    travel.legs[0].is_reaction,
                    travel.body.and_then(|body| level.piece_name(body)),
                ) {
                    (true, _) => "lets the others move".into(),
                    (false, Some(name)) => format!("moves {}", spaced(name)),
                    (false, None) => "moves pieces".into(),
                };
                number_in(&mut parts, words);
            }
            for gauge in &stage.gauges {
                if gauge.reading.value(stage.world, state)
                    != gauge.reading.value(stage.world, &made.next)
                {
                    number_in(&mut changed, gauge.name.clone());
                }
            }
        }
        parts.extend((!changed.is_empty()).then(|| format!("changes {}", changed.join(", "))));
        let mut costs = made().map(|(_, made)| made.cost);
        if let Some(cost) = costs
            .next()
            .filter(|&first| first != 1 && costs.all(|cost| cost == first))
        {
            parts.push(if cost == 0 { "is free".into() } else { format!("costs {cost}") });
        }
        parts.join(" and ")
    }
}

fn means(offer: &Offer) -> Means {
    match offer.gesture {
        _ if !offer.is_direct() && !offer.gesture.taps.is_empty() => Means::Drag,
        _ if !offer.is_direct() && offer.gesture.dir.is_some() => Means::Shift,
        _ if offer.gesture.is_pointed => Means::Tap,
        _ if offer.key.is_some() => Means::Direction,
        _ => Means::Button,
    }
}
