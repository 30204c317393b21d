//! Takes out of a state what evolves by itself, whatever the player does.
//!
//! Guards on their rounds, or a tide that floods the cells, may need hundreds of bits. Yet they are
//! a function of the number of moves made so far. So their course is worked out once, as a
//! *timeline*: a table with a *row* for each *tick*. A packed state then holds just its tick, and a
//! compiled move adds one to that in place of running their statements.
//!
//! # An example
//!
//! ```text
//! move walk(d: dir) { step hero d }
//! after {
//!     phase = (phase + 1) % 3            // stretch 0
//!     if phase == 0 { lit = not lit }    // stretch 1
//!     if lit and hero in pit { hp -= 1 } // stretch 2
//! }
//! ```
//!
//! A *stretch* is a part of an `after` block that can run by itself, usually one statement.
//!
//! `autonomy` decides what is timed. A move writes `hero`, so that is not. Stretch 2 reads `hero`
//! and writes `hp`, so `hp` is not either. That leaves `phase` and `lit`, which only stretches 0
//! and 1 write, and those read nothing else. Stretch 2 may read `lit`: anything may depend on the
//! timeline, so long as the timeline depends on nothing. The exception is an untimed stretch that
//! stands between two timed ones. If that read `lit`, it would see a tick half done, which no row
//! holds, and the level would get no timeline.
//!
//! `simulate` then has the evaluator run stretches 0 and 1 again and again from the start:
//!
//! ```text
//! tick   0  1  2  3  4  5
//! phase  0  1  2  0  1  2
//! lit    F  F  F  T  T  T
//! ```
//!
//! The next row would be row 0 again, so the timeline ends with `End::Repeat(0)`, and tick 5 is
//! followed by tick 0. (A part as small as this one would really stay in the state. See
//! `Thresholds::bits_for_timeline`.)
//!
//! # Timelines that do not repeat soon
//!
//! Most searches end long before a timeline repeats, so at first only a few rows are worked out.
//! The last of them is the *horizon*. A search that needs a move from there starts again, with a
//! timeline that is twice as long. If one gets too long, the level is compiled without any.
//!
//! `layout` gives the timed parts their slots, `task::Timeline` is the table, and the translator
//! turns each read of a timed slot into a look-up by the tick.
#![warn(clippy::wildcard_enum_match_arm)]

mod autonomy;
mod footprint;
mod simulate;
#[cfg(test)]
mod tests;

pub use autonomy::Autonomy;
pub use simulate::{Horizon, TimelineRequest, simulate};
