//! The links of a level, which join cells that need not be neighbours.

use foldhash::HashMap;

use super::geometry::Cell;
use super::value::{Scalar, Set, Value};

/// A one-way connection from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
    /// The link as a move writes it: `'home' -> 'zoo' #2`.
    pub text: String,
    /// Each attribute's index in `Rules::tags`, and its value.
    pub attributes: Vec<(usize, Value)>,
}

/// All of a level's links, with an index by the cell that they leave.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// The links in the order of their declaration. A `Scalar::Link` is a place in this list.
    pub all: Vec<Link>,
    by_start: HashMap<Cell, Set>,
}

impl Link {
    pub fn attribute(&self, tag: usize) -> Option<&Value> {
        let (_, value) = self.attributes.iter().find(|(own, _)| *own == tag)?;
        Some(value)
    }
}

impl Links {
    pub fn new(all: Vec<Link>) -> Self {
        let mut by_start: HashMap<Cell, Vec<Scalar>> = HashMap::default();
        for (number, link) in all.iter().enumerate() {
            by_start.entry(link.from).or_default().push(Scalar::Link(number));
        }
        let by_start = by_start
            .into_iter()
            .map(|(cell, links)| (cell, Set::from_iter(links)));
        Self { all, by_start: by_start.collect() }
    }

    /// Every link, as a value.
    pub fn as_set(&self) -> Set {
        (0..self.all.len()).map(Scalar::Link).collect()
    }

    /// The links that start at a cell.
    pub fn leaving(&self, cell: Cell) -> Set {
        self.by_start.get(&cell).cloned().unwrap_or(Set::EMPTY)
    }
}
