//! *Pattern selection*: which pattern databases to build, when, and whether to use them.
//!
//! Nobody knows beforehand how long a search will take, and a large database can cost more than the
//! search that it would save. So the search pauses now and then, and spends in proportion to what
//! it has cost so far. At each pause, each of two series of databases may cost about that much
//! again, whatever was spent before, and grounding has an allowance of its own. The total may thus
//! be several times the cost of the search. Still, an easy level pays little, and a hard one gets
//! ever larger databases.
//!
//! A pattern is a few *tokens*, such as pieces. A *kind* is a set of tokens that are as good as
//! each other, such as all the boxes of a Sokoban level, or one numbered tile. The *drivers* are
//! the kinds that most moves depend on, such as the player or the gap, and are in every pattern.
//! The *followers* are the other kinds that the goal asks something of. What is chosen here is
//! which followers share a pattern. `abstraction` has already decided which kind is which.
//!
//! - `selector` is what happens at one pause. Start there.
//! - `series` chooses the largest patterns that the work so far can pay for.
//! - `grouping` decides which tokens go together in a pattern.
//!
//! Every choice here is sound, since every database is a true lower bound. It affects only speed.

mod grouping;
mod selector;
mod series;

pub use selector::PatternSelector;
