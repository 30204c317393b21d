//! What each name means, in one level and inside one block.

use foldhash::HashMap;

use super::routine::Signature;
use crate::check::blueprint::VarLine;
use crate::check::findings::{Findings, clash};
use crate::check::gather::{Gathered, name_of};
use crate::check::tags::{TagTable, props_of};
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Action, Def, Enum, Expr, ExprKind, Name, Rules, Scalar, Type, Value};
use crate::syntax::ast::{Decl, DeclKind, Prop, PropKind, Word};
use crate::syntax::spelt_out;

pub const BUILT_IN_VALUES: [&str; 3] = ["rows", "cols", "wall"];

pub struct Typer<'a> {
    pub gathered: &'a Gathered<'a>,
    pub tags: &'a TagTable<'a>,
    pub findings: &'a mut Findings,
    pub rules: Rules,
    pub globals: HashMap<&'a str, (Global, Span)>,
    pub action_numbers: HashMap<&'a str, usize>,
    /// These are typed when first needed, as declarations come in any order.
    pub defs: Vec<(&'a Decl, Progress<Signature>)>,
    pub actions: Vec<(&'a Decl, Progress<Signature>)>,
    pub vars: Vec<(&'a Decl, Progress<VarLine>)>,
    /// For each tag, the properties that give it a value or a type here.
    pub attributes: Vec<(Vec<&'a Prop>, Progress<Type>)>,
    pub frame: Frame<'a>,
    /// How deep the typer has recursed, through defs too.
    pub depth: usize,
    /// A `start` or `holds` had an error, so a piece may seem to have no place.
    pub lost_a_start: bool,
}

#[derive(Clone)]
pub enum Progress<T> {
    Waiting,
    Running,
    Done(T),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Global {
    Piece(usize),
    Group(usize),
    Var(usize),
    Enum(usize),
    EnumValue(usize, usize),
    Def(usize),
    Tag(usize),
}

impl Global {
    pub fn kind(self) -> &'static str {
        match self {
            Global::Piece(_) => "piece",
            Global::Group(_) => "group",
            Global::Var(_) => "variable",
            Global::Enum(_) => "enum",
            Global::EnumValue(..) => "enum value",
            Global::Def(_) => "def",
            Global::Tag(_) => "tag",
        }
    }
}

/// The inside of one def, action, move or condition.
#[derive(Default)]
pub struct Frame<'a> {
    pub locals: Vec<Local<'a>>,
    pub loops: usize,
    /// The names in statements that could not be read, any of which may be a local.
    pub unread: Vec<&'a str>,
}

pub struct Local<'a> {
    pub name: &'a str,
    pub span: Span,
    pub ty: Type,
}

pub fn name(word: &Word) -> Name {
    Name { text: word.text.clone(), span: word.span }
}

/// Stands for what failed to check, and fits anywhere.
pub fn poison(span: Span) -> Expr {
    constant(Scalar::Bool(false), Type::Never, span)
}

pub fn constant(value: Scalar, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::Constant(Value::Scalar(value)), ty, span }
}

impl<'a> Typer<'a> {
    pub fn new(
        gathered: &'a Gathered<'a>,
        tags: &'a TagTable<'a>,
        findings: &'a mut Findings,
    ) -> Self {
        let mut typer = Typer {
            gathered,
            tags,
            findings,
            rules: Rules::default(),
            globals: HashMap::default(),
            action_numbers: HashMap::default(),
            defs: Vec::new(),
            actions: Vec::new(),
            vars: Vec::new(),
            attributes: vec![(Vec::new(), Progress::Waiting); tags.tags.len()],
            frame: Frame::default(),
            depth: 0,
            lost_a_start: false,
        };
        for (number, tag) in tags.tags.iter().enumerate() {
            typer.rules.tags.push(name(tag.name));
            typer.declare(tag.name, Global::Tag(number));
        }
        for prop in gathered.rest.iter().flat_map(|ranked| props_of(ranked.decl)) {
            if let PropKind::Attribute { name, .. } | PropKind::Required { name, .. } = &prop.kind {
                typer.attributes[tags.numbers[name.text.as_str()]].0.push(prop);
            }
        }
        gathered.named.iter().for_each(|decl| typer.declare_named(decl));
        typer
    }

