//! The translator's working memory.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::circuit::Circuit;
use super::value::{Chunks, Val};
use crate::compile::layout::Mobility;
use crate::compile::task::{Class, Layout, Obstacle, Operator, Term, Ways};
use crate::language::eval::World;
use crate::language::model::{BodyId, Lattice, Level, Stmt, Symbol};

/// Rounds of all unrolled loops together.
const MOST_ROUNDS: usize = 1_000_000;
const USUAL_STEPS: usize = 200;

/// What a translation is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Kernel,
    /// To see how pieces move. It tries only the first member of each class.
    Survey,
    /// For bounds, which must see which slot each test reads. No cells are gathered into words, and
    /// errors are listed by themselves, so the fallback is just the states whose moves are unknown.
    Outline,
}

pub struct Translator<'c> {
    pub purpose: Purpose,
    pub world: &'c World<'c>,
    pub level: &'c Level,
    pub layout: &'c Layout,
    pub circuit: Circuit,
    pub found: Found,
    /// The state before the move.
    pub loaded: Vec<Term>,
    /// With a timeline: the same, but for the timed slots, which are a tick on; and the stretches of
    /// `after` blocks that it stands for.
    pub later: Vec<Term>,
    pub timed: &'c [&'c [Stmt]],
    /// The rule that is being translated, or that has failed.
    pub at_hand: Obstacle,
    pub path: Path,
    /// The paths that have left the innermost loop.
    pub exits: Vec<Path>,
    /// The lanes that are left to the plain evaluator.
    pub fallback: Term,
    /// Whether what would refuse a move falls back instead.
    pub is_strict: bool,
    /// Whether this is work that the evaluator, going in order, might never come to.
    pub is_out_of_order: bool,
    /// How often lanes without any error may have been left to the evaluator.
    pub doubts: usize,
    pub locals: Vec<Local>,
    /// Where the locals of the running def, action or move start.
    pub frame: usize,
    /// A symbol's number in the circuit is its place here.
    pub symbols: Vec<Symbol>,
    pub motion: Motion,
    pub tile_writes: TileWrites,
    /// The most rounds of a loop that are unrolled, and whether the circuit may loop for the rest.
    /// If not, the evaluator takes the lanes that go on, and a loop of fixed length is unrolled whole.
    pub most_unrolled: usize,
    pub may_loop: bool,
    pub has_long_loop: bool,
    pub rounds: usize,
}

/// What the translation has yielded so far, besides its circuit.
pub struct Found {
    pub operators: Vec<Operator>,
    pub mobility: Mobility,
    pub least_cost: u64,
    pub moves_fallback: Term,
    pub goal: Term,
    pub errors: BTreeSet<Term>,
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
    pub locals: usize,
    pub assignable: usize,
    pub frame: usize,
}

/// How far the translation had got, before some work that may come to nothing.
#[derive(Clone, Copy)]
pub struct Mark {
    size: usize,
    fallback: Term,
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
    /// For a class, on a board with these tiles.
    pub walkways: HashMap<(usize, Chunks), Walkways>,
}

/// The steps between a class's places, as a `Flood` has them.
#[derive(Clone)]
pub struct Walkways {
    pub ways: Ways,
    pub gates: Vec<Term>,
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
    pub fn new(
        (world, timed): (&'c World<'c>, &'c [&'c [Stmt]]),
        layout: &'c Layout,
        purpose: Purpose,
        (most_unrolled, may_loop): (usize, bool),
    ) -> Self {
        let level = world.level;
        let board = &world.level.board;
        let mobility = Mobility::none(level);
        let has_changing_walls = world.has_changing_walls();
        Self {
            purpose,
            world,
            level,
            layout,
            circuit: Circuit::new(),
            found: Found {
                operators: Vec::new(),
                mobility,
                least_cost: u64::MAX,
                moves_fallback: Term::FALSE,
                goal: Term::FALSE,
                errors: BTreeSet::new(),
            },
            loaded: Vec::new(),
            later: Vec::new(),
            timed,
            at_hand: Obstacle::TooWide,
            path: Path { live: Term::TRUE, state: Vec::new(), locals: Vec::new() },
            exits: Vec::new(),
            fallback: Term::FALSE,
            is_strict: false,
            is_out_of_order: false,
            doubts: 0,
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
                walkways: HashMap::default(),
                covers: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
            },
            tile_writes: TileWrites::default(),
            most_unrolled,
            may_loop,
            has_long_loop: false,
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

    pub fn mark(&self) -> Mark {
        Mark { size: self.circuit.size, fallback: self.fallback }
    }

    /// Nothing that was built since the mark is needed, unless for a fallback, so no kernel will have it.
    pub fn write_off(&mut self, mark: Mark) {
        if self.fallback == mark.fallback {
            self.circuit.size = mark.size;
        }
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
        self.rounds = self.rounds.saturating_add(rounds);
        if self.rounds > MOST_ROUNDS || self.circuit.has_failed { self.give_up() } else { Ok(()) }
    }
}
