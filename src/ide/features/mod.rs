//! What an editor shows about a text, one feature to a file.

pub mod completion;
mod context;
pub mod costs;
pub mod definition;
mod description;
pub mod diagnostics;
mod glossary;
pub mod highlight;
pub mod hover;
