//! What each name means, in one level and inside one block.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::locals::Local;
use super::node::poison;
use super::typer::{Frame, Global, OnDemand, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Severity, Span, closest};
use crate::language::check::builtin::{BuiltIn, Role};
use crate::language::check::findings::Findings;
use crate::language::check::gather::{Gathered, declared_name};
use crate::language::check::mention::{NameKind, Referent, type_in_words};
use crate::language::check::tags::{TagTable, owned_props};
use crate::language::model::{Action, Def, Domain, Enum, Expr, ExprKind, Name, Rules, Type, Value};
use crate::language::syntax::ast::{Decl, DeclKind, PropKind, Word};
use crate::language::syntax::spelt_out;

pub fn name(word: &Word) -> Name {
    Name { text: word.text.clone(), span: word.span }
}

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
        for &number in &tags.reserved {
            typer.declare(tags.tags[number].name, Global::Tag(number));
        }
        for (prop, of_links) in gathered.additive.iter().flat_map(|ranked| owned_props(ranked.decl))
        {
            if let PropKind::Attribute { name, .. } | PropKind::Required { name, .. } = &prop.kind {
                typer.attribute_entry(tags.number(name, of_links)).written.push(prop);
            }
        }
        for decl in gathered.named.iter() {
            typer.declare_named(decl);
        }
        typer
    }

    fn declare_named(&mut self, decl: &'a Decl) {
        let Some((kind, word)) = declared_name(decl) else { return };
        fn add<T>(list: &mut Vec<T>, item: T) -> usize {
            list.push(item);
            list.len() - 1
        }
        self.mention(word.span, kind, word.span, None);
        let rules = &mut self.rules;
        let global = match &decl.kind {
            DeclKind::Piece(_) => Global::Piece(add(&mut rules.pieces, name(word))),
            DeclKind::Pieces(group) => {
                self.has_limit.push(group.limit.is_some());
                Global::Group(add(&mut rules.groups, name(word)))
            }
            DeclKind::Var { .. } => {
                self.vars.push(OnDemand::new(decl));
                Global::Var(add(&mut rules.vars, name(word)))
            }
            DeclKind::Def { .. } => {
                self.defs.push(OnDemand::new(decl));
                Global::Def(add(&mut rules.defs, Def { name: name(word), body: poison(word.span) }))
            }
            DeclKind::Enum { members, .. } => {
                let values = members.iter().map(|member| member.text.clone()).collect();
                let number = add(&mut rules.enums, Enum { name: name(word), values });
                for (index, member) in members.iter().enumerate() {
                    self.declare(member, Global::EnumValue(number, index));
                }
                Global::Enum(number)
            }
            DeclKind::Action { .. } => {
                self.actions.push(OnDemand::new(decl));
                self.action_numbers.insert(
                    &word.text,
                    add(&mut rules.actions, Action { name: name(word), body: Vec::new() }),
                );
                return self.findings.expect_use(word, "action");
            }
            _ => unreachable!("`Gathered::named` holds no {}", kind.noun()),
        };
        self.declare(word, global);
    }

    fn declare(&mut self, word: &'a Word, global: Global) {
        let text = word.text.as_str();
        if BuiltIn::is_reserved(text) {
            let help = if text == "wall" && matches!(global, Global::Tag(_)) {
                "to make a wall, write `tile '#' wall`"
            } else {
                "choose another name"
            };
            return self.report(
                Diagnostic::error(Code::ReservedName, word.span, format!("`{text}` is built in"))
                    .help(help),
            );
        }
        if let Some((earlier, span)) = self.declared(text) {
            let message = format!(
                "`{text}` names both {} and {}",
                earlier.kind().with_article(),
                global.kind().with_article()
            );
            self.report(Diagnostic::clash(message, span, word.span).help("rename one of them"));
            self.globals.remove(text);
            self.ambiguous.insert(text);
        } else {
            self.globals.insert(text, (global, word.span));
        }
        if !matches!(global, Global::EnumValue(..)) {
            self.findings.expect_use(word, global.kind().noun());
        }
    }

    /// Runs `inside` with no locals in sight.
    pub fn in_new_frame<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.frame);
        let result = inside(self);
        self.frame = outer;
        result
    }

    /// Brings a local into sight.
    pub fn bind(&mut self, word: &'a Word, ty: Type) {
        self.mention(word.span, NameKind::Local, word.span, Some(&ty));
        self.frame.locals.push(Local::new(&word.text, word.span, ty));
    }

    /// Notes what the local that was bound last goes through.
    pub fn note_domain(&mut self, domain: &Domain) {
        if let Domain::Values(Expr { kind: ExprKind::Constant(Value::Set(set)), .. }) = domain
            && let Some(local) = self.frame.locals.last_mut()
        {
            local.values = Some(set.clone());
        }
    }

    pub fn local(&self, name: &str) -> Option<usize> {
        self.frame.locals.find(name)
    }

    /// What a name stands for outside any block, and where that is declared.
    pub fn declared(&self, name: &str) -> Option<(Global, Span)> {
        self.globals.get(name).copied().or_else(|| {
            let tag = self.tags.find(name).filter(|_| !self.ambiguous.contains(name))?;
            Some((Global::Tag(tag), self.tags.tags[tag].name.span))
        })
    }

    /// The global of this name, unless a local hides it.
    pub fn global(&self, name: &str) -> Option<(Global, Span)> {
        self.declared(name).filter(|_| self.local(name).is_none())
    }

    /// Notes for editors that the name at `span` stands for what is declared at `at`.
    pub fn mention(&mut self, span: Span, kind: NameKind, at: Span, ty: Option<&Type>) {
        let words = |ty| type_in_words(ty, &self.rules.enums);
        self.findings
            .mention(span, || Referent::Declared { kind, at, ty: ty.map(words) });
    }

    /// A mention that counts as a use of what is declared at `at`.
    pub fn refer(&mut self, span: Span, kind: NameKind, at: Span, ty: Option<&Type>) {
        self.findings.clear(at);
        self.mention(span, kind, at, ty);
    }

    /// The built-in that the name at `span` stands for, if it has one of these roles.
    pub fn built_in(&mut self, roles: &[Role], name: &str, span: Span) -> Option<&'static BuiltIn> {
        let built_in = BuiltIn::find(roles, name)?;
        self.findings.mention(span, || Referent::BuiltIn(built_in));
        if let Some(need) = built_in.needs {
            self.require(need, &format!("`{name}`"), span);
        }
        Some(built_in)
    }

    /// True if a broken declaration or statement may have declared the name.
    pub fn is_excused(&mut self, name: &str) -> bool {
        let excused = self.gathered.gaps.may_declare(name)
            || self.ambiguous.contains(name)
            || self.frame.unread.contains(name);
        self.findings.failed |= excused;
        excused
    }

    /// Reports a name that means nothing. "Did you mean" also offers built-ins of these roles.
    pub fn unknown(&mut self, name: &str, span: Span, roles: &[Role], help: String) -> Expr {
        if self.is_excused(name) {
            return poison(span);
        }
        let mut known: Vec<&str> = self.findings.candidates(self.globals.keys()).copied().collect();
        let tags = self.findings.candidates(self.tags.numbers.keys()).copied();
        known.extend(tags.filter(|tag| self.declared(tag).is_some()));
        known.sort_unstable();
        let lattice = self.rules.lattice;
        let is_offered = |built_in: &&BuiltIn| {
            roles.contains(&built_in.role) && built_in.needs.is_none_or(|need| need.is_met(lattice))
        };
        let known = self
            .findings
            .candidates(self.frame.locals.names())
            .chain(known)
            .chain(BuiltIn::all().filter(is_offered).map(|built_in| built_in.name));
        let compass = ["north", "east", "south", "west", "true", "false"];
        let vertical = [("up", "U"), ("down", "D")]
            .into_iter()
            .find(|(word, _)| lattice.has_floors && word.eq_ignore_ascii_case(name));
        let meant = (vertical.map(|(_, dir)| dir))
            .or_else(|| matches!(name, "len" | "length").then_some("count"))
            .or_else(|| spelt_out(name))
            .or_else(|| closest(name, known))
            .or_else(|| spelt_out(closest(name, compass)?));
        let error =
            Diagnostic::error(Code::UnknownName, span, format!("nothing is called `{name}`"))
                .label("not declared");
        let error = match meant {
            _ if self.action_numbers.contains_key(name) => {
                error.help(format!("`{name}` is an action; run it as a statement, `{name}()`"))
            }
            Some(meant) => error.did_you_mean(meant),
            // With no grid, all that a level can bring to its rules is declarations.
            None if self.gathered.are_rules_only && self.rules.is_boardless => {
                let help =
                    format!("each file that uses these rules must declare it: `def {name} = ...`");
                Diagnostic { severity: Severity::Warning, ..error.help(help) }
            }
            None => error.help(help),
        };
        self.fail(error)
    }
}
