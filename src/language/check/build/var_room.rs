//! Bounds the variables that maps and pieces make, since one short line can make very many.

use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::model::{VarKind, Variable};

/// The most variables that all maps and pieces of a level may have.
const MAX_VARIABLES: u64 = 1 << 20;
/// The most values that they may have room for. Every state has all of that room.
const MAX_VALUES: u64 = 1 << 22;
/// How many members of a set take the room of one value.
const MEMBERS_PER_VALUE: u64 = 64;

/// How much the variables of maps and pieces have taken so far.
#[derive(Clone, Copy, Default)]
pub struct VarRoom {
    variables: u64,
    values: u64,
}

impl VarRoom {
    /// Takes the room for `count` variables like this one, which the text at `span` asks for.
    pub fn take(
        &mut self,
        like: &Variable,
        count: usize,
        span: Span,
    ) -> Result<(), Box<Diagnostic>> {
        let values_each = match like.kind {
            VarKind::Scalar => 1,
            VarKind::Set => like.domain.len().div_ceil(MEMBERS_PER_VALUE),
            VarKind::List { longest, .. } => longest as u64,
        };
        let variables = self.variables + count as u64;
        let values = self.values + count as u64 * values_each;
        let message = if variables > MAX_VARIABLES {
            format!(
                "the maps and pieces of a level may have {} variables at most",
                grouped(MAX_VARIABLES)
            )
        } else if values > MAX_VALUES {
            format!(
                "the maps and pieces of a level may have room for {} values at most",
                grouped(MAX_VALUES)
            )
        } else {
            *self = Self { variables, values };
            return Ok(());
        };
        let help = "each key and each member has its own; use fewer, or smaller sets and lists";
        Err(Diagnostic::error(Code::TooLarge, span, message).help(help).into())
    }
}
