//! The typed properties of `tile` and `at` lines, and which of them replace each other.

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::base::diagnostic::Span;
use crate::language::model::{Dir, Expr, Given, Owner, Rules, Sides, TurnList};

/// One property of a `tile` or an `at`, typed.
pub struct Property {
    pub kind: PropertyKind,
    pub span: Span,
}

/// What a property says. Tags and attributes are indexes into `Rules::tags`.
pub enum PropertyKind {
    Wall,
    /// `wall if`, with an index into `Rules::gates`.
    WallIf(usize),
    Doors(Sides),
    /// A turn list, or *sign*. `exits` has the turns of the headings that it names, and not those
    /// of `any`.
    Turns {
        turns: TurnList,
        exits: Vec<SignExit>,
    },
    Tag(usize),
    /// In the value, `Local(0)` is the cell's symbol. If there is none, an `at` must give one.
    Attribute {
        tag: usize,
        value: Option<Expr>,
    },
    Holds {
        owner: Owner,
        facing: Option<Expr>,
        /// In these values, `Local(0)` is the cell's symbol.
        with: Vec<Given>,
    },
}

/// The side by which one turn of a sign leaves its cell, and where that turn is written.
#[derive(Clone, Copy)]
pub struct SignExit {
    pub side: Dir,
    pub span: Span,
}

/// All the properties that a cell is given, the outermost first.
pub type Properties<'a> = SmallVec<[&'a Property; 4]>;

/// What a property sets. Of two properties in one slot, only one can hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PropertySlot {
    Wall,
    Doors,
    Turns,
    Attribute(usize),
}

impl Property {
    pub fn is_holds(&self) -> bool {
        matches!(self.kind, PropertyKind::Holds { .. })
    }

    pub fn is_wall(&self) -> bool {
        matches!(self.kind, PropertyKind::Wall)
    }

    /// The tag or the attribute that it gives.
    pub fn tag(&self) -> Option<usize> {
        match self.kind {
            PropertyKind::Tag(tag) | PropertyKind::Attribute { tag, .. } => Some(tag),
            _ => None,
        }
    }

    /// Gives `None` for a property that adds to others of its kind, and replaces none.
    pub fn slot(&self) -> Option<PropertySlot> {
        match self.kind {
            PropertyKind::Wall | PropertyKind::WallIf(_) => Some(PropertySlot::Wall),
            PropertyKind::Doors(_) => Some(PropertySlot::Doors),
            PropertyKind::Turns { .. } => Some(PropertySlot::Turns),
            PropertyKind::Attribute { tag, .. } => Some(PropertySlot::Attribute(tag)),
            PropertyKind::Tag(_) | PropertyKind::Holds { .. } => None,
        }
    }
}

impl PropertySlot {
    /// The word that a program sets it with.
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Wall => "wall",
            Self::Doors => "doors",
            Self::Turns => "turns",
            Self::Attribute(tag) => &rules.tags[tag].text,
        }
    }
}

/// Of a cell's properties, the outermost first, keeps those that nothing further in replaces.
pub fn winning<'a>(props: &[&'a Property]) -> Properties<'a> {
    let mut filled = HashSet::default();
    let mut winners = Properties::new();
    for &prop in props.iter().rev() {
        if prop.slot().is_none_or(|slot| filled.insert(slot)) {
            winners.push(prop);
        }
    }
    winners.reverse();
    winners
}
