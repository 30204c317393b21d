//! Finds what a `look` is for, and so what `it` is in its expressions.

use std::ops::RangeInclusive;

use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{EdgeLine, Palette, PropertyKind};
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{It, Scalar, Subject, Symbol, Type};
use crate::language::syntax::ast::{LookTarget, TileSymbols, Word};

/// One of the things that a `look` line is for.
pub struct TypedTarget {
    pub subject: Subject,
    /// Where it is declared. Symbols have no such place.
    pub declared: Option<Span>,
    /// The type of a variable, of a def's result, or of a map's values.
    pub ty: Option<Type>,
    /// The types of a def's parameters.
    pub params: Vec<Type>,
    pub span: Span,
}

impl TypedTarget {
    fn new(subject: Subject, declared: Option<Span>, span: Span) -> Self {
        Self { subject, declared, ty: None, params: Vec::new(), span }
    }

    /// Whether it is a def of two cells that gives a `bool`.
    pub fn gives_joints(&self) -> bool {
        self.params == [Type::Cell, Type::Cell] && matches!(self.ty, Some(Type::Bool | Type::Never))
    }

    /// A range of symbols may have both meanings, and some targets have none.
    pub fn meanings_of_it(&self, palette: &Palette, edges: &[EdgeLine]) -> Vec<It> {
        let gives_cells = |ty: &Type| matches!(ty.member(), Type::Cell | Type::Piece | Type::Never);
        match &self.subject {
            Subject::Symbols(range) => meanings_for_symbols(range, palette, edges),
            Subject::Piece(_) | Subject::Group(_) => vec![It::Piece],
            Subject::Tag(_) => vec![It::Cell],
            Subject::Var(_) | Subject::Def(_) if self.ty.as_ref().is_some_and(gives_cells) => {
                vec![It::Cell]
            }
            Subject::Var(_) | Subject::Def(_) | Subject::Map(_) | Subject::EnumValue(_) => {
                Vec::new()
            }
        }
    }
}

fn is_edge_mark(number: u32, edges: &[EdgeLine]) -> bool {
    let mut marks = edges.iter().flat_map(|edge| &edge.marks);
    marks.any(|range| range.contains(&number))
}

fn meanings_for_symbols(
    range: &RangeInclusive<u32>,
    palette: &Palette,
    edges: &[EdgeLine],
) -> Vec<It> {
    // A symbol means the same as the one before it, except where some line's range begins or ends.
    let of_tiles = palette.lines.iter().flat_map(|line| &line.symbols);
    let of_edges = edges.iter().flat_map(|edge| &edge.marks);
    let borders = of_tiles
        .chain(of_edges)
        .chain([range])
        .flat_map(|other| [*other.start(), other.end().saturating_add(1)]);

    let mut has_holder = false;
    let mut has_bare_tile = false;
    for number in borders.filter(|number| range.contains(number)) {
        let Some(symbol) = Symbol::numbered(number) else { continue };
        if is_edge_mark(number, edges) && !palette.names(symbol) {
            return Vec::new();
        }
        let mut properties = palette.properties(symbol);
        if properties.any(|property| matches!(property.kind, PropertyKind::Holds { .. })) {
            has_holder = true;
        } else {
            has_bare_tile |= palette.covers(symbol);
        }
    }
    match (has_holder, has_bare_tile) {
        (true, true) => vec![It::Piece, It::Cell],
        (true, false) => vec![It::Piece],
        (false, _) => vec![It::Cell],
    }
}

impl Typer<'_> {
    pub(super) fn look_target(
        &mut self,
        written: &LookTarget,
        palette: &Palette,
        edges: &[EdgeLine],
    ) -> Option<TypedTarget> {
        match written {
            LookTarget::Name(word) => self.named_target(word),
            LookTarget::Symbols(symbols) => self.symbol_target(symbols, palette, edges),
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
            Global::Map(map) => Subject::Map(map),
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
        let mut target = TypedTarget::new(subject, Some(at), word.span);
        if let Global::Def(def) = global
            && let Some(signature) = self.defs[def].done()
        {
            target.params = signature.params.clone();
            target.ty = Some(signature.result.clone());
        }
        match global {
            Global::Def(_) if !target.params.is_empty() => {
                self.refer(word.span, global.kind(), at, None);
                if !target.gives_joints() {
                    self.report(def_with_parameters(word));
                    return None;
                }
            }
            Global::Var(_) | Global::Def(_) => {
                target.ty = Some(self.name(&word.text, word.span).ty);
            }
            Global::Map(map) => {
                target.ty = Some(self.map_type(map, word.span).value);
                self.refer(word.span, global.kind(), at, None);
            }
            // Typing the name counts as a use of its enum too.
            Global::EnumValue { .. } => {
                self.name(&word.text, word.span);
            }
            _ => self.refer(word.span, global.kind(), at, None),
        }
        Some(target)
    }

    fn symbol_target(
        &mut self,
        written: &TileSymbols,
        palette: &Palette,
        edges: &[EdgeLine],
    ) -> Option<TypedTarget> {
        let (TileSymbols::One(first) | TileSymbols::Range(first, _)) = written else { return None };
        let numbers = self.symbol_numbers(written);
        let symbol = Symbol::new(&first.text);
        // A range may well have gaps, and a picture of walls has blank cells without any tile.
        let is_range = numbers.start() < numbers.end();
        let is_declared = palette.covers(symbol) || is_edge_mark(symbol.number(), edges);
        if is_range || symbol == Symbol::BLANK || is_declared {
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
        Some(TypedTarget::new(Subject::Symbols(numbers), None, first.span))
    }
}

fn def_with_parameters(name: &Word) -> Diagnostic {
    let message = format!("`{}` has parameters, so it has no look", name.text);
    let help = "give the look to a `def` without parameters; \
                or, for `shape joints`, to one that takes two cells and gives a `bool`";
    Diagnostic::error(Code::BadLook, name.span, message).help(help)
}
