//! The `def`s of two cells, which are drawn as lines between neighbours.

use super::looks::LookReader;
use super::observable::Observable;
use crate::language::model::{Cell, Colour, Dir, Lattice, Scalar, State, Subject, Value};

const PLAIN: Colour = Colour::hex(0x6e7781);

/// A line from a cell to its neighbour on one side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Joint {
    pub cell: Cell,
    pub side: Dir,
    pub colour: Colour,
}

/// The colour of a def's joints where no look with `when` has a say.
pub fn usual_colour(observable: &Observable) -> Colour {
    observable.look.colour.unwrap_or(PLAIN)
}

/// One of each two opposite sides of a cell.
fn later_sides(lattice: Lattice) -> &'static [Dir] {
    if lattice.is_hex() { &[Dir::E, Dir::SE, Dir::SW] } else { &[Dir::E, Dir::S] }
}

/// The joints of one def, each once.
pub fn joints(reader: &LookReader, observable: &Observable, state: &State) -> Vec<Joint> {
    let level = reader.world.level;
    let look = reader.look(&observable.lines, state, None);
    let mut joints = Vec::new();
    let Subject::Def(def) = observable.subject else { return joints };
    if !observable.is_shown_by(&look) {
        return joints;
    }
    let holds = |from: Cell, to: Cell| {
        let ends = [from, to].map(|end| Value::Scalar(Scalar::Cell(end)));
        reader.holds(state, &level.rules.defs[def].body, &ends)
    };
    let board = &level.board;
    for (_, cell) in board.cells() {
        for &side in later_sides(board.lattice()) {
            let next = board.topology.neighbour(cell, side);
            if next != cell && board.contains(next) && (holds(cell, next) || holds(next, cell)) {
                joints.push(Joint { cell, side, colour: look.colour.unwrap_or(PLAIN) });
            }
        }
    }
    joints
}
