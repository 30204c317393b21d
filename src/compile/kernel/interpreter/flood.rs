//! `reach`: the places that a piece can walk to. Each place has a bit for each lane, so one pass
//! over the board floods a whole batch.

use crate::base::bits::ones;
use crate::compile::task::{Flood, Term};

/// One thread's scratch space.
#[derive(Default)]
pub struct Flooder {
    /// By place: the lanes in which it is neither blocked nor reached yet.
    open: Vec<u64>,
    gates: Vec<u64>,
    /// A bit for each place that has gained lanes which it has not passed on.
    pending: Vec<u64>,
}

impl Flooder {
    /// Gives each place the lanes that reach it. `number` reads a term in one lane, and `flag` in all.
    pub fn flood(
        &mut self,
        (op, lanes): (&Flood, usize),
        number: impl Fn(Term, usize) -> usize,
        flag: impl Fn(Term) -> u64,
        reached: &mut Vec<u64>,
    ) {
        let Self { open, gates, pending } = self;
        let places = op.ways.len();
        for (list, len, value) in
            [(&mut *open, places, !0), (reached, places, 0), (pending, places.div_ceil(64), 0)]
        {
            list.clear();
            list.resize(len, value);
        }
        gates.clear();
        gates.extend(op.gates.iter().map(|&gate| flag(gate)));
        for lane in 0..lanes {
            let from = Some(number(op.from, lane)).filter(|&from| from < places);
            for place in op.blocked.iter().map(|&term| number(term, lane)).chain(from) {
                if let Some(open) = open.get_mut(place) {
                    *open &= !(1 << lane);
                }
            }
            if let Some(from) = from {
                reached[from] |= 1 << lane;
                pending[from / 64] |= 1 << (from % 64);
            }
        }
        // To and fro, so that lanes gather and travel together.
        while pending.iter().any(|&word| word != 0) {
            for (word, is_forwards) in (0..pending.len())
                .map(|word| (word, true))
                .chain((0..pending.len()).rev().map(|word| (word, false)))
            {
                let mut ahead = u64::MAX;
                while let Some(bit) = next_bit(pending[word] & ahead, is_forwards) {
                    pending[word] &= !(1 << bit);
                    ahead = if is_forwards { !1 << bit } else { (1 << bit) - 1 };
                    let here = reached[word * 64 + bit];
                    for &(to, gate) in &op.ways[word * 64 + bit] {
                        let to = to as usize;
                        let gate = gates[gate as usize];
                        let new = here & gate & open[to];
                        (open[to], reached[to]) = (open[to] ^ new, reached[to] | new);
                        pending[to / 64] |= u64::from(new != 0) << (to % 64);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn next_bit(bits: u64, is_lowest: bool) -> Option<usize> {
    if is_lowest { ones(bits).next() } else { bits.checked_ilog2().map(|bit| bit as usize) }
}
