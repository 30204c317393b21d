//! Checks `look` lines, and keeps what they say.

use csscolorparser::NAMED_COLORS;
use foldhash::HashSet;

use super::typer::{Global, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest, either};
use crate::language::check::palette::{Palette, overlaps};
use crate::language::check::program::Ranked;
use crate::language::model::{Colour, Look, Looks, Scalar, Shape, Subject, Symbol, Type};
use crate::language::syntax::ast::{DeclKind, LookProp, LookTarget, Spanned, TileSymbols, Word};

/// What a `look` is for.
#[derive(Clone)]
struct Target {
    /// Where it is declared. `None` for symbols.
    declared: Option<Span>,
    subject: Subject,
    /// That of a variable or a def.
    ty: Option<Type>,
    span: Span,
}

impl Typer<'_> {
    pub fn looks(&mut self, palette: &Palette) {
        let mut claims = Vec::new();
        let mut lines = Vec::new();
        for &Ranked { decl, rank } in &self.gathered.additive {
            let DeclKind::Look { targets, props } = &decl.kind else { continue };
            let targets: Vec<Target> = targets
                .iter()
                .filter_map(|target| self.target(target, palette))
                .collect();
            let mut look = Look::default();
            for prop in props {
                let Some(name) = self.read_property(&prop.value, &mut look) else { continue };
                for target in &targets {
                    self.check_fit(target, prop, props);
                    let (low, high) = match &target.subject {
                        Subject::Symbols(range) => range.clone().into_inner(),
                        _ => (0, 0),
                    };
                    claims.push(((rank, name, target.declared), low, high, prop.span));
                }
            }
            lines.extend(
                targets
                    .into_iter()
                    .map(|target| (rank, (target.subject, look.clone()))),
            );
        }
        lines.sort_by_key(|(rank, _)| *rank);
        self.rules.looks = Looks::new(lines.into_iter().map(|(_, line)| line).collect());
        self.clear_attributes_with_looks();
        for ((_, name, _), first, second) in overlaps(claims) {
            let error =
                Diagnostic::clash(format!("`{name}` is set twice for one thing"), first, second);
            self.report(error.help("remove one; a level may give its own"));
        }
    }

    fn target(&mut self, written: &LookTarget, palette: &Palette) -> Option<Target> {
        let word = match written {
            LookTarget::Name(word) => word,
            LookTarget::Symbols(symbols) => return self.symbol_target(symbols, palette),
        };
        let Some((global, declared)) = self.global(&word.text) else {
            let help = "name a tag, a piece, a group, a variable, a `def` or an enum's value; \
                        or give a symbol in single quotes";
            self.unknown(&word.text, word.span, &[], help.into());
            return None;
        };
        let subject = match global {
            Global::Var(var) => Subject::Var(var),
            Global::Def(def) => Subject::Def(def),
            Global::Piece(piece) => Subject::Piece(piece),
            Global::Group(group) => Subject::Group(group),
            Global::Tag(tag) => Subject::Tag(tag),
            Global::EnumValue(number, value) => {
                Subject::EnumValue(Scalar::Enum(number as u32, value as u32))
            }
            Global::Enum(_) => {
                let error = Diagnostic::error(Code::BadLook, word.span, "a whole enum has no look");
                self.report(error.help("give each of its values one"));
                return None;
            }
        };
        let mut ty = None;
        match subject {
            Subject::Var(_) | Subject::Def(_) => ty = Some(self.name(&word.text, word.span).ty),
            Subject::EnumValue(_) => drop(self.name(&word.text, word.span)),
            _ => self.refer(word.span, global.kind(), declared, None),
        }
        Some(Target { declared: Some(declared), subject, ty, span: word.span })
    }

    fn symbol_target(&mut self, written: &TileSymbols, palette: &Palette) -> Option<Target> {
        let (TileSymbols::One(first) | TileSymbols::Range(first, _)) = written else { return None };
        let symbols = self.symbols(written)?.into_inner();
        let symbol = Symbol::new(&first.text);
        if symbols.0 < symbols.1
            || symbol == Symbol::BLANK
            || palette.properties(symbols.0).is_some()
        {
            self.findings.clear(first.span);
        } else {
            self.findings.suspect(first.span, || {
                let message =
                    format!("no tile is declared for `{symbol}`, so this look shows nowhere");
                Diagnostic::warning(Code::UnknownSymbol, first.span, message).help(format!(
                    "declare it, as in `tile {}`, or remove the look",
                    symbol.quoted()
                ))
            });
        }
        let subject = Subject::Symbols(symbols.0..=symbols.1);
        Some(Target { declared: None, subject, ty: None, span: first.span })
    }

    /// An attribute is of use if its values have looks.
    fn clear_attributes_with_looks(&mut self) {
        let mut enums = HashSet::default();
        for (subject, _) in self.rules.looks.lines() {
            if let Subject::EnumValue(Scalar::Enum(number, _)) = subject {
                enums.insert(*number as usize);
            }
        }
        for tag in self.written_attributes() {
            if let Type::Enum(number) = self.attribute_type(tag).member()
                && enums.contains(number)
            {
                self.findings.clear(self.tags.tags[tag].name.span);
            }
        }
    }

    /// Adds a property to a look. Returns its name, unless it has an error.
    fn read_property(&mut self, prop: &LookProp, look: &mut Look) -> Option<&'static str> {
        let (name, given) = match prop {
            LookProp::Colour(word) => {
                ("color", colour(word).map(|colour| look.colour = Some(colour)))
            }
            LookProp::Shape(word) => ("shape", shape(word).map(|shape| look.shape = Some(shape))),
            LookProp::Label(word) => {
                look.label = Some(word.text.as_str().into());
                ("label", Ok(()))
            }
            LookProp::Hidden => {
                look.is_hidden = true;
                ("hidden", Ok(()))
            }
            LookProp::Broken => return None,
        };
        given.map(|()| name).map_err(|error| self.report(*error)).ok()
    }

    /// `all` are the properties of the same line.
    fn check_fit(&mut self, target: &Target, prop: &Spanned<LookProp>, all: &[Spanned<LookProp>]) {
        let is_shape =
            |prop: &LookProp, name| matches!(prop, LookProp::Shape(shape) if shape.text == name);
        let cells = Type::list_of(Type::Cell);
        let numbers = Type::list_of(Type::Int);
        let (message, help) = match (&prop.value, &target.ty, &target.subject) {
            (LookProp::Hidden, _, Subject::Var(_)) | (_, Some(Type::Never), _) => return,
            (shape, ty, _) if is_shape(shape, "line") && *ty != Some(cells) => (
                "a `line` goes through a list of cells, and this is not one".into(),
                "give it to a variable or a `def` that is a list of cells, or choose another shape",
            ),
            (shape, ty, _) if is_shape(shape, "bars") && *ty != Some(numbers.clone()) => (
                "`bars` show a list of numbers, and this is not one".into(),
                "give them to a variable or a `def` that is a list of numbers, or choose another shape",
            ),
            (_, None, _) => return,
            (_, Some(ty), _) if matches!(ty.member(), Type::Cell | Type::Piece) => return,
            (LookProp::Colour(_) | LookProp::Hidden, Some(ty), _) if *ty == numbers => return,
            (_, Some(ty), _)
                if *ty == numbers && all.iter().any(|prop| is_shape(&prop.value, "bars")) =>
            {
                return;
            }
            (_, Some(ty), _) => (
                format!("this is {}, which has no place on the board", self.describe(ty)),
                "a look is for cells; a list of numbers may have `shape bars`, and any variable `hidden`",
            ),
        };
        self.report(Diagnostic::error(Code::BadLook, target.span, message).help(help));
    }
}

