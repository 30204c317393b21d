//! Types `var` lines, and what those of maps and pieces have in common with them.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::VarLine;
use crate::language::check::typing::node::{collection_type, poison};
use crate::language::check::typing::on_demand::OnDemand;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Domain, Expr, ExprKind, TileSet, Type};
use crate::language::syntax::ast::{self, DeclKind};

/// What a `var` line says of the values that it allows.
pub struct AllowedValues {
    /// The set or list of the values, or of their members.
    pub domain: Expr,
    pub limit: Option<Expr>,
    pub ty: Type,
}

impl<'a> Typer<'a> {
    /// Types a variable's line, unless that has been begun.
    pub fn type_var(&mut self, var: usize) {
        if !self.vars[var].begin() {
            return;
        }
        let DeclKind::Var { name, domain: Some(domain), limit, value, .. } =
            &self.vars[var].written.kind
        else {
            unreachable!("only variables with a domain are numbered")
        };
        let start = self.gathered.value_of(name, value);
        let line = self.var_line(domain, limit.as_deref(), start);
        self.vars[var].finish(line);
    }

    /// The type of a variable that is read at `used_at`.
    pub fn var_type(&mut self, var: usize, used_at: Span) -> Type {
        self.type_var(var);
        if let Some(line) = self.vars[var].done() {
            return line.start.ty.clone();
        }
        self.report(read_in_own_line(used_at));
        Type::Never
    }

    pub(super) fn var_line(
        &mut self,
        domain: &'a ast::Type,
        limit: Option<&'a ast::Expr>,
        start: &'a ast::Expr,
    ) -> VarLine {
        self.in_new_frame(|typer| {
            let AllowedValues { domain, limit, ty } = typer.allowed_values(domain, limit);
            let start = typer.typed(start, &ty);
            VarLine { domain, limit, start: as_start_value(start, &ty) }
        })
    }

    pub(super) fn allowed_values(
        &mut self,
        written: &'a ast::Type,
        limit: Option<&'a ast::Expr>,
    ) -> AllowedValues {
        let domain = self.domain_of_values(&written.base).unwrap_or_else(|| {
            let error =
                Diagnostic::error(Code::WrongType, written.span, "a variable cannot hold a piece");
            self.fail(error.help("hold its `cell`, or an enum value that stands for it"))
        });
        let ty = collection_type(written.of, domain.ty.member().clone());
        let limit = limit.map(|limit| self.var_limit(limit, &ty));
        AllowedValues { domain, limit, ty }
    }

    /// Types a domain as a set or a list. Gives `None` if it is one of pieces.
    pub(super) fn domain_of_values(&mut self, written: &'a ast::Expr) -> Option<Expr> {
        match self.domain(written) {
            (Domain::Values(values), member) if member != Type::Piece => Some(values),
            _ => None,
        }
    }

    fn var_limit(&mut self, written: &'a ast::Expr, var_type: &Type) -> Expr {
        let limit = self.typed(written, &Type::Int);
        if !var_type.is_list() {
            let error = Diagnostic::error(Code::WrongType, limit.span, "only a list has a limit");
            let help = "write `list of ...`; or bound a set with `require count(...) <= ...`";
            self.report(error.help(help));
        }
        limit
    }

    pub(super) fn take_var_lines(&mut self) -> Vec<VarLine> {
        let vars = std::mem::take(&mut self.vars);
        let mut lines: Vec<VarLine> = vars.into_iter().filter_map(OnDemand::into_done).collect();
        for line in &mut lines {
            self.settle_domain(&mut line.domain, &line.start.ty);
        }
        lines
    }

    /// Gives the domain `cell` the walls too in a list, and wherever a wall may open. Every rule
    /// must have been typed, as that depends on whether any assigns symbols.
    pub(super) fn settle_domain(&self, domain: &mut Expr, ty: &Type) {
        if self.rules.assigns_symbols || ty.is_list() {
            include_walls(domain);
        }
    }
}

/// Adds the walls to a domain, if it is `cell`.
pub fn include_walls(domain: &mut Expr) {
    if matches!(domain.kind, ExprKind::Tiles(TileSet::Open)) {
        let open = domain.clone();
        let walls = Expr { kind: ExprKind::Tiles(TileSet::Walls), ..open.clone() };
        domain.kind = ExprKind::Union(Box::new(open), Box::new(walls));
    }
}

/// Makes a value that fits a variable carry its type, also when it is `{}` or has an error.
pub fn as_start_value(value: Expr, ty: &Type) -> Expr {
    let ty = ty.clone();
    match value.ty {
        // Poison is wrapped, so that `build` still sees that it has no value.
        Type::Never => {
            Expr { kind: ExprKind::SetOf(vec![poison(value.span)]), ty, span: value.span }
        }
        _ => Expr { ty, ..value },
    }
}

/// The error for a variable that is needed to type its own line.
pub fn read_in_own_line(used_at: Span) -> Diagnostic {
    let message = "a variable's domain and start value cannot read a variable";
    Diagnostic::error(Code::NotConstant, used_at, message)
        .help("name the value with `def`, and use that in both places")
}
