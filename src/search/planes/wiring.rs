//! The cases of all modes, regrouped so that one instruction serves several modes at once.
//!
//! A *transfer* takes states from an item to one other. It rotates their words into the lanes of the
//! modes that they go to, keeps those that its *gate* lets through, and shifts their bits. The
//! commonest cases have gates too, but are taken as `Steps`.

use super::mode_words::{ModeWords, Shift, intersection, is_empty, rotations, union};
use super::steps::{Landing, Steps, WAYS, step_offsets};
use crate::base::processor::prefetch;
use crate::compile::planes::{Blocks, Case, Mode};
use crate::language::model::{Cell, number_in};

/// A prefetch brings in one cache line.
const WORDS_PER_CACHE_LINE: usize = 8;
/// The gates of so many blocks stay in the nearest cache while one case after another is added.
const BLOCKS_AT_ONCE: usize = 64;

/// Every way in which states flow from one item to another.
pub struct Wiring<const L: usize> {
    /// An item's number is its block's, shifted left by this, plus its bundle's.
    bundle_bits: u32,
    bundles: Vec<Bundle<L>>,
    /// The gates of each bundle in turn, block by block. A gate is some sets of cells, each in the
    /// lane of the mode that it leads to.
    gates: Vec<ModeWords<L>>,
    /// For each way of a step, how many items further on the neighbouring block is.
    neighbours: [isize; WAYS],
}

/// Where the word of one mode in one block is kept.
pub struct WordAddress {
    pub item: usize,
    pub lane: usize,
}

/// The moves out of `L` modes.
struct Bundle<const L: usize> {
    /// Where its gates start among all.
    first_gate: usize,
    /// How many gates each block has.
    gate_count: usize,
    steps: Steps<L>,
    /// Most rules need none.
    transfers: Option<Box<Transfers>>,
}

/// The transfers out of one bundle.
#[derive(Default)]
struct Transfers {
    /// Those that stay within an item.
    inner: Vec<Transfer>,
    /// Those to an item nearby, which is there even if no state goes to it.
    outer: Vec<Transfer>,
    /// Those to another floor or across a joined edge. From where they admit no state, they may
    /// lead outside all blocks.
    far: Vec<Transfer>,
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

/// Which gates the blocks of one bundle have.
struct GatePlan<'m, const L: usize> {
    steps: Steps<L>,
    /// The key of each gate.
    keys: Vec<GateKey>,
    /// How many of them belong to the steps. Those come first.
    step_gates: usize,
    case_cells: Vec<GateCells<'m>>,
}

/// Takes the states that pass a gate into one item.
#[derive(Clone, Copy)]
struct Transfer {
    /// An index into the gates of a block.
    gate: usize,
    /// This takes the cells of a block from which the gate's offset leads into that item.
    shift: Shift,
    /// By how many lanes each word moves along its bundle.
    rotation: usize,
    /// How many items further on they land.
    distance: isize,
}

impl Transfer {
    /// The item into which it takes the states of `item`.
    #[inline(always)]
    fn target(&self, item: usize) -> usize {
        item.wrapping_add_signed(self.distance)
    }

    /// Where some states land, which are given in each of their rotations.
    #[inline(always)]
    fn forwards<const L: usize>(
        &self,
        gates: &[ModeWords<L>],
        rotations: &[ModeWords<L>; 4],
    ) -> ModeWords<L> {
        // The remainder changes nothing, but spares a check of the index.
        let rotated = rotations[self.rotation % 4];
        self.shift.forwards(intersection(rotated, gates[self.gate]))
    }

    /// The states from which it leads to some states of its target.
    #[inline(always)]
    fn backwards<const L: usize>(
        &self,
        gates: &[ModeWords<L>],
        targets: ModeWords<L>,
    ) -> ModeWords<L> {
        let admitted = intersection(self.shift.backwards(targets), gates[self.gate]);
        rotations(admitted)[(4 - self.rotation) % 4]
    }
}

