//! What an editor shows about a text, one feature to a file.

pub mod completion;
pub mod costs;
pub mod definition;
mod description;
pub mod diagnostics;
pub mod highlight;
pub mod hover;
