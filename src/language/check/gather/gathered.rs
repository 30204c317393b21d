//! The declarations that hold in one level, once what is further in has won.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::broken::BrokenDecls;
use super::overriding::OverrideKey;
use super::tags::props_of;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::language::check::findings::Findings;
use crate::language::check::load::{Program, Ranked};
use crate::language::check::mention::NameKind;
use crate::language::syntax::ast::{Decl, DeclKeyword, DeclKind, Expr, PropKind, Setting, Word};

/// One level's declarations, sorted by how they are typed.
#[derive(Default)]
pub struct Gathered<'a> {
    /// Pieces, groups, variables, enums, defs and actions, in order.
    pub named: Vec<&'a Decl>,
    pub moves: Vec<&'a Decl>,
    /// By name: what replaces a variable's start value or, from `--set`, a def's body.
    values: HashMap<&'a str, &'a Expr>,
    /// The board, the goal, the grids and the `expect` lines that won.
    pub singles: Vec<Ranked<'a>>,
    /// What adds up, or is settled later: `tile`, `edge`, `at`, `start`, `link`, `look`, `after`,
    /// `lose` and the other `expect` lines, in order.
    pub additive: Vec<Ranked<'a>>,
    pub broken: BrokenDecls<'a>,
    /// Whether these are a set of rules, and no level.
    pub are_rules_only: bool,
}

/// A declaration that one further in may replace.
#[derive(Clone, Copy)]
struct Contender<'a> {
    key: OverrideKey<'a>,
    ranked: Ranked<'a>,
    /// Its place among the contenders. A winner takes the place of what it replaces, so that
    /// overriding changes neither the order of the moves nor which piece is the player.
    order: usize,
}

/// The contender that holds, for each key.
type Winners<'a> = HashMap<OverrideKey<'a>, Contender<'a>>;

impl<'a> Gathered<'a> {
    /// Gathers the program's shared declarations, and those of one `level`.
    pub fn new(program: &'a Program, level: &'a [Decl], findings: &mut Findings) -> Self {
        let mut gathered = Gathered::default();
        if program.is_partial {
            gathered.broken.add_lost_file();
        }
        let mut contenders = Vec::new();
        for ranked in program.outline().chain(level.iter().map(Ranked::in_level)) {
            match (&ranked.decl.kind, OverrideKey::of(ranked.decl)) {
                (DeclKind::Expect(_), _) if !program.is_as_written() => {}
                (DeclKind::Broken(broken), _) => gathered.broken.add(broken.kind, &broken.words),
                (_, Some(key)) => {
                    contenders.push(Contender { key, ranked, order: contenders.len() });
                }
                (_, None) => gathered.additive.push(ranked),
            }
        }
        gathered.note_broken_properties();
        gathered.add_winners(&pick_winners(contenders, findings), findings);
        for setting in &program.settings {
            gathered.apply_setting(setting, program, findings);
        }
        gathered
    }

