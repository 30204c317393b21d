//! `reach`: the places that a piece can walk to. Each place has a bit for each lane, so one flood
//! fill of the board serves a whole batch.

use super::operand::{NumberSources, read_flag};
use crate::base::bits::ones;
use crate::compile::task::Flood;

/// One thread's scratch space for floods.
#[derive(Default)]
pub struct Flooder {
    /// For each place, the lanes in which it is neither blocked nor reached yet.
    open: Vec<u64>,
    /// For each of the flood's gates, the lanes in which it lets a step through.
    gates: Vec<u64>,
    /// A bit for each place that has gained lanes which it has not passed on.
    pending: Vec<u64>,
}

impl Flooder {
    /// Fills `reached` with the lanes that reach each place, for a batch of `lanes` states.
    #[inline(always)]
    pub fn flood(
        &mut self,
        flood: &Flood,
        lanes: usize,
        numbers: &NumberSources,
        flags: &[u64],
        reached: &mut Vec<u64>,
    ) {
        let places = flood.ways.len();
        refill(&mut self.open, places, u64::MAX);
        refill(reached, places, 0);
        refill(&mut self.pending, places.div_ceil(64), 0);
        self.gates.clear();
        self.gates
            .extend(flood.gates.iter().map(|&gate| read_flag(flags, gate)));

        // A number that is no place stands for a piece that is not there.
        for lane in 0..lanes {
            for blocked in &flood.blocked {
                if let Some(open) = self.open.get_mut(numbers.reader(blocked).at(lane) as usize) {
                    *open &= !(1 << lane);
                }
            }
            let from = numbers.reader(&flood.from).at(lane) as usize;
            if from < places {
                self.open[from] &= !(1 << lane);
                reached[from] |= 1 << lane;
                self.pending[from / 64] |= 1 << (from % 64);
            }
        }
        self.spread(flood, reached);
    }

    /// Passes lanes on from the pending places until none is left. It sweeps the places forwards and
    /// backwards in turn, so that lanes gather and travel together.
    #[inline(always)]
    fn spread(&mut self, flood: &Flood, reached: &mut [u64]) {
        let Self { open, gates, pending } = self;
        while pending.iter().any(|&word| word != 0) {
            let forwards = (0..pending.len()).map(|word| (word, true));
            let backwards = (0..pending.len()).rev().map(|word| (word, false));
            for (word, is_forwards) in forwards.chain(backwards) {
                // The bits of this word that the sweep has not passed yet.
                let mut ahead = u64::MAX;
                while let Some(bit) = next_bit(pending[word] & ahead, is_forwards) {
                    pending[word] &= !(1 << bit);
                    ahead = if is_forwards { !1 << bit } else { (1 << bit) - 1 };
                    let place = word * 64 + bit;
                    let here = reached[place];
                    for &(to, gate) in &flood.ways[place] {
                        let to = to as usize;
                        let new = here & gates[gate as usize] & open[to];
                        open[to] ^= new;
                        reached[to] |= new;
                        pending[to / 64] |= u64::from(new != 0) << (to % 64);
                    }
                }
            }
        }
    }
}

/// Makes a buffer `len` copies of `value`.
fn refill(buffer: &mut Vec<u64>, len: usize, value: u64) {
    buffer.clear();
    buffer.resize(len, value);
}

/// The lowest set bit for a sweep that goes forwards, or else the highest.
#[inline(always)]
fn next_bit(bits: u64, is_forwards: bool) -> Option<usize> {
    if is_forwards { ones(bits).next() } else { bits.checked_ilog2().map(|bit| bit as usize) }
}
