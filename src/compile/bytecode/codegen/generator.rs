//! What is known at each point of the walk through the rules.

use foldhash::HashMap;

use super::assembler::{Assembler, CodeLabel, ESCAPE};
use super::located::{Assignable, Located};
use super::subject::MemoIdentity;
use super::tables::LevelTables;
use crate::compile::bytecode::plan::{Assessor, has_walls_as_value};
use crate::compile::bytecode::program::{EMPTY_LIST, Opcode, Register};
use crate::compile::bytecode::word;
use crate::compile::normal::{LocalId, NormalForm};
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;
use crate::language::model::{Level, Scalar};

/// A quantifier over constants is unrolled if that gives at most so many nodes. Each round then
/// folds by itself, as `c + d * 2` does once `d` is known.
const MOST_UNROLLED_NODES: usize = 96;

pub struct Generator<'f> {
    pub world: &'f World<'f>,
    pub level: &'f Level,
    pub form: &'f NormalForm,
    pub timed_stretches: &'f [usize],
    pub thresholds: Thresholds,
    pub code: Assembler,
    pub assessor: Assessor<'f>,
    pub tables: LevelTables<'f>,
    /// Where the value of each local lies.
    pub locals: HashMap<LocalId, Located>,
    /// What to write to when a `var` is assigned.
    pub assignables: HashMap<LocalId, Assignable>,
    /// Whether a local may hold a set that has all the cells off the board.
    pub has_walls_as_value: bool,
    /// The number of each memo.
    pub memos: HashMap<MemoIdentity, usize>,
    /// How many nodes a quantifier may be unrolled to here. Those around it have taken their share.
    pub room_to_unroll: usize,
    /// Where to go if the move is refused here.
    pub refusal: CodeLabel,
    /// Where a `break` leads.
    pub loop_exit: CodeLabel,
    /// How many floods are under way here.
    pub flood_depth: u16,
}

impl<'f> Generator<'f> {
    pub fn new(
        world: &'f World<'f>,
        form: &'f NormalForm,
        timed_stretches: &'f [usize],
        thresholds: Thresholds,
    ) -> Self {
        Self {
            world,
            level: world.level,
            form,
            timed_stretches,
            thresholds,
            code: Assembler::new(),
            assessor: Assessor::new(world.level, form),
            tables: LevelTables::new(world),
            locals: HashMap::default(),
            assignables: HashMap::default(),
            has_walls_as_value: has_walls_as_value(form),
            memos: HashMap::default(),
            room_to_unroll: MOST_UNROLLED_NODES,
            refusal: ESCAPE,
            loop_exit: ESCAPE,
            flood_depth: 0,
        }
    }

    /// Adds an instruction that jumps if it refuses the move.
    pub fn emit_refusing(&mut self, opcode: Opcode) {
        self.code.emit_to(opcode, self.refusal);
    }

    /// Writes code in which a refusal leads to `refusal`.
    pub fn refusing_to<T>(&mut self, refusal: CodeLabel, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.refusal, refusal);
        let result = write(self);
        self.refusal = outer;
        result
    }

    pub fn constant(&mut self, scalar: Scalar) -> Register {
        match word::encode(scalar) {
            Some(word) => self.code.constant(word),
            None => self.escape(),
        }
    }

    /// Leaves the state to the evaluator. The register stands for a value of any type, for the code
    /// that follows and is never run.
    pub fn escape(&mut self) -> Register {
        self.code.jump(ESCAPE);
        self.code.constant(EMPTY_LIST)
    }
}
