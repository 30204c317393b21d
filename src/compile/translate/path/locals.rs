//! What each local of the rules stands for.

use crate::compile::translate::value::Symbolic;

#[derive(Clone)]
pub enum LocalBinding {
    /// The value of a local that cannot be assigned. It is the same on every path that can read it,
    /// so it is kept apart from the paths, which are copied at every branch.
    Fixed(Symbolic),
    /// An index into `Path::locals`.
    Assignable(usize),
}

/// The latest binding of each local, by its number.
#[derive(Default)]
pub struct LocalBindings {
    by_local: Vec<Option<LocalBinding>>,
}

impl LocalBindings {
    pub fn get(&self, local: usize) -> &LocalBinding {
        self.by_local[local]
            .as_ref()
            .expect("a local is bound before it is read")
    }

    pub fn set(&mut self, local: usize, binding: LocalBinding) {
        if self.by_local.len() <= local {
            self.by_local.resize(local + 1, None);
        }
        self.by_local[local] = Some(binding);
    }
}