fn colour(word: &Word) -> Result<Colour, Box<Diagnostic>> {
    let is_code = |digits: &str| {
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let text = word.text.as_str();
    let names = || NAMED_COLORS.keys().map(|name| name.as_str());
    let is_allowed =
        text.strip_prefix('#').is_some_and(is_code) || NAMED_COLORS.contains_key(text.into());
    if let Some(parsed) = csscolorparser::parse(text).ok().filter(|_| is_allowed) {
        let [red, green, blue, _] = parsed.to_rgba8();
        return Ok(Colour([red, green, blue]));
    }
    let error =
        Diagnostic::error(Code::BadLook, word.span, format!("there is no colour \"{text}\""));
    Err(Box::new(match closest(text, names()) {
        _ if is_code(text) => error.did_you_mean(&format!("\"#{text}\"")),
        Some(meant) => error.did_you_mean(&format!("\"{meant}\"")),
        None => error.help(
            "write a CSS colour name such as \"teal\", or a code such as \"#c60\" or \"#cc6600\"",
        ),
    }))
}

fn shape(word: &Word) -> Result<Shape, Box<Diagnostic>> {
    let text = word.text.as_str();
    let names = Shape::ALL.map(Shape::name);
    Shape::from_name(text).ok_or_else(|| {
        let message = format!("there is no shape `{text}`");
        let error = Diagnostic::error(Code::BadLook, word.span, message);
        Box::new(match closest(text, names) {
            _ if text == "circle" => error.did_you_mean("disc"),
            Some(meant) => error.did_you_mean(meant),
            None => error.help(format!("write {}", either(names.map(|name| format!("`{name}`"))))),
        })
    })
}
