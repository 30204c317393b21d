//! Types `m[k]` and `p.hp`, in which a key or a piece chooses a variable.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::mention::{NameKind, Referent, map_in_words};
use crate::language::check::typing::node::poison;
use crate::language::check::typing::typer::{MapType, Typer};
use crate::language::model::{Entry, Expr, ExprKind, Family, Owner, Type};
use crate::language::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    /// Types `map[key]`. `name_span` is that of the map's name.
    pub(super) fn map_entry(
        &mut self,
        map: usize,
        name_span: Span,
        key: &'a ast::Expr,
        span: Span,
    ) -> Expr {
        let MapType { key: key_type, value: ty } = self.map_type(map, name_span);
        let at = self.rules.maps[map].span;
        self.findings.clear(at);
        self.findings.mention(name_span, || {
            let words = map_in_words(&key_type, &ty, &self.rules.enums);
            Referent::Declared { kind: NameKind::Map, at, ty: Some(words) }
        });
        let key = self.typed(key, &key_type);
        entry(Family::Map(map), key, ty, span)
    }

    /// Types `of.field`, where the field is the variable of some piece.
    pub(super) fn piece_entry(
        &mut self,
        of: Expr,
        piece_var: usize,
        field: &Word,
        span: Span,
    ) -> Expr {
        if !matches!(of.ty, Type::Piece | Type::Never) {
            return self.fail(self.not_of_a_piece(&of, piece_var, field));
        }
        if let ExprKind::Piece(piece) = of.kind {
            let Some(own) = self.variable_of(Owner::Single(piece), field) else {
                return poison(span);
            };
            self.findings.clear(own.var.name.span);
        } else {
            // Which piece it is shows only when the rules run.
            self.clear_in_all_blocks(piece_var);
        }
        let ty = self.piece_var_type(piece_var, field.span);
        self.mention_piece_var(field, piece_var, &ty);
        if of.ty == Type::Never { of } else { entry(Family::PieceVar(piece_var), of, ty, span) }
    }

    fn clear_in_all_blocks(&mut self, piece_var: usize) {
        let name = &mut self.piece_vars.names[piece_var];
        if name.is_used_of_any {
            return;
        }
        name.is_used_of_any = true;
        for &line in &name.lines {
            self.findings.clear(self.piece_vars.lines[line].written.var.name.span);
        }
    }

    fn not_of_a_piece(&self, of: &Expr, piece_var: usize, field: &Word) -> Diagnostic {
        let name = &field.text;
        let error = |message| Diagnostic::error(Code::WrongType, of.span, message);
        if let ExprKind::Covered(group) = of.kind {
            let group = &self.rules.groups[group].text;
            return error(format!("`{group}` is a group, and each member has its own `{name}`"))
                .help(format!(
                    "go through them, as in `all(m in {group}: m.{name} == ...)` or \
                     `for m in {group} {{ ... }}`; the one on a cell is `first({group}(c))`"
                ));
        }
        let owner = self.piece_vars.first(piece_var).owner;
        let owner_name = &self.owner_name(owner).text;
        let help = match owner {
            Owner::Single(_) => format!("name the piece: `{owner_name}.{name}`"),
            Owner::Group(_) => format!(
                "the member on a cell is `first({owner_name}(c))`, \
                 and the first that fits is `first(m in {owner_name}: ...)`"
            ),
        };
        let found = self.describe(&of.ty);
        error(format!("`{name}` is a variable of a piece, and this is {found}")).help(help)
    }
}

/// Gives poison if the variable's declaration has an error.
fn entry(family: Family, key: Expr, ty: Type, span: Span) -> Expr {
    if ty == Type::Never {
        return poison(span);
    }
    Expr { kind: ExprKind::Entry(Entry { family, key: Box::new(key) }), ty, span }
}
