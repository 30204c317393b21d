//! Declares every name of a level before anything is typed, so that their order does not matter.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::node::{name_of, poison};
use super::typer::{Frame, Global, GlobalDecl, OnDemand, Typer};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::builtin::BuiltIn;
use crate::language::check::findings::Findings;
use crate::language::check::gather::{Bearer, Gathered, TagTable, declared_name, props_of};
use crate::language::model::{Action, Def, Enum, Rules};
use crate::language::syntax::ast::{Decl, DeclKind, PropKind, Word};

impl<'a> Typer<'a> {
    /// Declares every name of the level, and types nothing yet.
    pub fn new(
        gathered: &'a Gathered<'a>,
        tags: &'a TagTable<'a>,
        findings: &'a mut Findings,
    ) -> Self {
        let mut typer = Typer {
            gathered,
            tags,
            findings,
            rules: Rules { tags: tags.names.clone(), ..Rules::default() },
            globals: HashMap::default(),
            ambiguous: HashSet::default(),
            action_numbers: HashMap::default(),
            has_limit: Vec::new(),
            defs: Vec::new(),
            actions: Vec::new(),
            vars: Vec::new(),
            attributes: BTreeMap::new(),
            frame: Frame::default(),
            depth: 0,
            lost_a_start: false,
        };
        typer.read_board_line();
        // Declaring these reports them.
        for &tag in &tags.reserved {
            typer.declare(tags.tags[tag].name, Global::Tag(tag));
        }
        for ranked in &gathered.additive {
            typer.note_attributes(ranked.decl);
        }
        for decl in &gathered.named {
            typer.declare_named(decl);
        }
        typer
    }

    /// Files each property that gives an attribute a value or a type under that attribute.
    fn note_attributes(&mut self, decl: &'a Decl) {
        for prop in props_of(decl) {
            if let PropKind::Attribute { name, .. } | PropKind::Required { name, .. } = &prop.kind {
                let tag = self.tags.number(name, Bearer::of(decl));
                self.attribute_entry(tag).written.push(prop);
            }
        }
    }

    /// Gives a declaration its number in the rules. The body of a def or an action comes later.
    fn declare_named(&mut self, decl: &'a Decl) {
        let Some((kind, word)) = declared_name(decl) else { return };
        self.mention(word.span, kind, word.span, None);
        let name = name_of(word);
        let rules = &mut self.rules;
        let global = match &decl.kind {
            DeclKind::Piece(_) => Global::Piece(append(&mut rules.pieces, name)),
            DeclKind::Pieces(group) => {
                self.has_limit.push(group.limit.is_some());
                Global::Group(append(&mut rules.groups, name))
            }
            DeclKind::Var { .. } => {
                self.vars.push(OnDemand::new(decl));
                Global::Var(append(&mut rules.vars, name))
            }
            DeclKind::Def { .. } => {
                self.defs.push(OnDemand::new(decl));
                Global::Def(append(&mut rules.defs, Def { name, body: poison(word.span) }))
            }
            DeclKind::Enum { members, .. } => {
                let values = members.iter().map(|member| member.text.clone()).collect();
                let number = append(&mut rules.enums, Enum { name, values });
                for (index, member) in members.iter().enumerate() {
                    self.declare(member, Global::EnumValue { number, index });
                }
                Global::Enum(number)
            }
            DeclKind::Action { .. } => {
                self.actions.push(OnDemand::new(decl));
                let number = append(&mut rules.actions, Action { name, body: Vec::new() });
                self.action_numbers.insert(&word.text, number);
                self.findings.expect_use(word, "action");
                return;
            }
            _ => unreachable!("`Gathered::named` holds no {}", kind.noun()),
        };
        self.declare(word, global);
    }

    /// Brings a global into sight, unless its name is taken.
    fn declare(&mut self, word: &'a Word, global: Global) {
        let name = word.text.as_str();
        if BuiltIn::is_reserved(name) {
            self.report(reserved_name(word, global));
            return;
        }
        if let Some(earlier) = self.declared(name) {
            let first = earlier.global.kind().with_article();
            let second = global.kind().with_article();
            let message = format!("`{name}` names both {first} and {second}");
            self.report(
                Diagnostic::clash(message, earlier.at, word.span).help("rename one of them"),
            );
            self.globals.remove(name);
            self.ambiguous.insert(name);
        } else {
            self.globals.insert(name, GlobalDecl { global, at: word.span });
        }
        // A variable may take a value that no rule names.
        if !matches!(global, Global::EnumValue { .. }) {
            self.findings.expect_use(word, global.kind().noun());
        }
    }
}

/// Pushes an item, and returns its index.
fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

fn reserved_name(word: &Word, global: Global) -> Diagnostic {
    let name = &word.text;
    let help = if name == "wall" && matches!(global, Global::Tag(_)) {
        "to make a wall, write `tile '#' wall`"
    } else {
        "choose another name"
    };
    Diagnostic::error(Code::ReservedName, word.span, format!("`{name}` is built in")).help(help)
}
