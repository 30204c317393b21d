//! *Novelty*: whether a position has a token, or a pair of them, where none like it had one before.
//!
//! A greedy search that has made a fatal mistake goes on to try every arrangement of the tokens
//! that can still move. Few of those are novel, so putting the others off gets it out again.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::walks::Atom;

/// What has been seen in each class of positions.
pub struct Novelty {
    atoms: usize,
    /// A bit for each pair of atoms. An atom's pair with itself stands for that atom alone.
    seen: HashMap<u64, FixedBitSet>,
}

impl Novelty {
    pub fn new(atoms: usize) -> Self {
        Self { atoms, seen: HashMap::default() }
    }

    /// Notes a position in which one token has just `moved`. Returns 0 if it has a new atom, 1 if
    /// that token is in a new pair, and else 2.
    pub fn staleness(&mut self, class: u64, tokens: &[Atom], moved: Atom) -> u32 {
        let pairs = self.pairs();
        let seen = self
            .seen
            .entry(class)
            .or_insert_with(|| FixedBitSet::with_capacity(pairs));
        let mut staleness = 2;
        for &atom in tokens {
            if !seen.put(pair(atom, atom)) {
                staleness = 0;
            }
            if !seen.put(pair(atom, moved)) {
                staleness = staleness.min(1);
            }
        }
        staleness
    }

    fn pairs(&self) -> usize {
        self.atoms * (self.atoms + 1) / 2
    }

    pub fn bytes(&self) -> u64 {
        self.seen.len() as u64 * (self.pairs() / 8) as u64
    }
}

fn pair(one: Atom, other: Atom) -> usize {
    let greater = usize::from(one.max(other));
    greater * (greater + 1) / 2 + usize::from(one.min(other))
}
