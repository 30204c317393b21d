//! Makes a move, and keeps a record of it.
//!
//! The statements know next to nothing of it: the state is compared with a copy after each. A machine
//! that is not recording only tests for that at each block, round, `try`, `swap` and `cycle`.

use std::ops::ControlFlow::{Break, Continue};

use super::machine::Machine;
use super::record::{Compound, MoveEvent, MoveRecord, MoveRecorder, StateChange};
use super::statement::Flow;
use crate::language::model::{Cell, Move, State, Stmt, StmtKind};

impl Machine<'_, '_> {
    /// Makes a move on a copy of a state, and tells what it did.
    pub fn record(&mut self, choice: &Move, from: &State) -> MoveRecord {
        self.recorder = Some(Box::new(MoveRecorder::new(from)));
        let mut state = from.clone();
        let (made, _) = self.trace(choice, &mut state);
        let events = self.recorder.take().map(|recorder| recorder.events);
        MoveRecord { events: events.unwrap_or_default(), outcome: made.map(|_| state) }
    }

    /// As `statements`, while a record is being made.
    #[cold]
    pub(super) fn recorded_statements(&mut self, block: &[Stmt], state: &mut State) -> Flow {
        for stmt in block {
            let compound = match stmt.kind {
                StmtKind::For { .. } => Some(Compound::For),
                StmtKind::Repeat { .. } => Some(Compound::Repeat),
                StmtKind::While { .. } => Some(Compound::While),
                StmtKind::Together(_) => Some(Compound::Together),
                _ => None,
            };
            // These change nothing themselves, so there is no need to look.
            let is_idle = matches!(
                stmt.kind,
                StmtKind::If { .. }
                    | StmtKind::Try { .. }
                    | StmtKind::Require(_)
                    | StmtKind::Let(_)
            );
            if let Some(compound) = compound {
                self.note_event(|| MoveEvent::Opened(compound));
            }
            let flow = self.unrecorded_statements(std::slice::from_ref(stmt), state)?;
            match compound {
                Some(_) => self.note_event(|| MoveEvent::Closed),
                None if is_idle => {}
                None => self.note_changes(state),
            }
            if flow.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// The event is made only if it is wanted.
    #[inline]
    pub(super) fn note_event(&mut self, event: impl FnOnce() -> MoveEvent) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(event());
        }
    }

    /// Notes that the tile of each of these cells has gone to the cell so many places on.
    #[inline]
    pub(super) fn note_cycle(&mut self, cells: &[Cell], places: usize) {
        let Some(recorder) = &mut self.recorder else { return };
        for (index, &from) in cells.iter().enumerate() {
            let to = cells[(index + places) % cells.len()];
            recorder.carried.push(StateChange::Carried { from, to });
        }
    }

    #[inline]
    pub(super) fn note_changes(&mut self, state: &State) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note_changes(self.world, state, self.trail.as_deref().unwrap_or_default());
        }
    }
}
