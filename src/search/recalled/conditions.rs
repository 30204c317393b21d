//! Which of the premises of all rulings hold on the latest board.
//!
//! Thousands of rulings have the same premises, as all steps between two cells have. Each different
//! list of them is one *condition*, which is looked at only when one of its words changes.

use foldhash::HashMap;

/// About the memory that a condition takes, and that each of its premises does.
const BYTES_PER_CONDITION: usize = 64;
const BYTES_PER_PREMISE: usize = 20;

/// Some bits of one word of a board's facts, as they were when a move was made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Premise {
    pub word: u32,
    pub mask: u16,
    pub bits: u16,
}

/// A premise, as it is listed under its word.
#[derive(Clone)]
struct Watcher {
    condition: u32,
    mask: u16,
    bits: u16,
}

#[derive(Default)]
pub struct Conditions {
    numbers: HashMap<Box<[Premise]>, u32>,
    /// By condition, how many of its premises fail.
    failures: Vec<u32>,
    /// By word, up to the last that any premise has.
    watchers: Vec<Vec<Watcher>>,
    premise_count: usize,
    /// How many premises have been looked at again.
    pub reviewed: u64,
}

impl Conditions {
    /// The number of a condition, all of whose premises must hold on the latest board.
    pub fn number(&mut self, premises: &[Premise]) -> u32 {
        if let Some(&known) = self.numbers.get(premises) {
            return known;
        }
        let condition = self.failures.len() as u32;
        self.failures.push(0);
        self.numbers.insert(premises.into(), condition);
        self.premise_count += premises.len();
        for &Premise { word, mask, bits } in premises {
            let word = word as usize;
            if word >= self.watchers.len() {
                self.watchers.resize(word + 1, Vec::new());
            }
            self.watchers[word].push(Watcher { condition, mask, bits });
        }
        condition
    }

    #[inline(always)]
    pub fn holds(&self, condition: u32) -> bool {
        self.failures[condition as usize] == 0
    }

    /// Takes note that a word of the board has changed.
    pub fn review(&mut self, word: usize, old: u16, new: u16) {
        let Some(watchers) = self.watchers.get(word) else { return };
        for &Watcher { condition, mask, bits } in watchers {
            let failures = &mut self.failures[condition as usize];
            *failures = *failures + u32::from(new & mask != bits) - u32::from(old & mask != bits);
        }
        self.reviewed += watchers.len() as u64;
    }

    pub fn bytes(&self) -> usize {
        self.failures.len() * BYTES_PER_CONDITION + self.premise_count * BYTES_PER_PREMISE
    }
}
