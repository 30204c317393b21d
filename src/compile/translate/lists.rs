//! Symbolic lists.

use std::rc::Rc;

use super::translator::{Reachable, Translator, Unreachable};
use super::value::{Entry, ListVal, Members, SetVal, Val};
use crate::compile::task::{Arith, Term};
use crate::language::model::{Expr, ListOp};

impl ListVal {
    pub fn members(&self) -> Members {
        self.entries
            .iter()
            .map(|entry| (entry.present, entry.value.clone()))
            .collect()
    }
}

impl From<ListVal> for Val {
    fn from(mut list: ListVal) -> Val {
        list.entries.retain(|entry| entry.present != Term::FALSE);
        Val::List(Rc::new(list))
    }
}

impl Translator<'_> {
    /// The list of some values, each of which is there only in some lanes.
    pub fn list_of(&mut self, members: Members) -> Val {
        let mut len = Term::ZERO;
        let entry = |(present, value)| {
            let place = self.circuit.arith_by(Arith::Add, len, 1);
            let one = self.circuit.number(present);
            len = self.circuit.arith(Arith::Add, len, one);
            Entry { present, place, value }
        };
        let entries = members.into_iter().map(entry).collect();
        ListVal { entries, len }.into()
    }

    pub fn list_op(&mut self, op: ListOp, operands: &[Expr]) -> Reachable<Val> {
        if op == ListOp::Of {
            let members = operands
                .iter()
                .map(|value| Ok((Term::TRUE, self.value(value)?)))
                .collect::<Reachable<_>>()?;
            return Ok(self.list_of(members));
        }
        let list = self.value(&operands[0])?.list();
        self.count_rounds(list.entries.len())?;
        let operand = |this: &mut Self, index: usize| this.value(&operands[index]);
        Ok(match op {
            ListOp::Of => unreachable!("it was made above"),
            ListOp::Join => {
                let rest = operand(self, 1)?.list();
                self.count_rounds(rest.entries.len())?;
                let later = self.with_places(&rest, |this, place| {
                    this.circuit.arith(Arith::Add, place, list.len)
                });
                let len = self.circuit.arith(Arith::Add, list.len, rest.len);
                ListVal { entries: list.entries.iter().cloned().chain(later).collect(), len }.into()
            }
            ListOp::Same => {
                let other = operand(self, 1)?.list();
                Val::Flag(self.are_same_lists(&list, &other)?)
            }
            ListOp::Reverse => {
                let past = self.circuit.arith_by(Arith::Add, list.len, 1);
                let mut entries = self.with_places(&list, |this, place| {
                    this.circuit.arith(Arith::Subtract, past, place)
                });
                entries.reverse();
                ListVal { entries, len: list.len }.into()
            }
            ListOp::Distinct => SetVal::Few(list.members()).into(),
            ListOp::Slice => {
                let first = operand(self, 1)?.term();
                let last = operand(self, 2)?.term();
                self.slice(&list, first, last)
            }
            ListOp::Index => {
                let index = operand(self, 1)?.term();
                let hits = self.hits(&list, index)?.into_iter().zip(&list.entries);
                self.chosen(hits.map(|(hit, entry)| (hit, entry.value.clone())))?
            }
            ListOp::Replace => {
                let index = operand(self, 1)?.term();
                let hits = self.hits(&list, index)?;
                let value = operand(self, 2)?;
                let entry = |(hit, entry): (Term, &Entry)| Entry {
                    value: self.either(hit, value.clone(), entry.value.clone()),
                    ..*entry
                };
                ListVal {
                    entries: hits.into_iter().zip(&list.entries).map(entry).collect(),
                    len: list.len,
                }
                .into()
            }
        })
    }

    /// Of values whose lanes do not overlap, in each lane the one that is there.
    pub fn chosen(&mut self, values: impl Iterator<Item = (Term, Val)>) -> Reachable<Val> {
        let values = values.filter(|(lanes, _)| *lanes != Term::FALSE);
        let last =
            values.reduce(|(_, rest), (lanes, value)| (lanes, self.either(lanes, value, rest)));
        Ok(last.ok_or(Unreachable)?.1)
    }

    fn with_places(
        &mut self,
        list: &ListVal,
        mut new: impl FnMut(&mut Self, Term) -> Term,
    ) -> Vec<Entry> {
        list.entries
            .iter()
            .map(|entry| Entry { place: new(self, entry.place), ..entry.clone() })
            .collect()
    }

    /// For each entry, the lanes where it has a place. Refuses the move where none has.
    fn hits(&mut self, list: &ListVal, place: Term) -> Reachable<Vec<Term>> {
        let is_in_range = self.circuit.between(place, Term::Const(1), list.len);
        self.require(is_in_range)?;
        Ok(list.entries.iter().map(|entry| self.is_at(entry, place)).collect())
    }

    pub fn is_at(&mut self, entry: &Entry, place: Term) -> Term {
        let is_there = self.circuit.equal(entry.place, place);
        self.circuit.and(entry.present, is_there)
    }

    fn slice(&mut self, list: &ListVal, first: Term, last: Term) -> Val {
        let most = list.entries.len() as i64;
        let first = self.circuit.clamp(first, 1, most + 1);
        let last = self.circuit.clamp(last, 0, most);
        let skipped = self.circuit.arith_by(Arith::Subtract, first, 1);
        let mut entries = self
            .with_places(list, |this, place| this.circuit.arith(Arith::Subtract, place, skipped));
        for (entry, old) in entries.iter_mut().zip(&list.entries) {
            let is_inside = self.circuit.between(old.place, first, last);
            entry.present = self.circuit.and(entry.present, is_inside);
        }
        let end = self.circuit.arith(Arith::Min, last, list.len);
        let len = self.circuit.arith(Arith::Subtract, end, skipped);
        ListVal { entries, len: self.circuit.clamp(len, 0, most) }.into()
    }

    fn are_same_lists(&mut self, a: &ListVal, b: &ListVal) -> Reachable<Term> {
        let mut are_same = self.circuit.equal(a.len, b.len);
        for own in &a.entries {
            for other in &b.entries {
                let is_beside = self.is_at(other, own.place);
                if is_beside != Term::FALSE {
                    self.count_round()?;
                    let both = self.circuit.and(is_beside, own.present);
                    let is_equal = self.equal(&own.value, &other.value);
                    let differs = self.circuit.and_not(both, is_equal);
                    are_same = self.circuit.and_not(are_same, differs);
                }
            }
        }
        Ok(are_same)
    }

    /// `a` where the flag is set, else `b`.
    pub fn either_list(&mut self, flag: Term, a: &ListVal, b: &ListVal) -> Val {
        let missing = |other: &Entry| Entry { present: Term::FALSE, ..other.clone() };
        let at = |list: &ListVal, other: &ListVal, index: usize| {
            list.entries
                .get(index)
                .cloned()
                .unwrap_or_else(|| missing(&other.entries[index]))
        };
        let entry = |index| {
            let (a, b) = (at(a, b, index), at(b, a, index));
            Entry {
                present: self.circuit.select_flag(flag, a.present, b.present),
                place: self.circuit.select(flag, a.place, b.place),
                value: self.either(flag, a.value, b.value),
            }
        };
        let entries = (0..a.entries.len().max(b.entries.len())).map(entry).collect();
        ListVal { entries, len: self.circuit.select(flag, a.len, b.len) }.into()
    }
}
