//! Checks `look` lines, and keeps what they say.

use foldhash::HashSet;

use super::look_property;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Claim, Palette, overlaps};
use crate::language::check::load::Ranked;
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{Look, Looks, Scalar, Subject, Symbol, Type};
use crate::language::syntax::ast::{DeclKind, LookProp, LookTarget, Spanned, TileSymbols, Word};

/// One of the things that a `look` line is for.
struct TypedTarget {
    subject: Subject,
    /// Where it is declared. Symbols have no such place.
    declared: Option<Span>,
    /// The type of a variable or a def.
    ty: Option<Type>,
    span: Span,
}

/// What a property of a `look` sets. Only one may, for each symbol or declared thing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LookKey {
    rank: isize,
    property: &'static str,
    declared: Option<Span>,
}

/// What one line says of one subject.
struct RankedLook {
    rank: isize,
    subject: Subject,
    look: Look,
}

impl TypedTarget {
    fn claim(&self, rank: isize, property: &'static str, span: Span) -> Claim<LookKey> {
        let key = LookKey { rank, property, declared: self.declared };
        match &self.subject {
            Subject::Symbols(range) => {
                Claim { key, first: *range.start(), last: *range.end(), span }
            }
            // The key tells these apart, so any two with one key are to overlap.
            _ => Claim { key, first: 0, last: 0, span },
        }
    }
}

impl Typer<'_> {
    /// Types all `look` lines into `Rules::looks`.
    pub(super) fn looks(&mut self, palette: &Palette) {
        let mut claims = Vec::new();
        let mut lines = Vec::new();
        for &Ranked { decl, rank } in &self.gathered.additive {
            let DeclKind::Look { targets, props } = &decl.kind else { continue };
            let targets: Vec<_> = targets
                .iter()
                .filter_map(|target| self.look_target(target, palette))
                .collect();
            let mut look = Look::default();
            for prop in props {
                let Some(property) = look_property::add(&prop.value, &mut look, self.findings)
                else {
                    continue;
                };
                for target in &targets {
                    self.check_look_fits(target, &prop.value, props);
                    claims.push(target.claim(rank, property, prop.span));
                }
            }
            for target in targets {
                lines.push(RankedLook { rank, subject: target.subject, look: look.clone() });
            }
        }
        lines.sort_by_key(|line| line.rank);
        self.rules.looks =
            Looks::new(lines.into_iter().map(|line| (line.subject, line.look)).collect());
        self.clear_attributes_with_looks();
        for clash in overlaps(claims) {
            let message = format!("`{}` is set twice for one thing", clash.key.property);
            let error = Diagnostic::clash(message, clash.first, clash.second);
            self.report(error.help("remove one; a level may give its own"));
        }
    }

    fn look_target(&mut self, written: &LookTarget, palette: &Palette) -> Option<TypedTarget> {
        match written {
            LookTarget::Name(word) => self.named_target(word),
            LookTarget::Symbols(symbols) => self.symbol_target(symbols, palette),
        }
    }

    fn named_target(&mut self, word: &Word) -> Option<TypedTarget> {
        let Some(GlobalDecl { global, at }) = self.global(&word.text) else {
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
            Global::EnumValue { number, index } => {
                Subject::EnumValue(Scalar::Enum(number as u32, index as u32))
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
            // Typing the name counts as a use of its enum too.
            Subject::EnumValue(_) => {
                self.name(&word.text, word.span);
            }
            _ => self.refer(word.span, global.kind(), at, None),
        }
        Some(TypedTarget { subject, declared: Some(at), ty, span: word.span })
    }

    fn symbol_target(&mut self, written: &TileSymbols, palette: &Palette) -> Option<TypedTarget> {
        let (TileSymbols::One(first) | TileSymbols::Range(first, _)) = written else { return None };
        let numbers = self.symbol_numbers(written);
        let symbol = Symbol::new(&first.text);
        // A range may well have gaps, and a picture of walls has blank cells without any tile.
        let is_range = numbers.start() < numbers.end();
        if is_range || symbol == Symbol::BLANK || palette.covers(symbol) {
            self.findings.clear(first.span);
        } else {
            self.findings.suspect(first.span, || {
                let message =
                    format!("no tile is declared for `{symbol}`, so this look shows nowhere");
                let help =
                    format!("declare it, as in `tile {}`, or remove the look", symbol.quoted());
                Diagnostic::warning(Code::UnknownSymbol, first.span, message).help(help)
            });
        }
        Some(TypedTarget {
            subject: Subject::Symbols(numbers),
            declared: None,
            ty: None,
            span: first.span,
        })
    }

    /// Counts an attribute as used if its values have looks.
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
                self.findings.clear(self.tags.declared_at(tag));
            }
        }
    }

    /// Reports a property that its target cannot show. `line` has all properties of the same line.
    fn check_look_fits(
        &mut self,
        target: &TypedTarget,
        prop: &LookProp,
        line: &[Spanned<LookProp>],
    ) {
        let hides_variable =
            matches!(prop, LookProp::Hidden) && matches!(target.subject, Subject::Var(_));
        if hides_variable || target.ty == Some(Type::Never) {
            return;
        }
        let error = |message: &str| Diagnostic::error(Code::BadLook, target.span, message);
        if is_shape(prop, "line") && target.ty != Some(Type::list_of(Type::Cell)) {
            let help = "give it to a variable or a `def` that is a list of cells, \
                        or choose another shape";
            self.report(
                error("a `line` goes through a list of cells, and this is not one").help(help),
            );
        } else if is_shape(prop, "bars") && target.ty != Some(Type::list_of(Type::Int)) {
            let help = "give them to a variable or a `def` that is a list of numbers, \
                        or choose another shape";
            self.report(error("`bars` show a list of numbers, and this is not one").help(help));
        } else if let Some(ty) = &target.ty
            && !can_show(ty, prop, line)
        {
            let message = format!("this is {}, which has no place on the board", self.describe(ty));
            let help = "a look is for cells; \
                        a list of numbers may have `shape bars`, and any variable `hidden`";
            self.report(error(&message).help(help));
        }
    }
}

/// Whether a variable or a def of this type is drawn in a way that the property applies to.
fn can_show(ty: &Type, prop: &LookProp, line: &[Spanned<LookProp>]) -> bool {
    if *ty == Type::list_of(Type::Int) {
        let has_bars = line.iter().any(|other| is_shape(&other.value, "bars"));
        return has_bars || matches!(prop, LookProp::Colour(_) | LookProp::Hidden);
    }
    matches!(ty.member(), Type::Cell | Type::Piece)
}

fn is_shape(prop: &LookProp, name: &str) -> bool {
    matches!(prop, LookProp::Shape(shape) if shape.text == name)
}
