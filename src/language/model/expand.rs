//! Rules in other words that mean the same, so that no fast path depends on how they are put.

use super::rules::{Binary, Block, Domain, Expr, ExprKind, Field, Rules, Stmt, StmtKind, Unary};

impl Rules {
    /// An expression with the defs that it calls written out, as far down as it is made of plain
    /// operators. A def that binds names stays a call, and so does one with an argument that could fail.
    pub fn expanded(&self, expr: &Expr) -> Expr {
        self.substituted(expr, None).unwrap_or_else(|| expr.clone())
    }

    /// `args` stand for the locals, within a def. `None` if they cannot.
    fn substituted(&self, expr: &Expr, args: Option<&[Expr]>) -> Option<Expr> {
        use ExprKind::*;
        let part = |part: &Expr| self.substituted(part, args).map(Box::new);
        let parts = |parts: &[Expr]| {
            parts
                .iter()
                .map(|part| self.substituted(part, args))
                .collect::<Option<Vec<_>>>()
        };
        let kind = match &expr.kind {
            Local(index) if args.is_some() => return args?.get(*index).cloned(),
            Call { def, args } => {
                let args = parts(args)?;
                let body = Some(&self.defs[*def].body).filter(|_| args.iter().all(cannot_fail));
                match body.and_then(|body| self.substituted(body, Some(&args))) {
                    Some(body) => return Some(body),
                    None => Call { def: *def, args },
                }
            }
            Constant(_) | Local(_) | Var(_) | Piece(_) | Rows | Cols | Floors | Tiles(_)
            | Covered(_) => expr.kind.clone(),
            Reduce(how, a) => Reduce(*how, part(a)?),
            Unary(op, a) => Unary(*op, part(a)?),
            Field(field, a) => Field(*field, part(a)?),
            Binary(op, a, b) => Binary(*op, part(a)?, part(b)?),
            And(a, b) => And(part(a)?, part(b)?),
            Or(a, b) => Or(part(a)?, part(b)?),
            Union(a, b) => Union(part(a)?, part(b)?),
            Difference(a, b) => Difference(part(a)?, part(b)?),
            In { member, set } => In { member: part(member)?, set: part(set)? },
            SetOf(members) => SetOf(parts(members)?),
            other => args.is_none().then(|| other.clone())?,
        };
        Some(Expr { kind, ty: expr.ty.clone(), span: expr.span })
    }

    /// `for c in cells { rotate c }` as `rotate cells`. The loop's name is the local of this number.
    pub fn as_one_rotation(
        &self,
        (domain, filter, body): (&Domain, &Option<Expr>, &Block),
        local: usize,
    ) -> Option<StmtKind> {
        let (Domain::Values(cells), None) = (domain, filter) else { return None };
        let mut body = body;
        let mut local = local;
        loop {
            let [Stmt { kind, because: None, .. }] = &body[..] else { return None };
            let is_the_cell =
                |cell: &Expr| matches!(cell.kind, ExprKind::Local(own) if own == local);
            match kind {
                StmtKind::Rotate { cells: Some(cell), by }
                    if is_the_cell(cell) && cells.ty.is_set() =>
                {
                    return Some(StmtKind::Rotate { cells: Some(cells.clone()), by: *by });
                }
                StmtKind::Call { action, args } if args.len() == 1 && is_the_cell(&args[0]) => {
                    (body, local) = (&self.actions.get(*action)?.body, 0);
                }
                _ => return None,
            }
        }
    }
}

fn cannot_fail(expr: &Expr) -> bool {
    use ExprKind::*;
    match &expr.kind {
        Constant(_) | Var(_) | Piece(_) | Rows | Cols | Floors | Tiles(_) | Covered(_) => true,
        Field(self::Field::Cell, a)
        | Reduce(_, a)
        | Unary(self::Unary::Row | self::Unary::Col, a) => cannot_fail(a),
        Binary(self::Binary::MakeCell | self::Binary::OnFloor, a, b)
        | Union(a, b)
        | Difference(a, b) => cannot_fail(a) && cannot_fail(b),
        _ => false,
    }
}
