//! The legal moves of a state as a player meets them: which piece goes which way.

use crate::eval::{Machine, Stop, write_move};
use crate::model::{BodyId, Cell, Dir, Move, Scalar, State};

/// A move that can be made now, and how a player would ask for it.
pub struct Control {
    pub choice: Move,
    pub text: String,
    pub cost: u64,
    pub next: State,
    /// The piece that must be chosen first, if the move has one among its parameters.
    pub piece: Option<BodyId>,
    pub dir: Option<Dir>,
    /// Where that piece, or else the player, lands; `None` if it stays.
    pub landing: Option<Cell>,
    /// In cells. An arrow key makes the shortest move in its direction.
    pub length: u64,
}

/// A move with an error is left out, and the first such error is returned too.
pub fn controls(machine: &mut Machine, state: &State) -> (Vec<Control>, Option<Stop>) {
    let (level, mut choices, mut controls) = (machine.level, Vec::new(), Vec::new());
    let mut fault = machine.choices(state, &mut choices).err();
    for choice in choices {
        let mut next = state.clone();
        let made = machine.make(&choice, &mut next);
        fault = fault.or(made.err().filter(Stop::is_fault));
        let Ok(cost) = made else { continue };
        let args = if let Move::Rule(_, args) = &choice { &args[..] } else { &[] };
        let piece = args
            .iter()
            .find_map(|arg| if let Scalar::Piece(body, _) = arg { Some(*body) } else { None });
        // A piece that can only stay where it is should not be offered.
        if piece.is_some() && next == *state {
            continue;
        }
        let named =
            args.iter().find_map(|arg| if let Scalar::Dir(dir) = arg { Some(*dir) } else { None });
        let ends = piece
            .or(level.player())
            .and_then(|body| Some((state.cell(body), next.find(body)?.cell)));
        let ((from, to), topology) = (ends.unwrap_or_default(), level.board.topology);
        controls.push(Control {
            text: write_move(level, state, &choice),
            choice,
            cost,
            piece,
            dir: named.or(topology.lattice.along(topology.between(from, to))),
            landing: ends.filter(|(from, to)| from != to).map(|(_, to)| to),
            length: topology.distance(from, to),
            next,
        });
    }
    (controls, fault)
}
