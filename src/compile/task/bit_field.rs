//! Where a number lies in the words of a packed state.

/// Some bits within one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitField {
    pub word: u32,
    pub shift: u32,
    /// A bit for each of its bits, counted from the lowest of them.
    pub mask: u64,
}

impl BitField {
    /// A field with no bits, which always holds 0.
    pub const EMPTY: BitField = BitField { word: 0, shift: 0, mask: 0 };

    /// How many bits it has.
    pub fn bits(self) -> u32 {
        self.mask.count_ones()
    }

    /// So many of its bits, from the bit `first` on.
    pub fn part(self, first: u32, bits: u32) -> BitField {
        if bits == 0 {
            return BitField::EMPTY;
        }
        BitField {
            word: self.word,
            shift: self.shift + first,
            mask: u64::MAX >> (u64::BITS - bits),
        }
    }

    /// Its value in a packed state.
    #[inline(always)]
    pub fn get(self, words: &[u64]) -> u64 {
        let word = if let [only] = words { only } else { &words[self.word as usize] };
        word >> self.shift & self.mask
    }

    /// Overwrites it in a packed state. The value must fit.
    #[inline(always)]
    pub fn set(self, words: &mut [u64], value: u64) {
        // The special case lets the compiler keep a state of one word in a register.
        let word = if let [only] = words { only } else { &mut words[self.word as usize] };
        *word = *word & !(self.mask << self.shift) | value << self.shift;
    }
}
