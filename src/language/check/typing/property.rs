//! Types `tile` lines and the properties of tiles and cells.

use std::ops::RangeInclusive;

use super::typer::{Global, Typer};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::builtin::{BuiltIn, Need, Role};
use crate::language::check::palette::{OTHER, Property, PropertyKind};
use crate::language::eval::vertical_heading;
use crate::language::model::{Dir, Owner, Sides, Symbol, Turn, TurnList, Type};
use crate::language::syntax::ast::{self, Prop, PropKind, Spanned, TileSymbols, Word};

impl<'a> Typer<'a> {
    pub fn symbols(&mut self, written: &TileSymbols) -> Option<RangeInclusive<u32>> {
        let (first, last) = match written {
            TileSymbols::Other => return Some(OTHER..=OTHER),
            TileSymbols::One(only) => (only, only),
            TileSymbols::Range(first, last) => (first, last),
        };
        let low = Symbol::new(&first.text);
        let high = Symbol::new(&last.text);
        let error =
            |message: &str| Diagnostic::error(Code::BadProperty, first.span.to(last.span), message);
        if low != high && (low.as_char().is_none() || high.as_char().is_none()) {
            self.report(
                error("a range of symbols goes from one character to another")
                    .help("list longer symbols one by one: `'9', '10', '11'`"),
            );
        } else if low > high {
            let turned = format!("{}..{}", high.quoted(), low.quoted());
            self.report(
                error("this range of symbols is empty")
                    .help(format!("write `{turned}`"))
                    .fix(turned),
            );
            return Some(high.number()..=low.number());
        }
        Some(low.number()..=high.number().max(low.number()))
    }

    pub fn properties(&mut self, props: &'a [Prop]) -> Vec<Property> {
        let mut typed = Vec::with_capacity(props.len());
        for prop in props {
            let kind = match &prop.kind {
                PropKind::Wall => PropertyKind::Wall,
                PropKind::Doors(sides) => PropertyKind::Doors(self.sides(sides, "door")),
                PropKind::Turns(lists) => self.turns(lists),
                PropKind::Is(names) => {
                    typed.extend(names.iter().map(|name| Property {
                        kind: PropertyKind::Tag(self.tag(name)),
                        span: name.span,
                    }));
                    continue;
                }
                PropKind::Attribute { name, value } => {
                    let tag = self.attribute(name, prop.span);
                    PropertyKind::Attribute(tag, Some(self.attribute_value(tag, value)))
                }
                PropKind::Required { name, .. } => {
                    PropertyKind::Attribute(self.attribute(name, prop.span), None)
                }
                PropKind::Holds { name, facing } => {
                    let facing = facing.as_ref().map(|dir| self.typed(dir, &Type::Dir));
                    let Some(owner) = self.owner(name) else { continue };
                    PropertyKind::Holds(owner, facing)
                }
                PropKind::Broken(_) => continue,
            };
            typed.push(Property { kind, span: prop.span });
        }
        typed
    }

    fn tag(&mut self, name: &Word) -> usize {
        let tag = self.tags.numbers[name.text.as_str()];
        let first = &self.tags.tags[tag];
        self.mention(name.span, first.kind(), first.name.span, None);
        tag
    }

    fn attribute(&mut self, name: &Word, span: Span) -> usize {
        let tag = self.tag(name);
        let text = name.text.as_str();
        if BuiltIn::find(&[Role::Field], text).is_some_and(|field| !field.yields) {
            let error = Diagnostic::error(
                Code::ReservedName,
                name.span,
                format!("`{text}` is a built-in field, so it cannot name an attribute"),
            );
            self.report(error.help(format!("choose another name, such as `my_{text}`")));
        } else if matches!(text, "doors" | "turns" | "holds")
            && self.attribute_type(tag) != Type::Int
        {
            self.findings.suspect(span, || {
                Diagnostic::warning(
                    Code::BadProperty,
                    span,
                    format!("this makes an attribute called `{text}`, and sets no property"),
                )
                .help("the property has no `=` or `:`, as in `doors N S`")
            });
        }
        self.check_attribute_type(tag, span);
        tag
    }

