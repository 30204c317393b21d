//! Dead states by *relaxed reachability*, which a planner calls the delete relaxation.
//!
//! Let a slot keep each value that it has ever had, beside those that moves give it. If no end can
//! be reached even so, none can be reached at all: a cell is cut off, or a thing is used up. All
//! that a successor has can be reached from its parent, so the successors of a dead state are dead.
//!
//! `implications` rewrites a task for that, and `closure` runs it. `trail` is a sharper test, for a
//! walk that never comes back to a place.

mod closure;
mod implications;
mod trail;

pub use closure::dead_state_bound;
pub use trail::trail_bound;
