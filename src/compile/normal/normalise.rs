//! The pass that makes the normal form: it inlines, folds, and numbers locals and nodes.
//!
//! It keeps a *frame* like the evaluator's, which holds for each written local the expression that
//! stands for it. That is usually `Local` with a new number. But where an argument or the value of
//! a `let` is simple enough, it is that expression itself, which is how constants get into the body
//! of a def and are folded there.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::fold::fold;
use super::tree::{
    Binder, Binding, Block, Domain, Expr, ExprKind, ExprNode, Goal, LocalId, MoveRule, NodeId,
    NormalForm, Stmt, StmtKind, Stretch,
};
use super::walk::Node;
use crate::language::model::{self, Binary, Field, Level, Scalar, Unary, Value};

/// Once the form has this many nodes, no call gets a body of its own any more. Copies for each
/// call fold better, but their number can double with every def in a chain.
const MOST_NODES_FOR_COPIES: usize = 1 << 14;

/// An argument with more nodes is bound to a local. One that is substituted is worked out at each
/// use, so this limits how much longer a walk can get.
const LARGEST_SUBSTITUTED: usize = 8;

/// A def's body with more nodes stays inside a `With`, even if that binds nothing.
const LARGEST_UNWRAPPED: usize = 64;

/// The normal form of a level's rules and goal.
pub fn normalise(level: &Level) -> NormalForm {
    let mut pass = Normaliser {
        level,
        frame: Vec::new(),
        local_count: 0,
        node_count: 0,
        shared_defs: HashMap::default(),
        shared_actions: HashMap::default(),
    };
    // The goal comes first, so that its calls are inlined in full however large the rest is.
    let goal = match &level.goal {
        model::Goal::Condition(condition) => Goal::Condition(pass.expr(condition)),
        model::Goal::Arrive(cells) => Goal::Arrive(pass.expr(cells)),
        model::Goal::Picture(_) => Goal::Picture,
    };
    let rules = &level.rules;
    let moves = rules.moves.iter().map(|rule| pass.move_rule(rule)).collect();
    let mut after = Vec::new();
    for (block, written) in rules.after.iter().enumerate() {
        for statements in stretches(written) {
            let body = pass.block(&written[statements.clone()]);
            after.push(Stretch { body, block, statements });
        }
    }
    let lose = rules.lose.iter().map(|lose| pass.expr(&lose.condition)).collect();
    NormalForm { moves, after, lose, goal, local_count: pass.local_count }
}

/// Which statements of an `after` block make up each `Stretch`.
fn stretches(block: &[model::Stmt]) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    for (index, stmt) in block.iter().enumerate() {
        if matches!(stmt.kind, model::StmtKind::Let(_) | model::StmtKind::Declare(_)) {
            stretches.push(index..block.len());
            break;
        }
        stretches.push(index..index + 1);
    }
    stretches
}

/// The state of the pass.
struct Normaliser<'l> {
    level: &'l Level,
    /// What stands for each local of the def, action or move at hand, by its written index.
    frame: Vec<ExprKind>,
    local_count: usize,
    node_count: usize,
    /// The bodies that all calls share that have nothing substituted, by def and by action.
    shared_defs: HashMap<usize, SharedBody<Expr>>,
    shared_actions: HashMap<usize, SharedBody<Block>>,
}

/// The body of a def or action, in which every parameter is a local.
struct SharedBody<T> {
    params: Vec<LocalId>,
    body: T,
}

