//! Gives each attribute its one type.

use super::locals::Local;
use super::node::placed;
use super::typer::{Global, OnDemand, Stage, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::findings::Findings;
use crate::language::check::gather::Gathered;
use crate::language::check::tags::{AttributeType, TagTable, props_of};
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Prop, PropKind};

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

    /// `Never` if no cell of this level can have a value.
    pub fn attribute_type(&mut self, tag: usize) -> Type {
        if let Stage::Waiting = self.attribute_entry(tag).stage {
            self.attribute_entry(tag).stage = Stage::Running;
            let elsewhere = self.type_in_file(tag);
            let ty = self.type_here(tag, elsewhere).map_or(Type::Never, |(ty, _)| ty);
            self.attribute_entry(tag).stage = Stage::Done(ty);
        }
        match &self.attribute_entry(tag).stage {
            Stage::Done(ty) => ty.clone(),
            _ => Type::Never,
        }
    }

    /// The value of an attribute. In that of a cell, `symbol` is the first local.
    pub fn attribute_value(&mut self, tag: usize, value: &'a ast::Expr) -> Expr {
        self.in_new_frame(|typer| {
            if !typer.tags.tags[tag].is_of_links {
                typer.frame.is_attribute = true;
                typer
                    .frame
                    .locals
                    .push(Local::new("symbol", value.span, Type::Symbol));
            }
            placed(typer.expr(value))
        })
    }

    /// Reports an attribute of a type that none may have.
    pub fn check_attribute_type(&mut self, tag: usize, span: Span) {
        let (what, help) = match self.attribute_type(tag) {
            Type::List(_) => {
                ("a list", "name the list with `def`, and give the attribute a place in it")
            }
            ty if *ty.member() == Type::Piece => ("a piece", "hold a `cell` or a `symbol`"),
            _ => return,
        };
        let message = format!("an attribute cannot hold {what}");
        self.report(Diagnostic::error(Code::WrongType, span, message).help(help));
    }

    /// Joins what is `known` with each value and type that this level gives the attribute.
    fn type_here(&mut self, tag: usize, mut known: Option<(Type, Span)>) -> Option<(Type, Span)> {
        for prop in self.attribute_entry(tag).written.clone() {
            let (ty, span) = match &prop.kind {
                PropKind::Attribute { value, .. } => {
                    (self.attribute_value(tag, value).ty, value.span)
                }
                PropKind::Required { ty, .. } => (self.in_new_frame(|typer| typer.ty(ty)), ty.span),
                _ => continue,
            };
            let (so_far, source) = known.get_or_insert((Type::Never, span));
            match so_far.join(&ty) {
                Some(joined) if joined != *so_far => (*so_far, *source) = (joined, span),
                Some(_) => {}
                None => {
                    let here = self.describe(&ty);
                    let there = self.describe(so_far);
                    let message =
                        format!("the attribute `{}` has two types", self.rules.tags[tag].text);
                    let error = Diagnostic::error(Code::WrongType, span, message)
                        .label(here)
                        .related(*source, there);
                    self.report(error.help("give all its values one type, or use two attributes"));
                }
            }
        }
        known
    }

    /// What the file's levels say of the attribute, if it makes sense in this one.
    fn type_in_file(&mut self, tag: usize) -> Option<(Type, Span)> {
        let AttributeType { ty, enum_name, span } =
            self.tags.types.get_or_init(|| survey(self.tags))[tag].clone()?;
        let Some(name) = enum_name else { return Some((ty, span)) };
        let (Global::Enum(number), _) = self.declared(&name)? else { return None };
        Some((ty.with_member(Type::Enum(number)), span))
    }
}

/// Types the attributes level by level, quietly. The first full answer for each stands.
fn survey(tags: &TagTable) -> Vec<Option<AttributeType>> {
    let mut types: Vec<Option<AttributeType>> = vec![None; tags.tags.len()];
    let blank = TagTable { types: types.clone().into(), ..TagTable::new(tags.program) };
    let gives_values = |decls: &&[ast::Decl]| {
        decls
            .iter()
            .flat_map(props_of)
            .any(|prop| matches!(prop.kind, PropKind::Attribute { .. } | PropKind::Required { .. }))
    };
    for level in std::iter::once(&[][..]).chain(tags.program.own_levels().filter(gives_values)) {
        let mut findings = Findings::silent();
        let gathered = Gathered::new(tags.program, level, &mut findings);
        let mut typer = Typer::new(&gathered, &blank, &mut findings);
        for tag in typer.written_attributes() {
            let known = &mut types[tag];
            if known.as_ref().is_some_and(|known| *known.ty.member() != Type::Never) {
                continue;
            }
            if let Some((ty, span)) = typer.type_here(tag, None) {
                let enum_name = if let Type::Enum(number) = ty.member() {
                    Some(typer.rules.enums[*number].name.text.clone())
                } else {
                    None
                };
                *known = Some(AttributeType { ty, enum_name, span });
            }
        }
    }
    types
}
