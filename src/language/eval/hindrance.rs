//! Finds out when a `require` fails only because a `can_step` in it does, and what is in the way.
//!
//! It bears on what a player is told, and never on whether a move is made.

use super::machine::Machine;
use super::stop::{FailedStep, Stop, Why};
use crate::base::diagnostic::Span;
use crate::language::model::{Expr, ExprKind, State};

/// What has come of a condition.
enum Examined {
    Holds,
    Fails,
    Hindered { why: Why, is_one_of_several: bool },
}

impl Machine<'_, '_> {
    /// Whether the condition of a `require` holds. While a move is traced, it notes any hindrance.
    #[inline]
    pub(super) fn is_met(
        &mut self,
        condition: &Expr,
        span: Span,
        state: &State,
    ) -> Result<bool, Stop> {
        if self.trail.is_none() {
            return self.holds(condition, state);
        }
        let examined = self.examine(condition, false, state)?;
        self.hindrance = match examined {
            Examined::Hindered { why, is_one_of_several } => {
                Some(FailedStep { span, why, is_one_of_several })
            }
            Examined::Holds | Examined::Fails => None,
        };
        Ok(matches!(examined, Examined::Holds))
    }

    fn examine(
        &mut self,
        condition: &Expr,
        is_one_of_several: bool,
        state: &State,
    ) -> Result<Examined, Stop> {
        match &condition.kind {
            ExprKind::And(first, second) => match self.examine(first, true, state)? {
                Examined::Holds => self.examine(second, true, state),
                failure => Ok(failure),
            },
            ExprKind::Call { def, args } => self.call(*def, args, state, |this, body, state| {
                this.examine(body, is_one_of_several, state)
            }),
            _ if self.holds(condition, state)? => Ok(Examined::Holds),
            ExprKind::CanStep { piece, dir } => {
                let body = self.body(piece, state)?;
                let dir = self.scalar(dir, state)?.dir();
                if !self.level.board.lattice().directions().has(dir) {
                    return Ok(Examined::Fails);
                }
                Ok(match self.try_step(body, state.place(body), dir, state) {
                    Err(why) => Examined::Hindered { why, is_one_of_several },
                    // A gate is shut, and the author's words are likely to be about that.
                    Ok(()) => Examined::Fails,
                })
            }
            _ => Ok(Examined::Fails),
        }
    }

    /// The refusal of the move that has just been traced, with its true cause. The `because` of
    /// `require can_step(you, d) and has_key` is about the key, so it is not given for a wall.
    pub fn true_cause(&self, stop: Stop) -> Stop {
        let Some(FailedStep { span, why, is_one_of_several }) = self.hindrance else { return stop };
        let is_explained = stop.excuse(self.level).is_some() && !is_one_of_several;
        if stop.why != Why::Required || stop.span != span || is_explained {
            return stop;
        }
        why.at(span)
    }
}
