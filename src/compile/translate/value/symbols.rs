//! Gives symbols small numbers, so that a table of symbols is short.

use std::cell::RefCell;

use crate::language::model::{Symbol, number_in};

/// The symbols that the translation has met. Each one's number is its place in the list.
#[derive(Default)]
pub struct SymbolNumbers {
    met: RefCell<Vec<Symbol>>,
}

impl SymbolNumbers {
    pub fn number(&self, symbol: Symbol) -> i64 {
        number_in(&mut self.met.borrow_mut(), symbol) as i64
    }

    /// `None` for a number that no symbol has, which therefore cannot occur.
    pub fn symbol(&self, number: i64) -> Option<Symbol> {
        self.met.borrow().get(number as usize).copied()
    }

    /// Any symbol will do for a number that cannot occur.
    pub fn symbol_or_blank(&self, number: i64) -> Symbol {
        self.symbol(number).unwrap_or(Symbol::BLANK)
    }

    /// How many of the symbols come before this one in the language's order. Their numbers follow
    /// no order, so `<` compares this instead.
    pub fn rank(&self, number: i64) -> i64 {
        let symbol = self.symbol_or_blank(number);
        self.met.borrow().iter().filter(|&&other| other < symbol).count() as i64
    }
}
