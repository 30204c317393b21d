//! Gives each attribute its one type.
//!
//! No line declares that type: it is what all the attribute's values have in common. A rule may
//! read an attribute that only some levels give, so the type is found for the whole file.

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::findings::Findings;
use crate::language::check::gather::{AttributeType, Bearer, Gathered, TagTable, props_of};
use crate::language::check::typing::node::pieces_to_cells;
use crate::language::check::typing::on_demand::OnDemand;
use crate::language::check::typing::typer::{Global, Typer};
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Decl, Prop, PropKind, Spanned};

impl<'a> Typer<'a> {
    pub fn attribute_entry(&mut self, tag: usize) -> &mut OnDemand<Vec<&'a Prop>, Type> {
        self.attributes
            .entry(tag)
            .or_insert_with(|| OnDemand::new(Vec::new()))
    }

    /// The attributes that this level gives a value or a type.
    pub fn written_attributes(&self) -> Vec<usize> {
        let written = self.attributes.iter().filter(|(_, entry)| !entry.written.is_empty());
        written.map(|(&tag, _)| tag).collect()
    }

    /// Gives `Never` if no cell of this level can have a value.
    pub fn attribute_type(&mut self, tag: usize) -> Type {
        if self.attribute_entry(tag).begin() {
            let in_file = self.type_in_file(tag);
            let ty = self.type_in_level(tag, in_file).map_or(Type::Never, |ty| ty.value);
            self.attribute_entry(tag).finish(ty);
        }
        self.attribute_entry(tag).done().cloned().unwrap_or(Type::Never)
    }

    /// Types the value of an attribute. In that of a cell, `symbol` is the first local.
    pub fn attribute_value(&mut self, tag: usize, value: &'a ast::Expr) -> Expr {
        pieces_to_cells(match self.tags.tags[tag].bearer {
            Bearer::Cell => self.with_symbol(value.span, |typer| typer.expr(value)),
            Bearer::Link => self.in_new_frame(|typer| typer.expr(value)),
        })
    }

    /// Reports an attribute of a type that none may have.
    pub fn check_attribute_type(&mut self, tag: usize, span: Span) {
        let error = |what| {
            Diagnostic::error(Code::WrongType, span, format!("an attribute cannot hold {what}"))
        };
        let ty = self.attribute_type(tag);
        if ty.is_list() {
            let help = "name the list with `def`, and give the attribute a place in it";
            self.report(error("a list").help(help));
        } else if *ty.member() == Type::Piece {
            self.report(error("a piece").help("hold a `cell` or a `symbol`"));
        }
    }

    /// Joins what is `known` with each value and type that this level gives the attribute. The span
    /// is that of the one which last told something new.
    fn type_in_level(
        &mut self,
        tag: usize,
        mut known: Option<Spanned<Type>>,
    ) -> Option<Spanned<Type>> {
        for prop in self.attribute_entry(tag).written.clone() {
            let Some(given) = self.type_given_by(tag, prop) else { continue };
            let so_far = known.get_or_insert(Spanned { value: Type::Never, span: given.span });
            match so_far.value.join(&given.value) {
                Some(joined) if joined == so_far.value => {}
                Some(joined) => *so_far = Spanned { value: joined, span: given.span },
                None => self.report(self.two_types(tag, so_far, &given)),
            }
        }
        known
    }

    fn type_given_by(&mut self, tag: usize, prop: &'a Prop) -> Option<Spanned<Type>> {
        match &prop.kind {
            PropKind::Attribute { value, .. } => {
                Some(Spanned { value: self.attribute_value(tag, value).ty, span: value.span })
            }
            PropKind::Required { ty, .. } => {
                Some(Spanned { value: self.in_new_frame(|typer| typer.ty(ty)), span: ty.span })
            }
            _ => None,
        }
    }

    fn two_types(&self, tag: usize, first: &Spanned<Type>, second: &Spanned<Type>) -> Diagnostic {
        let message = format!("the attribute `{}` has two types", self.rules.tags[tag].text);
        Diagnostic::error(Code::WrongType, second.span, message)
            .label(self.describe(&second.value))
            .related(first.span, self.describe(&first.value))
            .help("give all its values one type, or use two attributes")
    }

    /// What the file's levels say of the attribute, if it makes sense in this one.
    fn type_in_file(&mut self, tag: usize) -> Option<Spanned<Type>> {
        let types = self.tags.types.get_or_init(|| survey(self.tags));
        let AttributeType { mut ty, enum_name, span } = types[tag].clone()?;
        if let Some(name) = enum_name {
            let Global::Enum(number) = self.declared(&name)?.global else { return None };
            ty = ty.with_member(Type::Enum(number));
        }
        Some(Spanned { value: ty, span })
    }

    /// What this level alone says of the attribute, in a form that the others can read.
    fn type_for_file(&mut self, tag: usize) -> Option<AttributeType> {
        let Spanned { value: ty, span } = self.type_in_level(tag, None)?;
        let enum_name = match ty.member() {
            Type::Enum(number) => Some(self.rules.enums[*number].name.text.clone()),
            _ => None,
        };
        Some(AttributeType { ty, enum_name, span })
    }
}

/// Types the attributes of the shared rules and then of each level, and reports nothing. The first
/// full answer for each stands.
fn survey(tags: &TagTable) -> Vec<Option<AttributeType>> {
    let mut types: Vec<Option<AttributeType>> = vec![None; tags.tags.len()];

    // The typers below get a table whose types are filled in already, or each would survey again.
    let mut without_types = TagTable::new(tags.program);
    without_types.types = types.clone().into();

    let no_level: &[Decl] = &[];
    let levels = tags.program.own_levels().filter(|decls| gives_attributes(decls));
    for level in std::iter::once(no_level).chain(levels) {
        let mut findings = Findings::silent();
        let gathered = Gathered::new(tags.program, level, &mut findings);
        let mut typer = Typer::new(&gathered, &without_types, &mut findings);
        for tag in typer.written_attributes() {
            // The type of `{}` is not a full answer.
            let is_settled = types[tag]
                .as_ref()
                .is_some_and(|known| *known.ty.member() != Type::Never);
            if !is_settled && let Some(found) = typer.type_for_file(tag) {
                types[tag] = Some(found);
            }
        }
    }
    types
}

fn gives_attributes(decls: &[Decl]) -> bool {
    let mut props = decls.iter().flat_map(props_of);
    props.any(|prop| matches!(prop.kind, PropKind::Attribute { .. } | PropKind::Required { .. }))
}
