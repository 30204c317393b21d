//! The translator's working memory.

use foldhash::HashMap;

use super::circuit::Circuit;
use super::value::{Chunks, Val};
use crate::eval::{Face, World};
use crate::lower::places::Mobility;
use crate::model::{BodyId, Lattice, Level, Symbol};
use crate::task::{Class, Layout, Operator, Term};

/// Rounds of all unrolled loops together.
const MOST_ROUNDS: usize = 1_000_000;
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
    pub locals: Vec<Local>,
    /// Where the locals of the running def, action or move start.
    pub frame: usize,
    /// A symbol's number in the circuit is its place here.
    pub symbols: Vec<Symbol>,
    pub motion: Motion,
    pub tile_writes: TileWrites,
    /// The most rounds of a loop that are unrolled, when its length depends on the state.
    pub most_unrolled: usize,
    pub has_cut_a_loop: bool,
    rounds: usize,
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
    /// The values of the locals that can be assigned.
    pub locals: Vec<Val>,
}

#[derive(Clone)]
pub enum Local {
    Fixed(Val),
    /// An index into `Path::locals`.
    Assignable(usize),
}

/// How many locals there are, and whose they are: what a block or a call must leave as it was.
#[derive(Clone, Copy)]
pub struct Scope {
    locals: usize,
    assignable: usize,
    frame: usize,
}

/// What is known of the chunks of tile slots that the rules have written to.
#[derive(Default)]
pub struct TileWrites {
    /// For a chunk: the one that it was made of, and the slot that then got a value.
    pub made_of: HashMap<Term, (Term, usize, Term)>,
    /// For a chunk and a slot: the earliest chunk that has the same in that slot.
    pub origins: HashMap<(Term, usize), Term>,
}

/// No lane gets any further on this path.
pub struct Unreachable;

/// A value, if any lane gets as far as having one.
pub type Reachable<T> = Result<T, Unreachable>;

/// What is known about steps. Unrolled loops ask the same things often.
pub struct Motion {
    /// Whether anything but a wall that never opens can stop a step.
    pub has_doors: bool,
    pub has_turn_lists: bool,
    pub has_changing_walls: bool,
    /// Whether any piece can be off the board.
    pub has_absences: bool,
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
    pub tiles: Chunks,
}

/// Where a step leads, and whether the board lets it.
#[derive(Clone, Copy)]
pub struct Stepped {
    pub to: Term,
    pub has_way: Term,
}

impl<'c> Translator<'c> {
    /// `load` comes next.
    pub fn new(world: &'c World<'c>, layout: &'c Layout, most_unrolled: usize) -> Self {
        let (level, board) = (world.level, &world.level.board);
        let mobility = Mobility::none(level);
        let is_wall = |face: &Face| board.tiles[face.tile as usize].wall;
        let has_changing_walls = (world.tiling.slots.iter()).any(|slot| {
            world.tiling.run(&slot.faces).windows(2).any(|two| is_wall(&two[0]) != is_wall(&two[1]))
        });
        Self {
            world,
            level,
            layout,
            circuit: Circuit::new(),
            found: Found { operators: Vec::new(), mobility, has_free_moves: false },
            loaded: Vec::new(),
            path: Path { live: Term::TRUE, state: Vec::new(), locals: Vec::new() },
            exits: Vec::new(),
            fallback: Term::FALSE,
            is_strict: false,
            locals: Vec::new(),
            frame: 0,
            symbols: Vec::new(),
            motion: Motion {
                has_doors: board.has_doors() || board.has_thin_walls() || has_changing_walls,
                has_changing_walls,
                has_absences: layout.classes.iter().any(|class| class.absent.is_some()),
                has_turn_lists: board.has_turn_lists(),
                steps: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
                cell_bits: None,
                covers: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
            },
            tile_writes: TileWrites::default(),
            most_unrolled,
            has_cut_a_loop: false,
            rounds: 0,
        }
    }

    pub fn lattice(&self) -> Lattice {
        self.level.board.lattice()
    }

    pub fn class_of(&self, body: BodyId) -> &'c Class {
        self.layout.class_of(body)
    }

    pub fn scope(&self) -> Scope {
        Scope { locals: self.locals.len(), assignable: self.path.locals.len(), frame: self.frame }
    }

    pub fn return_to(&mut self, scope: Scope) {
        self.locals.truncate(scope.locals);
        self.path.locals.truncate(scope.assignable);
        self.frame = scope.frame;
    }

    /// Does some work with one more local.
    pub fn with<T>(&mut self, local: Val, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scope();
        self.locals.push(Local::Fixed(local));
        let result = work(self);
        self.return_to(scope);
        result
    }

    /// The rules get no task.
    pub fn give_up<T>(&mut self) -> Reachable<T> {
        self.circuit.fail();
        Err(Unreachable)
    }

    pub fn count_round(&mut self) -> Reachable<()> {
        self.count_rounds(1)
    }

    pub fn count_rounds(&mut self, rounds: usize) -> Reachable<()> {
        self.rounds += rounds;
        if self.rounds > MOST_ROUNDS || self.circuit.has_failed { self.give_up() } else { Ok(()) }
    }
}