impl<const L: usize> Wiring<L> {
    pub fn new(blocks: Blocks, modes: &[Mode]) -> Self {
        let bundle_bits = Self::bundle_bits(modes);
        let mut gates = Vec::new();
        let mut bundles = Vec::new();
        for (number, modes) in modes.chunks(L).enumerate() {
            bundles.push(Bundle::new(blocks, bundle_bits, number, modes, &mut gates));
        }
        let neighbours = step_offsets().map(|offset| blocks.distance_to(offset) << bundle_bits);
        Self { bundle_bits, bundles, gates, neighbours }
    }

    /// The bits that the number of a bundle takes.
    fn bundle_bits(modes: &[Mode]) -> u32 {
        modes.len().div_ceil(L).next_power_of_two().trailing_zeros()
    }

    /// How many items each block has.
    pub fn items_in_a_block(modes: &[Mode]) -> usize {
        1 << Self::bundle_bits(modes)
    }

    /// How many gates each block has, in all bundles together.
    pub fn gates_in_a_block(modes: &[Mode]) -> usize {
        let bundles = modes.chunks(L).enumerate();
        bundles
            .map(|(number, modes)| GatePlan::<L>::new(number, modes).keys.len())
            .sum()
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

    /// Where an item's gates start.
    #[inline(always)]
    pub fn first_gate(&self, item: usize) -> usize {
        let bundle = &self.bundles[self.bundle_of(item)];
        bundle.first_gate + self.block_of(item) * bundle.gate_count
    }

    /// Starts to fetch an item's gates into the cache.
    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        let first = self.first_gate(item);
        let count = self.bundles[self.bundle_of(item)].gate_count;
        for gate in (first..first + count).step_by(WORDS_PER_CACHE_LINE / L) {
            prefetch(&self.gates, gate);
        }
    }

    /// Makes every move from some states of an item, and returns those that stay in it. `deliver` is
    /// given each other item, and the states that land there. They may be none, since the processor
    /// could not guess which moves lead somewhere.
    #[inline(always)]
    pub fn spread(
        &self,
        item: usize,
        first_gate: usize,
        words: ModeWords<L>,
        mut deliver: impl FnMut(usize, ModeWords<L>),
    ) -> ModeWords<L> {
        let bundle = &self.bundles[self.bundle_of(item)];
        let gates = &self.gates[first_gate..];
        let Landing { mut within, beyond } = bundle.steps.forwards(gates, words);
        for (&distance, landing) in self.neighbours.iter().zip(beyond) {
            deliver(item.wrapping_add_signed(distance), landing);
        }

        let Some(transfers) = &bundle.transfers else { return within };
        let rotations = rotations(words);
        for transfer in &transfers.inner {
            within = union(within, transfer.forwards(gates, &rotations));
        }
        for transfer in &transfers.outer {
            deliver(transfer.target(item), transfer.forwards(gates, &rotations));
        }
        for transfer in &transfers.far {
            let landing = transfer.forwards(gates, &rotations);
            if !is_empty(landing) {
                deliver(transfer.target(item), landing);
            }
        }
        within
    }

    /// The states of an item that have a move to one of `targets`, which gives some states of any
    /// item. It may be asked of one that is outside all blocks.
    #[inline(always)]
    pub fn sources(&self, item: usize, targets: impl Fn(usize) -> ModeWords<L>) -> ModeWords<L> {
        let bundle = &self.bundles[self.bundle_of(item)];
        let gates = &self.gates[self.first_gate(item)..];
        let mut around = Landing { within: targets(item), beyond: [[0; L]; WAYS] };
        for (beyond, &distance) in around.beyond.iter_mut().zip(&self.neighbours) {
            *beyond = targets(item.wrapping_add_signed(distance));
        }
        let mut sources = bundle.steps.backwards(gates, &around);

        let Some(transfers) = &bundle.transfers else { return sources };
        for transfers in [&transfers.inner, &transfers.outer, &transfers.far] {
            for transfer in transfers {
                sources = union(sources, transfer.backwards(gates, targets(transfer.target(item))));
            }
        }
        sources
    }

