//! The tags and attributes of a whole file: one named anywhere exists in every level.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;

use crate::base::diagnostic::Span;
use crate::language::check::builtin::BuiltIn;
use crate::language::check::findings::Findings;
use crate::language::check::load::Program;
use crate::language::check::mention::{NameKind, Referent};
use crate::language::model::{Name, Type};
use crate::language::syntax::ast::{Decl, DeclKind, Prop, PropKind, Word};

/// Numbers the tags as `Rules::tags` does. All levels share it, so that checking a level takes time
/// only for the tags that it names.
pub struct TagTable<'a> {
    pub program: &'a Program,
    pub tags: Vec<Tag<'a>>,
    /// What becomes `Rules::tags`.
    pub names: Arc<[Name]>,
    /// The tags of cells that have the name of a built-in, which is an error in every level.
    pub reserved: Vec<usize>,
    cell_numbers: HashMap<&'a str, usize>,
    link_numbers: HashMap<&'a str, usize>,
    /// The type of each attribute. `typing::attribute` fills this when it is first needed.
    pub types: OnceCell<Vec<Option<AttributeType>>>,
}

/// A name that `is` gives to cells, or the name of an attribute, which is a tag with a value.
pub struct Tag<'a> {
    /// Where it is first named.
    pub name: &'a Word,
    pub is_attribute: bool,
    pub bearer: Bearer,
}

/// What a tag or an attribute is given to. Each has a namespace of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bearer {
    Cell,
    Link,
}

/// An attribute's type, in a form that holds in every level.
#[derive(Clone)]
pub struct AttributeType {
    pub ty: Type,
    /// The name of the enum that `ty` is made of, if any, since enums are numbered level by level.
    pub enum_name: Option<String>,
    /// The value or the type that decided it.
    pub span: Span,
}

impl Tag<'_> {
    pub fn kind(&self) -> NameKind {
        if self.is_attribute { NameKind::Attribute } else { NameKind::Tag }
    }
}

impl Bearer {
    /// What a declaration gives its properties to.
    pub fn of(decl: &Decl) -> Self {
        if matches!(decl.kind, DeclKind::Link { .. }) { Self::Link } else { Self::Cell }
    }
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

impl<'a> TagTable<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut table = Self {
            program,
            tags: Vec::new(),
            names: Arc::default(),
            reserved: Vec::new(),
            cell_numbers: HashMap::default(),
            link_numbers: HashMap::default(),
            types: OnceCell::new(),
        };
        let shared = program.outline().map(|outer| outer.decl);
        for decl in shared.chain(program.own_levels().flatten()) {
            for prop in props_of(decl) {
                table.add_property(prop, Bearer::of(decl));
            }
        }
        let name = |tag: &Tag| Name { text: tag.name.text.clone(), span: tag.name.span };
        table.names = table.tags.iter().map(name).collect();
        table
    }

    fn add_property(&mut self, prop: &'a Prop, bearer: Bearer) {
        match &prop.kind {
            PropKind::Is(names) => {
                for name in names {
                    self.add(name, bearer);
                }
            }
            PropKind::Attribute { name, .. } | PropKind::Required { name, .. } => {
                let number = self.add(name, bearer);
                self.tags[number].is_attribute = true;
            }
            PropKind::Wall
            | PropKind::WallIf(_)
            | PropKind::Doors(_)
            | PropKind::Turns(_)
            | PropKind::Holds { .. }
            | PropKind::Broken(_) => {}
        }
    }

    /// Returns the tag's number, which is new if the name is.
    fn add(&mut self, name: &'a Word, bearer: Bearer) -> usize {
        let numbers = match bearer {
            Bearer::Cell => &mut self.cell_numbers,
            Bearer::Link => &mut self.link_numbers,
        };
        *numbers.entry(&name.text).or_insert_with(|| {
            let number = self.tags.len();
            self.tags.push(Tag { name, is_attribute: false, bearer });
            if bearer == Bearer::Cell && BuiltIn::is_reserved(&name.text) {
                self.reserved.push(number);
            }
            number
        })
    }

    /// Notes each tag's declaration, for editors and for the warning that nothing uses it.
    pub fn announce(&self, findings: &mut Findings) {
        for tag in &self.tags {
            let at = tag.name.span;
            findings.mention(at, || Referent::Declared { kind: tag.kind(), at, ty: None });
            let noun = match tag.bearer {
                Bearer::Cell => "tag",
                Bearer::Link => "attribute",
            };
            findings.expect_use(tag.name, noun);
        }
    }

    /// The number of each name in one namespace.
    pub fn numbers(&self, bearer: Bearer) -> &HashMap<&'a str, usize> {
        match bearer {
            Bearer::Cell => &self.cell_numbers,
            Bearer::Link => &self.link_numbers,
        }
    }

    /// The number of a name that some property of the program gives.
    pub fn number(&self, name: &Word, bearer: Bearer) -> usize {
        self.numbers(bearer)[name.text.as_str()]
    }

    /// The tag of cells that a name in an expression stands for.
    pub fn find(&self, name: &str) -> Option<usize> {
        let number = *self.cell_numbers.get(name)?;
        if self.reserved.contains(&number) { None } else { Some(number) }
    }

    /// Where a tag is first named, which counts as its declaration.
    pub fn declared_at(&self, tag: usize) -> Span {
        self.tags[tag].name.span
    }
}
