//! The declarations that hold in one level, once what is further in has won.

use foldhash::{HashMap, HashSet};

use super::findings::Findings;
use super::mention::NameKind;
use super::program::{Program, Ranked};
use super::tags::props_of;
use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::syntax::ast::{self, Decl, DeclKeyword, DeclKind, Expr, PropKind, Word};

/// One level's declarations, sorted by how they are typed.
#[derive(Default)]
pub struct Gathered<'a> {
    /// Pieces, groups, variables, enums, defs and actions, in order.
    pub named: Vec<&'a Decl>,
    pub moves: Vec<&'a Decl>,
    /// What replaces a variable's start value or, from `--set`, a def's body.
    pub values: HashMap<&'a str, &'a Expr>,
    /// The board, the goal, the grid and the `expect` lines that won.
    pub singles: Vec<Ranked<'a>>,
    /// What adds up, or is settled later: `tile`, `at`, `start`, `link`, `look`, `after` and
    /// `lose`, in order.
    pub additive: Vec<Ranked<'a>>,
    pub gaps: Gaps<'a>,
    /// Whether these are a set of rules, and no level.
    pub are_rules_only: bool,
}

/// What the declarations that could not be read may have held.
#[derive(Default)]
pub struct Gaps<'a> {
    /// `None` is a declaration that may have been of any kind.
    kinds: HashSet<Option<DeclKeyword>>,
    words: HashSet<&'a str>,
    /// A whole file is missing, and with it anything at all.
    lost_file: bool,
}

impl<'a> Gaps<'a> {
    pub fn may_hold(&self, kind: DeclKeyword) -> bool {
        self.lost_file || self.kinds.contains(&None) || self.kinds.contains(&Some(kind))
    }

    /// Whether nothing can be told of the board's shape.
    pub fn hide_the_board(&self) -> bool {
        self.kinds.contains(&Some(DeclKeyword::Board))
    }

    pub fn may_declare(&self, name: &str) -> bool {
        self.lost_file || self.words.contains(name)
    }

    fn add(&mut self, kind: Option<DeclKeyword>, words: &'a [Word]) {
        self.lost_file |= kind == Some(DeclKeyword::Use) || kind.is_none() && words.is_empty();
        self.kinds.insert(kind);
        self.words.extend(words.iter().map(|word| word.text.as_str()));
    }
}

/// Two declarations with one key cannot both hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Named(NameKind, &'a str),
    /// `var NAME = EXPR`, without a domain.
    StartValue(&'a str),
    Single(Single),
}

/// What a level has at most one of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Single {
    Title,
    About,
    Board,
    Goal,
    Grid,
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

/// `None` for a declaration that adds up, and replaces none.
fn key_of(decl: &Decl) -> Option<Key<'_>> {
    use DeclKind::*;
    match &decl.kind {
        Var { name, domain: None, .. } => Some(Key::StartValue(&name.text)),
        Piece(_)
        | Pieces(_)
        | Var { .. }
        | Enum { .. }
        | Def { .. }
        | Action { .. }
        | Move { .. } => declared_name(decl).map(|(kind, name)| Key::Named(kind, &name.text)),
        Title(_) => Some(Key::Single(Single::Title)),
        Goal(_) | GoalGrid(_) => Some(Key::Single(Single::Goal)),
        Grid(_) => Some(Key::Single(Single::Grid)),
        Board(_) => Some(Key::Single(Single::Board)),
        About(_) => Some(Key::Single(Single::About)),
        Expect(ast::Expect::Solutions(_)) => Some(Key::Single(Single::ExpectedSolutions)),
        Expect(ast::Expect::Cost(_) | ast::Expect::Unsolvable) => {
            Some(Key::Single(Single::ExpectedCost))
        }
        Tile { .. } | At { .. } | Start(_) | After(_) | Lose { .. } | Link { .. } | Look { .. } => {
            None
        }
        Use(_) | Level { .. } | Broken(_) => None,
    }
}

/// Whether one declaration, standing further in, would replace another whole.
pub fn replaces(inner: &Decl, outer: &Decl) -> bool {
    key_of(inner).is_some_and(|key| key_of(outer) == Some(key))
}

impl<'a> Gathered<'a> {
    pub fn new(program: &'a Program, level: &'a [Decl], findings: &mut Findings) -> Self {
        let mut gathered = Gathered::default();
        gathered.gaps.lost_file = program.is_partial;
        let mut keyed = Vec::new();
        for ranked in program
            .outline()
            .chain(level.iter().map(|decl| Ranked { decl, rank: 1 }))
        {
            match (&ranked.decl.kind, key_of(ranked.decl)) {
                (DeclKind::Expect(_), _) if !program.is_as_written() => {}
                (DeclKind::Broken(broken), _) => gathered.gaps.add(broken.kind, &broken.words),
                (_, Some(key)) => keyed.push((keyed.len(), key, ranked)),
                (_, None) => gathered.additive.push(ranked),
            }
        }
        gathered.note_broken_properties();

        keyed.sort_by_key(|(_, _, ranked)| ranked.rank);
        let mut winners: HashMap<Key, (usize, Ranked)> = HashMap::default();
        for (order, key, ranked) in keyed {
            match winners.get_mut(&key) {
                Some((_, earlier)) if earlier.rank == ranked.rank => {
                    findings.report(repeated(key, earlier.decl, ranked.decl));
                }
                Some((_, earlier)) => *earlier = ranked,
                None => drop(winners.insert(key, (order, ranked))),
            }
        }
        let mut in_order: Vec<_> = winners
            .iter()
            .map(|(key, (order, ranked))| (*order, *key, *ranked))
            .collect();
        in_order.sort_by_key(|(order, ..)| *order);
        for (_, key, ranked) in in_order {
            match key {
                Key::Named(NameKind::Move, _) => gathered.moves.push(ranked.decl),
                Key::Named(..) => gathered.named.push(ranked.decl),
                Key::Single(_) => gathered.singles.push(ranked),
                Key::StartValue(_) => gathered.start_value(ranked, &winners, findings),
            }
        }
        gathered.apply_settings(program, findings);
        gathered
    }

