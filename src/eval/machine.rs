//! The evaluator's working memory: its locals, and what it has read of the board.

use fixedbitset::FixedBitSet;

use super::local::Local;
use super::stop::{Fault, MAX_ROUNDS, Stop};
use super::world::World;
use crate::diagnostic::Span;
use crate::model::{Cell, Expr, Level, Oriented, Scalar, State, Value};

/// Runs rules on plain states. One serves any number of moves, on one thread.
pub struct Machine<'w, 'l> {
    pub world: &'w World<'l>,
    pub level: &'l Level,
    pub(super) locals: Vec<Local>,
    /// Where the locals of the running def, action or move start.
    pub(super) frame: usize,
    rounds: u64,
    /// If present, collects every look at the board. Needs rotors that follow tiles.
    pub readings: Option<Vec<Reading>>,
}

/// One look at a cell.
pub struct Reading {
    pub cell: Cell,
    /// The tiles that would have looked the same there, or `None` if it is off the board.
    pub alike: Option<FixedBitSet>,
}

impl<'w, 'l> Machine<'w, 'l> {
    pub fn new(world: &'w World<'l>) -> Self {
        Self { world, level: world.level, locals: Vec::new(), frame: 0, rounds: 0, readings: None }
    }

    /// The value of an expression that stands outside any move.
    pub fn constant(
        &mut self,
        expr: &Expr,
        state: &State,
        locals: &[Scalar],
    ) -> Result<Value, Stop> {
        self.begin(locals);
        match self.local(expr, state) {
            Ok(Local::Scalar(scalar)) => Ok(Value::Scalar(scalar)),
            Ok(Local::Set(set)) => self.list(set, expr.span).map(Value::Set),
            Err(stop) => Err(stop.into_fault()),
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, locals: &[Scalar]) {
        self.locals.clear();
        self.locals.extend(locals.iter().copied().map(Local::Scalar));
        (self.frame, self.rounds) = (0, 0);
    }

    pub(super) fn local(&mut self, expr: &Expr, state: &State) -> Result<Local, Stop> {
        match expr.ty.is_set() {
            true => self.set(expr, state).map(Local::Set),
            false => self.scalar(expr, state).map(Local::Scalar),
        }
    }

    /// Starts the frame of a def or action, and returns the caller's for `leave_frame`.
    pub(super) fn enter_frame(&mut self, args: &[Expr], state: &State) -> Result<usize, Stop> {
        // An argument may hold a quantifier, whose local must go right on top of the caller's.
        let values: smallvec::SmallVec<[Local; 4]> =
            args.iter().map(|arg| self.local(arg, state)).collect::<Result<_, _>>()?;
        let caller = std::mem::replace(&mut self.frame, self.locals.len());
        self.locals.extend(values);
        Ok(caller)
    }

    pub(super) fn leave_frame(&mut self, caller: usize) {
        self.locals.truncate(self.frame);
        self.frame = caller;
    }

    pub(super) fn count_round(&mut self, span: Span) -> Result<(), Stop> {
        self.rounds += 1;
        if self.rounds > MAX_ROUNDS { Err(Fault::EndlessLoop.at(span)) } else { Ok(()) }
    }

    /// Asks something of a cell's tile as it now stands. `None` off the board.
    /// All that a move learns of the board, it learns here.
    #[inline(always)]
    pub(super) fn look<T: PartialEq>(
        &mut self,
        cell: Cell,
        state: &State,
        view: impl Fn(Oriented<'l>) -> T,
    ) -> Option<T> {
        let seen = self.world.tile(state, cell).map(&view);
        if self.readings.is_some() {
            self.note(cell, state, &seen, &view);
        }
        seen
    }

    #[cold]
    fn note<T: PartialEq>(
        &mut self,
        cell: Cell,
        state: &State,
        seen: &Option<T>,
        view: &dyn Fn(Oriented<'l>) -> T,
    ) {
        let count = self.level.board.tiles.len();
        let alike = seen.as_ref().map(|seen| {
            let mut alike = FixedBitSet::with_capacity(count);
            let of_kind = |tile| self.world.oriented(state, tile, self.world.rotors.of_tile(tile));
            alike.extend((0..count).filter(|&tile| view(of_kind(tile)) == *seen));
            alike
        });
        self.readings.get_or_insert_default().push(Reading { cell, alike });
    }
}
