//! How to make the moves of one rule, as far as the first states of a level show.

use serde::Serialize;

use super::offer::{Made, Offer};
use crate::base::diagnostic::grouped;
use crate::language::model::State;
use crate::present::scene::Stage;

/// How to make the moves of one rule, or of several that are made alike.
#[derive(Serialize)]
pub struct Lesson {
    pub name: String,
    pub means: Means,
    /// What they do: "turns tiles and costs 5". It is empty unless that is worth saying.
    pub effect: String,
}

/// A sort of gesture. Where a rule's moves need several, its lesson teaches the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Means {
    /// Something is dragged to where it is to go.
    Drag,
    /// A drag from one place to another, which both stay where they are.
    Transfer,
    /// A drag, where no tap can say where to.
    Shift,
    /// A tap where the player is to go.
    Visit,
    /// A tap on a piece.
    Pick,
    /// A tap on any other place.
    Tap,
    Series,
    /// A direction, or a tap on the cell that lies that way.
    Direction,
    /// A direction, for which there is nowhere to tap.
    Swipe,
    Button,
}

/// An offer, and the sampled state in which it was met.
pub struct SampledOffer<'s> {
    pub state: &'s State,
    pub offer: Offer,
}

impl Lesson {
    /// There is none for a rule that was never met.
    pub(super) fn new(stage: &Stage, name: String, met: &[SampledOffer]) -> Option<Self> {
        let means = means_of_rule(met)?;
        let mut clauses = Vec::new();
        if means == Means::Button {
            clauses.extend(plain_effect(stage, met).map(String::from));
        }
        match common_cost(met) {
            None | Some(1) => {}
            Some(0) => clauses.push("is free".into()),
            Some(cost) => clauses.push(format!("costs {}", grouped(cost))),
        }
        Some(Self { name, means, effect: clauses.join(" and ") })
    }

    /// Whether one line can teach both. Each button has a key of its own, and so a line.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.means == other.means && self.means != Means::Button && self.effect == other.effect
    }
}

/// Refused moves count only if the sample has no legal move of the rule.
fn means_of_rule(met: &[SampledOffer]) -> Option<Means> {
    let offers = || met.iter().map(|sampled| &sampled.offer);
    let of_legal = offers().filter(|offer| offer.outcome.is_ok()).map(means).min();
    of_legal.or_else(|| offers().map(means).min())
}

fn means(offer: &Offer) -> Means {
    let gesture = &offer.gesture;
    let has_taps = !gesture.taps.is_empty();
    let goes = gesture.carry.is_some() || gesture.dir.is_some();
    if !gesture.series.is_empty() {
        Means::Series
    } else if !offer.is_direct() && has_taps {
        if goes { Means::Drag } else { Means::Transfer }
    } else if !offer.is_direct() && gesture.dir.is_some() {
        Means::Shift
    } else if gesture.is_pointed && offer.piece.is_some() {
        Means::Pick
    } else if gesture.is_pointed {
        if gesture.carry.is_some() { Means::Visit } else { Means::Tap }
    } else if offer.key.is_some() {
        if has_taps { Means::Direction } else { Means::Swipe }
    } else {
        Means::Button
    }
}

/// The cost of the legal moves among these, if they all have the same.
fn common_cost(met: &[SampledOffer]) -> Option<u64> {
    let made = met.iter().filter_map(|sampled| sampled.offer.outcome.as_ref().ok());
    let mut costs = made.map(|made| made.cost);
    let first = costs.next()?;
    costs.all(|cost| cost == first).then_some(first)
}

/// What the moves of a button do, in the two cases where a person would put it so. For the rest,
/// the move's name and the author's `about` say it better than a list of what changes.
fn plain_effect(stage: &Stage, met: &[SampledOffer]) -> Option<&'static str> {
    let mut lets_others_move = false;
    for SampledOffer { state, offer } in met {
        let Ok(Made { next, travels, .. }) = &offer.outcome else { continue };
        let changes_tiles = state.tile_slots() != next.tile_slots();
        if changes_tiles && !stage.level.rules.assigns_symbols {
            return Some("turns tiles");
        }
        lets_others_move |= travels.iter().any(|travel| travel.legs[0].is_reaction);
    }
    let rule = met.first()?.offer.choice.rule()?;
    let only_waits = stage.level.rules.moves[rule].body.is_empty();
    (lets_others_move && only_waits).then_some("lets the others move")
}
