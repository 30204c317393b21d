//! When each statement of a move is seen to happen.
//!
//! Statements happen at once, unless the rules put one after another:
//!
//! - Each `after` block follows all before it, and so does each round of a `while` or a `repeat`.
//! - The rounds of a `for` all begin at the same time.
//! - A piece does one thing at a time, but the move itself may take it several steps in a line.
//! - Inside a `together`, no time passes.

use crate::language::eval::{Compound, MoveEvent, MoveRecord, StateChange, Why};
use crate::language::model::{Dir, Level, State, VarKind};

/// What one statement changed, and when.
pub struct TimedStatement<'r> {
    pub changes: &'r [StateChange],
    /// Only the order of times has a meaning.
    pub time: usize,
    /// Whether an `after` block ran it.
    pub is_reaction: bool,
    /// Whether it is part of one motion with what comes before it. In an `after` block, that goes only
    /// for a `while`, such as a fall: a monster's steps are counted out, and each is to be seen.
    pub flows: bool,
}

/// A loop or a `together` that has not ended yet.
struct OpenCompound {
    compound: Compound,
    opened_at: usize,
    /// The latest time that any of its rounds has come to.
    reached: usize,
}

/// The latest thing that has happened to a piece.
#[derive(Clone, Copy, Default)]
struct PieceHistory {
    time: usize,
    /// Whether it has come, gone or moved at that time, and not only turned.
    is_busy: bool,
    step: Option<Dir>,
    is_present: bool,
}

/// Goes through a record, and keeps the time.
struct Timekeeper<'r> {
    level: &'r Level,
    statements: Vec<TimedStatement<'r>>,
    now: usize,
    /// How many of the statements had been made when time last passed.
    settled: usize,
    is_reaction: bool,
    open: Vec<OpenCompound>,
    pieces: Vec<PieceHistory>,
    /// When each variable, and each slot of tiles, was last changed.
    var_times: Vec<usize>,
    tile_times: Vec<usize>,
}

/// The statements of a record, in the order in which they ran.
pub fn timed_statements<'r>(
    level: &'r Level,
    from: &State,
    record: &'r MoveRecord,
) -> Vec<TimedStatement<'r>> {
    let history =
        |body| PieceHistory { is_present: from.find(body).is_some(), ..PieceHistory::default() };
    let mut keeper = Timekeeper {
        level,
        statements: Vec::new(),
        now: 0,
        settled: 0,
        is_reaction: false,
        open: Vec::new(),
        pieces: (0..level.bodies.len()).map(history).collect(),
        var_times: vec![0; level.vars.len()],
        tile_times: vec![0; from.tile_slots().len()],
    };
    for event in &record.events {
        keeper.follow(event);
    }
    // Things that move as one are stopped as one, though the rules may have moved some already.
    if record.outcome.as_ref().is_err_and(|stop| keeper.is_bump(stop.why)) {
        keeper.statements.truncate(keeper.settled);
    }
    keeper.statements
}

impl<'r> Timekeeper<'r> {
    fn follow(&mut self, event: &'r MoveEvent) {
        match *event {
            MoveEvent::Changed(ref changes) => self.add(changes),
            MoveEvent::Opened(compound) => {
                self.open
                    .push(OpenCompound { compound, opened_at: self.now, reached: self.now });
            }
            MoveEvent::Round => match self.open.last_mut() {
                Some(open) if open.compound == Compound::For => {
                    open.reached = open.reached.max(self.now);
                    self.now = open.opened_at;
                }
                _ => self.let_time_pass(),
            },
            MoveEvent::Closed => match self.open.pop() {
                Some(OpenCompound { compound: Compound::Repeat | Compound::While, .. }) => {
                    self.let_time_pass();
                }
                Some(open) => self.now = self.now.max(open.reached),
                None => {}
            },
            MoveEvent::Reaction => {
                self.is_reaction = true;
                self.let_time_pass();
            }
        }
    }

    fn is_inside(&self, compound: Compound) -> bool {
        self.open.iter().any(|open| open.compound == compound)
    }

    fn let_time_pass(&mut self) {
        if !self.is_inside(Compound::Together) {
            self.now += 1;
            self.settled = self.statements.len();
        }
    }

    /// Gives a statement the earliest time that keeps each thing's own changes in their order.
    fn add(&mut self, changes: &'r [StateChange]) {
        let earliest = changes.iter().map(|change| self.earliest(change)).max().unwrap_or(0);
        let time = self.now.max(earliest);
        // A counter that several pieces add to does not make them wait for each other.
        let is_on_board = changes
            .iter()
            .any(|change| !matches!(change, StateChange::Var { .. }));
        if time > self.now && is_on_board {
            self.now = time;
            self.settled = self.statements.len();
        }

        for change in changes {
            match *change {
                StateChange::Piece { body, place, leg } => {
                    let history = &mut self.pieces[body];
                    let is_present = place.is_some();
                    let only_turns = leg.is_none() && is_present == history.is_present;
                    if !only_turns || history.time < time {
                        let step = leg.and_then(|leg| leg.step);
                        *history = PieceHistory { time, is_busy: !only_turns, step, is_present };
                    }
                }
                StateChange::Var { var, .. } => self.var_times[var] = time,
                StateChange::Tile { slot, .. } => self.tile_times[slot] = time,
                StateChange::Carried { .. } => {}
            }
        }

        let mut compounds = self.open.iter().map(|open| open.compound);
        let paced_by = compounds.rfind(|open| matches!(open, Compound::Repeat | Compound::While));
        let is_reaction = self.is_reaction;
        let flows = !is_reaction || paced_by == Some(Compound::While);
        self.statements
            .push(TimedStatement { changes, time, is_reaction, flows });
    }

    fn earliest(&self, change: &StateChange) -> usize {
        match *change {
            StateChange::Piece { body, place, leg } => {
                let history = self.pieces[body];
                let only_turns = leg.is_none() && place.is_some() == history.is_present;
                let step = leg.and_then(|leg| leg.step);
                let goes_straight_on = !self.is_reaction && step.is_some() && step == history.step;
                let is_at_once =
                    only_turns || goes_straight_on || self.is_inside(Compound::Together);
                history.time + usize::from(history.is_busy && !is_at_once)
            }
            StateChange::Var { var, .. } if self.level.vars[var].kind == VarKind::Set => 0,
            StateChange::Var { var, .. } => self.var_times[var],
            StateChange::Tile { slot, .. } => self.tile_times[slot],
            StateChange::Carried { .. } => 0,
        }
    }

    /// Whether the move itself has ended by running into something. A piece that has moved and then
    /// leaves the board has fallen out, unless it is one of several that move as one.
    fn is_bump(&self, why: Why) -> bool {
        use Why::*;
        let is_stopped = match why {
            Wall(_) | ThinWall(..) | NoDoor(..) | Turn(..) | Blocked(..) | Exchanged(..) => true,
            OffBoard(_) => self.is_inside(Compound::For) || self.is_inside(Compound::Together),
            _ => false,
        };
        is_stopped && !self.is_reaction
    }
}
