//! The cases of all modes, regrouped so that one instruction serves several modes at once.
//!
//! A *transfer* takes states from an item to one other. It rotates their words into the lanes of the
//! modes that they go to, keeps those that its *gate* lets through, and shifts their bits.

use super::mode_words::{ModeWords, combine, rotations};
use crate::base::processor::prefetch;
use crate::compile::planes::{Blocks, Mode};
use crate::language::model::{Cell, number_in};

/// A prefetch brings in one cache line.
const WORDS_PER_CACHE_LINE: usize = 8;

/// Every way in which states flow from one item to another.
pub struct Wiring<const L: usize> {
    /// An item's number is its block's, shifted left by this, plus its bundle's.
    bundle_bits: u32,
    bundles: Vec<Bundle<L>>,
}

/// Where the word of one mode in one block is kept.
pub struct WordAddress {
    pub item: usize,
    pub lane: usize,
}

/// The transfers out of `L` modes, and the cells that each admits.
pub struct Bundle<const L: usize> {
    /// For each block, `gate_count` sets of cells, each in the lane of the mode that it leads to.
    gates: Vec<ModeWords<L>>,
    gate_count: usize,
    /// The transfers that stay within an item.
    pub inner: Vec<Transfer>,
    /// Those to an item nearby, which is there even if no state goes to it.
    pub outer: Vec<Transfer>,
    /// Those to another floor or across a joined edge. From where they admit no state, they may
    /// lead outside all blocks.
    pub far: Vec<Transfer>,
}

/// What the cases that share a gate have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
struct GateKey {
    /// How far they move the piece.
    offset: Cell,
    /// The bundle of the modes that they lead to.
    bundle: usize,
    /// How many lanes further on those modes are.
    rotation: usize,
}

/// The cells from which one case starts, and where in the gates they belong.
struct GateCells<'m> {
    gate: usize,
    lane: usize,
    by_block: &'m [u64],
}

/// Takes the states that pass a gate into one item.
#[derive(Clone, Copy)]
pub struct Transfer {
    /// An index into the gates of a block.
    gate: usize,
    /// The cells of a block from which the gate's offset leads into that item.
    cells: u64,
    /// How far their bits shift. One of the two is zero.
    left: u32,
    right: u32,
    /// By how many lanes each word moves along its bundle.
    rotation: usize,
    /// How many items further on they land.
    distance: isize,
}

impl Transfer {
    /// The item into which it takes the states of `item`.
    #[inline(always)]
    pub fn target(&self, item: usize) -> usize {
        item.wrapping_add_signed(self.distance)
    }

    /// The states of an item that take this transfer, each in the lane that it goes to.
    #[inline(always)]
    pub fn admit<const L: usize>(
        &self,
        gates: &[ModeWords<L>],
        rotations: &[ModeWords<L>; 4],
    ) -> ModeWords<L> {
        // The remainder changes nothing, but spares a check of the index.
        let rotated = rotations[self.rotation % 4];
        combine(rotated, gates[self.gate], |word, gate| word & gate & self.cells)
    }

    /// Where admitted states land.
    #[inline(always)]
    pub fn forwards<const L: usize>(&self, admitted: ModeWords<L>) -> ModeWords<L> {
        admitted.map(|word| word << (self.left % 64) >> (self.right % 64))
    }

    /// Those admitted states that land on `marked`, back in their own lanes.
    #[inline(always)]
    pub fn backwards<const L: usize>(
        &self,
        admitted: ModeWords<L>,
        marked: ModeWords<L>,
    ) -> ModeWords<L> {
        let landing = combine(admitted, marked, |word, marked| {
            word & (marked << (self.right % 64) >> (self.left % 64))
        });
        rotations(landing)[(4 - self.rotation) % 4]
    }
}

impl<const L: usize> Wiring<L> {
    pub fn new(blocks: Blocks, modes: &[Mode]) -> Self {
        let bundle_bits = modes.len().div_ceil(L).next_power_of_two().trailing_zeros();
        let bundles = modes
            .chunks(L)
            .enumerate()
            .map(|(number, modes)| Bundle::new(blocks, bundle_bits, number, modes))
            .collect();
        Self { bundle_bits, bundles }
    }

