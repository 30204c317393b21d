//! Symbolic locals that can be assigned. Their values are part of a path, so they split and join
//! with it. A set is kept as a flat list of values, or a loop would nest it ever deeper.

use std::rc::Rc;

use super::translator::{Local, Reachable, Translator};
use super::value::{Members, SetVal, Val};
use crate::compile::task::Term;
use crate::language::model::{Expr, TileSet, Type};

impl Translator<'_> {
    pub fn local(&self, index: usize) -> Val {
        match &self.locals[self.frame + index] {
            Local::Fixed(value) => value.clone(),
            Local::Assignable(place) => self.path.locals[*place].clone(),
        }
    }

    pub fn declare(&mut self, value: Val) {
        self.locals.push(Local::Assignable(self.path.locals.len()));
        self.path.locals.push(value);
    }

    pub fn set_local(&mut self, index: usize, expr: &Expr) -> Reachable<()> {
        let value = match self.value(expr)? {
            Val::Set(set) if !matches!(*set, SetVal::Known(_)) => {
                self.settled(&set, expr.ty.member())?
            }
            value => value,
        };
        let Local::Assignable(place) = self.locals[self.frame + index] else {
            unreachable!("the checker promised a `var`")
        };
        self.path.locals[place] = value;
        Ok(())
    }

    fn settled(&mut self, set: &SetVal, ty: &Type) -> Reachable<Val> {
        let (members, has_outside) = self.flattened(set, ty)?;
        self.count_rounds(members.len())?;
        if has_outside == Term::FALSE {
            return Ok(SetVal::Few(members).into());
        }
        let outside =
            SetVal::Either(has_outside, Rc::new(SetVal::Outside), Rc::new(SetVal::Few(Vec::new())));
        Ok(SetVal::Union(Rc::new(SetVal::Few(members)), Rc::new(outside)).into())
    }

    /// Its members, and the lanes where it also has what is far off the board.
    fn flattened(&mut self, set: &SetVal, ty: &Type) -> Reachable<(Members, Term)> {
        self.count_round()?;
        Ok(match set {
            SetVal::Few(members) => (members.clone(), Term::FALSE),
            SetVal::Union(a, b) => {
                let a = self.flattened(a, ty)?;
                let b = self.flattened(b, ty)?;
                ([a.0, b.0].concat(), self.circuit.or(a.1, b.1))
            }
            SetVal::Difference(a, b) => {
                let (mut members, has_outside) = self.flattened(a, ty)?;
                for (lanes, member) in &mut members {
                    let goes = self.is_member(b, member, ty, true);
                    *lanes = self.circuit.and_not(*lanes, goes);
                }
                members.retain(|(lanes, _)| *lanes != Term::FALSE);
                let loses_it =
                    if has_outside == Term::FALSE { Term::FALSE } else { self.flattened(b, ty)?.1 };
                (members, self.circuit.and_not(has_outside, loses_it))
            }
            SetVal::Either(flag, a, b) => {
                let a = self.flattened(a, ty)?;
                let b = self.flattened(b, ty)?;
                (self.either_few(*flag, &a.0, &b.0), self.circuit.select_flag(*flag, a.1, b.1))
            }
            SetVal::Tiles(TileSet::Walls, _) | SetVal::Outside => {
                (self.listing(set, ty)?, Term::TRUE)
            }
            _ => (self.listing(set, ty)?, Term::FALSE),
        })
    }

    /// `a` where the flag is set, else `b`. What both start with is kept once.
    pub fn either_few(&mut self, flag: Term, a: &Members, b: &Members) -> Members {
        let shared = a.iter().zip(b).take_while(|(a, b)| a.1.is(&b.1)).count();
        let both = a.iter().zip(b).take(shared).map(|(a, b)| (a.0, b.0, &a.1));
        let first = a[shared..].iter().map(|(lanes, value)| (*lanes, Term::FALSE, value));
        let second = b[shared..].iter().map(|(lanes, value)| (Term::FALSE, *lanes, value));
        let member = |(a, b, value): (Term, Term, &Val)| {
            (self.circuit.select_flag(flag, a, b), value.clone())
        };
        both.chain(first).chain(second).map(member).collect()
    }
}
