//! The legal moves of a state, and which piece each takes which way.

use crate::language::eval::{Attempt, Machine, Stop, Successor, write_move};
use crate::language::model::{BodyId, Dir, Level, Move, State};

/// A move that can be made in some state, with what a player needs to know to choose it.
pub struct Control {
    pub choice: Move,
    /// The move as `solve` writes it.
    pub text: String,
    pub cost: u64,
    /// The state that it leads to.
    pub next: State,
    /// The first piece among its parameters.
    pub piece: Option<BodyId>,
    /// The direction among its parameters, or else the one in which its piece travels.
    pub dir: Option<Dir>,
}

/// What came of trying every move of a state.
pub struct Controls {
    pub legal: Vec<Control>,
    /// The first error in the rules that a move ran into. Such a move is not among the legal ones.
    pub fault: Option<Stop>,
}

/// Tries every move of a state.
pub fn controls(machine: &mut Machine, state: &State) -> Controls {
    let level = machine.level;
    let attempts = machine.attempts(state);
    let mut fault = attempts.cut_short;
    let mut legal = Vec::new();
    for attempt in attempts {
        // A move with an error is left out, and the others are still offered.
        fault = fault.or(attempt.fault());
        let Attempt { choice, outcome: Ok(Successor { cost, next }), .. } = attempt else {
            continue;
        };
        let piece = choice.piece();
        // A piece that can only stay where it is should not be offered.
        if piece.is_some() && next == *state {
            continue;
        }
        let dir = choice.dir().or(direction_of_travel(level, piece, state, &next));
        let text = write_move(level, state, &choice);
        legal.push(Control { choice, text, cost, next, piece, dir });
    }
    Controls { legal, fault }
}

/// The direction in which a piece, or else the player, went from one state to the next.
fn direction_of_travel(
    level: &Level,
    piece: Option<BodyId>,
    before: &State,
    after: &State,
) -> Option<Dir> {
    let ends = piece
        .or(level.player())
        .and_then(|body| Some((before.cell(body), after.find(body)?.cell)));
    let (from, to) = ends.unwrap_or_default();
    let topology = level.board.topology;
    topology.lattice.along(topology.between(from, to))
}
