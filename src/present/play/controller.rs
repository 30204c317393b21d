//! Turns the moves of a state into offers. With one thing in hand, a direction or a tap then means
//! at most one move: the shortest that is legal, or else the refusal that says most.

use std::cmp::Reverse;
use std::mem;

use foldhash::{HashMap, HashSet};

use super::attempt::{TriedMoves, try_all};
use super::gesture::{Gesture, GestureReader, Grip, SeriesTap};
use super::habits::MoveHabits;
use super::offer::{Made, Offer, Offers, Refused};
use super::reasons::{self, RefusalWorth};
use super::roles::{Roles, TapSpot, TapSpots};
use super::sample::{TriedState, sample};
use super::wording::Phrase;
use crate::language::eval::{Attempt, Machine, Successor, write_move};
use crate::language::model::{BodyId, Dir, Sides, State};
use crate::present::scene::Stage;

/// The most refusals that one state offers. A move with two cells for parameters may be refused in
/// millions of ways.
const MOST_REFUSALS: usize = 256;

/// Turns a level's moves into gestures.
pub struct Controller<'s> {
    pub stage: &'s Stage<'s>,
    roles: Roles,
    habits: MoveHabits,
    /// Whether a tap on a piece is enough, because none seems ever to have two moves.
    is_one_tap: bool,
    pub(super) sample: Vec<TriedState>,
}

/// An attempt, and how it would be asked for.
struct Candidate {
    attempt: Attempt,
    gesture: Gesture,
    /// Whether the rules allow it, but it points at something and changes nothing.
    is_idle: bool,
    /// Its direction, once that has been given to this move alone.
    key: Option<Dir>,
    /// How much its refusal tells, if the rules refuse it.
    worth: Option<RefusalWorth>,
}

impl<'s> Controller<'s> {
    pub fn new(stage: &'s Stage<'s>) -> Self {
        let sample = sample(stage.world);
        let roles = Roles::new(stage, &sample);
        let is_one_tap = sample.iter().all(|sampled| one_tap_suffices(stage, &roles, sampled));
        let habits = MoveHabits::new(stage, &roles, &sample);
        Self { stage, roles, habits, is_one_tap, sample }
    }

    pub fn offers(&self, state: &State) -> Offers {
        let TriedMoves { all, fault } = try_all(&mut Machine::new(self.stage.world), state);
        let mut candidates: Vec<Candidate> = all
            .into_iter()
            .map(|attempt| self.candidate(state, attempt))
            .collect();
        drop_false_grips(&mut candidates);
        turn_shared_taps_into_grips(&mut candidates);
        if self.stage.focus(state).is_none() {
            drop_contested_taps(&mut candidates);
        }
        self.share_out(&mut candidates);
        self.trim_refused_series(&mut candidates);

        let (legal, refused): (Vec<_>, Vec<_>) =
            candidates.into_iter().partition(Candidate::is_legal);
        let refused = refused
            .into_iter()
            .filter(Candidate::can_be_asked_for)
            .take(MOST_REFUSALS);
        let offered = legal.into_iter().chain(refused);
        let mut all: Vec<Offer> = offered.map(|candidate| self.offer(state, candidate)).collect();
        number_namesakes(&mut all);
        Offers { all, fault }
    }

    fn candidate(&self, state: &State, attempt: Attempt) -> Candidate {
        let reader = GestureReader { stage: self.stage, state, attempt: &attempt };
        let mut gesture = reader.gesture(&self.roles);
        if attempt.outcome.is_err() && gesture.dir.is_none() {
            gesture.dir = self.habits.direction(self.stage, state, &attempt, &gesture);
        }
        let is_idle = gesture.is_pointed && attempt.next() == Some(state);
        let stop = attempt.outcome.as_ref().err();
        let worth = stop.map(|stop| reasons::worth(self.stage, state, stop));
        let mut candidate = Candidate { attempt, gesture, is_idle, key: None, worth };
        if self.is_one_tap
            && candidate.is_legal()
            && let Some(grip) = &candidate.gesture.grip
        {
            candidate.gesture.taps.extend(grip.spots.iter().copied());
        }
        candidate
    }

    /// Leaves each direction and each tap to just one of the candidates that have the same grip.
    fn share_out(&self, candidates: &mut [Candidate]) {
        let mut ranked: Vec<&mut Candidate> = candidates.iter_mut().collect();
        ranked.sort_by_cached_key(|candidate| self.rank(candidate));
        let mut pressed = HashSet::default();
        for candidate in &mut ranked {
            if let Some(dir) = candidate.gesture.dir
                && pressed.insert((candidate.gesture.grip.clone(), dir))
            {
                candidate.key = Some(dir);
            }
        }

        // A move that points at a cell gets the tap first, since a walk has its direction too.
        ranked.sort_by_key(|candidate| !(candidate.is_legal() && candidate.gesture.is_pointed));
        let mut tapped = HashSet::default();
        for candidate in ranked {
            let Gesture { grip, taps, .. } = &mut candidate.gesture;
            taps.retain(|&mut spot| tapped.insert((grip.clone(), spot)));
        }
    }

    /// A refused series is needed only as far as its first tap that no legal move shares, and then
    /// only the one whose refusal says most.
    fn trim_refused_series(&self, candidates: &mut [Candidate]) {
        let mut begun: HashSet<Vec<SeriesTap>> = HashSet::default();
        let mut legal_beginnings = HashSet::default();
        let mut ranked: Vec<&mut Candidate> = candidates
            .iter_mut()
            .filter(|candidate| !candidate.gesture.series.is_empty())
            .collect();
        ranked.sort_by_cached_key(|candidate| self.rank(candidate));
        for candidate in ranked {
            let is_legal = candidate.is_legal();
            let series = &mut candidate.gesture.series;
            let mut lengths = 1..=series.len();
            if is_legal {
                legal_beginnings.extend(lengths.map(|length| series[..length].to_vec()));
                continue;
            }
            let parting = lengths.find(|&length| !legal_beginnings.contains(&series[..length]));
            series.truncate(parting.unwrap_or(0));
            if !begun.insert(series.clone()) {
                series.clear();
            }
        }
    }

