//! Sets of states as bit planes, so that one AND and one shift advance up to 256 of them.
//!
//! This storage serves a single one-cell piece whose moves all cost the same. A state is the
//! piece's cell and a *mode*, which is everything else.

mod route;
mod wavefront;
mod wiring;

pub use wavefront::Planes;
