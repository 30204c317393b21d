//! Which declarations compete with each other, so that only the innermost holds.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::language::check::mention::NameKind;
use crate::language::syntax::ast::{Decl, DeclKind, Expect, Word};

/// What a declaration settles. Two declarations with one key cannot both hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum OverrideKey<'a> {
    Named(NameKind, &'a str),
    /// `var NAME = EXPR`, without a domain.
    StartValue(&'a str),
    Single(Singleton),
}

/// What a level has at most one of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Singleton {
    Title,
    About,
    Board,
    Goal,
    Grid,
    StartGrid,
    ExpectedCost,
    ExpectedSolutions,
}

/// The name that a declaration is known by, if it has one.
pub fn declared_name(decl: &Decl) -> Option<(NameKind, &Word)> {
    Some(match &decl.kind {
        DeclKind::Piece(piece) => (NameKind::Piece, &piece.name),
        DeclKind::Pieces(group) => (NameKind::Group, &group.name),
        DeclKind::Var { name, .. } => (NameKind::Variable, name),
        DeclKind::Enum { name, .. } => (NameKind::Enum, name),
        DeclKind::Def { name, .. } => (NameKind::Def, name),
        DeclKind::Action { name, .. } => (NameKind::Action, name),
        DeclKind::Move { name, .. } => (NameKind::Move, name),
        _ => return None,
    })
}

/// Whether one declaration, standing further in, would replace another whole.
pub fn replaces(inner: &Decl, outer: &Decl) -> bool {
    OverrideKey::of(inner).is_some_and(|key| OverrideKey::of(outer) == Some(key))
}

impl Singleton {
    /// Gives `None` for the forms of `expect` that add up.
    fn of_expect(expect: &Expect) -> Option<Self> {
        use Expect::*;
        match expect {
            Cost(_) | CostRange { .. } | Solvable | Unsolvable => Some(Self::ExpectedCost),
            Solutions(_) => Some(Self::ExpectedSolutions),
            Wins(_) | Refused(_) | After { .. } | Needs(_) => None,
        }
    }
}

impl<'a> OverrideKey<'a> {
    /// Gives `None` for a declaration that adds to others of its kind, and replaces none.
    pub fn of(decl: &'a Decl) -> Option<Self> {
        use DeclKind::*;
        let singleton = match &decl.kind {
            Var { name, domain: None, .. } => return Some(Self::StartValue(&name.text)),
            Piece(_)
            | Pieces(_)
            | Var { .. }
            | Enum { .. }
            | Def { .. }
            | Action { .. }
            | Move { .. } => {
                let (kind, name) = declared_name(decl)?;
                return Some(Self::Named(kind, &name.text));
            }
            Title(_) => Singleton::Title,
            Goal(_) | GoalGrid(_) | GoalPattern(_) => Singleton::Goal,
            Grid(_) => Singleton::Grid,
            StartGrid(_) => Singleton::StartGrid,
            Board(_) => Singleton::Board,
            About(_) => Singleton::About,
            Expect(expect) => Singleton::of_expect(expect)?,
            Tile { .. }
            | Edge { .. }
            | At { .. }
            | Start(_)
            | After(_)
            | Lose { .. }
            | Link { .. }
            | Look { .. } => return None,
            Use(_) | Level { .. } | Broken(_) => return None,
        };
        Some(Self::Single(singleton))
    }

    /// The error for two declarations of this key, neither of which stands further in.
    pub fn clash(self, first: &Decl, second: &Decl) -> Diagnostic {
        let clash = |message| Diagnostic::clash(message, place_of(first), place_of(second));
        let given_twice = |what| clash(format!("the {what} is given twice")).help("remove one");
        match self {
            Self::Named(kind, name) => {
                clash(format!("the {} `{name}` is declared twice", kind.noun()))
                    .help("rename one, or remove it")
            }
            Self::StartValue(name) => clash(format!("`{name}` is given two start values"))
                .help("remove one; a level may give its own"),
            Self::Single(Singleton::Goal) => {
                clash("there are two goals".into()).help("join them into one with `and` or `or`")
            }
            Self::Single(Singleton::Grid) => clash("there are two grids".into())
                .help("put each in a `level \"Name\" { ... }` of its own"),
            Self::Single(Singleton::StartGrid) => clash("there are two start grids".into())
                .help("draw all the pieces in one; a level may give its own"),
            Self::Single(Singleton::About) => {
                clash("there are two `about` texts".into()).help("join them into one")
            }
            Self::Single(Singleton::Board) => clash("the board is declared twice".into())
                .help("give all its options in one line: `board diagonal wrap`"),
            Self::Single(Singleton::Title) => given_twice("title"),
            Self::Single(Singleton::ExpectedCost) => given_twice("expected cost"),
            Self::Single(Singleton::ExpectedSolutions) => {
                given_twice("expected number of solutions")
            }
        }
    }
}

/// Where a diagnostic about a whole declaration points.
fn place_of(decl: &Decl) -> Span {
    declared_name(decl).map_or(decl.keyword, |(_, name)| name.span)
}