    /// Of several candidates for one gesture, that with the least rank gets it.
    fn rank(&self, candidate: &Candidate) -> impl Ord + use<> {
        let level = self.stage.level;
        let length = match candidate.gesture.carry {
            Some(carry) => level.board.topology.distance(carry.from, carry.to),
            None => u64::MAX,
        };
        (!candidate.is_legal(), length, Reverse(candidate.worth))
    }

    fn offer(&self, state: &State, candidate: Candidate) -> Offer {
        let stage = self.stage;
        let Candidate { attempt, gesture, is_idle, key, .. } = candidate;
        let phrase =
            Phrase::new(stage, &self.roles, state, &attempt).with_key(&attempt.choice, key);
        let piece = attempt
            .choice
            .piece()
            .or(gesture.grip.as_ref().and_then(|grip| grip.piece));
        let outcome = match attempt.outcome {
            Ok(_) if is_idle => {
                let reason = match gesture.dir {
                    Some(_) => "It cannot move that way.",
                    None => "That would change nothing.",
                };
                Err(Refused { reason: reason.into(), culprit: None })
            }
            Ok(Successor { cost, next }) => {
                let travels = stage.travels(state, &next, &attempt.legs);
                Ok(Made { cost, next, travels })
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

    /// Whether it has kept a key or a tap, or never needed one because it has a button.
    fn can_be_asked_for(&self) -> bool {
        let has_button = !self.gesture.is_pointed && self.gesture.dir.is_none();
        let has_tap = !self.gesture.taps.is_empty() || !self.gesture.series.is_empty();
        self.key.is_some() || has_tap || has_button
    }
}

/// Moves of two members on one cell are written alike, but the page knows a move by its text.
fn number_namesakes(offers: &mut [Offer]) {
    let mut counts: HashMap<String, usize> = HashMap::default();
    for offer in offers.iter_mut().filter(|offer| offer.choice.piece().is_some()) {
        let count = counts.entry(offer.text.clone()).or_default();
        *count += 1;
        if *count > 1 {
            offer.text += &format!(" // {count}");
        }
    }
}

/// Whether each move of a state that points at anything points first at a piece of its own.
fn one_tap_suffices(stage: &Stage, roles: &Roles, sampled: &TriedState) -> bool {
    let TriedState { state, attempts } = sampled;
    let mut held = HashSet::default();
    for attempt in attempts.iter().filter(|attempt| attempt.changes(state)) {
        let Some(first) = roles.zones(stage, state, attempt).into_iter().next() else { continue };
        if first.piece.is_none() || !held.insert(first) {
            return false;
        }
    }
    true
}

/// Where several moves begin with the same tap, the tap only takes hold, and the player chooses
/// among them.
fn turn_shared_taps_into_grips(candidates: &mut [Candidate]) {
    let mut moves_begun: HashMap<TapSpots, usize> = HashMap::default();
    for Candidate { gesture, .. } in candidates.iter().filter(|candidate| candidate.is_legal()) {
        let first_tap = match &gesture.grip {
            Some(grip) if !gesture.taps.contains(&grip.spots[0]) => &grip.spots,
            None if gesture.is_pointed && gesture.series.is_empty() => &gesture.taps,
            _ => continue,
        };
        *moves_begun.entry(first_tap.clone()).or_default() += 1;
    }
    for Candidate { attempt, gesture, .. } in candidates {
        let is_tap = gesture.is_pointed && gesture.grip.is_none();
        if is_tap && moves_begun.get(&gesture.taps).is_some_and(|&count| count > 1) {
            let grip = Grip { piece: attempt.choice.piece(), spots: mem::take(&mut gesture.taps) };
            *gesture = Gesture { grip: Some(grip), is_pointed: true, ..Gesture::default() };
        }
    }
}

/// A piece that moves by plain directions must not catch a swipe just to refuse it, so the refused
/// moves that would take hold of such a piece are dropped.
fn drop_false_grips(candidates: &mut Vec<Candidate>) {
    let mut steered: HashSet<BodyId> = HashSet::default();
    for candidate in &*candidates {
        if candidate.is_legal() && candidate.gesture.grip.is_none() {
            steered.extend(candidate.attempt.direct_legs().map(|leg| leg.body));
        }
    }
    candidates.retain(|candidate| {
        let held = candidate.gesture.grip.as_ref().and_then(|grip| grip.piece);
        candidate.is_legal() || held.is_none_or(|piece| !steered.contains(&piece))
    });
}

/// With no player to count from, a cell that the moves of two directions would both tap, such as the
/// gap among sliding tiles, means neither.
fn drop_contested_taps(candidates: &mut [Candidate]) {
    let mut claims: HashMap<TapSpot, Sides> = HashMap::default();
    let mut plain: Vec<&mut Gesture> = candidates
        .iter_mut()
        .map(|candidate| &mut candidate.gesture)
        .filter(|gesture| !gesture.is_pointed)
        .collect();
    for gesture in &plain {
        let Some(dir) = gesture.dir else { continue };
        for &spot in &gesture.taps {
            let claimants = claims.entry(spot).or_default();
            *claimants = claimants.with(dir);
        }
    }
    for gesture in &mut plain {
        gesture
            .taps
            .retain(|spot| claims.get(spot).is_none_or(|dirs| dirs.iter().count() < 2));
    }
}
