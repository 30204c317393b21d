//! A *kernel* is a level's rules as straight-line code, each instruction of which works on a
//! batch of packed states. A *number* has a value in each lane of the batch; a *flag* has a bit.

mod emit;
mod flood;
mod op;
mod run;

pub use emit::{Emit, Successors};
pub use flood::{FLOOD_WORDS, Flood};
pub use op::{Arith, Compare, Gate, Op, SmallTable, Table, Term};
pub use run::Registers;

use crate::model::TileMap;

/// The most states in a batch.
pub const LANES: usize = 64;

pub struct Kernel {
    pub moves: Routine,
    pub goal: Routine,
    /// By padded number. The border has a tile past the board's last.
    pub tiles: TileMap,
    pub has_free_moves: bool,
}

pub struct Routine {
    /// Each instruction, after the register that it writes.
    pub code: Vec<(u32, Op)>,
    pub numbers: usize,
    pub flags: usize,
    pub result: Term,
    /// The lanes that the code cannot answer for: an error, or a loop longer than was unrolled.
    /// The plain evaluator takes those.
    pub doubt: Term,
}
