//! The declarations that hold in one level, once what is further in has won.

use foldhash::{HashMap, HashSet};

use super::findings::{Findings, clash};
use super::program::{Program, Ranked};
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::syntax::ast::{Decl, DeclKeyword, DeclKind, Expect, Expr, Word};

#[derive(Default)]
pub struct Gathered<'a> {
    /// Pieces, groups, variables, enums, defs and actions, in order.
    pub named: Vec<&'a Decl>,
    pub moves: Vec<&'a Decl>,
    /// What replaces a variable's start value or, from `--set`, a def's body.
    pub values: HashMap<&'a str, &'a Expr>,
    /// The goal, the grid and the `expect` lines that won.
    pub singles: Vec<&'a Decl>,
    /// What adds up, or is settled later: `tile`, `at`, `start`, `after` and `lose`, in order.
    pub rest: Vec<Ranked<'a>>,
    pub gaps: Gaps<'a>,
}

/// What the declarations that could not be read may have held.
#[derive(Default)]
pub struct Gaps<'a> {
    kinds: HashSet<Option<DeclKeyword>>,
    words: HashSet<&'a str>,
    lost_file: bool,
}

impl<'a> Gaps<'a> {
    pub fn may_hold(&self, kind: DeclKeyword) -> bool {
        self.lost_file || self.kinds.contains(&None) || self.kinds.contains(&Some(kind))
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
    Named(&'static str, &'a str),
    StartValue(&'a str),
    Single(&'static str),
}

pub fn name_of(decl: &Decl) -> Option<&Word> {
    use DeclKind::*;
    match &decl.kind {
        Var { name, .. }
        | Enum { name, .. }
        | Def { name, .. }
        | Action { name, .. }
        | Move { name, .. } => Some(name),
        Piece(piece) => Some(&piece.name),
        Pieces(pieces) => Some(&pieces.name),
        _ => None,
    }
}

fn key_of(decl: &Decl) -> Option<Key<'_>> {
    let named = |kind| name_of(decl).map(|name| Key::Named(kind, &name.text));
    match &decl.kind {
        DeclKind::Var { name, domain: None, .. } => Some(Key::StartValue(&name.text)),
        DeclKind::Var { .. } => named("variable"),
        DeclKind::Piece(_) => named("piece"),
        DeclKind::Pieces(_) => named("group"),
        DeclKind::Enum { .. } => named("enum"),
        DeclKind::Def { .. } => named("def"),
        DeclKind::Action { .. } => named("action"),
        DeclKind::Move { .. } => named("move"),
        DeclKind::Title(_) => Some(Key::Single("title")),
        DeclKind::Goal(_) | DeclKind::GoalGrid(_) => Some(Key::Single("goal")),
        DeclKind::Grid(_) => Some(Key::Single("grid")),
        DeclKind::Expect(Expect::Solutions(_)) => Some(Key::Single("expected number of solutions")),
        DeclKind::Expect(_) => Some(Key::Single("expected cost")),
        _ => None,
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
        for ranked in program.outline().chain(level.iter().map(|decl| Ranked { decl, rank: 1 })) {
            match (&ranked.decl.kind, key_of(ranked.decl)) {
                (DeclKind::Expect(_), _) if !program.is_as_written() => {}
                (DeclKind::Broken(broken), _) => gathered.gaps.add(broken.kind, &broken.words),
                (_, Some(key)) => keyed.push((keyed.len(), key, ranked)),
                (_, None) => gathered.rest.push(ranked),
            }
        }
        gathered.note_broken_properties();

        keyed.sort_by_key(|(_, _, ranked)| ranked.rank);
        let mut winners: HashMap<Key, (usize, Ranked)> = HashMap::default();
        for (order, key, ranked) in keyed {
            match winners.get_mut(&key) {
                Some((_, earlier)) if earlier.rank == ranked.rank => {
                    findings.report(repeated(key, earlier.decl, ranked.decl))
                }
                Some((_, earlier)) => *earlier = ranked,
                None => drop(winners.insert(key, (order, ranked))),
            }
        }
        let mut in_order: Vec<_> =
            winners.iter().map(|(key, (order, ranked))| (*order, *key, *ranked)).collect();
        in_order.sort_by_key(|(order, ..)| *order);
        for (_, key, ranked) in in_order {
            match key {
                Key::Named("move", _) => gathered.moves.push(ranked.decl),
                Key::Named(..) => gathered.named.push(ranked.decl),
                Key::Single(_) => gathered.singles.push(ranked.decl),
                Key::StartValue(_) => gathered.start_value(ranked, &winners, findings),
            }
        }
        gathered.apply_settings(program, findings);
        gathered
    }

    fn note_broken_properties(&mut self) {
        for ranked in &self.rest {
            let (DeclKind::Tile { props, .. } | DeclKind::At { props, .. }) = &ranked.decl.kind
            else {
                continue;
            };
            for prop in props {
                if let crate::syntax::ast::PropKind::Broken(words) = &prop.kind {
                    self.gaps.add(Some(DeclKeyword::At), words);
                }
            }
        }
    }

    fn start_value(
        &mut self,
        ranked: Ranked<'a>,
        winners: &HashMap<Key, (usize, Ranked)>,
        findings: &mut Findings,
    ) {
        let DeclKind::Var { name, value, .. } = &ranked.decl.kind else { return };
        match winners.get(&Key::Named("variable", &name.text)) {
            Some((_, var)) if var.rank < ranked.rank => drop(self.values.insert(&name.text, value)),
            Some((_, var)) if var.rank == ranked.rank => {
                findings.report(repeated(Key::StartValue(&name.text), var.decl, ranked.decl));
            }
            Some(_) => {}
            None if self.gaps.may_declare(&name.text) => findings.failed = true,
            None => {
                self.gaps.words.insert(&name.text);
                let vars = findings.candidates(winners.keys()).filter_map(|key| {
                    if let Key::Named("variable", var) = key { Some(*var) } else { None }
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
            } else if !program.own_levels().flatten().any(|decl| settable(decl) == Some(name)) {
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
    let place = |decl: &Decl| -> Span { name_of(decl).map_or(decl.keyword, |name| name.span) };
    let (message, help) = match key {
        Key::Named(kind, name) => {
            (format!("the {kind} `{name}` is declared twice"), "rename one, or remove it")
        }
        Key::StartValue(name) => {
            (format!("`{name}` is given two start values"), "remove one; a level may give its own")
        }
        Key::Single("goal") => {
            ("there are two goals".into(), "join them into one with `and` or `or`")
        }
        Key::Single("grid") => {
            ("there are two grids".into(), "put each in a `level \"Name\" { ... }` of its own")
        }
        Key::Single(what) => (format!("the {what} is given twice"), "remove one"),
    };
    clash(message, place(first), place(second)).help(help)
}