impl Normaliser<'_> {
    fn new_id(&mut self) -> NodeId {
        self.node_count += 1;
        self.node_count - 1
    }

    fn new_local(&mut self) -> LocalId {
        self.local_count += 1;
        self.local_count - 1
    }

    /// Makes a new local the next of the frame.
    fn push_local(&mut self) -> LocalId {
        let local = self.new_local();
        self.frame.push(ExprKind::Local(local));
        local
    }

    /// The caller pops the local off the frame where its scope ends.
    fn binder(&mut self, domain: &model::Domain) -> Binder {
        let domain = self.domain(domain);
        Binder { local: self.push_local(), domain }
    }

    fn domain(&mut self, domain: &model::Domain) -> Domain {
        match domain {
            model::Domain::Members(group) => Domain::Members(*group),
            model::Domain::Values(values) => Domain::Values(self.expr(values)),
            model::Domain::Toward { domain, dir } => {
                Domain::Toward { domain: Box::new(self.domain(domain)), dir: self.expr(dir) }
            }
        }
    }

    fn move_rule(&mut self, rule: &model::MoveRule) -> MoveRule {
        let params = rule.params.iter().map(|domain| self.binder(domain)).collect();
        let cost = self.optional(rule.cost.as_ref());
        let body = self.block(&rule.body);
        self.frame.clear();
        MoveRule { params, cost, body }
    }

    fn block(&mut self, block: &[model::Stmt]) -> Block {
        let outer = self.frame.len();
        let block = self.statements(block);
        self.frame.truncate(outer);
        block
    }

    /// Leaves their locals in the frame.
    fn statements(&mut self, block: &[model::Stmt]) -> Block {
        block.iter().filter_map(|stmt| self.statement(stmt)).collect()
    }

    /// `None` if nothing is left of it.
    fn statement(&mut self, stmt: &model::Stmt) -> Option<Stmt> {
        use StmtKind::*;
        use model::StmtKind as Written;
        let kind = match &stmt.kind {
            Written::Step { piece, dir, pushing } => {
                Step { piece: self.expr(piece), dir: self.expr(dir), pushing: pushing.clone() }
            }
            Written::Jump { piece, to } => Jump { piece: self.expr(piece), to: self.expr(to) },
            Written::Face { piece, dir } => Face { piece: self.expr(piece), dir: self.expr(dir) },
            Written::Rotate { cells, by } => {
                Rotate { cells: self.optional(cells.as_ref()), by: *by, written_at: stmt.span }
            }
            Written::SetSymbol { cell, symbol } => {
                SetSymbol { cell: self.expr(cell), symbol: self.expr(symbol) }
            }
            Written::Swap(a, b) => Swap(self.expr(a), self.expr(b)),
            Written::Remove(piece) => Remove(self.expr(piece)),
            Written::Add { group, cell, facing } => {
                Add { group: *group, cell: self.expr(cell), facing: self.optional(facing.as_ref()) }
            }
            Written::Assign { var, value } => Assign { var: *var, value: self.expr(value) },
            Written::Include { var, member, present } => {
                Include { var: *var, member: self.expr(member), present: *present }
            }
            Written::Require(condition) => Require(self.expr(condition)),
            Written::Let(value) => {
                let value = self.expr(value);
                if matches!(value.kind, ExprKind::Constant(_)) {
                    self.frame.push(value.kind.clone());
                    return None;
                }
                Let(Binding { local: self.push_local(), value })
            }
            Written::Declare(value) => {
                let value = self.expr(value);
                Declare(Binding { local: self.push_local(), value })
            }
            Written::SetLocal { local, value } => {
                let ExprKind::Local(local) = self.frame[*local] else {
                    unreachable!("nothing is substituted for a `var`")
                };
                SetLocal(Binding { local, value: self.expr(value) })
            }
            Written::Try { body, otherwise } => {
                Try { body: self.block(body), otherwise: self.block(otherwise) }
            }
            Written::If { condition, then, otherwise } => If {
                condition: self.expr(condition),
                then: self.block(then),
                otherwise: self.block(otherwise),
            },
            Written::For { domain, filter, body } => {
                let each = self.binder(domain);
                let filter = self.optional(filter.as_ref());
                let body = self.block(body);
                self.frame.pop();
                For { each, filter, body }
            }
            Written::Repeat { times, body } => {
                Repeat { times: self.expr(times), body: self.block(body) }
            }
            Written::While { condition, body } => {
                While { condition: self.expr(condition), body: self.block(body) }
            }
            Written::Break => Break,
            Written::Call { action, args } => self.inline_action(*action, args),
        };
        Some(Stmt { id: self.new_id(), kind })
    }

    fn optional(&mut self, expr: Option<&model::Expr>) -> Option<Expr> {
        expr.map(|expr| self.expr(expr))
    }

    fn exprs(&mut self, exprs: &[model::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &model::Expr) -> Expr {
        let kind = self.expr_kind(expr);
        let kind = fold(&kind, &self.level.board.topology).unwrap_or(kind);
        let size = ExprNode::size_of(&kind);
        // The type is that of the use. An argument such as `{}` has a vaguer one than its parameter.
        let ty = expr.ty.clone();
        Arc::new(ExprNode { id: self.new_id(), kind, ty, size })
    }

    fn expr_kind(&mut self, expr: &model::Expr) -> ExprKind {
        use ExprKind::*;
        use model::ExprKind as Written;
        let topology = &self.level.board.topology;
        let number = |count: usize| Constant(Value::Scalar(Scalar::Int(count as i64)));
        match &expr.kind {
            Written::Constant(value) => Constant(value.clone()),
            Written::Local(index) => self.frame[*index].clone(),
            Written::Var(var) => Var(*var),
            Written::Piece(body) => Piece(*body),
            Written::Rows => number(topology.rows),
            Written::Cols => number(topology.cols),
            Written::Floors => number(topology.floors),
            Written::Tiles(set) => Tiles(*set),
            Written::Covered(group) => Covered(*group),
            Written::Call { def, args } => self.inline_def(*def, args),
            Written::Do { body, result } => {
                let outer = self.frame.len();
                let kind = Do { body: self.statements(body), result: self.expr(result) };
                self.frame.truncate(outer);
                kind
            }
            Written::Reduce(how, cell) => Reduce(*how, self.expr(cell)),
            Written::Unary(op, a) => Unary(*op, self.expr(a)),
            Written::Binary(op, a, b) => Binary(*op, self.expr(a), self.expr(b)),
            Written::And(a, b) => And(self.expr(a), self.expr(b)),
            Written::Or(a, b) => Or(self.expr(a), self.expr(b)),
            Written::If { condition, then, otherwise } => If {
                condition: self.expr(condition),
                then: self.expr(then),
                otherwise: self.expr(otherwise),
            },
            Written::Field(field, piece) => Field(*field, self.expr(piece)),
            Written::CellsOf(piece) => CellsOf(self.expr(piece)),
            Written::PlacesOf(pieces) => PlacesOf(self.expr(pieces)),
            Written::SymbolAt(cell) => SymbolAt(self.expr(cell)),
            Written::Attribute { tag, cell } => Attribute { tag: *tag, cell: self.expr(cell) },
            Written::CanStep { piece, dir } => {
                CanStep { piece: self.expr(piece), dir: self.expr(dir) }
            }
            Written::Reach(piece) => Reach(self.expr(piece)),
            Written::SetOf(members) => SetOf(self.exprs(members)),
            Written::Range(first, last) => Range(self.expr(first), self.expr(last)),
            Written::Union(a, b) => Union(self.expr(a), self.expr(b)),
            Written::Difference(a, b) => Difference(self.expr(a), self.expr(b)),
            Written::In { member, set } => In { member: self.expr(member), set: self.expr(set) },
            Written::SameSet(a, b) => SameSet(self.expr(a), self.expr(b)),
            Written::Size(members) => Size(self.expr(members)),
            Written::Quantify { quantifier, domain, body } => {
                let each = self.binder(domain);
                let body = self.expr(body);
                self.frame.pop();
                Quantify { quantifier: *quantifier, each, body }
            }
            Written::Collect { domain, filter, value } => {
                let each = self.binder(domain);
                let filter = self.optional(filter.as_deref());
                let value = self.expr(value);
                self.frame.pop();
                Collect { each, filter, value }
            }
            Written::List(op, operands) => List(*op, self.exprs(operands)),
            Written::Links(from) => Links(self.optional(from.as_deref())),
            Written::LinkField(field, link) => LinkField(*field, self.expr(link)),
        }
    }

    fn inline_def(&mut self, def: usize, args: &[model::Expr]) -> ExprKind {
        let written = &self.level.rules.defs[def].body;
        let values = self.exprs(args);
        // A def changes no state, so an argument that reads some has one value throughout.
        let substitutes = |value: &Expr| value.size <= LARGEST_SUBSTITUTED && cannot_fail(value);
        let (args, body) = if self.deserves_copy(&values, substitutes) {
            let (args, frame) = self.substitute(values, substitutes);
            (args, self.in_frame(frame, |this| this.expr(written)))
        } else {
            if !self.shared_defs.contains_key(&def) {
                let shared = self.shared_body(values.len(), |this| this.expr(written));
                self.shared_defs.insert(def, shared);
            }
            self.shared_defs[&def].called_with(values)
        };
        if args.is_empty()
            && body.size <= LARGEST_UNWRAPPED
            && let Some(kind) = body.kind_for_parent()
        {
            kind
        } else {
            ExprKind::With { args, body }
        }
    }

    fn inline_action(&mut self, action: usize, args: &[model::Expr]) -> StmtKind {
        let written = &self.level.rules.actions[action].body;
        let values = self.exprs(args);
        // An action may change the state, but it cannot assign a local of its caller.
        let substitutes = |value: &Expr| {
            matches!(value.kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Piece(_))
        };
        let (args, body) = if self.deserves_copy(&values, substitutes) {
            let (args, frame) = self.substitute(values, substitutes);
            (args, self.in_frame(frame, |this| this.block(written)))
        } else {
            if !self.shared_actions.contains_key(&action) {
                let shared = self.shared_body(values.len(), |this| this.block(written));
                self.shared_actions.insert(action, shared);
            }
            self.shared_actions[&action].called_with(values)
        };
        StmtKind::With { args, body }
    }

    /// Whether a call gets a body of its own.
    fn deserves_copy(&self, values: &[Expr], substitutes: fn(&Expr) -> bool) -> bool {
        self.node_count < MOST_NODES_FOR_COPIES && values.iter().any(substitutes)
    }

    /// The arguments that have to be bound, and the frame for the body of their call.
    fn substitute(
        &mut self,
        values: Vec<Expr>,
        substitutes: fn(&Expr) -> bool,
    ) -> (Vec<Binding>, Vec<ExprKind>) {
        let mut args = Vec::new();
        let mut frame = Vec::new();
        for value in values {
            if substitutes(&value) {
                frame.push(value.kind.clone());
            } else {
                let local = self.new_local();
                frame.push(ExprKind::Local(local));
                args.push(Binding { local, value });
            }
        }
        (args, frame)
    }

    fn shared_body<T>(&mut self, arity: usize, body: impl FnOnce(&mut Self) -> T) -> SharedBody<T> {
        self.in_frame(Vec::new(), |this| {
            let params = (0..arity).map(|_| this.push_local()).collect();
            SharedBody { params, body: body(this) }
        })
    }

    fn in_frame<T>(&mut self, frame: Vec<ExprKind>, work: impl FnOnce(&mut Self) -> T) -> T {
        let caller = std::mem::replace(&mut self.frame, frame);
        let result = work(self);
        self.frame = caller;
        result
    }
}

