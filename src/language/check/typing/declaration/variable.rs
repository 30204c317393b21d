//! Types `var` lines.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::VarLine;
use crate::language::check::typing::node::{collection_type, poison};
use crate::language::check::typing::typer::{Resolution, Typer};
use crate::language::model::{Domain, Expr, ExprKind, TileSet, Type};
use crate::language::syntax::ast::{self, DeclKind};

impl<'a> Typer<'a> {
    /// Types a variable's line, unless that has been begun.
    pub fn type_var(&mut self, var: usize) {
        if self.vars[var].begin() {
            let line = self.in_new_frame(|typer| typer.var_line(var));
            self.vars[var].finish(line);
        }
    }

    /// The type of a variable that is read at `used_at`.
    pub fn var_type(&mut self, var: usize, used_at: Span) -> Type {
        self.type_var(var);
        if let Some(line) = self.vars[var].done() {
            return line.start.ty.clone();
        }
        let message = "a variable's domain and start value cannot read a variable";
        let error = Diagnostic::error(Code::NotConstant, used_at, message);
        self.report(error.help("name the value with `def`, and use that in both places"));
        Type::Never
    }

    fn var_line(&mut self, var: usize) -> VarLine {
        let DeclKind::Var { name, domain: Some(written), limit, value } =
            &self.vars[var].written.kind
        else {
            unreachable!("only variables with a domain are numbered")
        };
        let domain = self.var_domain(written);
        let ty = collection_type(written.of, domain.ty.member().clone());
        let limit = limit.as_ref().map(|limit| self.var_limit(limit, &ty));
        let start = self.typed(self.gathered.value_of(name, value), &ty);

        // The start value carries the variable's type, also when it is `{}` or has an error. Poison
        // is wrapped, so that `build` still sees that it has no value.
        let start = match start.ty {
            Type::Never => {
                Expr { kind: ExprKind::SetOf(vec![poison(start.span)]), ty, span: start.span }
            }
            _ => Expr { ty, ..start },
        };
        VarLine { domain, limit, start }
    }

    /// The set or list of a variable's values, or of its members.
    fn var_domain(&mut self, written: &'a ast::Type) -> Expr {
        match self.domain(&written.base) {
            (Domain::Values(values), member) if member != Type::Piece => values,
            _ => {
                let error = Diagnostic::error(
                    Code::WrongType,
                    written.span,
                    "a variable cannot hold a piece",
                );
                self.fail(error.help("hold its `cell`, or an enum value that stands for it"))
            }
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

    /// Takes the lines of all variables. Every rule must have been typed, as the domains depend on
    /// whether any assigns symbols.
    pub(super) fn take_var_lines(&mut self) -> Vec<VarLine> {
        let mut lines = Vec::new();
        for var in std::mem::take(&mut self.vars) {
            let Resolution::Done(mut line) = var.typed else { continue };
            // The domain `cell` has the walls too in a list, and wherever a wall may open.
            let is_cell = matches!(line.domain.kind, ExprKind::Tiles(TileSet::Open));
            if is_cell && (self.rules.assigns_symbols || line.start.ty.is_list()) {
                let open = line.domain.clone();
                let walls = Expr { kind: ExprKind::Tiles(TileSet::Walls), ..open.clone() };
                line.domain.kind = ExprKind::Union(Box::new(open), Box::new(walls));
            }
            lines.push(line);
        }
        lines
    }
}
