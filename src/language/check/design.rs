//! All that may be put in place of parts of a level, while its rules stay.

use crate::base::diagnostic::Span;
use crate::language::model::{Drawing, Scalar, TurnList, Value};

/// A variant of a level. `Blueprint::build_varied` makes of it the level that the text would give,
/// if all of this were written there.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Design {
    pub drawing: Drawing,
    /// It is `None` if the level has none.
    pub start_grid: Option<Drawing>,
    /// Each cell's turn list, by its index. It is empty if the text's own hold.
    pub signs: Vec<TurnList>,
    /// Those with a key come last.
    pub constants: Vec<NewConstant>,
    /// Where the cells are written that are struck out of `at` lines, and those of the `start`
    /// lines that are left out.
    pub omitted: Vec<Span>,
}

/// A value that stands in for an expression: the cell of a `start`, a `goal`, an `at` or a link, or
/// the start value of a variable.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NewConstant {
    /// Where the expression is written. For a map, that is its whole start.
    pub span: Span,
    /// Which of a map's keys has the value.
    pub key: Option<Scalar>,
    pub value: Value,
    /// What the text gives, if that is the same on every board.
    pub written: Option<Value>,
    /// The limit of a list that has no written one. Otherwise its room would follow its start.
    pub room: Option<usize>,
}

impl NewConstant {
    /// Whether the text must change, to give this value.
    pub fn differs(&self) -> bool {
        self.written.as_ref() != Some(&self.value)
    }
}

impl Design {
    /// A design that replaces only the pictures.
    pub fn drawn(drawing: Drawing, start_grid: Option<Drawing>) -> Self {
        Self { drawing, start_grid, signs: Vec::new(), constants: Vec::new(), omitted: Vec::new() }
    }

    /// Whether the two are the same, but perhaps for their turn lists.
    pub fn differs_only_in_signs(&self, other: &Design) -> bool {
        let Design { drawing, start_grid, signs, constants, omitted } = self;
        signs.len() == other.signs.len()
            && *drawing == other.drawing
            && *start_grid == other.start_grid
            && *constants == other.constants
            && *omitted == other.omitted
    }

    /// What stands in for the expression at this place, which is not the start of a map.
    pub fn constant_at(&self, span: Span) -> Option<&Value> {
        let mut plain = self.constants.iter().take_while(|constant| constant.key.is_none());
        plain
            .find(|constant| constant.span == span)
            .map(|constant| &constant.value)
    }

    /// All that stand in for what is written at this place. A map has one for each key.
    pub fn constants_at(&self, span: Span) -> impl Iterator<Item = &NewConstant> {
        self.constants.iter().filter(move |constant| constant.span == span)
    }
}
