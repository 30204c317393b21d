//! Builds the properties of tiles and cells.

use pest::iterators::Pair;

use super::ast::{Expr, Prop, PropKind, Spanned, TurnList};
use super::grammar::{Parts, Rule, first_part};
use super::reader::{Ahead, Reader};
use crate::model::{Dir, Turn};

impl<'t> Reader<'t> {
    /// What ends a `tile` or an `at`: nothing, one property, or a block of them.
    pub fn properties(&mut self, mut parts: Parts<'t>) -> Vec<Prop> {
        let Some(block) = parts.maybe(Rule::property_block) else {
            return parts.maybe(Rule::property).map(|pair| self.prop(pair)).into_iter().collect();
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

    pub fn facing(&mut self, parts: &mut Parts<'t>, rule: Rule) -> Option<Expr> {
        parts.maybe(rule).map(|pair| self.expr(Parts::of(pair).one(Rule::expr)))
    }

    fn prop(&mut self, pair: Pair<'t, Rule>) -> Prop {
        let (span, pair) = (self.span_of(&pair), first_part(pair));
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::wall => PropKind::Wall,
            Rule::doors => PropKind::Doors(self.named(&parts, Rule::dir, Dir::from_name)),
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
                facing: self.facing(&mut parts, Rule::facing),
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
            turns: self.named(&Parts::of(pair), Rule::turn, Turn::from_name),
        }
    }

    fn named<T>(&self, parts: &Parts, rule: Rule, read: fn(&str) -> Option<T>) -> Vec<Spanned<T>> {
        (parts.all(rule))
            .filter_map(|part| {
                Some(Spanned { value: read(part.as_str())?, span: self.span_of(&part) })
            })
            .collect()
    }
}
