//! How a player asks for moves, under any rules: by a direction, a tap, a drag or a button.
//!
//! `sample` plays a little to learn what the parameters of moves stand for. `gesture` then derives
//! each move's gesture from what it does to the scene, and `offers` settles which move a gesture
//! means where several fit. The terminal and the page only look the answer up.

mod attempt;
mod gesture;
mod guide;
mod offers;
pub mod path;
mod reasons;
mod roles;
mod sample;
mod wording;

pub use gesture::Grip;
pub use guide::{Guide, Lesson};
pub use offers::{Controller, Offer};
pub use roles::Spot;
