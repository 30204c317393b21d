//! What a cell is drawn with: a character as a person sees it, or a word.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::lattice::Lattice;

/// A code point, or the number of a longer text in a process-wide table, so that it is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

const FIRST_WORD: u32 = char::MAX as u32 + 1;

/// The symbols of several characters, each with the number that stands for it.
#[derive(Default)]
struct Words {
    texts: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, u32>,
}

static WORDS: LazyLock<RwLock<Words>> = LazyLock::new(RwLock::default);

impl Symbol {
    pub const BLANK: Symbol = Symbol(' ' as u32);

    /// Accents are composed, so that both ways to type `é` give one symbol.
    pub fn new(text: &str) -> Symbol {
        if let [byte] = text.as_bytes() {
            return Symbol(u32::from(*byte));
        }
        let text: String = text.nfc().collect();
        let mut chars = text.chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return Symbol::from(only);
        }
        let mut words = WORDS.write().unwrap_or_else(PoisonError::into_inner);
        let Words { texts, numbers } = &mut *words;
        Symbol(*numbers.entry(text.into()).or_insert_with_key(|text| {
            texts.push(text.clone());
            FIRST_WORD + texts.len() as u32 - 1
        }))
    }

    /// The code point of a single character. Each longer symbol has its own, higher, number.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The symbol that has this `number`, if any does.
    pub fn numbered(number: u32) -> Option<Symbol> {
        let words = || WORDS.read().unwrap_or_else(PoisonError::into_inner).texts.len() as u32;
        let is_word = || number.checked_sub(FIRST_WORD).is_some_and(|word| word < words());
        (char::from_u32(number).is_some() || is_word()).then_some(Symbol(number))
    }

    /// Among hexagons a blank is no cell, but off the board.
    pub fn is_gap_in(self, lattice: Lattice) -> bool {
        self == Symbol::BLANK && lattice.is_hex()
    }

    pub fn as_char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    /// As it is written in a program: `'a'`, `'\''`.
    pub fn quoted(self) -> String {
        format!("'{}'", self.to_string().replace('\\', "\\\\").replace('\'', "\\'"))
    }
}

impl From<char> for Symbol {
    fn from(char: char) -> Symbol {
        Symbol(char as u32)
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Symbol) -> Ordering {
        if self.0.max(other.0) < FIRST_WORD {
            self.0.cmp(&other.0)
        } else {
            self.to_string().cmp(&other.to_string())
        }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Symbol) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_char() {
            Some(char) => fmt::Write::write_char(f, char),
            None => {
                let words = WORDS.read().unwrap_or_else(PoisonError::into_inner);
                f.write_str(&words.texts[(self.0 - FIRST_WORD) as usize])
            }
        }
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.quoted())
    }
}
