//! Sets of states as bit planes, so that one AND and one shift advance up to 256 of them.
//!
//! This storage serves a single one-cell piece whose moves all cost the same. A state is the
//! piece's cell and a *mode*, which is everything else. A *block* is 64 cells, so one word holds the
//! states of one mode in one block. Modes are put side by side in *bundles* of `L`, each in a *lane*
//! of a vector. An *item* is one bundle of one block, and is what the search works on at a time.
//!
//! `wiring` and `steps` say how states flow between items, `wavefront` makes the layers, `history`
//! keeps them, and `route` goes back through them.

mod history;
mod mode_words;
mod route;
mod steps;
mod wavefront;
mod wiring;

pub use wavefront::Planes;
