//! Hands out the bits of a packed state, one field after another.

use crate::compile::task::BitField;

/// Where the next slot may begin.
#[derive(Clone, Copy, Default)]
pub struct FreeBits {
    pub word: u32,
    /// How many bits of that word are taken.
    pub used: u32,
}

impl FreeBits {
    /// A field of up to 64 bits, which never lies across two words.
    pub fn take(&mut self, bits: u32) -> BitField {
        if bits == 0 {
            return BitField::EMPTY;
        }
        if self.used + bits > u64::BITS {
            self.word += 1;
            self.used = 0;
        }
        let field = BitField { word: self.word, shift: self.used, mask: all_ones(bits) };
        self.used += bits;
        field
    }
}

/// A mask of from 1 to 64 bits.
pub fn all_ones(bits: u32) -> u64 {
    u64::MAX >> (u64::BITS - bits)
}
