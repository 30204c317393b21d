//! What the player does in each move of a route, as against all that follows from it.
//!
//! A picture of an answer shows the deeds. Where another legal move would look just the same, the
//! move also needs words.

use foldhash::HashSet;

use super::attempt::try_all;
use super::gesture::GestureReader;
use super::roles::{Roles, TapSpot, Zone};
use super::sample::sample;
use super::wording::Phrase;
use crate::language::eval::{Attempt, Leg, Machine, Successor};
use crate::language::model::{BodyId, Cell, Dir, Move, Route, State};
use crate::present::scene::{Scene, Stage, Travel};

/// What a player does to make a move.
#[derive(PartialEq)]
pub enum Deed {
    /// A piece is led to a cell, by way of `first`. With no `body`, it is the focus of a level that
    /// has no player.
    Lead { body: Option<BodyId>, first: Cell, last: Cell },
    /// The player acts where it stands.
    Stay(Cell),
    /// Something is pointed at, and perhaps sent to another thing or in a direction.
    Point { from: Zone, to: Option<Zone>, dir: Option<Dir> },
    /// Only words can tell it.
    Unseen,
}

/// One move of a route, as a player would tell it.
pub struct NarratedMove {
    pub before: State,
    pub after: State,
    pub deed: Deed,
    /// The legs of a `Deed::Lead`.
    pub legs: Vec<Leg>,
    /// What else moves, and where the piece that was led is carried afterwards.
    pub consequences: Vec<Travel>,
    pub words: String,
    /// As much of the words as a picture of the deed leaves open.
    pub remark: Option<String>,
}

/// Tells the moves of one level.
pub struct Narrator<'s> {
    stage: &'s Stage<'s>,
    roles: Roles,
}

impl<'s> Narrator<'s> {
    pub fn new(stage: &'s Stage<'s>) -> Self {
        Self { stage, roles: Roles::new(stage, &sample(stage.world)) }
    }

