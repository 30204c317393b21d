//! The locals that are in sight, by their numbers and by their names.

use std::ops::Index;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::base::diagnostic::Span;
use crate::language::model::{Set, Type};

/// A parameter, or a name that `let`, `var`, `for` or a quantifier binds.
pub struct DeclaredLocal<'a> {
    pub name: &'a str,
    /// Where it is bound.
    pub span: Span,
    pub ty: Type,
    pub can_be_assigned: bool,
    /// Whether it is the difference of two cells. Only a warning reads this.
    pub is_difference: bool,
    /// The values that it goes through, if they are written out. Only a warning reads this.
    pub values: Option<Set>,
}

impl<'a> DeclaredLocal<'a> {
    pub fn new(name: &'a str, span: Span, ty: Type) -> Self {
        Self { name, span, ty, can_be_assigned: false, is_difference: false, values: None }
    }
}

/// A stack, in which a local's place is its number.
#[derive(Default)]
pub struct Locals<'a> {
    stack: Vec<DeclaredLocal<'a>>,
    /// The numbers of the locals of each name. The last hides the others.
    numbers: HashMap<&'a str, SmallVec<[usize; 1]>>,
}

impl<'a> Locals<'a> {
    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn get(&self, number: usize) -> Option<&DeclaredLocal<'a>> {
        self.stack.get(number)
    }

    pub fn last_mut(&mut self) -> Option<&mut DeclaredLocal<'a>> {
        self.stack.last_mut()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &'a str> {
        self.stack.iter().map(|local| local.name)
    }

    /// The number of the innermost local of this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name)?.last().copied()
    }

    pub fn push(&mut self, local: DeclaredLocal<'a>) {
        self.numbers.entry(local.name).or_default().push(self.stack.len());
        self.stack.push(local);
    }

    pub fn pop(&mut self) {
        if let Some(local) = self.stack.pop()
            && let Some(numbers) = self.numbers.get_mut(local.name)
        {
            numbers.pop();
        }
    }

    pub fn truncate(&mut self, len: usize) {
        while self.stack.len() > len {
            self.pop();
        }
    }
}

impl<'a> Index<usize> for Locals<'a> {
    type Output = DeclaredLocal<'a>;

    fn index(&self, number: usize) -> &DeclaredLocal<'a> {
        &self.stack[number]
    }
}
