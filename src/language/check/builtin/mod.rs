//! The built-in names: functions, quantifiers, fields, values, domains and types.
//!
//! They are the rows of one table, which typing, "did you mean", highlighting, completion and hover
//! all read. A new function of scalars is a row in `table`, a variant of `Unary` or `Binary`, and
//! that variant's meaning in `eval` and in the kernel.

mod row;
mod table;
#[cfg(test)]
mod tests;

pub use row::{BuiltIn, Meaning, Need, Role};
