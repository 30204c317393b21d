//! Checks `look` lines.

use csscolorparser::NAMED_COLORS;

use super::typer::{Global, Stage, Typer};
use crate::check::palette::{Palette, overlaps};
use crate::check::program::Ranked;
use crate::diagnostic::{Code, Diagnostic, Span, closest, either};
use crate::model::{Symbol, Type};
use crate::syntax::ast::{DeclKind, LookProp, LookTarget, Spanned, TileSymbols, Word};

const SHAPES: [&str; 7] = ["fill", "square", "disc", "ring", "diamond", "line", "bars"];

/// What a `look` is for.
#[derive(Clone)]
struct Target {
    /// Where it is declared. `None` for symbols.
    declared: Option<Span>,
    /// Both ends of a range of `Symbol::number`s.
    symbols: (u32, u32),
    /// That of a variable or a def.
    ty: Option<Type>,
    global: Option<Global>,
    span: Span,
}

impl Typer<'_> {
    pub fn looks(&mut self, palette: &Palette) {
        let mut claims = Vec::new();
        for &Ranked { decl, rank } in &self.gathered.additive {
            let DeclKind::Look { targets, props } = &decl.kind else { continue };
            let targets: Vec<Target> =
                targets.iter().filter_map(|target| self.target(target, palette)).collect();
            for prop in props {
                let Some(name) = self.check_look(prop) else { continue };
                for target in &targets {
                    self.apply_look(target, prop, props);
                    let (low, high) = target.symbols;
                    claims.push(((rank, name, target.declared), low, high, prop.span));
                }
            }
        }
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
        let ty = match global {
            Global::Var(_) | Global::Def(_) => Some(self.name(&word.text, word.span).ty),
            Global::EnumValue(number, _) => {
                self.name(&word.text, word.span);
                self.clear_attributes_of(&Type::Enum(number));
                None
            }
            Global::Enum(_) => {
                let error = Diagnostic::error(Code::BadLook, word.span, "a whole enum has no look");
                self.report(error.help("give each of its values one"));
                return None;
            }
            Global::Piece(_) | Global::Group(_) | Global::Tag(_) => {
                self.refer(word.span, global.kind(), declared, None);
                None
            }
        };
        let (declared, global) = (Some(declared), Some(global));
        Some(Target { declared, symbols: (0, 0), ty, global, span: word.span })
    }

    fn symbol_target(&mut self, written: &TileSymbols, palette: &Palette) -> Option<Target> {
        let (TileSymbols::One(first) | TileSymbols::Range(first, _)) = written else { return None };
        let (symbols, symbol) = (self.symbols(written)?.into_inner(), Symbol::new(&first.text));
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
        Some(Target { declared: None, symbols, ty: None, global: None, span: first.span })
    }

    /// An attribute is of use if its values have looks.
    fn clear_attributes_of(&mut self, ty: &Type) {
        for (number, tag) in self.tags.tags.iter().enumerate() {
            if tag.is_attribute && self.attribute_type(number).member() == ty {
                self.findings.clear(tag.name.span);
            }
        }
    }

    /// Returns the property's name, unless it has an error.
    fn check_look(&mut self, prop: &Spanned<LookProp>) -> Option<&'static str> {
        let (name, error) = match &prop.value {
            LookProp::Colour(colour) => ("color", bad_colour(colour)),
            LookProp::Shape(shape) => ("shape", bad_shape(shape)),
            LookProp::Label => ("label", None),
            LookProp::Hidden => ("hidden", None),
            LookProp::Broken => return None,
        };
        error.map_or(Some(name), |error| {
            self.report(error);
            None
        })
    }

    /// `all` are the properties of the same line.
    fn apply_look(&mut self, target: &Target, prop: &Spanned<LookProp>, all: &[Spanned<LookProp>]) {
        let is_shape =
            |prop: &LookProp, name| matches!(prop, LookProp::Shape(shape) if shape.text == name);
        let (cells, numbers) = (Type::list_of(Type::Cell), Type::list_of(Type::Int));
        let (message, help) = match (&prop.value, &target.ty, target.global) {
            (LookProp::Hidden, _, Some(Global::Var(var))) => {
                if let Stage::Done(line) = &mut self.vars[var].stage {
                    line.is_hidden = true;
                }
                return;
            }
            (_, Some(Type::Never), _) => return,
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

fn bad_colour(colour: &Word) -> Option<Diagnostic> {
    let is_code = |digits: &str| {
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let (text, names) = (colour.text.as_str(), || NAMED_COLORS.keys().map(|name| name.as_str()));
    if text.strip_prefix('#').is_some_and(is_code) || NAMED_COLORS.contains_key(text.into()) {
        return None;
    }
    let error =
        Diagnostic::error(Code::BadLook, colour.span, format!("there is no colour \"{text}\""));
    Some(match closest(text, names()) {
        _ if is_code(text) => error.did_you_mean(&format!("\"#{text}\"")),
        Some(meant) => error.did_you_mean(&format!("\"{meant}\"")),
        None => error.help(
            "write a CSS colour name such as \"teal\", or a code such as \"#c60\" or \"#cc6600\"",
        ),
    })
}

fn bad_shape(shape: &Word) -> Option<Diagnostic> {
    let text = shape.text.as_str();
    let error = Diagnostic::error(Code::BadLook, shape.span, format!("there is no shape `{text}`"));
    Some(match closest(text, SHAPES) {
        _ if SHAPES.contains(&text) => return None,
        _ if text == "circle" => error.did_you_mean("disc"),
        Some(meant) => error.did_you_mean(meant),
        None => error.help(format!("write {}", either(SHAPES.map(|shape| format!("`{shape}`"))))),
    })
}
