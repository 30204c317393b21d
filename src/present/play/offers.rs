//! The moves of a state as a player meets them. With one thing in hand, a direction or a tap means
//! at most one move: the shortest that is legal, or else the refusal that says most.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::attempt::{Attempt, attempts};
use super::gesture::{Gesture, Grip, Reader};
use super::reasons;
use super::roles::{Roles, Spot};
use super::sample::{Sample, sample};
use super::wording::Phrase;
use crate::language::eval::{Machine, Stop, write_move};
use crate::language::model::{BodyId, Cell, Dir, Move, State};
use crate::present::scene::{Stage, Travel};

/// In one state. A move with two cells for parameters may be refused in millions of ways.
const MOST_REFUSALS: usize = 256;

/// Turns a level's moves into gestures.
pub struct Controller<'s> {
    pub stage: &'s Stage<'s>,
    roles: Roles,
    /// Whether nothing that is taken hold of seems ever to have two moves, so that a tap is enough.
    is_one_tap: bool,
    pub(super) sample: Sample,
}

pub struct Offer {
    pub choice: Move,
    /// As `solve` writes it.
    pub text: String,
    pub phrase: Phrase,
    /// The piece that it names or steers.
    pub piece: Option<BodyId>,
    pub gesture: Gesture,
    /// Its direction, if a key or a swipe that way means this move.
    pub key: Option<Dir>,
    pub outcome: Result<Made, Refused>,
}

pub struct Made {
    pub cost: u64,
    pub next: State,
    pub travels: Vec<Travel>,
}

pub struct Refused {
    pub reason: String,
    pub culprit: Option<Cell>,
}

/// An attempt, and how it would be asked for.
struct Candidate {
    attempt: Attempt,
    gesture: Gesture,
    /// Whether it is legal, but leaves what it points at as it was.
    is_idle: bool,
}

impl<'s> Controller<'s> {
    pub fn new(stage: &'s Stage<'s>) -> Self {
        let sample = sample(stage.world);
        let roles = Roles::new(stage, &sample);
        let is_one_tap = sample.iter().all(|(state, all)| {
            let mut held = HashSet::default();
            let legal = all
                .iter()
                .filter(|attempt| attempt.next().is_some_and(|next| next != state));
            let firsts =
                legal.filter_map(|attempt| roles.zones(stage, state, attempt).into_iter().next());
            firsts
                .into_iter()
                .all(|zone| zone.piece.is_some() && held.insert(zone))
        });
        Self { stage, roles, is_one_tap, sample }
    }

    /// The legal moves come first, in the order of the rules. Also gives the first error in the rules.
    pub fn offers(&self, state: &State) -> (Vec<Offer>, Option<Stop>) {
        let (all, fault) = attempts(&mut Machine::new(self.stage.world), state);
        let mut candidates: Vec<Candidate> = all
            .into_iter()
            .map(|attempt| self.candidate(state, attempt))
            .collect();
        drop_false_grips(&mut candidates);
        offer_choices(&mut candidates);
        let keys = self.share_out(&mut candidates);
        let (mut offers, refused): (Vec<_>, Vec<_>) = candidates
            .into_iter()
            .zip(keys)
            .partition(|(candidate, _)| candidate.is_legal());
        let can_be_asked = |(candidate, key): &(Candidate, Option<Dir>)| {
            key.is_some()
                || !candidate.gesture.taps.is_empty()
                || !candidate.gesture.is_pointed && candidate.gesture.dir.is_none()
        };
        offers.extend(refused.into_iter().filter(can_be_asked).take(MOST_REFUSALS));
        (
            offers
                .into_iter()
                .map(|(candidate, key)| self.offer(state, candidate, key))
                .collect(),
            fault,
        )
    }

    fn candidate(&self, state: &State, attempt: Attempt) -> Candidate {
        let zones = self.roles.zones(self.stage, state, &attempt);
        let mut gesture = Reader { stage: self.stage, state, attempt: &attempt }.gesture(zones);
        let is_idle = gesture.is_pointed && attempt.next() == Some(state);
        if let Some(grip) = gesture
            .grip
            .as_ref()
            .filter(|_| self.is_one_tap && !is_idle && attempt.outcome.is_ok())
        {
            gesture.taps.extend(grip.spots.iter().copied());
        }
        Candidate { attempt, gesture, is_idle }
    }

    /// Leaves each tap to one candidate, and gives the direction that each has to itself.
    fn share_out(&self, candidates: &mut [Candidate]) -> Vec<Option<Dir>> {
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        order.sort_by_cached_key(|&index| self.claim(&candidates[index]));
        let mut pressed = HashSet::default();
        let mut tapped = HashSet::default();
        let mut keys = vec![None; candidates.len()];
        for &index in &order {
            let Gesture { grip, dir, .. } = &candidates[index].gesture;
            keys[index] = dir.filter(|&dir| pressed.insert((grip.clone(), dir)));
        }
        // A move that points at a cell has no other gesture, and a walk has.
        order.sort_by_key(|&index| {
            !(candidates[index].is_legal() && candidates[index].gesture.is_pointed)
        });
        for index in order {
            let Gesture { grip, taps, .. } = &mut candidates[index].gesture;
            taps.retain(|&mut spot| tapped.insert((grip.clone(), spot)));
        }
        keys
    }

