//! How a player asks for moves, under any rules: by a direction, a tap, a drag or a button.
//!
//! `sample` plays a little, and `roles` learns from that what the parameters of moves point at.
//! `gesture` then derives each move's gesture from what it does to the scene, and `controller`
//! settles which move a gesture means where several fit. The result is a list of [`Offer`]s for a
//! state. The terminal and the page each keep track of what the player has taken hold of, and have
//! their own code to match a key, a tap or a drag against those offers.

mod attempt;
mod controller;
mod deed;
mod gesture;
mod guide;
mod habits;
mod joining;
mod lesson;
mod offer;
pub mod path;
mod pointing;
mod reasons;
mod roles;
mod sample;
pub mod series;
#[cfg(test)]
mod tests;
mod wording;

pub use controller::Controller;
pub use deed::{Deed, NarratedMove, Narrator};
pub use gesture::Grip;
pub use guide::PlayerGuide;
pub use joining::joined;
pub use lesson::Lesson;
pub use offer::{Offer, Offers};
pub use roles::TapSpot;
