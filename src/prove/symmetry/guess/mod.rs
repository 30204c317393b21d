//! Suggests symmetries from the layout alone, so most of them are wrong.

mod families;
mod reflections;

pub use families::likely_families;
pub use reflections::likely_reflections;
