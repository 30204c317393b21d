//! Types the symbols of `tile` lines, and the properties of tiles and cells.

use std::ops::RangeInclusive;

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{OTHER, Property, PropertyKind};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::gather::Bearer;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Symbol, Type};
use crate::language::syntax::ast::{Prop, PropKind, TileSymbols, Word};

impl<'a> Typer<'a> {
    /// The numbers of the symbols that are written. After an error it gives its best guess, so that
    /// those symbols are not reported as undeclared too.
    pub(super) fn symbol_numbers(&mut self, written: &TileSymbols) -> RangeInclusive<u32> {
        match written {
            TileSymbols::Other => OTHER..=OTHER,
            TileSymbols::One(only) => self.symbol_range(only, only),
            TileSymbols::Range(first, last) => self.symbol_range(first, last),
        }
    }

    fn symbol_range(&mut self, first: &Word, last: &Word) -> RangeInclusive<u32> {
        let low = Symbol::new(&first.text);
        let high = Symbol::new(&last.text);
        let error =
            |message: &str| Diagnostic::error(Code::BadProperty, first.span.to(last.span), message);
        if low != high && (low.as_char().is_none() || high.as_char().is_none()) {
            let error = error("a range of symbols goes from one character to another");
            self.report(error.help("list longer symbols one by one: `'9', '10', '11'`"));
        } else if low > high {
            let reversed = format!("{}..{}", high.quoted(), low.quoted());
            let error = error("this range of symbols is empty");
            self.report(error.help(format!("write `{reversed}`")).fix(reversed));
            return high.number()..=low.number();
        }
        low.number()..=high.number().max(low.number())
    }

    pub(super) fn properties(&mut self, props: &'a [Prop]) -> Vec<Property> {
        let mut typed = Vec::with_capacity(props.len());
        for prop in props {
            let kind = match &prop.kind {
                PropKind::Wall => PropertyKind::Wall,
                PropKind::WallIf(condition) => PropertyKind::WallIf(self.gate_number(condition)),
                PropKind::Doors(sides) => self.doors(sides),
                PropKind::Turns(lists) => self.turns(lists),
                PropKind::Is(names) => {
                    for name in names {
                        typed.push(Property {
                            kind: PropertyKind::Tag(self.cell_tag(name)),
                            span: name.span,
                        });
                    }
                    continue;
                }
                PropKind::Attribute { name, value } => {
                    let tag = self.cell_attribute(name, prop.span);
                    PropertyKind::Attribute { tag, value: Some(self.attribute_value(tag, value)) }
                }
                PropKind::Required { name, .. } => PropertyKind::Attribute {
                    tag: self.cell_attribute(name, prop.span),
                    value: None,
                },
                PropKind::Holds { name, facing, with } => {
                    let facing = facing.as_ref().map(|dir| self.typed(dir, &Type::Dir));
                    let Some(owner) = self.owner(name) else { continue };
                    let with =
                        self.with_symbol(prop.span, |typer| typer.given_start_values(owner, with));
                    PropertyKind::Holds { owner, facing, with }
                }
                PropKind::Broken(_) => continue,
            };
            typed.push(Property { kind, span: prop.span });
        }
        typed
    }

    /// The number of a tag that a property gives. Giving it does not count as a use.
    fn cell_tag(&mut self, name: &Word) -> usize {
        let tag = self.tags.number(name, Bearer::Cell);
        self.mention(name.span, self.tags.tags[tag].kind(), self.tags.declared_at(tag), None);
        tag
    }

    /// Does the same as `cell_tag`, and checks the attribute's name and type. `span` is the
    /// property.
    fn cell_attribute(&mut self, word: &Word, span: Span) -> usize {
        let tag = self.cell_tag(word);
        let name = word.text.as_str();
        if BuiltIn::find(&[Role::Field], name).is_some_and(|field| !field.can_be_hidden) {
            let message = format!("`{name}` is a built-in field, so it cannot name an attribute");
            let error = Diagnostic::error(Code::ReservedName, word.span, message);
            self.report(error.help(format!("choose another name, such as `my_{name}`")));
        } else if matches!(name, "doors" | "turns" | "holds")
            && self.attribute_type(tag) != Type::Int
        {
            // A number may well be meant as an attribute, but `doors = N` is a slip for `doors N`.
            self.findings.suspect(span, || {
                let message =
                    format!("this makes an attribute called `{name}`, and sets no property");
                Diagnostic::warning(Code::BadProperty, span, message)
                    .help("the property has no `=` or `:`, as in `doors N S`")
            });
        }
        self.check_attribute_type(tag, span);
        tag
    }
}
