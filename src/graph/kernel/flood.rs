//! `reach`: the places that a piece can walk to, as a bit for each rank.

use std::rc::Rc;

use super::op::Term;

pub const FLOOD_WORDS: usize = 4;
type Places = [u64; FLOOD_WORDS];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Flood {
    pub from: Term,
    /// The places where another piece is in the way.
    pub blocked: [Term; FLOOD_WORDS],
    /// For each place, those one step away.
    pub neighbours: Rc<[Places]>,
}

impl Flood {
    #[inline(always)]
    pub(super) fn fill(&self, from: usize, blocked: Places) -> Places {
        match self.neighbours.len() <= 64 {
            true => self.fill_words::<1>(from, blocked),
            false => self.fill_words::<FLOOD_WORDS>(from, blocked),
        }
    }

    #[inline(always)]
    fn fill_words<const WORDS: usize>(&self, from: usize, blocked: Places) -> Places {
        let mut reached = Places::default();
        if from >= self.neighbours.len() {
            return reached;
        }
        reached[from / 64] = 1 << (from % 64);
        let mut waiting = reached;
        while let Some(word) = (0..WORDS).find(|&word| waiting[word] != 0) {
            let around = self.neighbours[word * 64 + waiting[word].trailing_zeros() as usize];
            waiting[word] &= waiting[word] - 1;
            for word in 0..WORDS {
                let new = around[word] & !(reached[word] | blocked[word]);
                reached[word] |= new;
                waiting[word] |= new;
            }
        }
        reached
    }
}
