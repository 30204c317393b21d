//! Where the values of expressions and locals lie, while the code is being written.

use std::rc::Rc;

use crate::compile::bytecode::program::Register;
use crate::language::model::{Symbol, TileSet};

/// Where a value lies.
#[derive(Clone)]
pub enum Located {
    Scalar(Register),
    List(Register),
    Set(SetRecipe),
}

/// The registers of a `var`.
#[derive(Clone, Copy)]
pub enum Assignable {
    Scalar(Register),
    /// A list, or a set that is no more than its list.
    Listed(Register),
    /// A set of cells that may have those off the board. It keeps the recipe that it was declared
    /// with until it is assigned, as in the evaluator.
    Cells {
        list: Register,
        has_outside: Register,
        is_assigned: Register,
    },
}

/// Most sets are only asked whether they have one member, which needs no list. And `wall` has all
/// that is off the board, which no list can.
#[derive(Clone)]
pub enum SetRecipe {
    Listed(Register),
    /// Values in registers, in any order. They need not differ.
    Few(Vec<Register>),
    Numbers {
        first: Register,
        last: Register,
    },
    // These are read from the state whenever they are used.
    Tiles(TileSet),
    Covered(usize),
    CoveredByName(Symbol),
    /// The register holds an index into `Level::vars`.
    Variable(Register),
    /// All cells off the board. As a list it is empty.
    Outside,
    Union(Rc<[SetRecipe; 2]>),
    Difference(Rc<[SetRecipe; 2]>),
    /// The first where the flag is set, and otherwise the second. The other's registers are stale.
    Either {
        flag: Register,
        sets: Rc<[SetRecipe; 2]>,
    },
}

impl SetRecipe {
    fn parts(&self) -> &[SetRecipe] {
        match self {
            Self::Union(sets) | Self::Difference(sets) | Self::Either { sets, .. } => &sets[..],
            _ => &[],
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// Whether a list of it says all that there is to say, and is not likely to be long.
    pub fn is_plain(&self) -> bool {
        !matches!(self, Self::Numbers { .. } | Self::Tiles(_) | Self::Outside)
            && self.parts().iter().all(Self::is_plain)
    }
}
