//! The machine's lists. Each belongs to one place in the code, or to one memo, and keeps its memory
//! from move to move, so a search soon allocates nothing.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use crate::compile::bytecode::word::DataWord;

/// A set with no more members is searched from its start, which takes fewer wrong branches.
const LONGEST_SCANNED: usize = 8;
/// If no more members are added to a set, each is put in its place. Otherwise the whole is sorted.
const MOST_INSERTED: usize = 8;

/// The room of so many values that have been dropped is not worth the time to take it back.
const MOST_DROPPED: usize = 1 << 12;

/// A list whose front can be dropped at no cost, since a list is the language's only queue.
#[derive(Clone, Default)]
pub struct WordList {
    words: Vec<DataWord>,
    /// How many of those have been dropped.
    start: usize,
}

impl Deref for WordList {
    type Target = [DataWord];

    #[inline(always)]
    fn deref(&self) -> &[DataWord] {
        &self.words[self.start..]
    }
}

impl DerefMut for WordList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [DataWord] {
        &mut self.words[self.start..]
    }
}

impl WordList {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.words.clear();
        self.start = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, word: DataWord) {
        self.words.push(word);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len() - self.start
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words.len() == self.start
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Option<DataWord> {
        let first = *self.words.get(self.start)?;
        self.drop_front(1);
        Some(first)
    }

    #[inline]
    pub fn append(&mut self, more: &[DataWord]) {
        self.words.extend_from_slice(more);
    }

    #[inline]
    pub fn assign(&mut self, words: &[DataWord]) {
        self.clear();
        self.words.extend_from_slice(words);
    }

    pub fn refill(&mut self, words: impl Iterator<Item = DataWord>) {
        self.clear();
        self.words.extend(words);
    }

    /// Keeps only the values from index `start` up to `end`.
    #[inline(always)]
    pub fn cut(&mut self, start: usize, end: usize) {
        self.words.truncate(self.start + end);
        self.drop_front(start);
    }

    #[inline(always)]
    pub fn drop_front(&mut self, count: usize) {
        self.start += count;
        if self.start > MOST_DROPPED && self.start > self.len() {
            self.compact();
        }
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&DataWord) -> bool) {
        self.compact();
        self.words.retain(is_kept);
    }

    #[inline(never)]
    fn compact(&mut self) {
        self.words.drain(..self.start);
        self.start = 0;
    }

    /// Makes a set of it.
    pub fn make_distinct(&mut self) {
        self.compact();
        self.words.sort_unstable();
        self.words.dedup();
    }

    /// Whether a set has a member.
    #[inline]
    pub fn has(&self, member: DataWord) -> bool {
        has(self, member)
    }

    /// Adds the members of another set to this one.
    pub fn unite(&mut self, other: &[DataWord]) {
        if other.len() > MOST_INSERTED {
            self.append(other);
            // This sort merges runs that are in order already.
            self.sort();
            return self.make_distinct();
        }
        for &member in other {
            if let Err(index) = self.binary_search(&member) {
                self.words.insert(self.start + index, member);
            }
        }
    }

    pub fn exclude(&mut self, other: &[DataWord]) {
        self.retain(|&member| !has(other, member));
    }
}

/// Whether a set has a member.
#[inline]
pub fn has(set: &[DataWord], member: DataWord) -> bool {
    if set.len() <= LONGEST_SCANNED {
        set.contains(&member)
    } else {
        set.binary_search(&member).is_ok()
    }
}

/// All the lists, by their numbers.
pub struct ListStore(Vec<WordList>);

impl ListStore {
    pub fn new(first_values: &[Vec<DataWord>]) -> Self {
        Self(
            first_values
                .iter()
                .map(|words| WordList { words: words.clone(), start: 0 })
                .collect(),
        )
    }

    /// Adds an empty list, and gives its number.
    pub fn add(&mut self) -> DataWord {
        self.0.push(WordList::default());
        self.0.len() as DataWord - 1
    }

    /// A list that may be changed, and the values of a different one.
    #[inline(always)]
    pub fn with_other(&mut self, list: DataWord, other: DataWord) -> (&mut WordList, &[DataWord]) {
        let both = self.0.get_disjoint_mut([list as usize, other as usize]);
        let [list, other] = both.expect("the code never gives one list for both");
        (list, other)
    }

    /// Changes one list by the values of another, which may be the same. Returns its new length.
    #[inline(always)]
    pub fn change(
        &mut self,
        list: DataWord,
        from: DataWord,
        change: impl FnOnce(&mut WordList, &[DataWord]),
    ) -> usize {
        match self.0.get_disjoint_mut([list as usize, from as usize]) {
            Ok([changed, source]) => change(changed, source),
            Err(_) => {
                let source = self[from].to_vec();
                change(&mut self[list], &source);
            }
        }
        self[list].len()
    }
}

impl Index<DataWord> for ListStore {
    type Output = WordList;

    #[inline(always)]
    fn index(&self, number: DataWord) -> &WordList {
        &self.0[number as usize]
    }
}

impl IndexMut<DataWord> for ListStore {
    #[inline(always)]
    fn index_mut(&mut self, number: DataWord) -> &mut WordList {
        &mut self.0[number as usize]
    }
}