    /// Plays a route from the start, a move at a time.
    pub fn narrate<'r>(&'r self, route: &'r Route) -> impl Iterator<Item = NarratedMove> {
        let mut machine = Machine::new(self.stage.world);
        let mut state = self.stage.world.start();
        route.moves().map(move |taken| {
            let before = state.clone();
            let attempt = attempt_of(&mut machine, &taken.choice, &mut state);
            let rivals = try_all(&mut machine, &before).all;
            self.narrated(before, &attempt, &rivals)
        })
    }

    /// Just the words of each move, which take far less work.
    pub fn words(&self, route: &Route) -> Vec<String> {
        let mut machine = Machine::new(self.stage.world);
        let mut state = self.stage.world.start();
        let mut words = Vec::new();
        for taken in route.moves() {
            let before = state.clone();
            let attempt = attempt_of(&mut machine, &taken.choice, &mut state);
            let reader = GestureReader { stage: self.stage, state: &before, attempt: &attempt };
            let key = reader.gesture(&self.roles).dir;
            let phrase = Phrase::new(self.stage, &self.roles, &before, &attempt);
            let phrase = phrase.with_key(&attempt.choice, key);
            words.push(phrase.with_piece(self.name_of_piece(&attempt)));
        }
        words
    }

    fn name_of_piece(&self, attempt: &Attempt) -> Option<&str> {
        attempt
            .choice
            .piece()
            .map(|piece| self.stage.piece(piece).name.as_str())
    }

    fn narrated(&self, before: State, attempt: &Attempt, rivals: &[Attempt]) -> NarratedMove {
        let stage = self.stage;
        let after = attempt.next().unwrap_or(&before).clone();
        let phrase = Phrase::new(stage, &self.roles, &before, attempt);
        let words = phrase.with_piece(self.name_of_piece(attempt));

        let mut deed = self.deed(&before, attempt);
        let mut needs_verb = !self.is_evident(&deed, &attempt.choice);
        let mut needs_words = deed == Deed::Unseen;
        for rival in rivals {
            let is_other = rival.outcome.is_ok() && rival.outcome != attempt.outcome;
            if is_other && self.deed(&before, rival) == deed {
                needs_verb = true;
                needs_words |= rival.choice.rule() == attempt.choice.rule();
            }
        }
        let remark =
            if needs_words { Some(words.clone()) } else { needs_verb.then_some(phrase.verb) };

        let mut consequences = stage.travels(&before, &after, &attempt.legs);
        let mut legs = Vec::new();
        match &mut deed {
            &mut Deed::Lead { body, last, .. } => {
                legs = self.take_led_legs(&mut consequences, body, last, attempt);
            }
            Deed::Point { from, to: to @ None, dir: Some(_) } if from.piece.is_none() => {
                let gesture = GestureReader { stage, state: &before, attempt }.gesture(&self.roles);
                let zone = |cell| Zone { piece: None, spots: [TapSpot::Cell(cell)][..].into() };
                *to = gesture.carry.map(|carry| zone(carry.to));
            }
            // The focus has only passed to something else.
            Deed::Stay(_) => consequences.retain(|travel| travel.body.is_some()),
            _ => {}
        }
        consequences.retain(|travel| !travel.legs.is_empty());
        NarratedMove { before, after, deed, legs, consequences, words, remark }
    }

    /// Whether a line says it all. It does not for a move that only happens to take some piece along.
    fn is_evident(&self, deed: &Deed, choice: &Move) -> bool {
        let Deed::Lead { body, .. } = *deed else { return false };
        body == self.stage.level.avatar() || choice.piece().is_some()
    }

    fn deed(&self, state: &State, attempt: &Attempt) -> Deed {
        let zones = self.roles.zones(self.stage, state, attempt);
        if self.roles.is_series(attempt, &zones) {
            return Deed::Unseen;
        }
        let mut zones = zones.into_iter();
        let Some(from) = zones.next() else { return self.unpointed(state, attempt) };
        let to = zones.next();
        let lead = match from.piece {
            Some(piece) => lead_of(piece, attempt),
            None => self.focal_lead(state, attempt).filter(|lead| {
                to.is_none() && matches!(*lead, Deed::Lead { last, .. } if from.is_cell(last))
            }),
        };
        lead.unwrap_or(Deed::Point { from, to, dir: attempt.choice.dir() })
    }

    /// The deed of a move that points at nothing.
    fn unpointed(&self, state: &State, attempt: &Attempt) -> Deed {
        let level = self.stage.level;

        if !level.rules.is_boardless
            && let Some(lead) = self.focal_lead(state, attempt)
        {
            return lead;
        }
        let mut moved = attempt.direct_legs().map(|leg| leg.body);
        if let Some(only) = moved.next()
            && moved.all(|body| body == only)
            && let Some(lead) = lead_of(only, attempt)
        {
            return lead;
        }
        // One of a group that does not move is no more the actor than any other.
        let has_focus = !level.rules.is_boardless && level.avatar() == level.player();
        let focus = self
            .stage
            .focus(state)
            .filter(|&cell| has_focus && level.board.contains(cell));
        focus.map_or(Deed::Unseen, Deed::Stay)
    }

    /// How the move leads the player, or what stands in for one. Of a variable, only the two ends
    /// are known, so a direction that the move names is taken to be how it set out.
    fn focal_lead(&self, state: &State, attempt: &Attempt) -> Option<Deed> {
        let stage = self.stage;
        if let Some(player) = stage.level.player() {
            return lead_of(player, attempt);
        }
        let next = attempt.next()?;
        let from = stage.focus(state)?;
        let to = stage.focus(next).filter(|&to| to != from)?;
        let topology = stage.level.board.topology;
        let last = match attempt.choice.dir() {
            Some(dir) if topology.lattice.along(to - from) != Some(dir) => {
                topology.neighbour(from, dir)
            }
            None if self.only_passes_focus(state, next) => return None,
            _ => to,
        };
        Some(Deed::Lead { body: None, first: last, last })
    }

    /// Whether the same cells are marked in both states, as when the player takes over another snake.
    fn only_passes_focus(&self, state: &State, next: &State) -> bool {
        let marked = |state| -> HashSet<Cell> {
            let marks = Scene::new(self.stage, state).marks;
            marks.iter().flatten().map(|mark| mark.cell).collect()
        };
        let before = marked(state);
        !before.is_empty() && before == marked(next)
    }

    /// Takes the legs of a deed out of the travels of its move.
    fn take_led_legs(
        &self,
        travels: &mut [Travel],
        body: Option<BodyId>,
        last: Cell,
        attempt: &Attempt,
    ) -> Vec<Leg> {
        let Some(travel) = travels.iter_mut().find(|travel| travel.body == body) else {
            return Vec::new();
        };
        if body.is_some() {
            let led = led_legs(&travel.legs).len();
            return travel.legs.drain(..led).collect();
        }
        let whole = travel.legs[0];
        travel.legs[0].from = last;
        travel.legs.retain(|leg| leg.from != leg.to);
        let topology = self.stage.level.board.topology;
        let step = attempt
            .choice
            .dir()
            .filter(|&dir| topology.neighbour(whole.from, dir) == last);
        vec![Leg { to: last, step, ..whole }]
    }
}

/// Makes a move, and tells how it went.
fn attempt_of(machine: &mut Machine, choice: &Move, state: &mut State) -> Attempt {
    let (cost, legs) = machine.trace(choice, state);
    let outcome = cost.map(|cost| Successor { cost, next: state.clone() });
    Attempt { choice: choice.clone(), outcome, legs }
}

/// How a move itself takes a piece to another cell, if it does.
fn lead_of(body: BodyId, attempt: &Attempt) -> Option<Deed> {
    let goes = |leg: &&Leg| leg.body == body && (leg.from != leg.to || leg.step.is_some());
    let legs: Vec<Leg> = attempt.legs.iter().filter(goes).copied().collect();
    let led = led_legs(&legs);
    Some(Deed::Lead { body: Some(body), first: led.first()?.to, last: led.last()?.to })
}

/// The first legs of one piece, up to where the rules take over: in an `after` block, or by a jump
/// that follows a step, as from a teleporter.
fn led_legs(legs: &[Leg]) -> &[Leg] {
    let own = &legs[..legs.iter().take_while(|leg| !leg.is_reaction).count()];
    let is_sent_on = |pair: &[Leg]| pair[0].step.is_some() && pair[1].step.is_none();
    own.windows(2).position(is_sent_on).map_or(own, |last| &own[..=last])
}
