//! Who goes where in a move.

use super::stage::Stage;
use crate::language::eval::{Leg, Machine};
use crate::language::model::{BodyId, Route, State};

/// One move of a route, with all that a picture needs to show it.
pub struct PlayedMove<'r> {
    /// The move as `solve` writes it.
    pub text: &'r str,
    pub before: State,
    pub after: State,
    pub travels: Vec<Travel>,
}

/// The steps and jumps of one piece in one move. There is at least one.
pub struct Travel {
    /// This is `None` for the focus of a level that has no player.
    pub body: Option<BodyId>,
    pub legs: Vec<Leg>,
}

/// Adds each leg to the travel of its piece, which begins if it has none yet.
pub(super) fn add_legs(travels: &mut Vec<Travel>, legs: &[Leg]) {
    for &leg in legs {
        // A jump on the spot shows nothing, but a step round joined edges does.
        if leg.step.is_none() && leg.from == leg.to {
            continue;
        }
        match travels.iter_mut().rfind(|travel| travel.body == Some(leg.body)) {
            Some(travel) => travel.legs.push(leg),
            None => travels.push(Travel { body: Some(leg.body), legs: vec![leg] }),
        }
    }
}

impl Stage<'_> {
    /// Sorts the legs of one move by piece, in the order in which the pieces set out.
    pub fn travels(&self, before: &State, after: &State, legs: &[Leg]) -> Vec<Travel> {
        let mut travels = Vec::from_iter(self.focal_travel(before, after));
        let (walk, rest) = match self.opening_walk(before, legs) {
            Some(walk) => (walk, &legs[1..]),
            None => (Vec::new(), legs),
        };
        add_legs(&mut travels, &walk);
        add_legs(&mut travels, rest);
        travels
    }

    /// Rules that ask where a piece could walk often let it jump there. This gives the steps that
    /// such a jump stands for, if the move opens with one.
    fn opening_walk(&self, before: &State, legs: &[Leg]) -> Option<Vec<Leg>> {
        let first = legs.first()?;
        if first.step.is_some() || !self.asks_reach {
            return None;
        }
        Machine::new(self.world).walk(first.body, first.to, before)
    }

    /// How the variable that stands in for a player has moved, if it has.
    fn focal_travel(&self, before: &State, after: &State) -> Option<Travel> {
        self.focal_overlay()?;
        let from = self.focus(before)?;
        let to = self.focus(after)?;
        if from == to {
            return None;
        }
        let leg = Leg { body: 0, from, to, step: None, is_reaction: false };
        Some(Travel { body: None, legs: vec![leg] })
    }

    /// Plays a route from the start, a move at a time.
    pub fn play<'r>(&'r self, route: &'r Route) -> impl Iterator<Item = PlayedMove<'r>> {
        let mut machine = Machine::new(self.world);
        let mut state = self.world.start();
        route.moves().map(move |taken| {
            let before = state.clone();
            let (_, legs) = machine.trace(&taken.choice, &mut state);
            let travels = self.travels(&before, &state, &legs);
            let after = state.clone();
            PlayedMove { text: &taken.text, before, after, travels }
        })
    }

    /// The state that a route from the start leads to.
    pub fn end_of(&self, route: &Route) -> State {
        let mut machine = Machine::new(self.world);
        let mut state = self.world.start();
        for taken in route.moves() {
            // A route holds only moves that were made, so none is refused.
            _ = machine.make(&taken.choice, &mut state);
        }
        state
    }

    /// Whether a travel is that of the player, or of what stands in for one.
    pub fn is_focal(&self, travel: &Travel) -> bool {
        travel.body == self.level.player()
    }
}
