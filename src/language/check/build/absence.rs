//! Tells which parts of the rules are about one named piece, and so go when it does.
//!
//! In doubt, a part is not about it. That part then stays and still reads the piece, so that nothing
//! is claimed of the level without it.

use crate::language::model::{
    Binary, BodyId, Expr, ExprKind, Field, Node, Owner, Rules, Scalar, Stmt, StmtKind, Type, Unary,
};

const PLAYER: Absence = Absence { piece: 0 };

/// The piece that a level is to be without.
pub struct Absence {
    pub piece: BodyId,
}

impl Absence {
    /// Whether an expression is just the piece, or where it stands.
    pub fn is(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Piece(piece) => *piece == self.piece,
            ExprKind::Field(Field::Cell, piece) | ExprKind::CellsOf(piece) => self.is(piece),
            _ => false,
        }
    }

    pub fn is_value(&self, value: Scalar) -> bool {
        matches!(value, Scalar::Piece(piece, _) if piece == self.piece)
    }

    /// Whether a node names the piece, or something that it calls does.
    pub fn is_in(&self, rules: &Rules, node: Node) -> bool {
        let names_it = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Constant(value), ty, .. }) => {
                *ty.member() == Type::Piece && value.members().any(|member| self.is_value(member))
            }
            Node::Expr(expr) => self.is(expr),
            _ => node.effects().pushed.contains(&Owner::Single(self.piece)),
        };
        rules.find(node, &names_it).is_some()
    }

    /// Whether a call hands the piece to an action that moves no other.
    pub fn is_its_turn(&self, rules: &Rules, action: usize, args: &[Expr]) -> bool {
        let param = args.iter().position(|arg| arg.ty == Type::Piece && self.is(arg));
        param.is_some_and(|param| moves_only(rules, action, param))
    }

    /// Whether a way to lose would be none without the piece.
    pub fn is_all_about_it(&self, rules: &Rules, condition: &Expr) -> bool {
        let is_about_it = |part: &Expr| self.is_all_about_it(rules, part);
        let is_its_threat = |part: &Expr| is_about_it(part) && !is_lack_of_shelter(rules, part);
        match &condition.kind {
            ExprKind::Or(a, b) => is_about_it(a) && is_about_it(b),
            ExprKind::And(a, b) => is_its_threat(a) || is_its_threat(b),
            ExprKind::Call { def, args } if !args.iter().any(|arg| self.is(arg)) => {
                is_about_it(&rules.defs[*def].body)
            }
            ExprKind::Quantify { body, .. } if self.is_in(rules, Node::Expr(body)) => {
                is_about_it(body)
            }
            _ => {
                let node = Node::Expr(condition);
                self.is_in(rules, node) && !self.may_have_other_causes(rules, condition)
            }
        }
    }

    /// Whether a condition names a third piece, or joins the piece with something else.
    fn may_have_other_causes(&self, rules: &Rules, condition: &Expr) -> bool {
        use ExprKind::{Constant, Do, If, List, Or, Piece, SetOf, Union};
        let lacks_it = |part: &Expr| !self.is_in(rules, Node::Expr(part));
        let is_other_cause = |node: Node| {
            let Node::Expr(expr) = node else { return false };
            match &expr.kind {
                Piece(_) => !self.is(expr) && !PLAYER.is(expr),
                Or(a, b) | Union(a, b) | If { then: a, otherwise: b, .. } => {
                    lacks_it(a) != lacks_it(b)
                }
                SetOf(parts) | List(_, parts) => !lacks_it(expr) && parts.iter().any(lacks_it),
                Constant(_) | Do { .. } => !lacks_it(expr),
                _ => false,
            }
        };
        rules.find(Node::Expr(condition), &is_other_cause).is_some()
    }
}

/// Whether a condition says that the player is not with something, or is far from it. Without that
/// thing it would hold always, rather than never: `lose you in lava and you != raft`.
fn is_lack_of_shelter(rules: &Rules, condition: &Expr) -> bool {
    let names_player = || PLAYER.is_in(rules, Node::Expr(condition));
    match &condition.kind {
        // `a <= b` is kept as `not a > b`.
        ExprKind::Unary(Unary::Not, inner) => names_player() && !is_lack_of_shelter(rules, inner),
        ExprKind::Binary(Binary::Greater, ..) => names_player(),
        ExprKind::Call { def, .. } => is_lack_of_shelter(rules, &rules.defs[*def].body),
        _ => false,
    }
}

/// Whether an action moves no piece but that of one parameter, and what that one pushes.
fn moves_only(rules: &Rules, action: usize, param: usize) -> bool {
    use StmtKind::{Call, Face, Jump, Step};
    let is_param = |expr: &Expr| matches!(expr.kind, ExprKind::Local(local) if local == param);
    let mut moves_another = false;
    for stmt in &rules.actions[action].body {
        Node::Stmt(stmt).walk(&mut |node| {
            let Node::Stmt(Stmt { kind, .. }) = node else { return };
            moves_another |= match kind {
                Step { piece, .. } | Jump { piece, .. } | Face { piece, .. } => !is_param(piece),
                Call { action, args } => {
                    // An action that is not handed the piece may move none.
                    let passed = args.iter().position(is_param).unwrap_or(usize::MAX);
                    !moves_only(rules, *action, passed)
                }
                _ => false,
            };
        });
    }
    !moves_another
}
