//! The evaluator's working memory: its locals, and what it has read of the board.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::fault::{Fault, MAX_ROUNDS};
use super::inquiry::{Inquiry, TileQuestion};
use super::leg::Leg;
use super::local::Local;
use super::record::MoveRecorder;
use super::stop::{FailedStep, Stop, Why};
use super::world::World;
use crate::base::diagnostic::Span;
use crate::base::limits::{EFFORT_BETWEEN_LOOKS, Limit, Limits};
use crate::language::model::{Cell, Expr, Level, Oriented, Scalar, State, TileMask, Type, Value};

/// How many values may be copied into a new set or list for the price of one round. Copying a value
/// takes far less time than a round, and short lists are to cost nothing.
pub const VALUES_IN_A_ROUND: u64 = 32;

/// An endless loop must not fill the memory with readings. This is room to look at every cell within
/// eight of a piece many times over.
const MOST_READINGS: usize = 1 << 13;

/// Runs rules on plain states. One serves any number of moves, on one thread.
pub struct Machine<'w, 'l> {
    pub world: &'w World<'l>,
    pub level: &'l Level,
    /// A stack, on which each running def or action has a frame.
    pub(super) locals: Vec<Local>,
    /// Where the locals of the running def, action or move start.
    pub(super) frame: usize,
    /// While a `try` runs, the earlier value of each local that it has assigned, by place on the stack.
    pub(super) undo_log: Option<BTreeMap<usize, Local>>,
    /// The rounds of all loops and quantifiers in the running move.
    pub(super) rounds: u64,
    limits: Option<&'w Limits>,
    /// The work done since the last look at the limits. It stays high once one has been met, so that
    /// every later look meets it too.
    pub(super) effort: std::cell::Cell<u64>,
    /// How often the running move has added each piece. Empty until it adds one.
    pub(super) generations: Vec<u32>,
    /// The state in which the latest move began, if members may stack. It is kept for its buffers.
    beginning: State,
    /// Whether that is the beginning of the running move.
    knows_beginning: bool,
    /// What stopped the step that the latest `require` asked about. Only a traced move notes it.
    pub(super) hindrance: Option<FailedStep>,
    /// Whether a `together` is running.
    pub(super) is_together: bool,
    /// If present, it collects every look at the board. The tiling must then follow tiles.
    pub readings: Option<Vec<Reading>>,
    /// Whether the readings may not tell what the rules would do with the piece elsewhere. Either
    /// there were too many to keep, or a cell was made so far off the board that the same sum might
    /// overflow there.
    pub are_readings_unfit: bool,
    /// If present, it collects all that is asked of the board as it is drawn. No tile may turn.
    pub inquiry: Option<Inquiry>,
    /// If present, it collects every step and jump.
    pub(super) trail: Option<Vec<Leg>>,
    /// How many of those the move made before any `after` block ran.
    pub(super) own_legs: usize,
    /// If present, it notes what each statement changes.
    pub(super) recorder: Option<Box<MoveRecorder>>,
}

/// One look at a cell.
pub struct Reading {
    pub cell: Cell,
    /// The tiles that would have looked the same there, or `None` if it is off the board.
    /// A gap among hexagons may be one of them, although it is off the board too.
    pub alike: Option<TileMask>,
}

impl<'w, 'l> Machine<'w, 'l> {
    pub fn new(world: &'w World<'l>) -> Self {
        Self {
            world,
            level: world.level,
            locals: Vec::new(),
            frame: 0,
            undo_log: None,
            rounds: 0,
            limits: None,
            effort: 0.into(),
            generations: Vec::new(),
            beginning: State::default(),
            knows_beginning: false,
            hindrance: None,
            is_together: false,
            readings: None,
            are_readings_unfit: false,
            inquiry: None,
            trail: None,
            own_legs: 0,
            recorder: None,
        }
    }

    /// A machine whose long loops end with `Why::Limit` once one of these limits is met.
    pub fn within(world: &'w World<'l>, limits: &'w Limits) -> Self {
        Self { limits: Some(limits), ..Self::new(world) }
    }

    /// Notes some work, and now and then looks at the limits.
    #[inline]
    pub fn heed_limits(&self, effort: usize) -> Result<(), Limit> {
        self.add_effort(effort);
        if self.effort.get() < EFFORT_BETWEEN_LOOKS { Ok(()) } else { self.look_at_limits() }
    }

    #[inline]
    pub(super) fn add_effort(&self, effort: usize) {
        self.effort.set(self.effort.get() + effort as u64);
    }

    #[cold]
    fn look_at_limits(&self) -> Result<(), Limit> {
        if let Some(limits) = self.limits {
            limits.look()?;
        }
        self.effort.set(0);
        Ok(())
    }

    /// How many rounds of loops its latest move has taken.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// The value of an expression that stands outside any move.
    pub fn constant(
        &mut self,
        expr: &Expr,
        state: &State,
        locals: &[Scalar],
    ) -> Result<Value, Stop> {
        self.begin(locals);
        self.value(expr, state).map_err(Stop::into_fault)
    }

    /// As `constant`, for what may do without a value, such as a look. It has none after a refusal or
    /// an error.
    pub fn value_with(&mut self, state: &State, expr: &Expr, locals: &[Value]) -> Option<Value> {
        self.begin(&[]);
        self.locals.extend(locals.iter().cloned().map(Local::from));
        self.value(expr, state).ok()
    }

    /// The value of an expression of any type, with a set listed.
    pub(super) fn value(&mut self, expr: &Expr, state: &State) -> Result<Value, Stop> {
        match self.local(expr, state)? {
            Local::Scalar(scalar) => Ok(Value::Scalar(scalar)),
            Local::Set(set) => self.list_set(&set, expr.span, state).map(Value::Set),
            Local::List(list) => Ok(Value::List(list)),
        }
    }

