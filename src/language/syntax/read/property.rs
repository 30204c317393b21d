//! Builds the properties of tiles, cells, links and looks.

use pest::iterators::Pair;

use super::reader::{Lookahead, Reader};
use crate::base::diagnostic::text::bytes_in;
use crate::language::model::{Dir, Turn};
use crate::language::syntax::ast::{LookProp, Prop, PropKind, Spanned, TurnList, Word};
use crate::language::syntax::grammar::{Parts, Rule, first_part};

impl<'t> Reader<'t> {
    /// What ends a `tile`, an `at` or a `link`: nothing, one property, or a block of them.
    pub fn properties(&mut self, mut parts: Parts<'t>) -> Vec<Prop> {
        let Some(block) = parts.maybe(Rule::property_block) else {
            return match parts.maybe(Rule::property) {
                Some(only) => vec![self.build_property(only)],
                None => Vec::new(),
            };
        };
        let props = self.block(block, Rule::properties, Self::property);
        self.finish_item(parts.following());
        props
    }

    /// Reads the next property of a block, or steps over a broken one.
    pub fn property(&mut self, ahead: Lookahead<'t>) -> Prop {
        let start = self.at;
        match self.take(Rule::property, ahead) {
            Ok(pair) => self.build_property(pair),
            Err(failure) => {
                let broken = self.recover(&failure);
                Prop { kind: PropKind::Broken(broken.words), span: self.span_from(start) }
            }
        }
    }

    /// What ends a `look`: one property, or a block of them.
    pub fn look_properties(&mut self, mut parts: Parts<'t>) -> Vec<Spanned<LookProp>> {
        let Some(block) = parts.maybe(Rule::look_block) else {
            return vec![self.build_look_property(parts.one(Rule::look_property))];
        };
        let props = self.block(block, Rule::looks, Self::look_property);
        self.finish_item(parts.following());
        props
    }

    /// Reads the next property of a `look` block, or steps over a broken one.
    pub fn look_property(&mut self, ahead: Lookahead<'t>) -> Spanned<LookProp> {
        let start = self.at;
        match self.take(Rule::look_property, ahead) {
            Ok(pair) => self.build_look_property(pair),
            Err(failure) => {
                self.recover(&failure);
                Spanned { value: LookProp::Broken, span: self.span_from(start) }
            }
        }
    }

    fn build_look_property(&mut self, pair: Pair<'t, Rule>) -> Spanned<LookProp> {
        let start = self.bytes_of(&pair).start;
        let mut parts = Parts::of(pair.clone());
        let value = match first_part(pair).as_rule() {
            Rule::k_hidden => LookProp::Hidden,
            Rule::k_label => match parts.maybe(Rule::expr) {
                Some(value) => LookProp::LabelValue(self.expr(value)),
                None => LookProp::Label(self.word(parts.one(Rule::string))),
            },
            Rule::k_shape => LookProp::Shape(self.word(parts.one(Rule::name))),
            Rule::k_sprite => self.sprite(parts).unwrap_or(LookProp::Broken),
            _ => LookProp::Colour(self.word(parts.one(Rule::string))),
        };
        Spanned { value, span: self.span_from(start) }
    }

    /// Reads a sprite. Returns `None` if an error was reported.
    fn sprite(&mut self, mut parts: Parts<'t>) -> Option<LookProp> {
        let colours = self.word(parts.one(Rule::string));
        let body = self.fenced(parts, "sprite")?.body;
        let lines = self.text[body.bytes()].lines();
        let rows = lines
            .map(|line| line.trim_matches([' ', '\t']))
            .filter(|row| !row.is_empty());
        let word = |row: &str| Word { text: row.into(), span: self.span(bytes_in(self.text, row)) };
        Some(LookProp::Sprite { colours, rows: rows.map(word).collect() })
    }

    fn build_property(&mut self, pair: Pair<'t, Rule>) -> Prop {
        let span = self.span_of(&pair);
        let pair = first_part(pair);
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::wall => match parts.maybe(Rule::expr) {
                Some(condition) => PropKind::WallIf(self.expr(condition)),
                None => PropKind::Wall,
            },
            Rule::doors => PropKind::Doors(self.named(parts, Dir::from_name)),
            Rule::turns => PropKind::Turns(
                parts.all(Rule::turn_list).map(|list| self.turn_list(list)).collect(),
            ),
            Rule::tags => PropKind::Is(parts.all(Rule::name).map(|name| self.word(name)).collect()),
            Rule::attribute => PropKind::Attribute {
                name: self.word(parts.one(Rule::name)),
                value: self.expr(parts.one(Rule::expr)),
            },
            Rule::required => PropKind::Required {
                name: self.word(parts.one(Rule::name)),
                ty: self.domain(parts.one(Rule::domain)),
            },
            _ => PropKind::Holds {
                name: self.word(parts.one(Rule::name)),
                facing: self.clause(&mut parts, Rule::facing),
                with: self.given_values(&mut parts),
            },
        };
        Prop { kind, span }
    }

    /// Builds one heading of `turns`, such as `N: L F`.
    fn turn_list(&self, pair: Pair<'t, Rule>) -> TurnList {
        let heading = first_part(pair.clone());
        TurnList {
            heading: Spanned {
                value: Dir::from_name(heading.as_str()),
                span: self.span_of(&heading),
            },
            turns: self.named(Parts::of(pair), Turn::from_name),
        }
    }

    /// The directions or turns among the parts: those whose text `from_name` knows.
    fn named<T>(&self, mut parts: Parts, from_name: fn(&str) -> Option<T>) -> Vec<Spanned<T>> {
        let mut values = Vec::new();
        while let Some(part) = parts.following() {
            if let Some(value) = from_name(part.as_str()) {
                values.push(Spanned { value, span: self.span_of(&part) });
            }
        }
        values
    }
}
