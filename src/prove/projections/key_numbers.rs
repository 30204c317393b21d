//! Numbers the keys of abstract states, in the order in which they are found.

use crate::base::processor::prefetch;

/// No key has its highest bit set, so this is none.
const VACANT: u64 = u64::MAX;
/// An odd number near 2^64 over the golden ratio, whose multiples are spread evenly.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
const FIRST_BITS: u32 = 8;

/// A hash table with linear probing. It is our own so that a bucket can be fetched ahead of its use,
/// which a large table spends most of its time waiting for.
pub struct KeyNumbers {
    /// A power of two of them, of which at most two thirds are in use.
    buckets: Vec<KeyBucket>,
    len: usize,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct KeyBucket {
    key: u64,
    number: u32,
}

const EMPTY: KeyBucket = KeyBucket { key: VACANT, number: 0 };

impl KeyNumbers {
    pub fn new() -> Self {
        Self { buckets: vec![EMPTY; 1 << FIRST_BITS], len: 0 }
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        let mixed = (key ^ key >> 32).wrapping_mul(SPREAD);
        (mixed >> (u64::BITS - self.buckets.len().trailing_zeros())) as usize
    }

    /// The bucket that has a key, or else the vacant one where it belongs.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut index = self.home(key);
        loop {
            let found = self.buckets[index].key;
            if found == key || found == VACANT {
                return index;
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.buckets, self.home(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u32> {
        let bucket = self.buckets[self.find(key)];
        (bucket.key != VACANT).then_some(bucket.number)
    }

    /// A new key is given the next number.
    #[inline(always)]
    pub fn number(&mut self, key: u64) -> u32 {
        let index = self.find(key);
        if self.buckets[index].key != VACANT {
            return self.buckets[index].number;
        }
        let number = self.len as u32;
        self.buckets[index] = KeyBucket { key, number };
        self.len += 1;
        if 3 * self.len > 2 * self.buckets.len() {
            self.grow();
        }
        number
    }

    fn grow(&mut self) {
        let larger = vec![EMPTY; 2 * self.buckets.len()];
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            if bucket.key != VACANT {
                let index = self.find(bucket.key);
                self.buckets[index] = bucket;
            }
        }
    }

    /// Puts another number in the place of each key's own, after which no key may be added.
    pub fn replace_numbers(&mut self, new_numbers: &[u32]) {
        for bucket in &mut self.buckets {
            bucket.number = new_numbers[bucket.number as usize];
        }
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.buckets[..]) as u64
    }
}
