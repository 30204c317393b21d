//! From one level's rules to what a search and a proof run on.
//!
//! ```text
//! rules ─▶ normal form ─┬─▶ layout ─▶ task ─┬─▶ kernel
//!                       ├─▶ bytecode        └─▶ factored task ─▶ projected task
//!                       └─▶ bit planes
//! ```
//!
//! `compiled` takes a level along the upper road, and is the place to start. Every choice here
//! follows from properties of the rules, and none changes an answer.

mod analysis;
pub mod bytecode;
mod compiled;
mod division;
mod factor;
pub mod kernel;
mod layout;
pub mod normal;
pub mod planes;
pub mod project;
mod regular;
mod storage;
pub mod task;
#[cfg(test)]
pub mod tests;
mod thresholds;
mod timeline;
mod translate;

#[cfg(test)]
pub use analysis::compact_world_with;
pub use analysis::{compact_world, roomy_world, rotates};
pub use compiled::{Compiled, compile, costs, fixed_choices};
pub use layout::roomy_layout;
pub use regular::{FactoredSlots, TranslationAllowance, regular_slots, regular_task};
pub use storage::{planes, states_until_dense};
pub use thresholds::Thresholds;
pub use timeline::Horizon;
