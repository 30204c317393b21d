//! The symbolic evaluator's working memory, and how paths through the rules split and join.

use foldhash::HashMap;

use super::circuit::Circuit;
use super::motion::{Stepped, Stride};
use super::schedule::schedule;
use super::value::Val;
use crate::eval::World;
use crate::graph::kernel::{Routine, Term};
use crate::graph::layout::{Class, Layout};
use crate::lower::places::Mobility;
use crate::model::{BodyId, Level, Symbol};

/// Rounds of all unrolled loops together.
const MOST_ROUNDS: u32 = 200_000;
const USUAL_STEPS: usize = 200;

pub struct Compiler<'c> {
    pub world: &'c World<'c>,
    pub level: &'c Level,
    pub layout: &'c Layout,
    pub circuit: Circuit,
    pub path: Path,
    /// The state as it was loaded.
    pub loaded: Vec<Term>,
    pub doubt: Term,
    /// Whether what would refuse a move raises doubt instead.
    pub is_strict: bool,
    pub locals: Vec<Val>,
    pub frame: usize,
    /// The paths that have left the innermost loop.
    pub exits: Vec<Path>,
    /// A symbol's number in the circuit is its place here.
    pub symbols: Vec<Symbol>,
    pub class_numbers: Vec<usize>,
    /// A bit for each padded cell that a solid piece can cover, if one word is enough.
    pub cell_bits: Option<Vec<i64>>,
    /// Unrolled loops ask the same things often: where a step leads, and what a place covers.
    pub steps: HashMap<Stride, Stepped>,
    pub covers: HashMap<(usize, Term), Term>,
    /// Whether anything but a wall can stop a step.
    pub has_doors: bool,
    pub has_turn_lists: bool,
    pub reads_tiles: bool,
    pub mobility: Mobility,
    pub has_free_moves: bool,
    pub is_surveying: bool,
    rounds: u32,
}

/// One way through the rules: the lanes that take it, and their state. See `fields` for its parts.
#[derive(Clone)]
pub struct Path {
    pub live: Term,
    pub state: Vec<Term>,
}

/// No lane gets any further on this path.
pub struct Dead;

pub type Alive<T> = Result<T, Dead>;

impl<'c> Compiler<'c> {
    pub fn new(world: &'c World<'c>, layout: &'c Layout) -> Self {
        let mut class_numbers = vec![0; world.level.bodies.len()];
        for (number, class) in layout.classes.iter().enumerate() {
            class.bodies.iter().for_each(|&body| class_numbers[body] = number);
        }
        Self {
            world,
            level: world.level,
            layout,
            circuit: Circuit::default(),
            path: Path { live: Term::TRUE, state: Vec::new() },
            loaded: Vec::new(),
            doubt: Term::FALSE,
            is_strict: false,
            locals: Vec::new(),
            frame: 0,
            exits: Vec::new(),
            symbols: Vec::new(),
            class_numbers,
            cell_bits: super::motion::cell_bits(world.level, layout),
            steps: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
            covers: HashMap::with_capacity_and_hasher(USUAL_STEPS, Default::default()),
            has_doors: world.level.board.has_doors() || world.level.board.has_thin_walls(),
            has_turn_lists: world.level.board.has_turn_lists(),
            reads_tiles: false,
            mobility: Mobility::none(world.level),
            has_free_moves: false,
            is_surveying: false,
            rounds: 0,
        }
    }

    /// Builds a fresh circuit, and returns its result.
    pub fn trace(&mut self, build: fn(&mut Self) -> Alive<Term>) -> Option<Term> {
        self.circuit.clear();
        self.doubt = Term::FALSE;
        self.steps.clear();
        self.covers.clear();
        self.load();
        let result = build(self).unwrap_or(Term::FALSE);
        (!self.circuit.has_failed).then_some(result)
    }

    pub fn routine(&mut self, build: fn(&mut Self) -> Alive<Term>) -> Option<Routine> {
        let result = self.trace(build)?;
        Some(schedule(std::mem::take(&mut self.circuit.nodes), result, self.doubt))
    }

