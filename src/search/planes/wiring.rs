//! The cases of all modes, regrouped so that one instruction serves several modes at once.
//!
//! Modes are put side by side in *bundles* of `L`. An *item* is one bundle of one block.

use std::array::from_fn;

use crate::base::processor::prefetch;
use crate::compile::planes::Blocks;
use crate::compile::planes::Mode;
use crate::language::model::{Cell, number_in};

/// A word for each mode of a bundle.
pub type Words<const L: usize> = [u64; L];

/// Every way in which states flow from one item to another.
pub struct Wiring<const L: usize> {
    /// An item's number is its block's, shifted left by this, plus its bundle's.
    pub shift: u32,
    pub bundles: Vec<Bundle<L>>,
}

/// The transfers out of `L` modes, and the cells that each admits.
pub struct Bundle<const L: usize> {
    /// For each block, `gate_count` sets of cells, each in the lane of the mode that it leads to.
    gates: Vec<Words<L>>,
    gate_count: usize,
    /// The transfers that stay within an item.
    pub inner: Vec<Transfer>,
    pub outer: Vec<Transfer>,
    /// Those to another floor or across a joined edge. From where they admit no state, they may
    /// lead outside all blocks.
    pub far: Vec<Transfer>,
}

/// Takes the states that pass a gate into one item.
#[derive(Clone, Copy)]
pub struct Transfer {
    gate: usize,
    cells: u64,
    /// How far their bits shift. One of the two is zero.
    left: u32,
    right: u32,
    /// By how many places each word moves along its bundle.
    turn: usize,
    /// How many items further on they land.
    pub distance: isize,
}

#[inline(always)]
pub fn is_empty<const L: usize>(words: Words<L>) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
pub fn zip<const L: usize>(a: Words<L>, b: Words<L>, op: impl Fn(u64, u64) -> u64) -> Words<L> {
    from_fn(|lane| op(a[lane], b[lane]))
}

#[inline(always)]
fn turned<const L: usize>(words: Words<L>, turn: usize) -> Words<L> {
    from_fn(|lane| words[(lane + 4 - turn) % L])
}

/// An item's states, after each turn that a transfer can give them.
#[inline(always)]
pub fn turns<const L: usize>(words: Words<L>) -> [Words<L>; 4] {
    [words, turned(words, 1), turned(words, 2), turned(words, 3)]
}

impl Transfer {
    /// The states of an item that take this transfer, each in the lane that it goes to.
    #[inline(always)]
    pub fn admit<const L: usize>(&self, gates: &[Words<L>], turns: &[Words<L>; 4]) -> Words<L> {
        zip(turns[self.turn % 4], gates[self.gate], |word, gate| word & gate & self.cells)
    }

    /// Where admitted states land.
    #[inline(always)]
    pub fn forwards<const L: usize>(&self, admitted: Words<L>) -> Words<L> {
        admitted.map(|word| word << (self.left % 64) >> (self.right % 64))
    }

    /// Those admitted states that land on `marked`, back in their own lanes.
    #[inline(always)]
    pub fn backwards<const L: usize>(&self, admitted: Words<L>, marked: Words<L>) -> Words<L> {
        let good = zip(admitted, marked, |word, marked| {
            word & marked << (self.right % 64) >> (self.left % 64)
        });
        turns(good)[(4 - self.turn) % 4]
    }
}

impl<const L: usize> Wiring<L> {
    pub fn new(blocks: Blocks, modes: &[Mode]) -> Self {
        let shift = modes.len().div_ceil(L).next_power_of_two().trailing_zeros();
        let bundles = modes.chunks(L).enumerate();
        Self {
            shift,
            bundles: bundles
                .map(|(own, modes)| Bundle::new(blocks, shift, own, modes))
                .collect(),
        }
    }

    /// The item and the lane of a mode in a block.
    #[inline(always)]
    pub fn place(&self, block: usize, mode: usize) -> (usize, usize) {
        (block << self.shift | (mode / L), mode % L)
    }

    #[inline(always)]
    pub fn of(&self, item: usize) -> (&Bundle<L>, &[Words<L>]) {
        let bundle = &self.bundles[item & ((1 << self.shift) - 1)];
        (bundle, &bundle.gates[(item >> self.shift) * bundle.gate_count..][..bundle.gate_count])
    }

    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        let gates = self.of(item).1;
        for gate in (0..gates.len()).step_by(8 / L) {
            prefetch(gates, gate);
        }
    }

    /// Each number of blocks by which some transfer goes on, and 0.
    pub fn block_distances(&self) -> Vec<isize> {
        let mut distances = vec![0];
        for (own, bundle) in self.bundles.iter().enumerate() {
            let transfers = bundle.outer.iter().chain(&bundle.far);
            for transfer in transfers {
                _ = number_in(&mut distances, (own as isize + transfer.distance) >> self.shift);
            }
        }
        distances
    }

    pub fn bytes(&self) -> usize {
        self.bundles.iter().map(|bundle| size_of_val(&bundle.gates[..])).sum()
    }
}

impl<const L: usize> Bundle<L> {
    fn new(blocks: Blocks, shift: u32, own: usize, modes: &[Mode]) -> Self {
        // Cases share a gate if they have one offset, one bundle to go to, and one turn.
        let mut kinds: Vec<(Cell, usize, usize)> = Vec::new();
        let mut planes = Vec::new();
        for (lane, mode) in modes.iter().enumerate() {
            for case in &mode.cases {
                let kind = (case.offset, case.to / L, (case.to + L - lane) % L);
                let gate = number_in(&mut kinds, kind);
                planes.push((gate, case.to % L, &case.cells[..]));
            }
        }
        let mut gates = vec![[0; L]; blocks.len * kinds.len()];
        for (block, gates) in gates.chunks_exact_mut(kinds.len().max(1)).enumerate() {
            for &(gate, lane, cells) in planes.iter() {
                gates[gate][lane] |= cells[block];
            }
        }
        let transfers = kinds.iter().enumerate().flat_map(|(gate, &(offset, to, turn))| {
            blocks.crossings(offset).into_iter().map(move |part| {
                let distance = (part.distance << shift) + to as isize - own as isize;
                let left = part.shift.max(0) as u32;
                let right = (-part.shift).max(0) as u32;
                (Transfer { gate, cells: part.cells, left, right, turn, distance }, offset)
            })
        });
        let mut inner = Vec::new();
        let mut outer = Vec::new();
        let mut far = Vec::new();
        for (transfer, offset) in transfers {
            match Blocks::stays_inside(offset) {
                true if transfer.distance == 0 => inner.push(transfer),
                true => outer.push(transfer),
                false => far.push(transfer),
            }
        }
        Self { gates, gate_count: kinds.len(), inner, outer, far }
    }
}
