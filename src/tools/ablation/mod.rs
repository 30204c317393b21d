//! A level without one of its ingredients, and how that fares.
//!
//! `ingredient` says what "without" means, which `analyze`, `expect needs` and
//! `generate --need` share. `inventory` lists what a level has that is worth taking away, and
//! `trials` solves the lesser levels within a `budget`.

mod budget;
mod effect;
mod ingredient;
mod inventory;
mod trials;

pub use effect::{CostRange, Effect};
pub use ingredient::Ingredient;
pub use inventory::{lost_names, unnamed_members};
pub use trials::{Baseline, Contribution, contributions, idle_names};
