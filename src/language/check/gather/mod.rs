//! The second step: picks the declarations that hold in one level.
//!
//! A level overrides its file, and a file overrides those that it uses. `overriding` says which
//! declarations compete, and `gathered` keeps the winners. Tags are the exception: `tags` numbers
//! them once for the whole file.

mod broken;
mod gathered;
mod overriding;
mod tags;

pub use gathered::{Gathered, settable_name};
pub use overriding::{declared_name, replaces};
pub use tags::{AttributeType, Bearer, TagTable, props_of};
