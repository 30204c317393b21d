//! Decides which expressions get a memo, and writes the code that uses one.
//!
//! `tube(a)` is then worked out once for each value of `a`, however many moves and rounds ask for
//! it, until a statement changes the tiles. What reads no state is worked out once for a search.

use super::generator::Generator;
use super::subject::{MemoIdentity, MemoSubject};
use crate::compile::bytecode::plan::{Keyed, Shortcut, conjuncts};
use crate::compile::bytecode::program::{MOST_KEYS, MemoKind, MemoSite, Opcode, Register};
use crate::compile::bytecode::watch::Watch;
use crate::compile::normal::{Binder, Effects, Expr, ExprKind, Node, Resource, Stmt, StmtKind};
use crate::language::model::{Quantifier, Type, Unary};

/// One use of a memo.
pub struct MemoUse<'f> {
    pub subject: MemoSubject,
    pub reads: Watch,
    pub keys: Vec<&'f Expr>,
    pub is_list: bool,
}

impl<'f> Generator<'f> {
    /// The memo for an expression, if it takes long enough to repay one.
    pub fn memo_for(&mut self, expr: &'f Expr) -> Option<MemoUse<'f>> {
        if !self.is_slow(expr) {
            return None;
        }
        let Keyed { fingerprint, keys, reads_state } = Keyed::of(expr, &mut self.assessor)?;
        let mut reads = Effects::of_expr(expr).reads;
        if !reads_state {
            reads.clear();
        }
        // Another use with the same fingerprint may have any piece for its key.
        if keys.iter().any(|key| key.ty == Type::Piece) {
            reads.insert(Resource::UnknownPieces);
        }
        let subject = MemoSubject::Expression(fingerprint);
        let reads = Watch::of(self.level, &reads);
        Some(MemoUse { subject, reads, keys, is_list: expr.ty.is_collection() })
    }

    fn is_slow(&mut self, expr: &'f Expr) -> bool {
        match &expr.kind {
            ExprKind::Reach { .. } | ExprKind::Region(_) => true,
            // These go by way of a text.
            ExprKind::Unary(Unary::Lower | Unary::Upper | Unary::Number | Unary::Spelling, a) => {
                !self.is_known(a)
            }
            // A memo keeps a set as a list, which would lose what is off the board.
            ExprKind::Do { body, .. } => {
                has_loop(body) && !(expr.ty.is_set() && self.has_walls_as_value)
            }
            ExprKind::Quantify { quantifier, each, body }
                if self.is_look_up(*quantifier, each, body) =>
            {
                false
            }
            ExprKind::Quantify { .. } | ExprKind::Collect { .. } => {
                self.assessor.likely_rounds(expr) >= self.thresholds.least_remembered_rounds
            }
            _ => false,
        }
    }

    /// Whether a quantifier only asks who is on one cell.
    fn is_look_up(&mut self, quantifier: Quantifier, each: &'f Binder, body: &'f Expr) -> bool {
        if quantifier.is_of_numbers() {
            return false;
        }
        let mut tests = conjuncts(body, quantifier != Quantifier::All);
        let shortcut = self.shortcut(each, &mut tests, &[]);
        matches!(shortcut, Some(Shortcut::OnCell { .. }))
            && self.assessor.assess(body).risks.rounds == 0
    }

    /// As `remembered`, for a list that depends on the state alone.
    pub fn remembered_list(
        &mut self,
        subject: MemoSubject,
        reads: Watch,
        work_out: impl FnOnce(&mut Self) -> Register,
    ) -> Register {
        self.remembered(MemoUse { subject, reads, keys: Vec::new(), is_list: true }, work_out)
    }

    /// A register with a memo's value. `work_out` writes the code for when it has none.
    pub fn remembered(
        &mut self,
        memo: MemoUse<'f>,
        work_out: impl FnOnce(&mut Self) -> Register,
    ) -> Register {
        let MemoUse { subject, reads, keys: key_values, is_list } = memo;
        let to = self.code.scratch();
        let depth = self.code.depth();
        let mut keys = [self.code.constant(0); MOST_KEYS];
        for (key, value) in keys.iter_mut().zip(&key_values) {
            *key = self.scalar(value);
        }

        let kind = MemoKind { reads, has_keys: !key_values.is_empty(), is_list };
        let bytecode = &mut self.code.bytecode;
        let memo = *self.memos.entry(MemoIdentity { subject, kind }).or_insert_with(|| {
            bytecode.memo_count += 1;
            bytecode.memo_count - 1
        });
        let site = bytecode.memo_sites.len() as u32;
        bytecode.memo_sites.push(MemoSite { memo, kind, keys });

        let end = self.code.label();
        self.code.emit_to(Opcode::Recall { to, site }, end);
        let value = work_out(self);
        self.code.emit(Opcode::Remember { to, value, site });
        self.code.place(end);
        // A memo that is full leaves a list where it was made.
        if !is_list {
            self.code.release(depth);
        }
        to
    }
}

fn has_loop(block: &[Stmt]) -> bool {
    let mut has_loop = false;
    for stmt in block {
        Node::Stmt(stmt).walk(&mut |node| {
            if let Node::Stmt(Stmt { kind, .. }) = node {
                use StmtKind::*;
                has_loop |= matches!(kind, For { .. } | Repeat { .. } | While { .. });
            }
        });
    }
    has_loop
}
