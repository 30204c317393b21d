//! The links of a level.

use foldhash::HashMap;

use super::geometry::Cell;
use super::set::{Set, Value};
use super::value::Scalar;

#[derive(Clone, Debug)]
pub struct Link {
    pub from: Cell,
    pub to: Cell,
    /// As a move writes it: `'home' -> 'zoo' #2`.
    pub text: String,
    /// Each after its index in `Rules::tags`.
    pub attributes: Vec<(usize, Value)>,
}

#[derive(Clone, Debug, Default)]
pub struct Links {
    /// In the order of their declaration.
    pub all: Vec<Link>,
    by_start: HashMap<Cell, Set>,
}

impl Link {
    pub fn attribute(&self, tag: usize) -> Option<&Value> {
        self.attributes
            .iter()
            .find(|(own, _)| *own == tag)
            .map(|(_, value)| value)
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

    pub fn as_set(&self) -> Set {
        (0..self.all.len()).map(Scalar::Link).collect()
    }

    pub fn leaving(&self, cell: Cell) -> Set {
        self.by_start.get(&cell).cloned().unwrap_or(Set::EMPTY)
    }
}