    /// How many items so many blocks have.
    pub fn count_items(&self, blocks: usize) -> usize {
        blocks << self.bundle_bits
    }

    #[inline(always)]
    pub fn address(&self, block: usize, mode: usize) -> WordAddress {
        WordAddress { item: block << self.bundle_bits | (mode / L), lane: mode % L }
    }

    #[inline(always)]
    pub fn block_of(&self, item: usize) -> usize {
        item >> self.bundle_bits
    }

    /// The number of an item's bundle.
    #[inline(always)]
    pub fn bundle_of(&self, item: usize) -> usize {
        item & ((1 << self.bundle_bits) - 1)
    }

    /// An item's bundle, and that bundle's gates in the item's block.
    #[inline(always)]
    pub fn bundle_and_gates(&self, item: usize) -> (&Bundle<L>, &[ModeWords<L>]) {
        let bundle = &self.bundles[self.bundle_of(item)];
        let first_gate = self.block_of(item) * bundle.gate_count;
        (bundle, &bundle.gates[first_gate..][..bundle.gate_count])
    }

    /// Starts to fetch an item's gates into the cache.
    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        let (_, gates) = self.bundle_and_gates(item);
        for gate in (0..gates.len()).step_by(WORDS_PER_CACHE_LINE / L) {
            prefetch(gates, gate);
        }
    }

    /// Each number of blocks by which some transfer goes on, and 0.
    pub fn block_distances(&self) -> Vec<isize> {
        let mut distances = vec![0];
        for (number, bundle) in self.bundles.iter().enumerate() {
            for transfer in bundle.outer.iter().chain(&bundle.far) {
                let distance = (number as isize + transfer.distance) >> self.bundle_bits;
                if !distances.contains(&distance) {
                    distances.push(distance);
                }
            }
        }
        distances
    }

    pub fn bytes(&self) -> usize {
        self.bundles.iter().map(|bundle| size_of_val(&bundle.gates[..])).sum()
    }
}

impl<const L: usize> Bundle<L> {
    /// The bundle that has this number, and holds these modes.
    fn new(blocks: Blocks, bundle_bits: u32, number: usize, modes: &[Mode]) -> Self {
        let mut keys = Vec::new();
        let mut case_cells = Vec::new();
        for (lane, mode) in modes.iter().enumerate() {
            for case in &mode.cases {
                let rotation = (case.to + L - lane) % L;
                let key = GateKey { offset: case.offset, bundle: case.to / L, rotation };
                let gate = number_in(&mut keys, key);
                case_cells.push(GateCells { gate, lane: case.to % L, by_block: &case.cells[..] });
            }
        }

        // The gates of one block lie together, since an item reads them all.
        let mut gates = vec![[0; L]; blocks.len * keys.len()];
        for (block, gates) in gates.chunks_exact_mut(keys.len().max(1)).enumerate() {
            for cells in &case_cells {
                gates[cells.gate][cells.lane] |= cells.by_block[block];
            }
        }

        let mut inner = Vec::new();
        let mut outer = Vec::new();
        let mut far = Vec::new();
        for (gate, key) in keys.iter().enumerate() {
            // One offset takes the cells of a block into several blocks, each by its own transfer.
            for crossing in blocks.crossings(key.offset) {
                let bundles_on = key.bundle as isize - number as isize;
                let transfer = Transfer {
                    gate,
                    cells: crossing.cells,
                    left: crossing.shift.max(0) as u32,
                    right: (-crossing.shift).max(0) as u32,
                    rotation: key.rotation,
                    distance: (crossing.distance << bundle_bits) + bundles_on,
                };
                if !Blocks::stays_inside(key.offset) {
                    far.push(transfer);
                } else if transfer.distance == 0 {
                    inner.push(transfer);
                } else {
                    outer.push(transfer);
                }
            }
        }
        Self { gates, gate_count: keys.len(), inner, outer, far }
    }
}
