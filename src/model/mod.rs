//! The words that every stage shares: geometry, values, boards, typed rules, states and routes.

mod board;
mod drawing;
mod effects;
mod geometry;
mod level;
mod numbering;
mod route;
mod rules;
mod set;
mod state;
mod symbol;
mod tile;
mod usage;
mod value;
mod walk;

pub use board::{Board, TileMap};
pub use drawing::{Drawing, Pen};
pub use effects::{Part, Use};
pub use geometry::{Cell, Dir, Sides, Turn};
pub use level::{Body, Expected, Goal, Level, Variable};
pub use numbering::number_in;
pub use route::{Move, Route, Taken};
pub use rules::*;
pub use set::{Set, Value};
pub use state::{BodyId, Place, State, VarSlot};
pub use symbol::Symbol;
pub use tile::{Tile, Traits, TurnList};
pub use usage::{Owner, Usage};
pub use value::{Scalar, Type};
pub use walk::Node;
