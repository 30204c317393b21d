//! The language's values and their types.

mod scalar;
mod set;
mod symbol;
mod types;

use std::sync::Arc;

pub use scalar::Scalar;
pub use set::Set;
pub use symbol::Symbol;
pub use types::Type;

use super::geometry::{Angle, Lattice};

/// What an expression gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Scalar(Scalar),
    Set(Set),
    List(List),
}

/// The members of a list, in order. Copies share them.
pub type List = Arc<[Scalar]>;

impl Value {
    /// The value as an attribute reads once its tile has turned. Only a direction or a set of them
    /// changes.
    pub fn rotated(&self, lattice: Lattice, angle: Angle) -> Value {
        let rotate = |scalar| match scalar {
            Scalar::Dir(dir) => Scalar::Dir(lattice.rotated(dir, angle)),
            other => other,
        };
        match self {
            Value::Scalar(scalar) => Value::Scalar(rotate(*scalar)),
            Value::Set(set) if matches!(set.iter().next(), Some(Scalar::Dir(_))) => {
                Value::Set(set.iter().map(rotate).collect())
            }
            Value::Set(_) | Value::List(_) => self.clone(),
        }
    }

    /// The members of a set or a list; of any other value, itself.
    pub fn members(&self) -> impl Iterator<Item = Scalar> + '_ {
        // Every case is a set followed by a slice, so that all have one type of iterator.
        let (set, list) = match self {
            Value::Scalar(only) => (None, std::slice::from_ref(only)),
            Value::Set(set) => (Some(set), &[][..]),
            Value::List(list) => (None, &list[..]),
        };
        set.into_iter().flat_map(Set::iter).chain(list.iter().copied())
    }
}