    /// Forgets the last move, and starts afresh with these locals.
    #[inline]
    pub(super) fn begin(&mut self, locals: &[Scalar]) {
        self.locals.clear();
        for &local in locals {
            self.locals.push(Local::Scalar(local));
        }
        self.generations.clear();
        self.knows_beginning = false;
        self.frame = 0;
        self.rounds = 0;
    }

    /// Like `begin`, for statements that may move pieces.
    #[inline]
    pub(super) fn begin_move(&mut self, args: &[Scalar], state: &State) {
        self.begin(args);
        if self.world.may_stack {
            self.beginning.clone_from(state);
            self.knows_beginning = true;
        }
    }

    /// The state in which the running move began, if that can decide the order of members.
    pub(super) fn began(&self) -> Option<&State> {
        self.knows_beginning.then_some(&self.beginning)
    }

    /// The value of an expression of any type, with a set left lazy.
    pub(super) fn local(&mut self, expr: &Expr, state: &State) -> Result<Local, Stop> {
        match expr.ty {
            Type::Set(_) => self.set(expr, state).map(Local::Set),
            Type::List(_) => self.list(expr, state).map(Local::List),
            _ => self.scalar(expr, state).map(Local::Scalar),
        }
    }

    /// Starts the frame of a def or action, and returns the caller's for `leave_frame`.
    pub(super) fn enter_frame(&mut self, args: &[Expr], state: &State) -> Result<usize, Stop> {
        let first = self.locals.len();
        if let [only] = args {
            let value = self.local(only, state)?;
            self.locals.push(value);
        } else {
            // An argument may hold a quantifier, whose local must go right on top of the caller's.
            let values: SmallVec<[Local; 4]> = args
                .iter()
                .map(|arg| self.local(arg, state))
                .collect::<Result<_, _>>()?;
            self.locals.extend(values);
        }
        Ok(std::mem::replace(&mut self.frame, first))
    }

    pub(super) fn leave_frame(&mut self, caller: usize) {
        self.locals.truncate(self.frame);
        self.frame = caller;
    }

    /// Counts one round of a loop or a quantifier, and stops a move that has had too many.
    pub(super) fn count_round(&mut self, span: Span) -> Result<(), Stop> {
        self.count_rounds(1, span)
    }

    /// Counts the copying of some values as rounds. Otherwise a loop that makes a list ever longer
    /// would take hours to be called endless.
    pub(super) fn count_copy(&mut self, values: u64, span: Span) -> Result<(), Stop> {
        self.count_rounds(values / VALUES_IN_A_ROUND, span)
    }

    #[inline]
    fn count_rounds(&mut self, rounds: u64, span: Span) -> Result<(), Stop> {
        self.rounds += rounds;
        if self.rounds > MAX_ROUNDS {
            return Err(Fault::EndlessLoop.at(span));
        }
        self.heed_limits(rounds as usize)
            .map_err(|limit| Why::Limit(limit).at(span))
    }

    /// Reads anything of a cell's tile as it now stands. `None` off the board.
    #[inline(always)]
    pub(super) fn look<T: PartialEq>(
        &mut self,
        cell: Cell,
        state: &State,
        view: impl Fn(Oriented<'l>) -> T,
    ) -> Option<T> {
        if self.inquiry.is_some() {
            self.note_question(cell, None, state);
        }
        self.read_tile(cell, state, view)
    }

    /// As `look`, for one of the commonest things to ask.
    #[inline(always)]
    pub(super) fn ask(
        &mut self,
        cell: Cell,
        state: &State,
        question: TileQuestion,
    ) -> Option<bool> {
        if self.inquiry.is_some() {
            self.note_question(cell, Some(question), state);
        }
        let board = &self.level.board;
        self.read_tile(
            cell,
            state,
            #[inline(always)]
            move |here| question.of(board, here),
        )
    }

    /// All that a move learns of a single cell, it learns here.
    #[inline(always)]
    fn read_tile<T: PartialEq>(
        &mut self,
        cell: Cell,
        state: &State,
        view: impl Fn(Oriented<'l>) -> T,
    ) -> Option<T> {
        #[expect(clippy::manual_map, reason = "`map` would keep the view from being inlined")]
        let seen = match self.world.tile(state, cell) {
            Some(tile) => Some(view(tile)),
            None => None,
        };
        if self.readings.is_some() {
            let alike = self.tiles_alike(state, seen.as_ref(), view);
            self.note_reading(Reading { cell, alike });
        }
        seen
    }

    /// Notes a cell that is near to overflowing.
    #[cold]
    pub(super) fn note_size(&mut self, value: Scalar) {
        if let Scalar::Cell(Cell { floor, row, col }) = value {
            let is_huge = |part: i64| part.checked_mul(2).is_none();
            self.are_readings_unfit |= is_huge(floor) || is_huge(row) || is_huge(col);
        }
    }

    /// The tiles of which `view` would have given what was seen.
    #[inline(never)]
    fn tiles_alike<T: PartialEq>(
        &self,
        state: &State,
        seen: Option<&T>,
        view: impl Fn(Oriented<'l>) -> T,
    ) -> Option<TileMask> {
        let seen = seen.filter(|_| !self.are_readings_unfit)?;
        Some(self.world.tiles_that(
            state,
            #[inline(always)]
            |other| view(other) == *seen,
        ))
    }

    #[inline(never)]
    fn note_reading(&mut self, reading: Reading) {
        let readings = self.readings.get_or_insert_default();
        if readings.len() < MOST_READINGS {
            readings.push(reading);
        } else {
            self.are_readings_unfit = true;
        }
    }
}
