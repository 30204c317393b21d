//! Looks for good levels among those that a workshop can make.
//!
//! The `appraiser` searches a candidate to learn its `merit`. An `annealing` run climbs from one
//! candidate to the next. Its `shortlist` has the best made `tidy`, which gives a `find`. A `set` is
//! several runs at once, and a `sample` is candidates as they come. All share one `commission`,
//! and the levels that are kept are its `harvest`.

mod annealing;
mod appraiser;
mod commission;
mod find;
mod harvest;
mod merit;
mod sample;
mod set;
mod shortlist;
mod tidy;

pub use annealing::best_level;
pub use commission::Commission;
pub use find::{Find, Gain, Tidiness, solved_alike};
pub use harvest::{Harvest, KeptLevel, in_rising_order};
pub use sample::sample_levels;
pub use set::{MOST_IN_A_SET, rising_levels};
