//! What each symbol means: the typed `tile` lines of one level.

use std::ops::RangeInclusive;

use super::overlap::{Claim, Overlap, overlaps};
use super::property::{Property, PropertyKind, PropertySlot};
use crate::language::model::{Owner, RangeIndex, Symbol};

/// Stands for `other` among the numbers of symbols.
pub const OTHER: u32 = u32::MAX;

/// The `tile` lines, indexed by symbol.
#[derive(Default)]
pub struct Palette {
    /// The outermost come first.
    pub lines: Vec<TileLine>,
    /// Leads from a symbol's number to indexes into `lines`.
    by_symbol: RangeIndex,
}

/// One `tile` declaration. Of two that set one property, the higher `rank` wins.
pub struct TileLine {
    /// Ranges of `Symbol::number`s.
    pub symbols: Vec<RangeInclusive<u32>>,
    pub props: Vec<Property>,
    pub rank: isize,
}

impl TileLine {
    fn named(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().cloned().flatten().filter_map(Symbol::numbered)
    }

    fn holds(&self, wanted: Owner) -> bool {
        self.props
            .iter()
            .any(|prop| matches!(prop.kind, PropertyKind::Holds { owner, .. } if owner == wanted))
    }
}

impl Palette {
    pub fn new(mut lines: Vec<TileLine>) -> Self {
        lines.sort_by_key(|line| line.rank);
        let mut by_symbol = RangeIndex::default();
        for (index, line) in lines.iter().enumerate() {
            for range in &line.symbols {
                by_symbol.insert(range, index);
            }
        }
        Self { lines, by_symbol }
    }

    /// Whether a `tile` names the symbol itself, and not only by `other`.
    pub fn names(&self, symbol: Symbol) -> bool {
        !self.by_symbol.containing(symbol.number()).is_empty()
    }

    /// The symbols that tiles name, perhaps more than once.
    pub fn named(&self) -> impl Iterator<Item = Symbol> {
        self.lines.iter().flat_map(TileLine::named)
    }

    /// The least symbol that a tile names, and that holds a group.
    pub fn least_holder(&self, group: usize) -> Option<Symbol> {
        let holders = self.lines.iter().filter(|line| line.holds(Owner::Group(group)));
        holders.flat_map(TileLine::named).min()
    }

    /// Whether some tile covers the symbol, by its name or by `other`.
    pub fn covers(&self, symbol: Symbol) -> bool {
        self.names(symbol) || !self.by_symbol.containing(OTHER).is_empty()
    }

    /// The properties that tiles give a symbol, the outermost first.
    pub fn properties(&self, symbol: Symbol) -> impl Iterator<Item = &Property> {
        self.properties_by_number(symbol.number())
    }

    /// The same as `properties`, for a symbol's number or for `OTHER`.
    pub fn properties_by_number(&self, number: u32) -> impl Iterator<Item = &Property> {
        let mut lines = self.by_symbol.containing(number);
        if lines.is_empty() {
            lines = self.by_symbol.containing(OTHER);
        }
        lines.into_iter().flat_map(|line| &self.lines[line].props)
    }

    /// The places where two lines of one rank fill the same slot of a symbol.
    pub fn clashes(&self) -> impl Iterator<Item = Overlap<PropertySlot>> + use<> {
        let mut claims = Vec::new();
        for line in &self.lines {
            for prop in &line.props {
                let Some(slot) = prop.slot() else { continue };
                for range in &line.symbols {
                    let key = (line.rank, slot);
                    claims.push(Claim {
                        key,
                        first: *range.start(),
                        last: *range.end(),
                        span: prop.span,
                    });
                }
            }
        }
        overlaps(claims)
            .into_iter()
            .map(|Overlap { key: (_, slot), first, second }| Overlap { key: slot, first, second })
    }
}
