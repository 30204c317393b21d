//! Cuts a move into *beats*: the things that are seen to happen one after another.
//!
//! `timing` gives each statement of the evaluator's record a time. Those of one time make a beat.
//! Then the steps of a slide are joined, and so are neighbouring beats if there are too many.

#[cfg(test)]
mod tests;
mod timing;

use super::motion::{Travel, add_legs};
use super::stage::Stage;
use crate::language::eval::{Leg, Machine, StateChange};
use crate::language::model::{Cell, Move, State};
use timing::{TimedStatement, timed_statements};

/// With more, each would be too short to see, since a whole move takes under two seconds.
pub const MOST_BEATS: usize = 24;
/// If more tiles than this are carried in one beat, the eye could not follow, and they only change.
const MOST_CARRIED: usize = 256;

/// Some things that happen at once.
pub struct Beat {
    /// How things stand after it. If the rounds of a `for` are shown side by side, this is a state
    /// that the evaluator never had.
    pub state: State,
    pub travels: Vec<Travel>,
    pub carried: Vec<CarriedTile>,
    /// Whether it goes straight on from the beat before it, with no rest.
    pub flows: bool,
}

/// A tile that a `swap` or a `cycle` takes to another cell, or several of them do.
#[derive(Clone, Copy)]
pub struct CarriedTile {
    pub from: Cell,
    pub to: Cell,
}

/// The statements of one beat. There is at least one.
type BeatStatements<'r> = Vec<TimedStatement<'r>>;

impl Stage<'_> {
    /// At most so many beats of a move. A refused move has those that came before its refusal, and
    /// one that meets an error in the rules has none.
    pub fn beats(&self, from: &State, choice: &Move, most: usize) -> Vec<Beat> {
        let record = Machine::new(self.world).record(choice, from);
        if record.outcome.as_ref().is_err_and(|stop| !stop.is_refusal()) {
            return Vec::new();
        }
        let statements = timed_statements(self.level, from, &record);
        let groups = thinned(with_slides_joined(by_time(statements)), most);

        let mut beats: Vec<Beat> = Vec::new();
        for group in &groups {
            let mut state = beats.last().map_or(from, |last| &last.state).clone();
            for change in changes_of(group) {
                change.apply(self.world, &mut state);
            }
            let legs = legs_of(group);
            let mut travels = Vec::new();
            if beats.is_empty() {
                travels = self.travels(from, &state, &legs);
            } else {
                add_legs(&mut travels, &legs);
            }
            beats.push(Beat { state, travels, carried: carried_in(group), flows: group[0].flows });
        }

        // The record of a very long move ends early, and then the last beat has all the rest.
        if let Ok(next) = record.outcome {
            match beats.last_mut() {
                Some(last) => last.state = next,
                None => beats.push(Beat {
                    state: next,
                    travels: Vec::new(),
                    carried: Vec::new(),
                    flows: false,
                }),
            }
        }
        beats
    }
}

fn changes_of<'r>(group: &[TimedStatement<'r>]) -> impl Iterator<Item = &'r StateChange> {
    group.iter().flat_map(|statement| statement.changes)
}

fn legs_of(group: &[TimedStatement]) -> Vec<Leg> {
    let mut legs = Vec::new();
    for statement in group {
        for change in statement.changes {
            if let StateChange::Piece { leg: Some(leg), .. } = *change {
                legs.push(Leg { is_reaction: statement.is_reaction, ..leg });
            }
        }
    }
    legs
}

/// Each tile from where it is before a beat to where it is after.
fn carried_in(group: &[TimedStatement]) -> Vec<CarriedTile> {
    let mut tiles: Vec<CarriedTile> = Vec::new();
    for statement in group {
        let earlier = tiles.clone();
        for change in statement.changes {
            let StateChange::Carried { from, to } = *change else { continue };
            match earlier.iter().position(|tile| tile.to == from) {
                Some(index) => tiles[index].to = to,
                None if tiles.len() == MOST_CARRIED => return Vec::new(),
                None => tiles.push(CarriedTile { from, to }),
            }
        }
    }
    tiles.retain(|tile| tile.from != tile.to && tile.from.floor == tile.to.floor);
    tiles
}

/// Those of one time stay in the order in which they ran.
fn by_time(statements: Vec<TimedStatement>) -> Vec<BeatStatements> {
    let mut groups: Vec<BeatStatements> = Vec::new();
    for statement in statements {
        if groups.len() <= statement.time {
            groups.resize_with(statement.time + 1, Vec::new);
        }
        groups[statement.time].push(statement);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

fn with_slides_joined(groups: Vec<BeatStatements>) -> Vec<BeatStatements> {
    let mut joined: Vec<BeatStatements> = Vec::new();
    // The steps that the latest beat has ended with, if it has nothing but steps.
    let mut sliding: Vec<Leg> = Vec::new();
    for group in groups {
        let legs = legs_of(&group);
        let goes_on = |leg: &Leg| {
            let course = |leg: &Leg| (leg.body, leg.step, leg.is_reaction);
            leg.step.is_some() && sliding.iter().any(|earlier| course(earlier) == course(leg))
        };
        let slides_on = group[0].flows && !legs.is_empty() && legs.iter().all(goes_on);
        // A piece that is removed or added must be seen where that happens.
        let is_piece = |change: &&StateChange| matches!(change, StateChange::Piece { .. });
        let pieces_only_move = changes_of(&group).filter(is_piece).count() == legs.len();
        let has_only_legs = changes_of(&group).count() == legs.len();

        match joined.last_mut() {
            Some(last) if slides_on && pieces_only_move => last.extend(group),
            _ => joined.push(group),
        }
        sliding = if has_only_legs { legs } else { Vec::new() };
    }
    joined
}

/// Joins neighbours evenly. The first beat stays by itself, since it is what the player did.
fn thinned(groups: Vec<BeatStatements>, most: usize) -> Vec<BeatStatements> {
    let count = groups.len();
    if count <= most {
        return groups;
    }
    let mut kept: Vec<BeatStatements> = (0..most).map(|_| Vec::new()).collect();
    for (index, group) in groups.into_iter().enumerate() {
        kept[(index * (most - 1)).div_ceil(count - 1)].extend(group);
    }
    kept
}
