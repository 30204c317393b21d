//! What an author says about a puzzle's appearance and its rules. None of it changes an answer.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use super::range_index::{Labels, RangeIndex};
use super::value::{Scalar, Symbol};

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// What `shape` may ask for in a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Fill,
    Square,
    Disc,
    Ring,
    Diamond,
    Line,
    Bars,
    Stacks,
    Joints,
}

/// A small square picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// There is at least one.
    pub colours: Vec<Colour>,
    /// How many pixels a row has, and how many rows there are.
    pub size: usize,
    /// In reading order, each as an index into `colours`, or `None` where it is clear.
    pub pixels: Vec<Option<u8>>,
}

/// How something is to be drawn, as far as the author has said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub colour: Option<Colour>,
    pub label: Option<Arc<str>>,
    pub shape: Option<Shape>,
    pub sprite: Option<Arc<Sprite>>,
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
    Map(usize),
    Def(usize),
    EnumValue(Scalar),
}

/// What `it` stands for in a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum It {
    Piece,
    Cell,
}

/// What one `look` says of one of its targets.
#[derive(Clone, Debug)]
pub struct LookLine {
    pub subject: Subject,
    /// The properties that are written out.
    pub look: Look,
    /// This and `label` are indexes into `Rules::look_exprs`.
    pub when: Option<usize>,
    /// A `label` that is an expression.
    pub label: Option<usize>,
    /// The first local of those two expressions. It is `None` if the line has neither.
    pub it: Option<It>,
}

/// A level's `look` lines.
#[derive(Clone, Debug, Default)]
pub struct Looks {
    /// The lines, with the weakest first.
    lines: Vec<LookLine>,
    /// The places in `lines` of those that are for symbols.
    by_symbol: RangeIndex,
    /// The places in `lines` of all others.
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
    pub const ALL: [Shape; 9] = {
        use Shape::*;
        [Fill, Square, Disc, Ring, Diamond, Line, Bars, Stacks, Joints]
    };

    pub fn from_name(name: &str) -> Option<Shape> {
        Self::ALL.into_iter().find(|shape| shape.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fill", "square", "disc", "ring", "diamond", "line", "bars", "stacks", "joints"]
            [self as usize]
    }
}

impl Sprite {
    pub const MAX_SIZE: usize = 32;
    /// A pixel is written as one digit.
    pub const MAX_COLOURS: usize = 10;
}

impl Colour {
    /// The colour that is written `0xRRGGBB`.
    pub const fn hex(code: u32) -> Colour {
        let [_, red, green, blue] = code.to_be_bytes();
        Colour([red, green, blue])
    }

    /// The luma by the weights of ITU-R BT.601, from 0 for black to 255 for white.
    pub fn brightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    }

    /// Whether dark text is easier to read on it than white.
    pub fn is_light(self) -> bool {
        self.brightness() > 140
    }

    /// The same hue, mixed with twice as much white.
    pub fn paler(self) -> Colour {
        Colour(self.0.map(|part| 255 - (255 - part) / 3))
    }

    /// The same hue at five eighths of the brightness.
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
    /// This look, with each property that a stronger look gives in place of its own.
    pub fn under(self, stronger: &Look) -> Look {
        Look {
            colour: stronger.colour.or(self.colour),
            label: stronger.label.clone().or(self.label),
            shape: stronger.shape.or(self.shape),
            sprite: stronger.sprite.clone().or(self.sprite),
            is_hidden: self.is_hidden || stronger.is_hidden,
        }
    }

    /// What some lines say of every state. The weakest comes first.
    pub fn unconditional(lines: &[&LookLine]) -> Look {
        let mut look = Look::default();
        for line in lines.iter().filter(|line| line.when.is_none()) {
            look = look.under(&line.look);
            if line.label.is_some() {
                look.label = None;
            }
        }
        look
    }

    /// The colour that stands for it where no sprite can be drawn.
    pub fn main_colour(&self) -> Option<Colour> {
        self.colour.or(self.sprite.as_ref().map(|sprite| sprite.colours[0]))
    }

    /// Whether any property is given.
    pub fn is_given(&self) -> bool {
        *self != Look::default()
    }
}

impl LookLine {
    /// Its `when` and its `label`, as far as it has them.
    pub fn exprs(&self) -> impl Iterator<Item = usize> {
        self.when.into_iter().chain(self.label)
    }

    /// Whether it must be worked out anew for each state.
    pub fn is_live(&self) -> bool {
        self.exprs().next().is_some()
    }
}

impl Looks {
    /// Indexes the lines, which come with the weakest first.
    pub fn new(lines: Vec<LookLine>) -> Self {
        let mut looks = Self::default();
        for (place, line) in lines.iter().enumerate() {
            match &line.subject {
                Subject::Symbols(range) => looks.by_symbol.insert(range, place),
                named => looks.by_subject.entry(named.clone()).or_default().push(place),
            }
        }
        Self { lines, ..looks }
    }

    pub fn lines(&self) -> &[LookLine] {
        &self.lines
    }

    /// The lines for a symbol and for some named subjects, with the weakest first.
    pub fn about(
        &self,
        symbol: Option<Symbol>,
        named: impl IntoIterator<Item = Subject>,
    ) -> Vec<&LookLine> {
        let mut places = match symbol {
            Some(symbol) => self.by_symbol.containing(symbol.number()),
            None => Labels::new(),
        };
        for subject in named {
            if let Some(found) = self.by_subject.get(&subject) {
                places.extend_from_slice(found);
            }
        }
        // Only the order of the lines decides which one wins.
        places.sort_unstable();
        places.into_iter().map(|place| &self.lines[place]).collect()
    }
}
