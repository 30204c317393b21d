//! Builds the properties of tiles, cells, links and looks.

use pest::iterators::Pair;

use super::ast::{LookProp, Prop, PropKind, Spanned, TurnList};
use super::grammar::{Parts, Rule, first_part};
use super::reader::{Ahead, Reader};
use crate::language::model::{Dir, Turn};

impl<'t> Reader<'t> {
    /// What ends a `tile`, an `at` or a `link`: nothing, one property, or a block of them.
    pub fn properties(&mut self, mut parts: Parts<'t>) -> Vec<Prop> {
        let Some(block) = parts.maybe(Rule::property_block) else {
            return parts
                .maybe(Rule::property)
                .map(|pair| self.prop(pair))
                .into_iter()
                .collect();
        };
        let props = self.block(block, Rule::properties, Self::property);
        self.finish_item(parts.following());
        props
    }

    pub fn property(&mut self, ahead: Ahead<'t>) -> Prop {
        let start = self.at;
        match self.take(Rule::property, ahead) {
            Ok(pair) => self.prop(pair),
            Err(failure) => {
                let broken = self.recover(&failure);
                Prop { kind: PropKind::Broken(broken.words), span: self.span_from(start) }
            }
        }
    }

    /// What ends a `look`: one property, or a block of them.
    pub fn look_properties(&mut self, mut parts: Parts<'t>) -> Vec<Spanned<LookProp>> {
        let Some(block) = parts.maybe(Rule::look_block) else {
            return vec![self.look_prop(parts.one(Rule::look_property))];
        };
        let props = self.block(block, Rule::looks, Self::look_property);
        self.finish_item(parts.following());
        props
    }

    pub fn look_property(&mut self, ahead: Ahead<'t>) -> Spanned<LookProp> {
        let start = self.at;
        match self.take(Rule::look_property, ahead) {
            Ok(pair) => self.look_prop(pair),
            Err(failure) => {
                self.recover(&failure);
                Spanned { value: LookProp::Broken, span: self.span_from(start) }
            }
        }
    }

    fn look_prop(&self, pair: Pair<'t, Rule>) -> Spanned<LookProp> {
        let span = self.span_of(&pair);
        let mut parts = Parts::of(pair.clone());
        let value = match first_part(pair).as_rule() {
            Rule::k_hidden => LookProp::Hidden,
            Rule::k_label => LookProp::Label(self.word(parts.one(Rule::string))),
            Rule::k_shape => LookProp::Shape(self.word(parts.one(Rule::name))),
            _ => LookProp::Colour(self.word(parts.one(Rule::string))),
        };
        Spanned { value, span }
    }

    fn prop(&mut self, pair: Pair<'t, Rule>) -> Prop {
        let span = self.span_of(&pair);
        let pair = first_part(pair);
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::wall => PropKind::Wall,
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
                ty: self.ty(Parts::of(parts.one(Rule::domain)), Rule::expr),
            },
            _ => PropKind::Holds {
                name: self.word(parts.one(Rule::name)),
                facing: self.clause(&mut parts, Rule::facing),
            },
        };
        Prop { kind, span }
    }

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

    /// The parts that `read` knows the names of.
    fn named<T>(&self, mut parts: Parts, read: fn(&str) -> Option<T>) -> Vec<Spanned<T>> {
        std::iter::from_fn(|| parts.following())
            .filter_map(|part| {
                Some(Spanned { value: read(part.as_str())?, span: self.span_of(&part) })
            })
            .collect()
    }
}