    /// The least gets a gesture that several share.
    fn claim(&self, candidate: &Candidate) -> impl Ord + use<> {
        let level = self.stage.level;
        let Candidate { attempt, gesture, .. } = candidate;
        let length = gesture
            .carry
            .map(|(from, to)| level.board.topology.distance(from, to));
        let worth = attempt.outcome.as_ref().err().map(|stop| reasons::worth(level, stop));
        (!candidate.is_legal(), length.unwrap_or(u64::MAX), Reverse(worth))
    }

    fn offer(&self, state: &State, candidate: Candidate, key: Option<Dir>) -> Offer {
        let stage = self.stage;
        let Candidate { attempt, gesture, is_idle } = candidate;
        let phrase = Phrase::new(stage, &self.roles, state, &attempt);
        let piece = attempt
            .choice
            .piece()
            .or(gesture.grip.as_ref().and_then(|grip| grip.piece));
        let outcome = match attempt.outcome {
            Ok(_) if is_idle => {
                let reason = if gesture.dir.is_some() {
                    "It cannot move that way."
                } else {
                    "That would change nothing."
                };
                Err(Refused { reason: reason.into(), culprit: None })
            }
            Ok((cost, next)) => {
                Ok(Made { cost, travels: stage.travels((state, &next), &attempt.legs), next })
            }
            Err(stop) => Err(Refused {
                reason: reasons::told(stage, &stop),
                culprit: reasons::culprit(stage.level, &stop),
            }),
        };
        let text = write_move(stage.level, state, &attempt.choice);
        Offer { choice: attempt.choice, text, phrase, piece, gesture, key, outcome }
    }
}

impl Candidate {
    fn is_legal(&self) -> bool {
        self.attempt.outcome.is_ok() && !self.is_idle
    }
}

impl Offer {
    /// Whether only a button of its own can ask for it.
    pub fn needs_button(&self) -> bool {
        !self.gesture.is_pointed && self.key.is_none()
    }

    /// Whether it can be made with nothing taken hold of first.
    pub fn is_direct(&self) -> bool {
        self.gesture
            .grip
            .as_ref()
            .is_none_or(|grip| self.is_tapped_at(grip.spots[0]))
    }

    pub fn words(&self, stage: &Stage) -> String {
        self.phrase
            .with_piece(self.piece.map(|piece| stage.pieces[piece].name.as_str()))
    }

    pub fn is_tapped_at(&self, spot: Spot) -> bool {
        self.gesture.taps.contains(&spot)
    }
}

/// Where several moves begin with the same tap, the tap only takes hold, and the player chooses among them.
fn offer_choices(candidates: &mut [Candidate]) {
    let is_tap =
        |candidate: &Candidate| candidate.gesture.is_pointed && candidate.gesture.grip.is_none();
    let mut counts = HashMap::<_, usize>::default();
    for Candidate { gesture, .. } in candidates.iter().filter(|candidate| candidate.is_legal()) {
        match &gesture.grip {
            Some(grip) if !gesture.taps.contains(&grip.spots[0]) => {
                *counts.entry(grip.spots.clone()).or_default() += 1;
            }
            None if gesture.is_pointed => *counts.entry(gesture.taps.clone()).or_default() += 1,
            _ => {}
        }
    }
    for candidate in candidates.iter_mut().filter(|candidate| is_tap(candidate)) {
        if counts.get(&candidate.gesture.taps).is_some_and(|&count| count > 1) {
            let grip = Grip {
                piece: candidate.attempt.choice.piece(),
                spots: std::mem::take(&mut candidate.gesture.taps),
            };
            candidate.gesture =
                Gesture { grip: Some(grip), is_pointed: true, ..Gesture::default() };
        }
    }
}

/// A piece that moves by plain directions must not catch a swipe just to refuse it.
fn drop_false_grips(candidates: &mut Vec<Candidate>) {
    let plain = candidates
        .iter()
        .filter(|candidate| candidate.is_legal() && candidate.gesture.grip.is_none());
    let legs = plain
        .flat_map(|candidate| &candidate.attempt.legs)
        .filter(|leg| !leg.is_reaction);
    let moved: HashSet<BodyId> = legs.map(|leg| leg.body).collect();
    candidates.retain(|candidate| {
        let held = candidate.gesture.grip.as_ref().and_then(|grip| grip.piece);
        candidate.is_legal() || held.is_none_or(|piece| !moved.contains(&piece))
    });
}