    fn note_broken_properties(&mut self) {
        for prop in self.additive.iter().flat_map(|ranked| props_of(ranked.decl)) {
            if let PropKind::Broken(words) = &prop.kind {
                self.gaps.add(Some(DeclKeyword::At), words);
            }
        }
    }

    /// Settles a `var NAME = EXPR` against the variable that it is for.
    fn start_value(
        &mut self,
        ranked: Ranked<'a>,
        winners: &HashMap<Key, (usize, Ranked)>,
        findings: &mut Findings,
    ) {
        let DeclKind::Var { name, value, .. } = &ranked.decl.kind else { return };
        match winners.get(&Key::Named(NameKind::Variable, &name.text)) {
            Some((_, var)) if var.rank < ranked.rank => drop(self.values.insert(&name.text, value)),
            Some((_, var)) if var.rank == ranked.rank => {
                findings.report(repeated(Key::StartValue(&name.text), var.decl, ranked.decl));
            }
            Some(_) => {}
            None if self.gaps.may_declare(&name.text) => findings.failed = true,
            None => {
                self.gaps.words.insert(&name.text);
                let vars = findings.candidates(winners.keys()).filter_map(|key| {
                    if let Key::Named(NameKind::Variable, var) = key { Some(*var) } else { None }
                });
                let error = Diagnostic::error(
                    Code::UnknownName,
                    name.span,
                    format!("the variable `{}` has no domain", name.text),
                );
                findings.report(match closest(&name.text, vars) {
                    Some(meant) => error.did_you_mean(meant),
                    None => error.help(format!(
                        "say which values it may take, as in `var {}: 0..9 = ...`",
                        name.text
                    )),
                });
            }
        }
    }

    fn apply_settings(&mut self, program: &'a Program, findings: &mut Findings) {
        let settable = |decl: &'a Decl| match &decl.kind {
            DeclKind::Var { name, .. } => Some(name.text.as_str()),
            DeclKind::Def { name, params, .. } if params.is_empty() => Some(name.text.as_str()),
            _ => None,
        };
        for setting in &program.settings {
            let name = setting.name.text.as_str();
            let here = || self.named.iter().copied().filter_map(settable);
            if here().any(|known| known == name) {
                self.values.insert(name, &setting.value);
            } else if !program
                .own_levels()
                .flatten()
                .any(|decl| settable(decl) == Some(name))
            {
                let message = format!(
                    "there is no variable, and no `def` without parameters, called `{name}`"
                );
                let error = Diagnostic::error(Code::UnknownName, setting.name.span, message);
                findings.report(match closest(name, here()) {
                    Some(meant) => error.did_you_mean(meant),
                    None => error.help(format!(
                        "declare `def {name} = ...` in the file, and use it in the rules"
                    )),
                });
            }
        }
    }
}

fn repeated(key: Key, first: &Decl, second: &Decl) -> Diagnostic {
    let place =
        |decl: &Decl| -> Span { declared_name(decl).map_or(decl.keyword, |(_, name)| name.span) };
    let given_twice = |what| (format!("the {what} is given twice"), "remove one");
    let (message, help) = match key {
        Key::Named(kind, name) => {
            (format!("the {} `{name}` is declared twice", kind.noun()), "rename one, or remove it")
        }
        Key::StartValue(name) => {
            (format!("`{name}` is given two start values"), "remove one; a level may give its own")
        }
        Key::Single(Single::Goal) => {
            ("there are two goals".into(), "join them into one with `and` or `or`")
        }
        Key::Single(Single::Grid) => {
            ("there are two grids".into(), "put each in a `level \"Name\" { ... }` of its own")
        }
        Key::Single(Single::Title) => given_twice("title"),
        Key::Single(Single::About) => ("there are two `about` texts".into(), "join them into one"),
        Key::Single(Single::Board) => (
            "the board is declared twice".into(),
            "give all its options in one line: `board diagonal wrap`",
        ),
        Key::Single(Single::ExpectedCost) => given_twice("expected cost"),
        Key::Single(Single::ExpectedSolutions) => given_twice("expected number of solutions"),
    };
    Diagnostic::clash(message, place(first), place(second)).help(help)
}