    pub fn class_of(&self, body: BodyId) -> &'c Class {
        &self.layout.classes[self.class_numbers[body]]
    }

    pub fn give_up<T>(&mut self) -> Alive<T> {
        self.circuit.fail();
        Err(Dead)
    }

    pub fn count_round(&mut self) -> Alive<()> {
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS || self.circuit.has_failed { self.give_up() } else { Ok(()) }
    }

    /// Goes on with the lanes where a flag is set.
    pub fn narrow(&mut self, flag: Term) -> Alive<()> {
        self.path.live = self.circuit.and(self.path.live, flag);
        if self.path.live == Term::FALSE || self.circuit.has_failed { Err(Dead) } else { Ok(()) }
    }

    /// Refuses the move where a flag is not set.
    pub fn require(&mut self, flag: Term) -> Alive<()> {
        if self.is_strict { self.insist(flag) } else { self.narrow(flag) }
    }

    /// Leaves the lanes where a flag is not set to the plain evaluator.
    pub fn insist(&mut self, flag: Term) -> Alive<()> {
        let doubtful = self.circuit.and_not(self.path.live, flag);
        self.doubt = self.circuit.or(self.doubt, doubtful);
        if flag == Term::FALSE { Err(Dead) } else { Ok(()) }
    }

    pub fn strictly<T>(&mut self, work: impl FnOnce(&mut Self) -> Alive<T>) -> Alive<T> {
        let was = std::mem::replace(&mut self.is_strict, true);
        let result = work(self);
        self.is_strict = was;
        result
    }

    /// Runs `work` for the lanes where a flag is set. The other lanes wait, and then all that
    /// were not refused go on together. `None` if none came through `work`.
    pub fn only_where<T>(
        &mut self,
        flag: Term,
        work: impl FnOnce(&mut Self) -> Alive<T>,
    ) -> Alive<Option<T>> {
        match flag {
            Term::FALSE => return Ok(None),
            Term::TRUE => return work(self).map(Some),
            _ => {}
        }
        let (before, locals, frame) = (self.path.clone(), self.locals.len(), self.frame);
        let entered = self.narrow(flag).map(|()| self.path.live);
        let result = entered.and_then(|entered| Ok((entered, work(self)?)));
        self.locals.truncate(locals);
        self.frame = frame;
        let Ok((entered, value)) = result else {
            self.path = before;
            let others = self.circuit.not(flag);
            return self.narrow(others).map(|()| None);
        };
        for (now, &was) in self.path.state.iter_mut().zip(&before.state) {
            *now = self.circuit.select(flag, *now, was);
        }
        self.path.live = if self.path.live == entered {
            before.live
        } else {
            let waiting = self.circuit.and_not(before.live, flag);
            self.circuit.or(waiting, self.path.live)
        };
        Ok(Some(value))
    }

    /// Runs one of two things in each lane.
    pub fn branch<T>(
        &mut self,
        flag: Term,
        then: impl FnOnce(&mut Self) -> Alive<T>,
        otherwise: impl FnOnce(&mut Self) -> Alive<T>,
    ) -> Alive<(Option<T>, Option<T>)> {
        if let Term::Const(truth) = flag {
            return Ok(if truth != 0 {
                (Some(then(self)?), None)
            } else {
                (None, Some(otherwise(self)?))
            });
        }
        let before = self.path.state.clone();
        let first = self.only_where(flag, then)?;
        // The second arm starts from the state as it was, which keeps its terms simple.
        let after_first = std::mem::replace(&mut self.path.state, before.clone());
        let others = self.circuit.not(flag);
        let second = self.only_where(others, otherwise)?;
        for ((now, was), first) in self.path.state.iter_mut().zip(before).zip(after_first) {
            *now = if *now == was {
                first
            } else if first == was {
                *now
            } else {
                self.circuit.select(flag, first, *now)
            };
        }
        if first.is_none() && second.is_none() { Err(Dead) } else { Ok((first, second)) }
    }

    /// Runs the rounds of a loop, and then joins every path that left it.
    pub fn looping(&mut self, rounds: impl FnOnce(&mut Self) -> Alive<()>) -> Alive<()> {
        let (outer, locals, frame) =
            (std::mem::take(&mut self.exits), self.locals.len(), self.frame);
        let finished = rounds(self);
        self.locals.truncate(locals);
        self.frame = frame;
        let mut exits = std::mem::replace(&mut self.exits, outer);
        if finished.is_err() {
            self.path = exits.pop().ok_or(Dead)?;
        }
        for exit in exits.into_iter().rev() {
            for (now, left) in self.path.state.iter_mut().zip(exit.state) {
                *now = self.circuit.select(exit.live, left, *now);
            }
            self.path.live = self.circuit.or(self.path.live, exit.live);
        }
        Ok(())
    }

    /// The lanes where a flag is not set leave the innermost loop.
    pub fn loop_on(&mut self, flag: Term) -> Alive<()> {
        let live = self.circuit.and_not(self.path.live, flag);
        if live != Term::FALSE {
            self.exits.push(Path { live, state: self.path.state.clone() });
        }
        self.narrow(flag)
    }
}
