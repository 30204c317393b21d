//! `reach`: the places that a piece can walk to, as a bit for each rank.

use crate::task::{FLOOD_WORDS, Places};

#[inline(always)]
pub fn flood(neighbours: &[Places], from: usize, blocked: Places) -> Places {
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
