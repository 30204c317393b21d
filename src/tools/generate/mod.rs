//! Makes new levels from one that the author has sketched. The one search judges every candidate.
//!
//! The `variety` says what may change, and the `aim` what is wanted. A `workshop` makes candidates,
//! `runs` look for the good ones among them, and `source` writes those as text.
//!
//! A seed gives the same levels each time, so a change in the order of random draws changes what
//! users get.

mod aim;
mod option_names;
mod runs;
mod source;
mod variety;
mod workshop;

pub use aim::{Aim, Batch, NeededIngredient, USUAL_SEED, USUAL_TRIES, WantedCosts, Yardstick};
pub use option_names::OptionNames;
pub use runs::{
    Commission, Find, Gain, Harvest, KeptLevel, MOST_IN_A_SET, Tidiness, best_level,
    in_rising_order, rising_levels, sample_levels, solved_alike,
};
pub use source::{
    ChangedLine, LevelWriter, LineChanger, NewLevel, formatted, free_names, keep_lone_level,
    says_it_needs, start_picture,
};
pub use variety::{BoardSize, DegreeOfFreedom, Variety};
pub use workshop::Workshop;