    fn declare_named(&mut self, decl: &'a Decl) {
        let Some(word) = name_of(decl) else { return };
        fn add<T>(list: &mut Vec<T>, item: T) -> usize {
            list.push(item);
            list.len() - 1
        }
        let rules = &mut self.rules;
        let global = match &decl.kind {
            DeclKind::Piece(_) => Global::Piece(add(&mut rules.pieces, name(word))),
            DeclKind::Pieces(_) => Global::Group(add(&mut rules.groups, name(word))),
            DeclKind::Var { .. } => {
                self.vars.push((decl, Progress::Waiting));
                Global::Var(add(&mut rules.vars, name(word)))
            }
            DeclKind::Def { .. } => {
                self.defs.push((decl, Progress::Waiting));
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
            _ => {
                self.actions.push((decl, Progress::Waiting));
                self.action_numbers.insert(
                    &word.text,
                    add(&mut rules.actions, Action { name: name(word), body: Vec::new() }),
                );
                return self.expect_use(word, "action");
            }
        };
        self.declare(word, global);
    }

    fn declare(&mut self, word: &'a Word, global: Global) {
        let text = word.text.as_str();
        if BUILT_IN_VALUES.contains(&text) {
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
        if let Some((earlier, span)) = self.globals.insert(text, (global, word.span)) {
            let message = format!(
                "`{text}` names both {} and {}",
                article(earlier.kind()),
                article(global.kind())
            );
            self.report(clash(message, span, word.span).help("rename one of them"));
            self.globals.remove(text);
            self.frame.unread.push(text);
        }
        if !matches!(global, Global::EnumValue(..)) {
            self.expect_use(word, global.kind());
        }
    }

    /// Warns about a name, unless something turns out to use it.
    pub fn expect_use(&mut self, word: &Word, kind: &str) {
        let name = &word.text;
        self.findings.mention(word.span, word.span, || format!("{kind} `{name}`"));
        if !name.starts_with('_') {
            self.findings.suspect(word.span, || {
                Diagnostic::warning(
                    Code::Unused,
                    word.span,
                    format!("nothing uses the {kind} `{name}`"),
                )
                .help(format!(
                    "use it in a rule or remove it; to keep it unused, call it `_{name}`"
                ))
            });
        }
    }

    pub fn report(&mut self, error: Diagnostic) {
        self.findings.report(error);
    }

    pub fn fail(&mut self, error: Diagnostic) -> Expr {
        let span = error.label.span;
        self.report(error);
        poison(span)
    }

    /// Runs `inside` with no locals in sight.
    pub fn in_new_frame<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let fresh = Frame { unread: self.frame.unread.clone(), ..Frame::default() };
        let outer = std::mem::replace(&mut self.frame, fresh);
        let result = inside(self);
        self.frame = outer;
        result
    }

    pub fn bind(&mut self, word: &'a Word, ty: Type) {
        let about =
            (self.findings.detail == crate::check::Detail::Editing).then(|| self.describe(&ty));
        self.findings.mention(word.span, word.span, || {
            format!("`{}`: {}", word.text, about.unwrap_or_default())
        });
        self.frame.locals.push(Local { name: &word.text, span: word.span, ty });
    }

    pub fn local(&self, name: &str) -> Option<usize> {
        self.frame.locals.iter().rposition(|local| local.name == name)
    }

    /// The global of this name, unless a local hides it.
    pub fn global(&self, name: &str) -> Option<(Global, Span)> {
        self.globals.get(name).copied().filter(|_| self.local(name).is_none())
    }

    /// Notes that the name at `span` uses what is declared at `declared`.
    pub fn refer(&mut self, span: Span, declared: Span, kind: &str, name: &str, ty: Option<&Type>) {
        self.findings.clear(declared);
        if self.findings.detail == crate::check::Detail::Editing {
            let ty = ty.map_or(String::new(), |ty| format!(": {}", self.describe(ty)));
            self.findings
                .mention(span, declared, || format!("{kind} `{name}`{ty}").trim_start().to_owned());
        }
    }

    /// True if a broken declaration or statement may have declared the name.
    pub fn is_excused(&mut self, name: &str) -> bool {
        let excused = self.gathered.gaps.may_declare(name) || self.frame.unread.contains(&name);
        self.findings.failed |= excused;
        excused
    }

    /// `others` are further candidates for "did you mean".
    pub fn unknown(&mut self, name: &str, span: Span, others: &[&str], help: String) -> Expr {
        if self.is_excused(name) {
            return poison(span);
        }
        let mut known: Vec<&str> = self.findings.candidates(self.globals.keys()).copied().collect();
        known.sort_unstable();
        let known = self
            .frame
            .locals
            .iter()
            .map(|local| local.name)
            .chain(known)
            .chain(others.iter().copied());
        let compass = ["north", "east", "south", "west", "true", "false"];
        let meant = spelt_out(name)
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
            None => error.help(help),
        };
        self.fail(error)
    }
}

pub fn article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e']) { "an" } else { "a" })
}
