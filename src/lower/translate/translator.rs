//! The translator's working memory.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::circuit::Circuit;
use super::value::Val;
use crate::eval::World;
use crate::lower::places::Mobility;
use crate::model::{BodyId, Lattice, Level, Symbol};
use crate::task::{Class, Layout, Operator, Term};

/// Rounds of all unrolled loops together.
const MOST_ROUNDS: u32 = 200_000;
const USUAL_STEPS: usize = 200;

pub struct Translator<'c> {
    pub world: &'c World<'c>,
    pub level: &'c Level,
    pub layout: &'c Layout,
    pub circuit: Circuit,
    pub found: Found,
    /// The state before the move.
    pub loaded: Vec<Term>,
    pub path: Path,
    /// The paths that have left the innermost loop.
    pub exits: Vec<Path>,
    /// The lanes that are left to the plain evaluator.
    pub fallback: Term,
    /// Whether what would refuse a move falls back instead.
    pub is_strict: bool,
    pub locals: Vec<Val>,
    /// Where the locals of the running def, action or move start.
    pub frame: usize,
    /// A symbol's number in the circuit is its place here.
    pub symbols: Vec<Symbol>,
    pub motion: Motion,
    rounds: u32,
}

/// What the translation has yielded so far, besides its circuit.
pub struct Found {
    pub operators: Vec<Operator>,
    pub mobility: Mobility,
    pub has_free_moves: bool,
}

/// One way through the rules: the lanes that take it, and their state. See `state` for its parts.
#[derive(Clone)]
pub struct Path {
    pub live: Term,
    pub state: Vec<Term>,
}

/// No lane gets any further on this path.
pub struct Unreachable;

/// A value, if any lane gets as far as having one.
pub type Reachable<T> = Result<T, Unreachable>;

/// What is known about steps. Unrolled loops ask the same things often.
pub struct Motion {
    /// Whether anything but a wall can stop a step.
    pub has_doors: bool,
    pub has_turn_lists: bool,
    pub steps: HashMap<StepKey, Stepped>,
    /// A bit for each padded cell that a solid piece can cover, if one word is enough.
    pub cell_bits: Option<Vec<i64>>,
    /// Those bits, for a piece of a class at a place.
    pub covers: HashMap<(usize, Term), Term>,
}

/// All that a step's legality depends on, other pieces apart.
#[derive(PartialEq, Eq, Hash)]
pub struct StepKey {
    pub class: usize,
    pub from: Term,
    pub heading: Term,
    pub dir: Term,
    pub rotors: SmallVec<[Term; 1]>,
}

/// Where a step leads, and whether the board lets it.
#[derive(Clone, Copy)]
pub struct Stepped {
    pub to: Term,
    pub has_way: Term,
}

impl<'c> Translator<'c> {
    /// `load` comes next.
    pub fn new(world: &'c World<'c>, layout: &'c Layout) -> Self {
        let (level, board) = (world.level, &world.level.board);
        let mobility = Mobility::none(level);
        Self {
            world,
            level,
            layout,
            circuit: Circuit::new(),
            found: Found { operators: Vec::new(), mobility, has_free_moves: false },
            loaded: Vec::new(),
            path: Path { live: Term::TRUE, state: Vec::new() },
            exits: Vec::new(),
            fallback: Term::FALSE,
            is_strict: false,
            locals: Vec::new(),
            frame: 0,
            symbols: Vec::new(),
            motion: Motion {
                has_doors: board.has_doors() || board.has_thin_walls(),
                has_turn_lists: board.has_turn_lists(),
                steps: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
                cell_bits: None,
                covers: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
            },
            rounds: 0,
        }
    }

    pub fn lattice(&self) -> Lattice {
        self.level.board.lattice()
    }

    pub fn class_of(&self, body: BodyId) -> &'c Class {
        self.layout.class_of(body)
    }

    /// The rules get no task.
    pub fn give_up<T>(&mut self) -> Reachable<T> {
        self.circuit.fail();
        Err(Unreachable)
    }

    pub fn count_round(&mut self) -> Reachable<()> {
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS || self.circuit.has_failed { self.give_up() } else { Ok(()) }
    }
}
