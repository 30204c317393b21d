//! The commonest moves: those that keep to one bundle, and take the piece to one of the four cells
//! beside it or leave it where it is.
//!
//! Transfers could make these too. But here every shift and rotation is a constant, and cases that
//! differ only in how they change the mode are shifted together, which takes far fewer instructions.

use std::array::from_fn;

use super::mode_words::{ModeWords, Shift, intersection, rotated, union};
use crate::language::model::Cell;

/// How many ways a step can go.
pub const WAYS: usize = 4;

/// The cells of a block's first row, and those of its first column.
const TOP: u64 = 0xff;
const LEFT: u64 = 0x0101_0101_0101_0101;

const HAS_GATES: &str = "a block has the gates that `Steps::gates` lists";

/// What a step that goes one way does to the bits of a block.
struct StepShifts {
    offset: Cell,
    /// For the cells from which it stays in the block.
    inner: Shift,
    /// For those from which it leaves.
    outer: Shift,
}

impl StepShifts {
    /// `edge` has the cells from which the step leaves its block.
    const fn new(row: i64, col: i64, edge: u64) -> Self {
        let shift = (8 * row + col) as i32;
        Self {
            offset: Cell::new(row, col),
            inner: Shift::new(!edge, shift),
            // The step lands on the far side of the next block, which is seven cells back.
            outer: Shift::new(edge, -7 * shift),
        }
    }
}

const ALL_WAYS: [StepShifts; WAYS] = [
    StepShifts::new(-1, 0, TOP),
    StepShifts::new(0, 1, LEFT << 7),
    StepShifts::new(1, 0, TOP << 56),
    StepShifts::new(0, -1, LEFT),
];

/// How far each way moves the piece.
pub fn step_offsets() -> [Cell; WAYS] {
    ALL_WAYS.map(|way| way.offset)
}

/// Which of these moves a bundle has, by the number of lanes that they move a word along it.
pub struct Steps<const L: usize> {
    has_steps: [bool; L],
    /// A *stay* changes only the mode.
    has_stay: [bool; L],
}

/// Some states in and around one item.
pub struct Landing<const L: usize> {
    /// Those in the item itself.
    pub within: ModeWords<L>,
    /// Those in the neighbouring block of each way.
    pub beyond: [ModeWords<L>; WAYS],
}

impl<const L: usize> Steps<L> {
    pub const NONE: Self = Self { has_steps: [false; L], has_stay: [false; L] };

    /// Adds a move within the bundle, if it is a step or a stay.
    pub fn admit(&mut self, offset: Cell, rotation: usize) {
        self.has_steps[rotation] |= step_offsets().contains(&offset);
        self.has_stay[rotation] |= offset == Cell::default();
    }

    /// Calls `visit` with the offset and rotation of each gate that these moves need. The gates of a
    /// block must begin with those, in that order.
    pub fn gates(&self, mut visit: impl FnMut(Cell, usize)) {
        for rotation in 0..L {
            if self.has_steps[rotation] {
                for offset in step_offsets() {
                    visit(offset, rotation);
                }
            }
            if rotation > 0 && self.has_stay[rotation] {
                visit(Cell::default(), rotation);
            }
        }
    }

    /// Where these moves take some states of an item.
    #[inline(always)]
    pub fn forwards(&self, mut gates: &[ModeWords<L>], words: ModeWords<L>) -> Landing<L> {
        let mut landing = Landing { within: [0; L], beyond: [[0; L]; WAYS] };
        let mut stepping = [[0; L]; WAYS];
        for rotation in 0..L {
            if self.has_steps[rotation] {
                let by_way: &[_; WAYS] = take_gates(&mut gates);
                let words = rotated(words, rotation);
                for way in 0..WAYS {
                    stepping[way] = union(stepping[way], intersection(words, by_way[way]));
                }
            }
            if rotation > 0 && self.has_stay[rotation] {
                let &[gate] = take_gates(&mut gates);
                landing.within =
                    union(landing.within, intersection(rotated(words, rotation), gate));
            }
        }

        for (way, StepShifts { inner, outer, .. }) in ALL_WAYS.iter().enumerate() {
            landing.within = union(landing.within, inner.forwards(stepping[way]));
            landing.beyond[way] = outer.forwards(stepping[way]);
        }
        landing
    }

    /// The states of an item from which one of these moves lands on one of `targets`.
    #[inline(always)]
    pub fn backwards(&self, mut gates: &[ModeWords<L>], targets: &Landing<L>) -> ModeWords<L> {
        let facing: [_; WAYS] = from_fn(|way| {
            let StepShifts { inner, outer, .. } = &ALL_WAYS[way];
            union(inner.backwards(targets.within), outer.backwards(targets.beyond[way]))
        });

        let mut sources = [0; L];
        for rotation in 0..L {
            let mut admitted = [0; L];
            if self.has_steps[rotation] {
                let by_way: &[_; WAYS] = take_gates(&mut gates);
                for way in 0..WAYS {
                    admitted = union(admitted, intersection(facing[way], by_way[way]));
                }
            }
            if rotation > 0 && self.has_stay[rotation] {
                let &[gate] = take_gates(&mut gates);
                admitted = union(admitted, intersection(targets.within, gate));
            }
            sources = union(sources, rotated(admitted, L - rotation));
        }
        sources
    }
}

/// Takes the next `N` of a block's gates.
#[inline(always)]
fn take_gates<'g, T, const N: usize>(gates: &mut &'g [T]) -> &'g [T; N] {
    let (taken, rest) = gates.split_first_chunk().expect(HAS_GATES);
    *gates = rest;
    taken
}
