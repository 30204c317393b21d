//! Builds what follows `expect`.

use pest::iterators::Pair;

use super::reader::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::ast::{Expect, Moves, Spanned};
use crate::language::syntax::grammar::{FENCE, Parts, Rule};

impl<'t> Reader<'t> {
    /// Builds an `expect`. Returns `None` if an error was reported.
    pub fn expectation(&mut self, mut parts: Parts<'t>) -> Option<Expect> {
        parts.one(Rule::k_expect);
        let claim = parts.following().expect("the grammar requires a claim");
        Some(match claim.as_rule() {
            Rule::k_cost => self.cost_claim(parts)?,
            // A count of solutions may be too large for any machine integer, so it stays text.
            Rule::k_solutions => Expect::Solutions(self.word(parts.one(Rule::int))),
            Rule::k_solvable => Expect::Solvable,
            Rule::k_unsolvable => Expect::Unsolvable,
            Rule::k_needs => Expect::Needs(self.word(parts.one(Rule::name))),
            Rule::k_wins => Expect::Wins(self.moves(parts)?),
            Rule::k_refused => Expect::Refused(self.moves(parts)?),
            _ => Expect::After { condition: self.expr(claim), moves: self.moves(parts)? },
        })
    }

    /// Builds `cost N` or `cost A..B`.
    fn cost_claim(&mut self, mut parts: Parts<'t>) -> Option<Expect> {
        let least = self.cost(&parts.one(Rule::int))?;
        let Some(most) = parts.maybe(Rule::int) else {
            return Some(Expect::Cost(least));
        };
        let most = self.cost(&most)?;
        if least.value > most.value {
            let turned = format!("{}..{}", most.value, least.value);
            self.diagnostics.push(
                Diagnostic::error(Code::Syntax, least.span.to(most.span), "this range has no cost")
                    .help(format!("write the lesser first: `{turned}`"))
                    .fix(&turned),
            );
            return None;
        }
        Some(Expect::CostRange { least, most })
    }

    fn cost(&mut self, number: &Pair<Rule>) -> Option<Spanned<u64>> {
        Some(Spanned { value: self.int(number)? as u64, span: self.span_of(number) })
    }

    fn moves(&mut self, parts: Parts<'t>) -> Option<Moves> {
        let fence = parts.all(Rule::fence).next();
        let Some(fence) = fence else {
            let quoted = parts.all(Rule::string).next()?;
            return Some(Moves {
                text: self.quoted_or_fenced(parts)?,
                span: self.span_of(&quoted),
            });
        };
        let start = self.bytes_of(&fence).start;
        let fenced = self.fenced(parts, "text")?;
        let end = fenced.indent.end as usize + FENCE.len();
        Some(Moves { text: fenced.body, span: self.span(start..end) })
    }
}
