//! The words that every stage shares: geometry, values, boards, typed rules, states and routes.

mod board;
mod effects;
mod geometry;
mod level;
mod link;
mod look;
mod numbering;
mod observed;
mod range_index;
mod route;
mod rules;
mod state;
mod usage;
mod value;
mod walk;

pub use board::{Board, Drawing, Oriented, Pen, Tile, TileMap, TileMask, TileSet, Traits};
pub use effects::{Part, Use};
pub use geometry::{
    Angle, Cell, Dir, Lattice, Pattern, Reduction, Sides, Topology, Turn, TurnList, Wrap,
};
pub use level::{
    Body, Expected, ExpectedSolutions, ForcedStep, Goal, GoalPicture, Level, LevelParts, VarKind,
    Variable,
};
pub use link::{Link, Links};
pub use look::{Colour, Look, Looks, Shape, Subject, Words};
pub use numbering::{Numbering, number_in};
pub use observed::Observed;
pub use range_index::RangeIndex;
pub use route::{Move, Route, Taken};
pub use rules::*;
pub use state::{BodyId, Place, State, VarSlot};
pub use usage::Usage;
pub use value::{List, Scalar, Set, Symbol, Type, Value};
pub use walk::Node;
