//! A record of what one move does, statement by statement, so that it can be shown as it happens.

use super::leg::Leg;
use super::stop::Stop;
use super::world::World;
use crate::language::model::{BodyId, Cell, Place, State};

/// A record ends after this many events, which is far more than can be shown in a few seconds.
const MOST_EVENTS: usize = 1 << 13;
/// It also ends once this many slots have been compared, which takes some milliseconds.
const MOST_COMPARISONS: usize = 1 << 24;

/// What a move did, as far as it got. Whatever a `try` has taken back is left out.
pub struct MoveRecord {
    pub events: Vec<MoveEvent>,
    /// The state that it leads to, or why it does not.
    pub outcome: Result<State, Stop>,
}

/// One entry of a record.
pub enum MoveEvent {
    /// One statement has changed all of these.
    Changed(Vec<StateChange>),
    Opened(Compound),
    /// A round of the innermost loop begins.
    Round,
    Closed,
    /// The move's own statements have ended, and an `after` block begins.
    Reaction,
}

/// A statement that says something of the timing of those inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compound {
    For,
    Repeat,
    While,
    Together,
}

/// A change of one part of a state.
pub enum StateChange {
    /// A piece has come, gone or turned; or it has moved, by `leg`.
    Piece { body: BodyId, place: Option<Place>, leg: Option<Leg> },
    /// These bits of a variable's words have flipped. So changes of a set can be made in any order.
    Var { var: usize, flipped: Vec<u64> },
    /// A slot of tiles has this rank now.
    Tile { slot: usize, rank: u16 },
    /// A `swap` or a `cycle` has taken a tile to another cell. This only explains the `Tile`s beside it.
    Carried { from: Cell, to: Cell },
}

impl StateChange {
    pub fn apply(&self, world: &World, state: &mut State) {
        match *self {
            Self::Piece { body, place, .. } => state.put(body, place),
            Self::Var { var, ref flipped } => {
                for (word, bits) in state.var_mut(world.var_slot(var)).iter_mut().zip(flipped) {
                    *word ^= bits;
                }
            }
            Self::Tile { slot, rank } => state.tile_slots_mut()[slot] = rank,
            Self::Carried { .. } => {}
        }
    }
}

/// A record that is being made.
pub(super) struct MoveRecorder {
    pub events: Vec<MoveEvent>,
    /// The state as the events so far leave it.
    seen: State,
    /// The tiles that the running statement has carried.
    pub carried: Vec<StateChange>,
    comparisons: usize,
    /// Whether it has ended early, for the move was too long.
    is_full: bool,
}

impl MoveRecorder {
    pub fn new(from: &State) -> Self {
        let seen = from.clone();
        Self { events: Vec::new(), seen, carried: Vec::new(), comparisons: 0, is_full: false }
    }

    /// A place in the record, for `rewind`.
    pub fn mark(&self) -> usize {
        self.events.len()
    }

    /// Forgets all since a mark, at which the state was this.
    pub fn rewind(&mut self, mark: usize, state: &State) {
        self.events.truncate(mark);
        self.carried.clear();
        if !self.is_full {
            self.seen.clone_from(state);
        }
    }

    /// Rounds and loops in which nothing happens leave no trace.
    #[cold]
    pub fn note(&mut self, event: MoveEvent) {
        use MoveEvent::*;
        if self.is_full {
            return;
        }
        if matches!(event, Round | Closed) {
            self.events.pop_if(|last| matches!(last, Round));
        }
        if matches!(event, Closed) && self.events.pop_if(|last| matches!(last, Opened(_))).is_some()
        {
            return;
        }
        self.events.push(event);
        self.is_full = self.events.len() >= MOST_EVENTS;
    }

    /// Notes how a state differs from the last. `trail` has all the move's legs so far.
    pub fn note_changes(&mut self, world: &World, state: &State, trail: &[Leg]) {
        let level = world.level;
        let carried = std::mem::take(&mut self.carried);
        self.comparisons += level.bodies.len() + state.var_words().len() + state.tile_slots().len();
        self.is_full |= self.comparisons > MOST_COMPARISONS;
        if self.is_full {
            return;
        }

        let mut changes = Vec::new();
        for body in 0..level.bodies.len() {
            let was = self.seen.find(body);
            let place = state.find(body);
            if was != place {
                let has_moved = was.zip(place).is_some_and(|(was, now)| was.cell != now.cell);
                let leg = has_moved.then(|| trail.iter().rfind(|leg| leg.body == body));
                changes.push(StateChange::Piece { body, place, leg: leg.flatten().copied() });
            }
        }
        for var in 0..level.vars.len() {
            let was = self.seen.var(world.var_slot(var));
            let now = state.var(world.var_slot(var));
            if was != now {
                let flipped = was.iter().zip(now).map(|(was, now)| was ^ now).collect();
                changes.push(StateChange::Var { var, flipped });
            }
        }
        for (slot, &rank) in state.tile_slots().iter().enumerate() {
            if self.seen.tile_slots()[slot] != rank {
                changes.push(StateChange::Tile { slot, rank });
            }
        }

        if !changes.is_empty() {
            changes.extend(carried);
            self.seen.clone_from(state);
            self.note(MoveEvent::Changed(changes));
        }
    }
}