    /// The start value of a variable or the body of a def: `written`, unless something replaces it.
    pub fn value_of(&self, name: &Word, written: &'a Expr) -> &'a Expr {
        self.values.get(name.text.as_str()).copied().unwrap_or(written)
    }

    fn note_broken_properties(&mut self) {
        for prop in self.additive.iter().flat_map(|ranked| props_of(ranked.decl)) {
            if let PropKind::Broken(words) = &prop.kind {
                self.broken.add(Some(DeclKeyword::At), words);
            }
        }
    }

    fn add_winners(&mut self, winners: &Winners<'a>, findings: &mut Findings) {
        let mut in_order: Vec<Contender> = winners.values().copied().collect();
        in_order.sort_by_key(|winner| winner.order);
        for Contender { key, ranked, .. } in in_order {
            match key {
                OverrideKey::Named(NameKind::Move, _) => self.moves.push(ranked.decl),
                OverrideKey::Named(..) => self.named.push(ranked.decl),
                OverrideKey::Single(_) => self.singles.push(ranked),
                OverrideKey::StartValue(_) => self.add_start_value(ranked, winners, findings),
            }
        }
    }

    /// Settles a `var NAME = EXPR` against the variable that it is for.
    fn add_start_value(&mut self, line: Ranked<'a>, winners: &Winners, findings: &mut Findings) {
        let DeclKind::Var { name, value, .. } = &line.decl.kind else { return };
        let Some(var) = winners.get(&OverrideKey::Named(NameKind::Variable, &name.text)) else {
            return self.report_missing_domain(name, winners, findings);
        };
        match line.rank.cmp(&var.ranked.rank) {
            Ordering::Greater => {
                self.values.insert(&name.text, value);
            }
            Ordering::Equal => {
                findings
                    .report(OverrideKey::StartValue(&name.text).clash(var.ranked.decl, line.decl));
            }
            // The variable is declared anew further in, with a start value of its own.
            Ordering::Less => {}
        }
    }

    fn report_missing_domain(
        &mut self,
        word: &'a Word,
        winners: &Winners,
        findings: &mut Findings,
    ) {
        let name = word.text.as_str();
        if self.broken.may_declare(name) {
            findings.failed = true;
            return;
        }
        // The uses of the variable are not to be reported as well.
        self.broken.add_name(name);
        if let Some(error) =
            belongs_to_pieces(word, winners.values().map(|winner| winner.ranked.decl))
        {
            return findings.report(error);
        }
        let vars = findings.candidates(winners.keys()).filter_map(|key| match key {
            OverrideKey::Named(NameKind::Variable, var) => Some(*var),
            _ => None,
        });
        let message = format!("the variable `{name}` has no domain");
        let error = Diagnostic::error(Code::UnknownName, word.span, message);
        findings.report(match closest(name, vars) {
            Some(meant) => error.did_you_mean(meant),
            None => {
                error.help(format!("say which values it may take, as in `var {name}: 0..9 = ...`"))
            }
        });
    }

    fn apply_setting(&mut self, setting: &'a Setting, program: &Program, findings: &mut Findings) {
        let name = setting.name.text.as_str();
        let is_target = |decl: &Decl| settable_name(decl) == Some(name);
        if self.named.iter().copied().any(is_target) {
            self.values.insert(name, &setting.value);
            return;
        }
        // It may be meant for another level.
        if program.own_levels().flatten().any(is_target) {
            return;
        }
        if let Some(error) = belongs_to_pieces(&setting.name, self.named.iter().copied()) {
            return findings.report(error);
        }
        let message =
            format!("there is no variable, and no `def` without parameters, called `{name}`");
        let error = Diagnostic::error(Code::UnknownName, setting.name.span, message);
        let settable = self.named.iter().copied().filter_map(settable_name);
        findings.report(match closest(name, settable) {
            Some(meant) => error.did_you_mean(meant),
            None => error
                .help(format!("declare `def {name} = ...` in the file, and use it in the rules")),
        });
    }
}

/// Keeps the innermost contender for each key, and reports any two that stand equally far in.
fn pick_winners<'a>(mut contenders: Vec<Contender<'a>>, findings: &mut Findings) -> Winners<'a> {
    contenders.sort_by_key(|contender| contender.ranked.rank);
    let mut winners = Winners::default();
    for contender in contenders {
        match winners.get_mut(&contender.key) {
            Some(earlier) if earlier.ranked.rank == contender.ranked.rank => {
                findings.report(contender.key.clash(earlier.ranked.decl, contender.ranked.decl));
            }
            Some(earlier) => earlier.ranked = contender.ranked,
            None => {
                winners.insert(contender.key, contender);
            }
        }
    }
    winners
}

/// The error for a new start value whose name is that of a variable in the block of some piece.
fn belongs_to_pieces<'a>(word: &Word, decls: impl Iterator<Item = &'a Decl>) -> Option<Diagnostic> {
    let blocks = decls.filter_map(|decl| match &decl.kind {
        DeclKind::Piece(piece) => Some(&piece.block),
        DeclKind::Pieces(group) => Some(&group.block),
        _ => None,
    });
    let name = &word.text;
    let vars = blocks.flat_map(|block| &block.vars);
    let var = vars
        .filter(|var| var.name.text == *name)
        .min_by_key(|var| var.name.span)?;
    let message =
        format!("`{name}` is a piece's variable, which only its block and `with` can start");
    let help = format!(
        "let its start value name a `def`, such as `first_{name}`, and give that the new value"
    );
    let error = Diagnostic::error(Code::UnknownName, word.span, message);
    Some(error.related(var.value.span, "its start value").help(help))
}

/// The name by which `--set` can give a declaration another value.
pub fn settable_name(decl: &Decl) -> Option<&str> {
    match &decl.kind {
        DeclKind::Var { name, .. } => Some(&name.text),
        DeclKind::Def { name, params, .. } if params.is_empty() => Some(&name.text),
        _ => None,
    }
}
