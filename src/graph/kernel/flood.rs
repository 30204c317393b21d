//! `reach`: the places that a piece can walk to, as a bit for each rank.

use crate::bits::ones;
use crate::task::{FLOOD_WORDS, Flood, Places, Term};

/// `value` gives a term in the lane at hand. `opened` is scratch space.
#[inline(always)]
pub fn flood(op: &Flood, value: impl Fn(Term) -> u64, opened: &mut Vec<Places>) -> Places {
    let (from, blocked, mut neighbours) =
        (value(op.from) as usize, op.blocked.map(&value), &*op.neighbours);
    if !op.gated.is_empty() {
        opened.clear();
        opened.extend(neighbours);
        for (steps, &gates) in op.gated.chunks(64).zip(&op.gates) {
            for &(from, to) in ones(value(gates)).filter_map(|bit| steps.get(bit)) {
                opened[usize::from(from)][usize::from(to / 64)] |= 1 << (to % 64);
            }
        }
        neighbours = opened;
    }
    match neighbours.len() <= 64 {
        true => flood_words::<1>(neighbours, from, blocked),
        false => flood_words::<FLOOD_WORDS>(neighbours, from, blocked),
    }
}

#[inline(always)]
fn flood_words<const WORDS: usize>(neighbours: &[Places], from: usize, blocked: Places) -> Places {
    let mut reached = Places::default();
    if from >= neighbours.len() {
        return reached;
    }
    reached[from / 64] = 1 << (from % 64);
    let mut waiting = reached;
    while let Some(word) = (0..WORDS).find(|&word| waiting[word] != 0) {
        let around = neighbours[word * 64 + waiting[word].trailing_zeros() as usize];
        waiting[word] &= waiting[word] - 1;
        for word in 0..WORDS {
            let new = around[word] & !(reached[word] | blocked[word]);
            reached[word] |= new;
            waiting[word] |= new;
        }
    }
    reached
}
