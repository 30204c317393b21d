//! What the typer keeps while it works through one level. The other files of this folder each add
//! the methods for one part of the language.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::locals::Locals;
use super::node::poison;
use super::on_demand::OnDemand;
use super::piece_vars::PieceVars;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::language::check::blueprint::{MapLine, VarLine};
use crate::language::check::findings::Findings;
use crate::language::check::gather::{Gathered, TagTable};
use crate::language::check::mention::{NameKind, type_in_words};
use crate::language::model::{Expr, Rules, Type};
use crate::language::syntax::ast::{Decl, Prop};

/// Resolves the names and types of one level.
pub struct Typer<'a> {
    pub gathered: &'a Gathered<'a>,
    pub tags: &'a TagTable<'a>,
    pub findings: &'a mut Findings,
    /// What has been typed so far.
    pub rules: Rules,
    /// The names outside any block, except for tags, which are in `tags`, and actions.
    pub globals: HashMap<&'a str, GlobalDecl>,
    /// The names that are declared as two things, and so stand for neither.
    pub ambiguous: HashSet<&'a str>,
    /// Actions have a namespace of their own.
    pub action_numbers: HashMap<&'a str, usize>,
    /// For each group, whether it is declared with a `limit`.
    pub has_limit: Vec<bool>,
    /// This and the next three are indexed like their namesakes in `rules`.
    pub defs: Vec<OnDemand<&'a Decl, Signature>>,
    pub actions: Vec<OnDemand<&'a Decl, Signature>>,
    pub vars: Vec<OnDemand<&'a Decl, VarLine>>,
    pub maps: Vec<OnDemand<&'a Decl, TypedMap>>,
    pub piece_vars: PieceVars<'a>,
    /// The index in `Rules::gates` of each `wall if`, by the place of its condition.
    pub gate_numbers: HashMap<Span, usize>,
    /// The size of all those conditions together.
    pub gates_size: InlinedSize,
    /// For each attribute, by its tag, the properties that give it a value or a type here.
    pub attributes: BTreeMap<usize, OnDemand<Vec<&'a Prop>, Type>>,
    pub frame: Frame<'a>,
    /// How deep the typer has recursed, through defs too.
    pub depth: usize,
    /// Whether a `start` or `holds` had an error, so that a piece may seem to have no place.
    pub lost_a_start: bool,
}

/// What the caller of a def or an action needs to know of it.
#[derive(Clone)]
pub struct Signature {
    pub params: Vec<Type>,
    /// It is `Never` for an action.
    pub result: Type,
    pub size: InlinedSize,
}

/// A map's line, and the types that its users need.
pub struct TypedMap {
    pub ty: MapType,
    pub line: MapLine,
}

/// The types of a map's keys and of its values.
#[derive(Clone)]
pub struct MapType {
    pub key: Type,
    pub value: Type,
}

/// How large a rule would be with every call written out.
#[derive(Clone, Copy, Default)]
pub struct InlinedSize {
    /// The number of its expressions and statements.
    pub nodes: u64,
    pub depth: usize,
    /// How many of them ask where the walls are. Each stands for every `wall if` condition too.
    pub wall_tests: u64,
}

impl InlinedSize {
    /// Takes in what stands beside it.
    pub fn add_sibling(&mut self, other: InlinedSize) {
        self.nodes += other.nodes;
        self.wall_tests += other.wall_tests;
        self.depth = self.depth.max(other.depth);
    }
}

/// What a name outside any block stands for, and where that is declared.
#[derive(Clone, Copy)]
pub struct GlobalDecl {
    pub global: Global,
    pub at: Span,
}

/// What a name outside any block stands for, as an index into the list of its kind in `Rules`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Global {
    Piece(usize),
    Group(usize),
    Var(usize),
    Map(usize),
    Enum(usize),
    /// The value with this `index` in the enum with this `number`.
    EnumValue {
        number: usize,
        index: usize,
    },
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
            Global::Map(_) => NameKind::Map,
            Global::Enum(_) => NameKind::Enum,
            Global::EnumValue { .. } => NameKind::EnumValue,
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
    /// Whether its first local is a cell's `symbol`, as in an attribute's value.
    pub has_symbol: bool,
    /// The names in statements that could not be read, any of which may be a local.
    pub unread: HashSet<&'a str>,
}

impl Typer<'_> {
    pub fn report(&mut self, error: Diagnostic) {
        self.findings.report(error);
    }

    /// Reports an error, and gives the poison that stands in for the expression that has it.
    pub fn fail(&mut self, error: Diagnostic) -> Expr {
        let span = error.label.span;
        self.report(error);
        poison(span)
    }

    /// A type as a message puts it, such as "a number".
    pub fn describe(&self, ty: &Type) -> String {
        type_in_words(ty, &self.rules.enums)
    }
}
