//! What each symbol means: the typed `tile` lines of one level.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::base::diagnostic::Span;
use crate::language::model::{Dir, Expr, Owner, RangeIndex, Sides, Symbol, TurnList};

/// The `tile` lines, indexed by symbol.
#[derive(Default)]
pub struct Palette {
    /// The outermost first.
    pub lines: Vec<TileLine>,
    /// Places in `lines`.
    by_symbol: RangeIndex,
}

/// One `tile` declaration. Of two that set one property, the higher `rank` wins.
pub struct TileLine {
    /// Ranges of `Symbol::number`s.
    pub symbols: Vec<RangeInclusive<u32>>,
    pub props: Vec<Property>,
    pub rank: isize,
}

/// Stands for `other` among the numbers of symbols.
pub const OTHER: u32 = u32::MAX;

/// One property of a `tile` or an `at`, typed.
pub struct Property {
    pub kind: PropertyKind,
    pub span: Span,
}

pub enum PropertyKind {
    Wall,
    Doors(Sides),
    /// Also the side by which each turn of a named heading leaves, and where it is written.
    Turns(TurnList, Vec<(Dir, Span)>),
    Tag(usize),
    /// `Local(0)` is the cell's symbol. With no value, `at` must give one.
    Attribute(usize, Option<Expr>),
    Holds(Owner, Option<Expr>),
}

/// All the properties that a cell is given, the outermost first.
pub type Properties<'a> = SmallVec<[&'a Property; 4]>;

/// Of two properties in one slot, only one can hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    Wall,
    Doors,
    Turns,
    Attribute(usize),
}

impl TileLine {
    fn named(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().cloned().flatten().filter_map(Symbol::numbered)
    }
}

impl Property {
    pub fn is_holds(&self) -> bool {
        matches!(self.kind, PropertyKind::Holds(..))
    }

    /// The tag or the attribute that it gives.
    pub fn tag(&self) -> Option<usize> {
        match self.kind {
            PropertyKind::Tag(tag) | PropertyKind::Attribute(tag, _) => Some(tag),
            _ => None,
        }
    }

    pub fn slot(&self) -> Option<Slot> {
        match self.kind {
            PropertyKind::Wall => Some(Slot::Wall),
            PropertyKind::Doors(_) => Some(Slot::Doors),
            PropertyKind::Turns(..) => Some(Slot::Turns),
            PropertyKind::Attribute(tag, _) => Some(Slot::Attribute(tag)),
            PropertyKind::Tag(_) | PropertyKind::Holds(..) => None,
        }
    }
}

/// The properties that nothing further in replaces.
pub fn winning<'a>(props: &[&'a Property]) -> Properties<'a> {
    let mut filled = HashSet::default();
    let innermost_first = props.iter().rev().copied();
    let mut winners: Properties = innermost_first
        .filter(|prop| prop.slot().is_none_or(|slot| filled.insert(slot)))
        .collect();
    winners.reverse();
    winners
}

impl Palette {
    pub fn new(mut lines: Vec<TileLine>) -> Self {
        lines.sort_by_key(|line| line.rank);
        let mut palette = Self::default();
        for (index, line) in lines.iter().enumerate() {
            for range in &line.symbols {
                palette.by_symbol.insert(range, index);
            }
        }
        Self { lines, ..palette }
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
        let holds = |prop: &Property| matches!(prop.kind, PropertyKind::Holds(Owner::Group(own), _) if own == group);
        self.lines
            .iter()
            .filter(|line| line.props.iter().any(holds))
            .flat_map(TileLine::named)
            .min()
    }

    /// The properties of a symbol's number, the outermost first. `None` if no tile covers it.
    pub fn properties(&self, number: u32) -> Option<impl Iterator<Item = &Property>> {
        let lines = [number, OTHER]
            .into_iter()
            .map(|number| self.by_symbol.containing(number))
            .find(|lines| !lines.is_empty())?;
        Some(lines.into_iter().flat_map(|line| &self.lines[line].props))
    }

    /// A pair of properties for each place where two lines of one rank fill a symbol's slot.
    pub fn clashes(&self) -> Vec<(Slot, Span, Span)> {
        let mut claims = Vec::new();
        for line in &self.lines {
            for prop in &line.props {
                let Some(slot) = prop.slot() else { continue };
                claims.extend(
                    line.symbols
                        .iter()
                        .map(|range| ((line.rank, slot), *range.start(), *range.end(), prop.span)),
                );
            }
        }
        overlaps(claims)
            .into_iter()
            .map(|((_, slot), first, second)| (slot, first, second))
            .collect()
    }
}

/// Each claim is what it is for, both ends of a range, and where it is made. Gives a pair of places
/// wherever two for the same thing overlap.
pub fn overlaps<K: Copy + Ord>(mut claims: Vec<(K, u32, u32, Span)>) -> Vec<(K, Span, Span)> {
    claims.sort();
    let mut clashes = Vec::new();
    for claims in claims.chunk_by(|a, b| a.0 == b.0) {
        let mut widest = claims[0];
        for &claim in &claims[1..] {
            if claim.1 <= widest.2 && claim.3 != widest.3 {
                clashes.push((claim.0, widest.3, claim.3));
            }
            widest = std::cmp::max_by_key(widest, claim, |claim| claim.2);
        }
    }
    clashes
}

impl Slot {
    pub fn name(self, rules: &crate::language::model::Rules) -> &str {
        match self {
            Slot::Wall => "wall",
            Slot::Doors => "doors",
            Slot::Turns => "turns",
            Slot::Attribute(tag) => &rules.tags[tag].text,
        }
    }
}
