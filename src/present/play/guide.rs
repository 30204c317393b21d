//! How a level is played, as far as its first states show.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::controller::Controller;
use super::offer::{Made, Offer};
use crate::language::model::{Move, Sides, State, number_in};
use crate::present::scene::{GaugeSource, Stage, Travel, spaced};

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
    /// There is one for each rule that was met.
    pub lessons: Vec<Lesson>,
}

/// How to make the moves of one rule.
#[derive(Serialize)]
pub struct Lesson {
    pub name: String,
    pub means: Means,
    /// What they do: "turns tiles and costs 5". It is empty where the gesture says it all.
    pub effect: String,
}

/// A sort of gesture. Where a rule's moves need several, its lesson teaches the first of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Means {
    Drag,
    /// A drag, where no tap can say where to.
    Shift,
    Tap,
    Series,
    Direction,
    Button,
}

/// An offer, and the sampled state in which it was met.
struct SampledOffer<'s> {
    state: &'s State,
    offer: Offer,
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
            if let Some(means) = means_of_rule(met) {
                let effect = effect(self.stage, means, met);
                guide
                    .lessons
                    .push(Lesson { name: spaced(&rule.name.text), means, effect });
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

/// Refused moves count only if the sample has no legal move of the rule.
fn means_of_rule(met: &[SampledOffer]) -> Option<Means> {
    let offers = || met.iter().map(|sampled| &sampled.offer);
    let of_legal = offers().filter(|offer| offer.outcome.is_ok()).map(means).min();
    of_legal.or_else(|| offers().map(means).min())
}

fn means(offer: &Offer) -> Means {
    let gesture = &offer.gesture;
    if !gesture.series.is_empty() {
        Means::Series
    } else if !offer.is_direct() && !gesture.taps.is_empty() {
        Means::Drag
    } else if !offer.is_direct() && gesture.dir.is_some() {
        Means::Shift
    } else if gesture.is_pointed {
        Means::Tap
    } else if offer.key.is_some() {
        Means::Direction
    } else {
        Means::Button
    }
}

/// What the moves of one rule do, where their gesture does not show it.
fn effect(stage: &Stage, means: Means, met: &[SampledOffer]) -> String {
    let mut clauses = if means == Means::Button { changes(stage, met) } else { Vec::new() };
    match common_cost(met) {
        None | Some(1) => {}
        Some(0) => clauses.push("is free".into()),
        Some(cost) => clauses.push(format!("costs {cost}")),
    }
    clauses.join(" and ")
}

/// The cost of the legal moves among these, if they all have the same.
fn common_cost(met: &[SampledOffer]) -> Option<u64> {
    let made = met.iter().filter_map(|sampled| sampled.offer.outcome.as_ref().ok());
    let mut costs = made.map(|made| made.cost);
    let first = costs.next()?;
    costs.all(|cost| cost == first).then_some(first)
}

/// A clause for each different thing that some of these moves change.
fn changes(stage: &Stage, met: &[SampledOffer]) -> Vec<String> {
    let mut clauses = Vec::new();
    let mut changed_gauges = Vec::new();
    for SampledOffer { state, offer } in met {
        let Ok(made) = &offer.outcome else { continue };
        for clause in changes_on_board(stage, state, made) {
            number_in(&mut clauses, clause);
        }
        for gauge in &stage.gauges {
            let before = gauge.read(&stage.reader, state);
            let after = gauge.read(&stage.reader, &made.next);
            // Members are listed by their cells, so their list changes whenever they move.
            if before != after && !matches!(gauge.source, GaugeSource::Members { .. }) {
                number_in(&mut changed_gauges, gauge.name.clone());
            }
        }
    }
    if !changed_gauges.is_empty() {
        clauses.push(format!("changes {}", changed_gauges.join(", ")));
    }
    clauses
}

fn changes_on_board(stage: &Stage, state: &State, made: &Made) -> Vec<String> {
    let mut clauses = Vec::new();
    match made.next.pieces().count().cmp(&state.pieces().count()) {
        Ordering::Greater => clauses.push("adds a piece".into()),
        Ordering::Less => clauses.push("takes a piece away".into()),
        Ordering::Equal => {}
    }
    if state.tile_slots() != made.next.tile_slots() {
        let verb = if stage.level.rules.assigns_symbols { "changes" } else { "turns" };
        clauses.push(format!("{verb} tiles"));
    }
    clauses.extend(made.travels.iter().map(|travel| travel_in_words(stage, travel)));
    clauses
}

fn travel_in_words(stage: &Stage, travel: &Travel) -> String {
    if travel.legs[0].is_reaction {
        return "lets the others move".into();
    }
    match travel.body.and_then(|body| stage.level.piece_name(body)) {
        Some(name) => format!("moves {}", spaced(name)),
        None => "moves pieces".into(),
    }
}
