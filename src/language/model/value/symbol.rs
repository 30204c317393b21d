//! What a cell is drawn with: a character as a person sees it, or a word.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use foldhash::HashMap;

use crate::base::unicode::composed;
use crate::language::model::geometry::Lattice;

/// A code point, or the number of a longer text in a process-wide table, so that it is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

/// The number of the first symbol of several characters. All below it are code points.
const FIRST_WORD: u32 = char::MAX as u32 + 1;

/// Interns the symbols of several characters. It only ever grows.
#[derive(Default)]
struct WordTable {
    /// Each text, at its number less `FIRST_WORD`.
    texts: Vec<Arc<str>>,
    numbers: HashMap<Arc<str>, u32>,
}

static WORDS: LazyLock<RwLock<WordTable>> = LazyLock::new(RwLock::default);

impl Symbol {
    pub const BLANK: Symbol = Symbol(' ' as u32);

    /// The symbol for a text. Accents are composed, so that both ways to type `é` give one symbol.
    pub fn new(text: &str) -> Symbol {
        if let [byte] = text.as_bytes() {
            return Symbol(u32::from(*byte));
        }
        let text = composed(text);
        let mut chars = text.chars();
        if let Some(only) = chars.next()
            && chars.next().is_none()
        {
            return Symbol::from(only);
        }
        let mut words = WORDS.write().unwrap_or_else(PoisonError::into_inner);
        let WordTable { texts, numbers } = &mut *words;
        let number = numbers.entry(text.into()).or_insert_with_key(|text| {
            texts.push(text.clone());
            FIRST_WORD + texts.len() as u32 - 1
        });
        Symbol(*number)
    }

    /// The code point of a single character. Each longer symbol has its own, higher, number.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The symbol that has this `number`, if any does.
    pub fn numbered(number: u32) -> Option<Symbol> {
        let Some(word) = number.checked_sub(FIRST_WORD) else {
            return char::from_u32(number).map(Symbol::from);
        };
        let words = WORDS.read().unwrap_or_else(PoisonError::into_inner);
        (word < words.texts.len() as u32).then_some(Symbol(number))
    }

    /// Whether a place that is drawn with it is off the board, as a blank among hexagons is.
    pub fn is_gap_in(self, lattice: Lattice) -> bool {
        self == Symbol::BLANK && lattice.is_hex()
    }

    /// Its one code point, unless it has several.
    pub fn as_char(self) -> Option<char> {
        char::from_u32(self.0)
    }

    /// The symbol as it is written in a program: `'a'`, `'\''`.
    pub fn quoted(self) -> String {
        format!("'{}'", self.to_string().replace('\\', "\\\\").replace('\'', "\\'"))
    }
}

impl From<char> for Symbol {
    fn from(char: char) -> Symbol {
        Symbol(char as u32)
    }
}

/// Symbols are ordered by their texts, since the numbers of words depend on which was met first.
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