    /// The piece or group that a `holds` or a `start` places.
    pub fn owner(&mut self, word: &Word) -> Option<Owner> {
        let name = word.text.as_str();
        let Some((global, declared)) = self.global(name) else {
            self.unknown(
                name,
                word.span,
                &[],
                format!("declare it: `piece {name}` for one, or `pieces {name}` for a group"),
            );
            self.lost_a_start = true;
            return None;
        };
        self.mention(word.span, global.kind(), declared, None);
        match global {
            Global::Piece(piece) => Some(Owner::Single(piece)),
            Global::Group(group) => Some(Owner::Group(group)),
            _ => {
                let error = Diagnostic::error(
                    Code::WrongType,
                    word.span,
                    format!("`{name}` is {}, not a piece", global.kind().with_article()),
                );
                self.report(
                    error
                        .related(declared, "declared here")
                        .help("name something declared with `piece` or `pieces`"),
                );
                self.lost_a_start = true;
                None
            }
        }
    }

    /// Each may be named once, and must be one of the board's.
    fn sides(&mut self, sides: &[Spanned<Dir>], noun: &str) -> Sides {
        let mut seen = Sides::NONE;
        for side in sides {
            let is_known = if side.value.is_vertical() {
                self.require(Need::Floors, &format!("`{}`", side.value), side.span)
            } else {
                self.has_point(side.value, side.span)
            };
            if !is_known {
                continue;
            } else if side.value.is_vertical() && noun == "heading" {
                self.report(vertical_heading(side.value, side.span));
            } else if !self.rules.lattice.directions().has(side.value) {
                let letters = side.value.name().split_at(1);
                let error = Diagnostic::error(
                    Code::BadProperty,
                    side.span,
                    format!("a {noun} is `N`, `E`, `S` or `W`, not `{}`", side.value),
                );
                self.report(
                    error.help(format!("for both, name `{}` and `{}` apart; for diagonal steps, declare `board diagonal`", letters.0, letters.1)),
                );
            } else if let Some(first) = sides
                .iter()
                .find(|first| first.value == side.value)
                .filter(|_| seen.has(side.value))
            {
                self.report(
                    Diagnostic::clash(
                        format!("the {noun} `{}` is named twice", side.value),
                        first.span,
                        side.span,
                    )
                    .help("name it once"),
                );
            } else {
                seen = seen.with(side.value);
            }
        }
        seen
    }

    fn turns(&mut self, lists: &[ast::TurnList]) -> PropertyKind {
        let named: smallvec::SmallVec<[_; 4]> = lists
            .iter()
            .filter_map(|list| {
                Some(Spanned { value: list.heading.value?, span: list.heading.span })
            })
            .collect();
        let named = self.sides(&named, "heading");
        let mut others = lists.iter().filter(|list| list.heading.value.is_none());
        if let (Some(first), Some(second)) = (others.next(), others.next()) {
            self.report(
                Diagnostic::clash(
                    "`any` is named twice".into(),
                    first.heading.span,
                    second.heading.span,
                )
                .help("name it once"),
            );
        }
        let lattice = self.rules.lattice;
        let mut turns = TurnList::NONE;
        let mut exits = Vec::new();
        for list in lists {
            for turn in list.turns.iter().filter(|turn| turn.value >= Turn::LL) {
                self.require(Need::Hex, &format!("`{}`", turn.value), turn.span);
            }
            let headings = lattice.headings().iter().filter(|&side| {
                list.heading.value.map_or(!named.has(side), |heading| heading == side)
            });
            for (heading, turn) in
                headings.flat_map(|heading| list.turns.iter().map(move |turn| (heading, turn)))
            {
                turns = turns.with(heading, turn.value);
                exits.extend(
                    list.heading
                        .value
                        .map(|_| (lattice.turned(heading, turn.value), turn.span)),
                );
            }
        }
        PropertyKind::Turns(turns, exits)
    }
}
