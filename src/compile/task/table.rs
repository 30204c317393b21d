//! A function of one number, worked out beforehand.

use std::sync::Arc;

/// Any function of one number, as its results for consecutive arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The index of the first entry.
    pub first: i64,
    pub entries: Arc<[i64]>,
}
