//! Tells which places in the code can share a memo.

use crate::compile::bytecode::plan::Fingerprint;
use crate::compile::bytecode::program::{MemoKind, Register};
use crate::language::model::TileSet;

/// What a memo keeps the values of.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum MemoSubject {
    Expression(Fingerprint),
    /// The members of a constant list that pass some tests.
    Filtered {
        candidates: Register,
        tests: Fingerprint,
    },
    /// The members of a group, in order.
    Members(usize),
    /// The cells that are covered by the bodies of a constant list.
    Covered(Register),
    Tiles(TileSet),
}

/// All the places in the code that agree in this share one memo.
#[derive(PartialEq, Eq, Hash)]
pub struct MemoIdentity {
    pub subject: MemoSubject,
    pub kind: MemoKind,
}
