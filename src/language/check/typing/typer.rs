//! What the typer keeps while it works through one level. The files beside this one each add the
//! methods for one part of the language.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::locals::Locals;
use super::node::poison;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::VarLine;
use crate::language::check::findings::Findings;
use crate::language::check::gather::Gathered;
use crate::language::check::mention::{NameKind, type_in_words};
use crate::language::check::tags::TagTable;
use crate::language::model::{Expr, Rules, Type};
use crate::language::syntax::ast::{Decl, Prop};

/// How deep a rule may nest, with every call written out. Later stages recurse that far.
pub const MAX_EXPANDED_DEPTH: usize = 400;

pub struct Typer<'a> {
    pub gathered: &'a Gathered<'a>,
    pub tags: &'a TagTable<'a>,
    pub findings: &'a mut Findings,
    /// What has been typed so far.
    pub rules: Rules,
    /// Each with the place of its declaration. Tags are not here, but in `tags`.
    pub globals: HashMap<&'a str, (Global, Span)>,
    /// The names that are declared as two things, and so stand for neither.
    pub ambiguous: HashSet<&'a str>,
    pub action_numbers: HashMap<&'a str, usize>,
    /// By group: whether it is declared with a `limit`.
    pub has_limit: Vec<bool>,
    pub defs: Vec<OnDemand<&'a Decl, Signature>>,
    pub actions: Vec<OnDemand<&'a Decl, Signature>>,
    pub vars: Vec<OnDemand<&'a Decl, VarLine>>,
    /// By tag: the properties that give it a value or a type here.
    pub attributes: BTreeMap<usize, OnDemand<Vec<&'a Prop>, Type>>,
    pub frame: Frame<'a>,
    /// How deep the typer has recursed, through defs too.
    pub depth: usize,
    /// A `start` or `holds` had an error, so a piece may seem to have no place.
    pub lost_a_start: bool,
}

/// Something that is typed when it is first needed, as declarations come in any order.
#[derive(Clone)]
pub struct OnDemand<Written, Typed> {
    pub written: Written,
    pub stage: Stage<Typed>,
}

/// How far the typing of one declaration has got.
#[derive(Clone)]
pub enum Stage<T> {
    Waiting,
    /// Whatever needs it now is part of it: a recursion.
    Running,
    Done(T),
}

impl<Written, Typed> OnDemand<Written, Typed> {
    pub fn new(written: Written) -> Self {
        Self { written, stage: Stage::Waiting }
    }
}

/// What the caller of a def or an action needs to know of it.
#[derive(Clone)]
pub struct Signature {
    pub params: Vec<Type>,
    pub result: Type,
    pub extent: Extent,
}

/// With every call written out: how many expressions and statements, and how deep.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub size: u64,
    pub depth: usize,
}

impl Extent {
    /// Takes in what stands beside it.
    pub fn add(&mut self, other: Extent) {
        *self = Extent { size: self.size + other.size, depth: self.depth.max(other.depth) };
    }
}

/// What a name outside any block stands for, as an index into the list of its kind in `Rules`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Global {
    Piece(usize),
    Group(usize),
    Var(usize),
    Enum(usize),
    EnumValue(usize, usize),
    Def(usize),
    /// An attribute's name is a tag too.
    Tag(usize),
}

impl Global {
    pub fn kind(self) -> NameKind {
        match self {
            Global::Piece(_) => NameKind::Piece,
            Global::Group(_) => NameKind::Group,
            Global::Var(_) => NameKind::Variable,
            Global::Enum(_) => NameKind::Enum,
            Global::EnumValue(..) => NameKind::EnumValue,
            Global::Def(_) => NameKind::Def,
            Global::Tag(_) => NameKind::Tag,
        }
    }
}

/// The inside of one def, action, move or condition.
#[derive(Default)]
pub struct Frame<'a> {
    pub locals: Locals<'a>,
    /// How many loops enclose the statement being typed.
    pub loops: usize,
    /// Whether its statements are a def's, which may not change the state.
    pub is_def: bool,
    /// Whether it is an attribute's value, whose first local is `symbol`.
    pub is_attribute: bool,
    /// The names in statements that could not be read, any of which may be a local.
    pub unread: HashSet<&'a str>,
}

impl Typer<'_> {
    pub fn report(&mut self, error: Diagnostic) {
        self.findings.report(error);
    }

    /// Reports an error, and gives what stands in for the expression that has it.
    pub fn fail(&mut self, error: Diagnostic) -> Expr {
        let span = error.label.span;
        self.report(error);
        poison(span)
    }

    pub fn too_deep(&mut self, span: Span) -> Expr {
        let message = format!(
            "with its calls written out, this is nested more than {MAX_EXPANDED_DEPTH} deep"
        );
        self.fail(
            Diagnostic::error(Code::TooDeep, span, message)
                .help("shorten the chain of defs and actions that use each other"),
        )
    }

    pub fn describe(&self, ty: &Type) -> String {
        type_in_words(ty, &self.rules.enums)
    }
}
