//! Builds what gives names their values in turn: loops, comprehensions, quantifiers and regions.

use pest::iterators::Pair;

use super::reader::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::model::Quantifier;
use crate::language::syntax::ast::{Binder, Each, ExprKind, Quantified, Region, Word};
use crate::language::syntax::grammar::{Parts, Rule};
use crate::language::syntax::limits::MAX_DEPTH;

impl<'t> Reader<'t> {
    /// The name that follows the `earlier` ones of a loop, or `None` if there are too many.
    ///
    /// Each further name stands for a loop within the one before, so it makes all that follows one
    /// deeper. Whoever reads the whole statement or operand puts the depth back.
    fn bound_name(&mut self, name: Pair<'t, Rule>, earlier: &[Binder]) -> Option<Word> {
        let name = self.word(name);
        if !earlier.is_empty() {
            if self.depth >= MAX_DEPTH {
                self.report_too_deep(name.span);
                return None;
            }
            self.depth += 1;
        }
        Some(name)
    }

    /// Builds the head of a `for` loop.
    pub fn loop_names(&mut self, parts: &mut Parts<'t>) -> Each {
        let mut binders = Vec::new();
        for pair in parts.all(Rule::loop_name) {
            let mut parts = Parts::of(pair);
            let Some(name) = self.bound_name(parts.one(Rule::name), &binders) else { break };
            let domain = self.expr(parts.one(Rule::expr));
            binders.push(Binder { name, domain, toward: self.clause(&mut parts, Rule::toward) });
        }
        Each { binders, filter: self.clause(parts, Rule::filter) }
    }

    /// Builds the part of a comprehension from its `for` on.
    pub fn comprehension_names(&mut self, each: Pair<'t, Rule>) -> Each {
        let mut parts = Parts::of(each);
        let mut binders = Vec::new();
        for pair in parts.all(Rule::each_name) {
            let mut parts = Parts::of(pair);
            let Some(name) = self.bound_name(parts.one(Rule::name), &binders) else { break };
            let domain = self.expr(parts.one(Rule::inner));
            let toward = parts.maybe(Rule::inner).map(|dir| self.expr(dir));
            binders.push(Binder { name, domain, toward });
        }
        Each { binders, filter: parts.maybe(Rule::inner).map(|filter| self.expr(filter)) }
    }

    /// Builds a quantifier, or the call that it turns out to be if it has no colon.
    pub fn quantified(&mut self, mut parts: Parts<'t>) -> ExprKind {
        let word = self.word(parts.one(Rule::quantifier));
        if !parts.has(Rule::colon) {
            return self.call_like_quantifier(word, parts);
        }
        let mut binders = Vec::new();
        while let Some(name) = parts.maybe(Rule::name) {
            let Some(name) = self.bound_name(name, &binders) else { return ExprKind::Error };
            binders.push(Binder { name, domain: self.expr(parts.one(Rule::inner)), toward: None });
        }
        let quantifier = match word.text.as_str() {
            "any" => Quantifier::Any,
            "all" => Quantifier::All,
            "count" => Quantifier::Count,
            "sum" => Quantifier::Sum,
            "min" => Quantifier::Min,
            "max" => Quantifier::Max,
            _ => Quantifier::First,
        };
        if quantifier == Quantifier::First
            && let [first, second, ..] = binders.as_slice()
        {
            let help = format!(
                "it gives one value; write `first({} in ...: any({} in ...: COND))`",
                first.name.text, second.name.text
            );
            let error = Diagnostic::error(Code::Syntax, second.name.span, "`first` has one name");
            self.diagnostics.push(error.help(help));
            return ExprKind::Error;
        }
        let body = self.expr(parts.one(Rule::inner));
        ExprKind::Quantified(Box::new(Quantified { quantifier, binders, body }))
    }

    /// `any(p in exits)`, whose first arguments the grammar took for names and their domains.
    fn call_like_quantifier(&mut self, name: Word, mut parts: Parts<'t>) -> ExprKind {
        let mut args = Vec::new();
        while let Some(part) = parts.following() {
            if part.as_rule() == Rule::inner {
                args.push(self.expr(part));
            } else if part.as_rule() == Rule::name {
                let is_in = parts.one(Rule::k_in);
                let rest = parts.one(Rule::inner);
                let span = self.span_of(&part).to(self.span_of(&rest));
                // The argument is grouped anew, since `in` binds tighter than an `or` in the rest.
                let argument = [part, is_in].into_iter().chain(rest.into_inner());
                args.push(self.flat_expr(span, argument));
            }
        }
        ExprKind::Call { name, args }
    }

    /// Builds a region, or the call that it turns out to be if it has no arrow.
    pub fn region(&mut self, mut parts: Parts<'t>) -> ExprKind {
        let name = self.word(parts.one(Rule::region_name));
        if !parts.has(Rule::way_arrow) {
            return ExprKind::Call { name, args: self.inner_exprs(&parts) };
        }
        ExprKind::Region(Box::new(Region {
            seed: self.expr(parts.one(Rule::inner)),
            from: self.word(parts.one(Rule::name)),
            to: self.word(parts.one(Rule::name)),
            condition: self.expr(parts.one(Rule::inner)),
        }))
    }
}