    /// Each number of blocks by which some step or transfer goes on, and 0.
    pub fn block_distances(&self) -> Vec<isize> {
        let mut distances = vec![0];
        distances.extend(self.neighbours.map(|items| items >> self.bundle_bits));
        for (number, bundle) in self.bundles.iter().enumerate() {
            let Some(transfers) = &bundle.transfers else { continue };
            for transfer in transfers.outer.iter().chain(&transfers.far) {
                let blocks = (number as isize + transfer.distance) >> self.bundle_bits;
                number_in(&mut distances, blocks);
            }
        }
        distances
    }

    /// How many gates all blocks have.
    pub fn count_gates(&self) -> usize {
        self.gates.len()
    }
}

impl<'m, const L: usize> GatePlan<'m, L> {
    /// The plan of the bundle that has this number, and holds these modes.
    fn new(number: usize, modes: &'m [Mode]) -> Self {
        let cases = || cases_of::<L>(number, modes);
        let mut steps = Steps::NONE;
        for (key, _) in cases().filter(|(key, _)| key.bundle == number) {
            steps.admit(key.offset, key.rotation);
        }

        let mut keys = Vec::new();
        steps.gates(|offset, rotation| keys.push(GateKey { offset, bundle: number, rotation }));
        let step_gates = keys.len();
        let mut case_cells = Vec::new();
        for (key, case) in cases() {
            let gate = number_in(&mut keys, key);
            case_cells.push(GateCells { gate, lane: case.to % L, by_block: &case.cells[..] });
        }
        Self { steps, keys, step_gates, case_cells }
    }
}

impl<const L: usize> Bundle<L> {
    /// The bundle that has this number, and holds these modes. Its gates are added to `gates`.
    fn new(
        blocks: Blocks,
        bundle_bits: u32,
        number: usize,
        modes: &[Mode],
        gates: &mut Vec<ModeWords<L>>,
    ) -> Self {
        let GatePlan { steps, keys, step_gates, case_cells } = GatePlan::new(number, modes);

        // The gates of one block lie together, since an item reads them all.
        let first_gate = gates.len();
        gates.reserve_exact(blocks.len * keys.len());
        for first_block in (0..blocks.len).step_by(BLOCKS_AT_ONCE) {
            let some = first_block..blocks.len.min(first_block + BLOCKS_AT_ONCE);
            let start = gates.len();
            gates.resize(start + some.len() * keys.len(), [0; L]);
            for cells in &case_cells {
                let by_block = gates[start..].chunks_exact_mut(keys.len());
                for (gates, word) in by_block.zip(&cells.by_block[some.clone()]) {
                    gates[cells.gate][cells.lane] |= word;
                }
            }
        }

        let mut transfers: Option<Box<Transfers>> = None;
        for (gate, key) in keys.iter().enumerate().skip(step_gates) {
            let Transfers { inner, outer, far } = &mut **transfers.get_or_insert_default();
            // One offset takes the cells of a block into several blocks, each by its own transfer.
            for crossing in blocks.crossings(key.offset) {
                let bundles_on = key.bundle as isize - number as isize;
                let transfer = Transfer {
                    gate,
                    shift: Shift::new(crossing.cells, crossing.shift),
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
        Self { first_gate, gate_count: keys.len(), steps, transfers }
    }
}

/// The cases of a bundle's modes, each with the key of its gate. Those that change nothing lead to
/// no new state, and are left out.
fn cases_of<const L: usize>(
    bundle: usize,
    modes: &[Mode],
) -> impl Iterator<Item = (GateKey, &Case)> {
    let standstill = GateKey { offset: Cell::default(), bundle, rotation: 0 };
    let keyed = modes.iter().enumerate().flat_map(|(lane, mode)| {
        mode.cases.iter().map(move |case| {
            let rotation = (case.to + L - lane) % L;
            (GateKey { offset: case.offset, bundle: case.to / L, rotation }, case)
        })
    });
    keyed.filter(move |(key, _)| *key != standstill)
}