impl<T: Clone> SharedBody<T> {
    /// The arguments and the body of a `With`.
    fn called_with(&self, values: Vec<Expr>) -> (Vec<Binding>, T) {
        let params = self.params.iter().copied();
        let args = params.zip(values).map(|(local, value)| Binding { local, value });
        (args.collect(), self.body.clone())
    }
}

/// Whether an expression has a value in every state. Nothing then shows when or how often it is
/// worked out, or that it is not worked out at all.
fn cannot_fail(expr: &Expr) -> bool {
    use ExprKind::*;
    // Only a member of a group can have been removed.
    if let Field(self::Field::Cell, piece) = &expr.kind {
        return matches!(piece.kind, Piece(_));
    }
    let mut is_safe = matches!(
        expr.kind,
        Constant(_)
            | Local(_)
            | Var(_)
            | Piece(_)
            | Tiles(_)
            | Covered(_)
            | Reduce(..)
            | Unary(self::Unary::Row | self::Unary::Col, _)
            | Binary(self::Binary::MakeCell | self::Binary::OnFloor, ..)
            | Union(..)
            | Difference(..)
    );
    Node::Expr(expr).children(&mut |child| {
        is_safe = is_safe && matches!(child, Node::Expr(operand) if cannot_fail(operand));
    });
    is_safe
}
