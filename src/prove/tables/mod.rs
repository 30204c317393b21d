//! A *table* holds, for every way to place a few tokens, the least that a win can cost from there.

mod fill;
mod pattern;
mod projection;
mod table;
mod work;

pub use pattern::{Pattern, binomial};
pub use projection::Charge;
pub use table::{Reading, Table};
pub use work::work_to_fill;
