//! The tags and attributes of a whole file: one named anywhere exists in every level.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;

use super::builtin::BuiltIn;
use super::findings::Findings;
use super::mention::{NameKind, Referent};
use super::program::Program;
use crate::base::diagnostic::Span;
use crate::language::model::{Name, Type};
use crate::language::syntax::ast::{Decl, DeclKind, Prop, PropKind, Word};

/// Numbers the tags as `Rules::tags` does. All levels share it, and each pays only for the tags
/// that it names.
pub struct TagTable<'a> {
    pub program: &'a Program,
    pub tags: Vec<Tag<'a>>,
    /// `Rules::tags`.
    pub names: Arc<[Name]>,
    /// The tags of cells that have the name of a built-in, which is an error in every level.
    pub reserved: Vec<usize>,
    pub numbers: HashMap<&'a str, usize>,
    /// The attributes of links have a namespace of their own.
    pub link_numbers: HashMap<&'a str, usize>,
    /// Filled when first needed, by `typing::attribute`.
    pub types: OnceCell<Vec<Option<AttributeType>>>,
}

/// A name that `is` or an attribute gives to tiles, or an attribute to links.
pub struct Tag<'a> {
    /// Where it is first named.
    pub name: &'a Word,
    pub is_attribute: bool,
    pub is_of_links: bool,
}

impl Tag<'_> {
    pub fn kind(&self) -> NameKind {
        if self.is_attribute { NameKind::Attribute } else { NameKind::Tag }
    }
}

/// An attribute's type in words that hold in every level, and where it comes from.
#[derive(Clone)]
pub struct AttributeType {
    pub ty: Type,
    /// Enums are numbered level by level.
    pub enum_name: Option<String>,
    pub span: Span,
}

/// The properties that a declaration gives to cells or to links.
pub fn props_of(decl: &Decl) -> &[Prop] {
    match &decl.kind {
        DeclKind::Tile { props, .. }
        | DeclKind::At { props, .. }
        | DeclKind::Link { props, .. } => props,
        _ => &[],
    }
}

/// Each with whether it is given to links.
pub fn owned_props(decl: &Decl) -> impl Iterator<Item = (&Prop, bool)> {
    props_of(decl)
        .iter()
        .map(|prop| (prop, matches!(decl.kind, DeclKind::Link { .. })))
}

impl<'a> TagTable<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut table = Self {
            program,
            tags: Vec::new(),
            names: Arc::default(),
            reserved: Vec::new(),
            numbers: HashMap::default(),
            link_numbers: HashMap::default(),
            types: OnceCell::new(),
        };
        let decls = program
            .outline()
            .map(|outer| outer.decl)
            .chain(program.own_levels().flatten());
        for (prop, of_links) in decls.flat_map(owned_props) {
            match &prop.kind {
                PropKind::Is(names) => {
                    names.iter().for_each(|name| table.add(name, false, of_links));
                }
                PropKind::Attribute { name, .. } | PropKind::Required { name, .. } => {
                    table.add(name, true, of_links);
                }
                PropKind::Wall
                | PropKind::Doors(_)
                | PropKind::Turns(_)
                | PropKind::Holds { .. }
                | PropKind::Broken(_) => {}
            }
        }
        let name = |tag: &Tag| Name { text: tag.name.text.clone(), span: tag.name.span };
        table.names = table.tags.iter().map(name).collect();
        table
    }

    /// Notes each tag's declaration, for editors and for the warning that nothing uses it.
    pub fn announce(&self, findings: &mut Findings) {
        for tag in &self.tags {
            let at = tag.name.span;
            findings.mention(at, || Referent::Declared { kind: tag.kind(), at, ty: None });
            findings.expect_use(tag.name, if tag.is_of_links { "attribute" } else { "tag" });
        }
    }

    /// The tag of cells that a name stands for.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers
            .get(name)
            .copied()
            .filter(|number| !self.reserved.contains(number))
    }

    pub fn number(&self, name: &Word, is_of_links: bool) -> usize {
        (if is_of_links { &self.link_numbers } else { &self.numbers })[name.text.as_str()]
    }

    fn add(&mut self, name: &'a Word, is_attribute: bool, is_of_links: bool) {
        let numbers = if is_of_links { &mut self.link_numbers } else { &mut self.numbers };
        let number = *numbers.entry(&name.text).or_insert_with(|| {
            if !is_of_links && BuiltIn::is_reserved(&name.text) {
                self.reserved.push(self.tags.len());
            }
            self.tags.push(Tag { name, is_attribute, is_of_links });
            self.tags.len() - 1
        });
        self.tags[number].is_attribute |= is_attribute;
    }
}
