//! Declares every name of a level before anything is typed, so that their order does not matter.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::node::{name_of, poison};
use super::on_demand::OnDemand;
use super::piece_vars::{OwnedVar, PieceVars, SharedName};
use super::typer::{Frame, Global, GlobalDecl, InlinedSize, Typer};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::builtin::BuiltIn;
use crate::language::check::findings::Findings;
use crate::language::check::gather::{Bearer, Gathered, TagTable, declared_name, props_of};
use crate::language::check::mention::NameKind;
use crate::language::model::{Action, Def, Enum, Owner, Rules};
use crate::language::syntax::ast::{Decl, DeclKind, PieceBlock, PropKind, Word};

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
            maps: Vec::new(),
            piece_vars: PieceVars::default(),
            gate_numbers: HashMap::default(),
            gates_size: InlinedSize::default(),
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
        let is_map = matches!(decl.kind, DeclKind::Var { keys: Some(_), .. });
        self.mention(word.span, if is_map { NameKind::Map } else { kind }, word.span, None);
        let name = name_of(word);
        let rules = &mut self.rules;
        let global = match &decl.kind {
            DeclKind::Piece(piece) => {
                let number = append(&mut rules.pieces, name);
                self.piece_vars.groups.push(piece.group.as_ref());
                self.declare_block(Owner::Single(number), &piece.block);
                Global::Piece(number)
            }
            DeclKind::Pieces(group) => {
                let number = append(&mut rules.groups, name);
                self.has_limit.push(group.limit.is_some());
                self.declare_block(Owner::Group(number), &group.block);
                Global::Group(number)
            }
            DeclKind::Var { .. } if is_map => {
                self.maps.push(OnDemand::new(decl));
                Global::Map(append(&mut rules.maps, name))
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
                    self.mention(member.span, NameKind::EnumValue, member.span, None);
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

    /// Numbers the variables of a piece or a group. One name has one number in all blocks.
    fn declare_block(&mut self, owner: Owner, block: &'a PieceBlock) {
        let unread = block.broken.iter().map(|word| word.text.as_str());
        self.piece_vars.unread.extend(unread);
        for var in &block.vars {
            let word = &var.name;
            let piece_var = self.number_piece_var(word);
            if let Some(earlier) = self.piece_vars.in_block(owner, piece_var) {
                let message = format!("the variable `{}` is declared twice", word.text);
                let error = Diagnostic::clash(message, earlier.var.name.span, word.span);
                self.report(error.help("rename one, or remove it"));
                continue;
            }
            let table = &mut self.piece_vars;
            let line = append(&mut table.lines, OnDemand::new(OwnedVar { owner, piece_var, var }));
            table.names[piece_var].lines.push(line);
            table.by_owner.insert((owner, piece_var), line);
            self.findings.expect_use(word, "variable");
        }
    }

    fn number_piece_var(&mut self, word: &'a Word) -> usize {
        *self.piece_vars.numbers.entry(&word.text).or_insert_with(|| {
            self.piece_vars.names.push(SharedName::default());
            append(&mut self.rules.piece_vars, name_of(word))
        })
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
