//! Types what stands after a dot.

use super::node::{applied, poison};
use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::mention::NameKind;
use crate::language::model::{Expr, ExprKind, LinkField, Type};
use crate::language::syntax::ast::Word;

impl Typer<'_> {
    pub fn field(&mut self, of: Expr, field: &Word, span: Span) -> Expr {
        let name = field.text.as_str();
        let tags = self.tags;
        // Links have fields and attributes of their own.
        let is_link =
            of.ty == Type::Link || of.ty == Type::Never && tags.link_numbers.contains_key(name);
        let numbers = if is_link { &tags.link_numbers } else { &tags.numbers };
        let attribute = numbers.get(name).copied().filter(|&tag| tags.tags[tag].is_attribute);
        if let Some(tag) = attribute {
            self.findings.clear(tags.tags[tag].name.span);
        }
        let applies = |built_in: &BuiltIn| attribute.is_none() || !(is_link || built_in.yields);
        if BuiltIn::find(&[Role::Field], name).is_some_and(applies)
            && let Some(built_in) = self.built_in(&[Role::Field], name, field.span)
        {
            let of = self.fit(of, &built_in.params[0]);
            if of.ty == Type::Never {
                return of;
            }
            self.lint_wrapped_difference(&of, field);
            return applied(self.rules.lattice, built_in, [of], span);
        }
        let Some(tag) = attribute else { return self.unknown_field(field, is_link) };
        let of = if is_link { of } else { self.fit(of, &Type::Cell) };
        if of.ty == Type::Never {
            return of;
        }
        let ty = self.attribute_type(tag);
        self.mention(field.span, NameKind::Attribute, tags.tags[tag].name.span, Some(&ty));
        let kind = if is_link {
            ExprKind::LinkField(LinkField::Attribute(tag), Box::new(of))
        } else {
            ExprKind::Attribute { tag, cell: Box::new(of) }
        };
        Expr { kind, ty, span }
    }

    fn unknown_field(&mut self, field: &Word, is_link: bool) -> Expr {
        let name = field.text.as_str();
        let lattice = self.rules.lattice;
        if self.is_excused(name) {
            return poison(field.span);
        }
        let is_own = |built_in: &&BuiltIn| {
            built_in.role == Role::Field
                && (built_in.params[0] == Type::Link) == is_link
                && built_in.needs.is_none_or(|need| need.is_met(lattice))
        };
        let fields: Vec<&str> =
            BuiltIn::all().filter(is_own).map(|built_in| built_in.name).collect();
        let attributes = (self.findings.candidates(self.tags.tags.iter()))
            .filter(|tag| tag.is_attribute && tag.is_of_links == is_link)
            .map(|tag| tag.name.text.as_str());
        let meant = match name {
            "x" | "column" if !is_link => Some("col"),
            "tile" if !is_link => Some("symbol"),
            "y" if !is_link => Some("row"),
            "dir" | "direction" | "facing" if !is_link => Some("heading"),
            "pos" | "position" if !is_link => Some("cell"),
            _ => closest(name, fields.iter().copied().chain(attributes)),
        };
        let message = format!("there is no field or attribute called `{name}`");
        let error = Diagnostic::error(Code::UnknownField, field.span, message);
        let fields = fields.join("`, `");
        self.fail(match meant {
            _ if !is_link && self.tags.numbers.contains_key(name) => {
                error.help(format!("`{name}` is a tag; test it with `... in {name}`"))
            }
            _ if matches!(name, "length" | "len" | "size" | "count") => {
                error.help("for how many members a set or a list has, write `count(...)`")
            }
            _ if name == "wall" && !is_link => {
                error.help("test it with `c in wall`; to build one, write `c.symbol = '#'`")
            }
            Some(meant) => error.did_you_mean(meant),
            None if is_link => error.help(format!(
                "give links that attribute, as in `link 'a' -> 'b' {name} = 1`; the fields are `{fields}`"
            )),
            None => error.help(format!(
                "give tiles that attribute, as in `tile 'x' {name} = 1`; the fields are `{fields}`"
            )),
        })
    }
}
