//! *Pattern selection*: which pattern databases to build, when, and whether to use them.
//!
//! Nobody knows beforehand how long a search will take, and a large database can cost more than the
//! search that it would save. So the search pauses now and then, and at each pause the databases
//! may cost about as much as the search has so far. An easy level then pays little, and a hard one
//! gets ever larger databases.
//!
//! - `selector` is what happens at one pause. Start there.
//! - `series` chooses the largest patterns that the work so far can pay for.
//! - `grouping` decides which tokens go together in a pattern.
//! - `forecast` judges how much of the search some new databases would save.
//!
//! Every choice here is sound, since every database is a true lower bound. It affects only speed.

mod forecast;
mod grouping;
mod selector;
mod series;

pub use selector::{PatternSelector, SearchProgress};
