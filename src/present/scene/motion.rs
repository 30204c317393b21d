//! Who goes where in a move.

use super::stage::Stage;
use crate::language::eval::{Leg, Machine};
use crate::language::model::{BodyId, Move, Route, State};

/// One move of a route.
pub struct Motion<'r> {
    pub choice: &'r Move,
    pub before: State,
    pub after: State,
    pub travels: Vec<Travel>,
}

/// The steps and jumps of one piece in one move.
pub struct Travel {
    /// `None` for the focus of a level that has no player.
    pub body: Option<BodyId>,
    pub legs: Vec<Leg>,
}

impl Stage<'_> {
    /// In the order in which they set out.
    pub fn travels(&self, (before, after): (&State, &State), legs: &[Leg]) -> Vec<Travel> {
        let mut travels: Vec<Travel> = Vec::new();
        let jump = legs.first().filter(|leg| leg.step.is_none() && self.asks_reach);
        let walk = jump.and_then(|jump| Machine::new(self.world).walk(jump.body, jump.to, before));
        let legs = walk.iter().flatten().chain(&legs[usize::from(walk.is_some())..]);
        for &leg in legs.filter(|leg| leg.step.is_some() || leg.from != leg.to) {
            match travels.iter_mut().rfind(|travel| travel.body == Some(leg.body)) {
                Some(travel) => travel.legs.push(leg),
                None => travels.push(Travel { body: Some(leg.body), legs: vec![leg] }),
            }
        }
        let ends = self
            .focal_layer()
            .and_then(|_| self.focus(before).zip(self.focus(after)));
        if let Some((from, to)) = ends.filter(|(from, to)| from != to) {
            let leg = Leg { body: 0, from, to, step: None, is_reaction: false };
            travels.insert(0, Travel { body: None, legs: vec![leg] });
        }
        travels
    }

    pub fn motions<'r>(&'r self, route: &'r Route) -> impl Iterator<Item = Motion<'r>> {
        let mut machine = Machine::new(self.world);
        let mut state = self.world.start();
        route.moves().map(move |taken| {
            let before = state.clone();
            let (_, legs) = machine.trace(&taken.choice, &mut state);
            let travels = self.travels((&before, &state), &legs);
            Motion { choice: &taken.choice, before, after: state.clone(), travels }
        })
    }

    pub fn end_of(&self, route: &Route) -> State {
        let mut machine = Machine::new(self.world);
        let mut state = self.world.start();
        for taken in route.moves() {
            _ = machine.make(&taken.choice, &mut state);
        }
        state
    }

    /// Whether a travel is that of the player, or of what stands for one.
    pub fn is_focal(&self, travel: &Travel) -> bool {
        travel.body == self.level.player()
    }
}
