//! What an author says about a puzzle's appearance and its rules. None of it changes an answer.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use super::range_index::{Labels, RangeIndex};
use super::symbol::Symbol;
use super::value::Scalar;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Fill,
    Square,
    Disc,
    Ring,
    Diamond,
    Line,
    Bars,
}

/// The properties that are given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub colour: Option<Colour>,
    pub label: Option<Arc<str>>,
    pub shape: Option<Shape>,
    pub is_hidden: bool,
}

/// What a look is for. A number is an index into the list of that kind in `Rules`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// By `Symbol::number`.
    Symbols(RangeInclusive<u32>),
    Tag(usize),
    Piece(usize),
    Group(usize),
    Var(usize),
    Def(usize),
    EnumValue(Scalar),
}

/// A level's `look` lines.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// The weakest first.
    lines: Vec<(Subject, Look)>,
    /// Places in `lines`: of those for symbols, and of all others.
    by_symbol: RangeIndex,
    by_subject: HashMap<Subject, Labels>,
}

/// What a player is told. Paragraphs are on lines of their own.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// The file's `about`, or else its opening comment.
    pub rules: Option<Arc<str>>,
    /// The level's own `about`.
    pub level: Option<Arc<str>>,
    /// The goal as it is written, kept only where nothing else explains the puzzle.
    pub goal: Option<Arc<str>>,
}

impl Shape {
    pub const ALL: [Shape; 7] = {
        use Shape::*;
        [Fill, Square, Disc, Ring, Diamond, Line, Bars]
    };

    pub fn from_name(name: &str) -> Option<Shape> {
        Self::ALL.into_iter().find(|shape| shape.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fill", "square", "disc", "ring", "diamond", "line", "bars"][self as usize]
    }
}

impl Colour {
    pub const fn hex(code: u32) -> Colour {
        let [_, red, green, blue] = code.to_be_bytes();
        Colour([red, green, blue])
    }

    /// From 0 for black to 255 for white, weighted as the eye does.
    pub fn brightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    }

    /// Whether dark text is easier to read on it than white.
    pub fn is_light(self) -> bool {
        self.brightness() > 140
    }

    pub fn darker(self) -> Colour {
        Colour(self.0.map(|part| (u32::from(part) * 5 / 8) as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Look {
    /// With each property that a stronger look gives in place of its own.
    pub fn under(self, stronger: &Look) -> Look {
        Look {
            colour: stronger.colour.or(self.colour),
            label: stronger.label.clone().or(self.label),
            shape: stronger.shape.or(self.shape),
            is_hidden: self.is_hidden || stronger.is_hidden,
        }
    }

    pub fn is_given(&self) -> bool {
        *self != Look::default()
    }
}

impl Looks {
    /// Takes the weakest line first.
    pub fn new(lines: Vec<(Subject, Look)>) -> Self {
        let mut looks = Self::default();
        for (place, (subject, _)) in lines.iter().enumerate() {
            match subject {
                Subject::Symbols(range) => looks.by_symbol.insert(range, place),
                named => looks.by_subject.entry(named.clone()).or_default().push(place),
            }
        }
        Self { lines, ..looks }
    }

    pub fn lines(&self) -> &[(Subject, Look)] {
        &self.lines
    }

    /// All that is said of a symbol and of some named subjects, of which none wins over another.
    pub fn of_all(&self, symbol: Option<Symbol>, named: impl IntoIterator<Item = Subject>) -> Look {
        let mut places = symbol
            .map(|symbol| self.by_symbol.containing(symbol.number()))
            .unwrap_or_default();
        for subject in named {
            places.extend(self.by_subject.get(&subject).into_iter().flatten().copied());
        }
        places.sort_unstable();
        places
            .iter()
            .fold(Look::default(), |so_far, &place| so_far.under(&self.lines[place].1))
    }

    pub fn of(&self, named: Subject) -> Look {
        self.of_all(None, [named])
    }

    pub fn of_symbol(&self, symbol: Symbol) -> Look {
        self.of_all(Some(symbol), [])
    }
}
