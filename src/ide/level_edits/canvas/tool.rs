//! The tools that a level is drawn with, and how a pointer works each.

use crate::language::model::{Colour, Owner, Symbol};

/// What a stroke does to the cells that it is given.
#[derive(Clone, PartialEq)]
pub enum Tool {
    Symbol(Symbol),
    /// Gives each new piece or place the first of these symbols that is not yet drawn.
    Series(Vec<Symbol>),
    /// A thin wall, perhaps with a mark that an `edge` names.
    Wall(Option<Symbol>),
    /// A `start` line. Only the player's can be `leaving`.
    Start {
        owner: Owner,
        leaves: bool,
    },
    /// One of the cells, counted from 0, in the goal or in the `def` or `var` of this name.
    Place {
        name: String,
        number: usize,
    },
    /// The arrows of a turn list.
    Turns,
    /// A whole property of an `at` line, as it is written.
    Property(String),
    /// An attribute whose value is a direction or a cell, or a set of them.
    Pointer {
        name: String,
        kind: PointerKind,
    },
    /// A link, with its attributes as they are written.
    Link {
        attributes: String,
        goes_back: bool,
    },
}

/// The type of an attribute that points somewhere.
#[derive(Clone, Copy, PartialEq)]
pub struct PointerKind {
    /// Whether it holds cells, and not directions.
    pub is_cell: bool,
    pub is_set: bool,
}

/// What the pointer must give a tool.
#[derive(Clone, Copy, PartialEq)]
pub enum DrawGesture {
    Cells,
    /// Sides of cells.
    Edges,
    /// A first cell and a last.
    Pair,
    /// Three or more cells, each beside the last.
    Path,
}

/// One form of a thing, such as one of its rotations.
pub struct ToolChoice {
    /// Names the tool in any version of the text. That of a symbol is the symbol itself.
    pub key: String,
    /// Tells it from the others of its set. It is empty for a symbol, which shows itself.
    pub label: String,
    pub tool: Tool,
}

impl ToolChoice {
    pub fn of_symbol(symbol: Symbol) -> Self {
        Self { key: symbol.to_string(), label: String::new(), tool: Tool::Symbol(symbol) }
    }

    /// No symbol has a line end, so these keys differ from those of all symbols.
    pub fn new(name: &str, label: &str, tool: Tool) -> Self {
        Self { key: format!("{name}\n{label}"), label: label.into(), tool }
    }
}

/// What a line says of a cell, for where the level's picture does not show it.
pub struct BoardMark {
    pub cell: usize,
    /// The cell that it points at.
    pub to: Option<usize>,
}

/// The tools for one thing, which the user sees as one brush.
pub struct Toolset {
    pub name: String,
    /// How it is used, in a sentence or two.
    pub hint: &'static str,
    /// There is at least one.
    pub choices: Vec<ToolChoice>,
    /// The choice that is in hand at first.
    pub usual: usize,
    /// Whether a tap on a cell that has one choice's symbol gives it the next.
    pub cycles: bool,
    pub colour: Option<Colour>,
    pub marks: Vec<BoardMark>,
}

impl Toolset {
    pub fn new(name: &str, hint: &'static str, choices: Vec<ToolChoice>) -> Self {
        let name = name.replace('_', " ").trim().into();
        Self { name, hint, choices, usual: 0, cycles: false, colour: None, marks: Vec::new() }
    }

    pub fn single(name: &str, hint: &'static str, tool: Tool) -> Self {
        Self::new(name, hint, vec![ToolChoice::new(name, "", tool)])
    }

    pub fn gesture(&self) -> DrawGesture {
        match self.choices[0].tool {
            Tool::Wall(_) => DrawGesture::Edges,
            Tool::Pointer { .. } | Tool::Link { .. } => DrawGesture::Pair,
            Tool::Turns => DrawGesture::Path,
            _ => DrawGesture::Cells,
        }
    }
}
