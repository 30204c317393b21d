//! Types what stands after a dot: a built-in field, an attribute or a piece's variable.

use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::Bearer;
use crate::language::check::mention::NameKind;
use crate::language::check::typing::node::{applied, poison};
use crate::language::check::typing::typer::Typer;
use crate::language::check::typing::unknown::advice_for_function;
use crate::language::model::{Expr, ExprKind, LinkField, Type};
use crate::language::syntax::ast::Word;

impl Typer<'_> {
    /// Types `of.field`.
    pub fn field(&mut self, of: Expr, field: &Word, span: Span) -> Expr {
        let name = field.text.as_str();
        let tags = self.tags;
        let piece_var = self.piece_vars.number(name);
        if let Some(piece_var) = piece_var
            && of.ty == Type::Piece
        {
            return self.piece_entry(of, piece_var, field, span);
        }
        let bearer = match of.ty {
            Type::Link => Bearer::Link,
            // Poison may have been a link, and should give no second error if it was.
            Type::Never if tags.numbers(Bearer::Link).contains_key(name) => Bearer::Link,
            _ => Bearer::Cell,
        };
        let tag = tags.numbers(bearer).get(name).copied();
        let attribute = tag.filter(|&tag| tags.tags[tag].is_attribute);
        if let Some(tag) = attribute {
            self.findings.clear(tags.declared_at(tag));
        }
        // A link has no `row` of its own, so its attribute hides any field of the same name.
        let is_hidden = |built_in: &BuiltIn| {
            attribute.is_some() && (bearer == Bearer::Link || built_in.can_be_hidden)
        };
        if let Some(built_in) = BuiltIn::find(&[Role::Field], name)
            && !is_hidden(built_in)
        {
            return self.built_in_field(of, built_in, field, span);
        }
        match (attribute, piece_var) {
            (Some(tag), _) => self.attribute_field(of, tag, field, span),
            (None, Some(piece_var)) if bearer == Bearer::Cell => {
                self.piece_entry(of, piece_var, field, span)
            }
            (None, _) => self.unknown_field(&of, field, bearer),
        }
    }

    fn built_in_field(
        &mut self,
        of: Expr,
        built_in: &'static BuiltIn,
        field: &Word,
        span: Span,
    ) -> Expr {
        self.refer_to_built_in(field.span, built_in);
        let of = self.fit(of, &built_in.params[0]);
        if of.ty == Type::Never {
            return of;
        }
        self.lint_wrapped_difference(&of, field);
        applied(self.rules.lattice, built_in, [of], span)
    }

    fn attribute_field(&mut self, mut of: Expr, tag: usize, field: &Word, span: Span) -> Expr {
        let bearer = self.tags.tags[tag].bearer;
        if bearer == Bearer::Cell {
            of = self.fit(of, &Type::Cell);
        }
        if of.ty == Type::Never {
            return of;
        }
        let ty = self.attribute_type(tag);
        self.mention(field.span, NameKind::Attribute, self.tags.declared_at(tag), Some(&ty));
        let kind = match bearer {
            Bearer::Cell => ExprKind::Attribute { tag, cell: Box::new(of) },
            Bearer::Link => ExprKind::LinkField(LinkField::Attribute(tag), Box::new(of)),
        };
        Expr { kind, ty, span }
    }

    fn unknown_field(&mut self, of: &Expr, field: &Word, bearer: Bearer) -> Expr {
        let name = field.text.as_str();
        if self.excuse(name) {
            return poison(field.span);
        }
        let is_link = bearer == Bearer::Link;
        let fields = self.built_in_fields(bearer);
        let attributes = self
            .findings
            .candidates(self.tags.tags.iter())
            .filter(|tag| tag.is_attribute && tag.bearer == bearer)
            .map(|tag| tag.name.text.as_str());
        let piece_vars = self.findings.candidates(self.rules.piece_vars.iter());
        let piece_vars = piece_vars.filter(|_| !is_link).map(|var| var.text.as_str());
        let meant = match usual_field_for(name) {
            Some(usual) if !is_link => Some(usual),
            _ => closest(name, fields.iter().copied().chain(attributes).chain(piece_vars)),
        };
        let message = format!("there is no field or attribute called `{name}`");
        let error = Diagnostic::error(Code::UnknownField, field.span, message);
        let error = if !is_link && self.tags.numbers(Bearer::Cell).contains_key(name) {
            error.help(format!("`{name}` is a tag; test it with `... in {name}`"))
        } else if matches!(name, "length" | "len" | "size" | "count") {
            error.help("for how many members a set or a list has, write `count(...)`")
        } else if of.ty.is_collection() && BuiltIn::find(&[Role::Function], name).is_some() {
            error.help(format!("`{name}` is a function; write `{name}(...)`"))
        } else if of.ty.is_collection()
            && let Some(advice) = advice_for_function(name)
        {
            error.help(advice)
        } else if !is_link && name == "wall" {
            error.help("test it with `c in wall`; to build one, write `c.symbol = '#'`")
        } else if let Some(meant) = meant {
            error.did_you_mean(meant)
        } else {
            let advice = match bearer {
                Bearer::Link => {
                    format!("give links that attribute, as in `link 'a' -> 'b' {name} = 1`")
                }
                Bearer::Cell if of.ty == Type::Piece || matches!(of.kind, ExprKind::Covered(_)) => {
                    format!(
                        "declare it after the piece, as in `{{ var {name}: 0..3 = 0 }}`, \
                     or give tiles that attribute, as in `tile 'x' {name} = 1`"
                    )
                }
                Bearer::Cell => format!("give tiles that attribute, as in `tile 'x' {name} = 1`"),
            };
            error.help(format!("{advice}; the fields are `{}`", fields.join("`, `")))
        };
        self.fail(error)
    }

    /// The fields of links, or else those of cells and pieces, that this board has.
    fn built_in_fields(&self, bearer: Bearer) -> Vec<&'static str> {
        let is_own = |built_in: &&BuiltIn| {
            built_in.role == Role::Field
                && (built_in.params[0] == Type::Link) == (bearer == Bearer::Link)
                && built_in.exists_on(self.rules.lattice)
        };
        BuiltIn::all().filter(is_own).map(|built_in| built_in.name).collect()
    }
}

/// The field of a cell or a piece that people often call by another name.
fn usual_field_for(name: &str) -> Option<&'static str> {
    match name {
        "x" | "column" => Some("col"),
        "y" => Some("row"),
        "tile" => Some("symbol"),
        "dir" | "direction" | "facing" => Some("heading"),
        "pos" | "position" => Some("cell"),
        _ => None,
    }
}
