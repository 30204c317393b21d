//! The legal moves of a state, and which piece each takes which way.

use crate::language::eval::{Machine, Stop, write_move};
use crate::language::model::{BodyId, Dir, Move, State};

/// A move that can be made now.
pub struct Control {
    pub choice: Move,
    pub text: String,
    pub cost: u64,
    pub next: State,
    /// The first piece among its parameters.
    pub piece: Option<BodyId>,
    pub dir: Option<Dir>,
}

/// A move with an error is left out, and the first such error is returned too.
pub fn controls(machine: &mut Machine, state: &State) -> (Vec<Control>, Option<Stop>) {
    let level = machine.level;
    let mut choices = Vec::new();
    let mut controls = Vec::new();
    let mut fault = machine.choices(state, &mut choices).err();
    for choice in choices {
        let mut next = state.clone();
        let made = machine.make(&choice, &mut next);
        fault = fault.or(made.err().filter(Stop::is_fault));
        let Ok(cost) = made else { continue };
        let piece = choice.piece();
        // A piece that can only stay where it is should not be offered.
        if piece.is_some() && next == *state {
            continue;
        }
        let ends = piece
            .or(level.player())
            .and_then(|body| Some((state.cell(body), next.find(body)?.cell)));
        let (from, to) = ends.unwrap_or_default();
        let topology = level.board.topology;
        let dir = choice.dir().or(topology.lattice.along(topology.between(from, to)));
        controls.push(Control {
            text: write_move(level, state, &choice),
            choice,
            cost,
            piece,
            dir,
            next,
        });
    }
    (controls, fault)
}
