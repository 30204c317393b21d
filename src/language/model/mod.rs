//! The words that every stage shares: geometry, values, boards, typed rules, states and routes.

mod board;
mod effects;
mod expected;
mod geometry;
mod goal;
mod level;
mod link;
mod look;
mod numbering;
mod observed;
mod range_index;
mod route;
mod rules;
mod setting;
mod state;
mod usage;
mod value;
mod variable;
mod walk;

pub use board::{
    Board, Drawing, Gate, GatedEdge, Oriented, Pen, SymbolKind, SymbolKinds, Tile, TileMap,
    TileMask, TileSet, Traits,
};
pub use effects::{Part, Use};
pub use expected::*;
pub use geometry::{
    Angle, Cell, Dir, Lattice, Pattern, Reduction, Sides, Topology, Turn, TurnList, Wrap,
};
pub use goal::{Goal, GoalPattern, GoalPicture};
pub use level::{Body, ForcedStep, Level, LevelParts};
pub use link::{Link, Links};
pub use look::*;
pub use numbering::{Numbering, number_in};
pub use observed::Observed;
pub use range_index::RangeIndex;
pub use route::{Move, Route, Taken};
pub use rules::*;
pub use state::{BodyId, Place, State, VarSlot};
pub use usage::Usage;
pub use value::{List, Scalar, Set, Symbol, Type, Value};
pub use variable::{
    DerivedVar, FrozenConstant, Map, OwnVar, VarKind, VarName, VarOrigin, Variable,
};
pub use walk::Node;
