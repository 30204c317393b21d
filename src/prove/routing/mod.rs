//! Suggests routes for levels in which a driver walks about and moves other tokens.
//!
//! Nothing here is trusted. A suggestion is refined into real moves and replayed, and the lack of
//! one proves nothing. So states are known by their hashes, and pruned by rules of thumb.
//!
//! 1. `from_abstraction` makes a `course` of the level's abstraction. Its `walks` change only the
//!    driver and can be undone, so a `position` stands for all that differ by a walk. Every other
//!    move is a *shove*.
//! 2. `router` gives its work to a `portfolio` of greedy searches, from the start and from the goal,
//!    until one of them ends or two meet. Each is a `leg`, and has its own `tactics`, since none
//!    suits every level.
//! 3. `tree` is what one search has found. It moves by shoves and by whole `haul`s, and is guided
//!    by a `matching` over `distances`, by a `packing` plan, and by `novelty`. It drops positions
//!    that have `frozen` tokens or a shut `corral`.
//! 4. `route` fills the walks in.

mod corral;
mod course;
mod distances;
mod from_abstraction;
mod frozen;
mod haul;
mod leg;
mod matching;
mod novelty;
mod packing;
mod portfolio;
mod position;
mod route;
mod router;
mod space;
mod tactics;
mod tree;
mod walks;

pub use route::TokenRoute;
pub use router::{Routing, TokenRouter};
