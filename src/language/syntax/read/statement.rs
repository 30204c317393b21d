//! Builds statements.

use pest::iterators::Pair;

use super::reader::{Lookahead, Reader};
use crate::base::diagnostic::Span;
use crate::language::model::Turn;
use crate::language::syntax::ast::{AssignOp, Block, Pick, Stmt, StmtKind, Word};
use crate::language::syntax::grammar::{Parts, Rule, first_part};
use crate::language::syntax::limits::MAX_DEPTH;
use crate::language::syntax::lines::skip_blanks;
use crate::language::syntax::loose::{self, else_ahead};
use crate::language::syntax::window::Failure;

impl<'t> Reader<'t> {
    /// Reads the block of statements that ends an item.
    pub fn body(&mut self, mut parts: Parts<'t>) -> Block {
        let block = self.statements(&mut parts);
        self.finish_item(parts.following());
        block
    }

    /// Reads a block of statements, after which the item may go on with `else`.
    fn statements(&mut self, parts: &mut Parts<'t>) -> Block {
        self.block(parts.one(Rule::statement_block), Rule::statements, Self::statement)
    }

    /// Reads the next statement, or steps over a broken one.
    pub fn statement(&mut self, ahead: Lookahead<'t>) -> Stmt {
        let outer_depth = self.depth;
        let statement = match self.take(Rule::statement, ahead).map(first_part) {
            Ok(pair) if pair.as_rule() == Rule::together => self.together(pair),
            Ok(pair) => Stmt {
                span: self.head_span(&pair),
                because: self.because(Parts::of(pair.clone())),
                kind: self.statement_kind(pair),
            },
            Err(failure) => self.broken_statement(&failure),
        };
        self.depth = outer_depth;
        statement
    }

    /// Reads a `together`, whose `because` comes after its block.
    fn together(&mut self, pair: Pair<'t, Rule>) -> Stmt {
        let span = self.head_span(&pair);
        let mut parts = Parts::of(pair);
        let kind = StmtKind::Together(self.statements(&mut parts));
        Stmt { kind, span, because: self.block_reason(parts.following()) }
    }

    /// Passes the end of a statement after its block, and gives the `because` that stands there.
    fn block_reason(&mut self, ahead: Lookahead<'t>) -> Option<Word> {
        // The text is asked, since a match lacks a `because` that is broken or past its window.
        let has_reason = !self.has_given_up()
            && loose::at(self.text, skip_blanks(self.text, self.at)).text == "because";
        if !has_reason {
            self.finish_item(ahead);
            return None;
        }
        match self.take(Rule::block_reason, ahead) {
            Ok(pair) => self.because(Parts::of(pair)),
            Err(failure) => {
                self.recover(&failure);
                None
            }
        }
    }

    /// The text of `because "..."`, if that is among the parts.
    pub fn because(&self, mut parts: Parts<'t>) -> Option<Word> {
        let clause = parts.maybe(Rule::because)?;
        Some(self.word(Parts::of(clause).one(Rule::string)))
    }

    fn broken_statement(&mut self, failure: &Failure) -> Stmt {
        let broken = self.recover(failure);
        let span = self.span_from(failure.start);
        Stmt { kind: StmtKind::Broken(broken.words), span, because: None }
    }

    /// The span of a statement without its blocks or its `because`.
    fn head_span(&self, statement: &Pair<'t, Rule>) -> Span {
        let whole = self.bytes_of(statement);
        let is_rest =
            |part: &Pair<Rule>| matches!(part.as_rule(), Rule::statement_block | Rule::because);
        let rest = statement.clone().into_inner().find(is_rest);
        let end = rest.map_or(whole.end, |rest| self.bytes_of(&rest).start);
        self.span(whole.start..self.text[..end].trim_end().len())
    }

    fn statement_kind(&mut self, pair: Pair<'t, Rule>) -> StmtKind {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        match rule {
            Rule::step => self.step(parts),
            Rule::swap => {
                let first = self.expr(parts.one(Rule::expr));
                let second = self.expr(parts.one(Rule::expr));
                StmtKind::Swap(first, second)
            }
            Rule::cycle => StmtKind::Cycle {
                cells: self.expr(parts.one(Rule::expr)),
                by: self.clause(&mut parts, Rule::by),
            },
            Rule::remove => StmtKind::Remove(self.expr(parts.one(Rule::expr))),
            Rule::add => StmtKind::Add {
                group: self.word(parts.one(Rule::name)),
                cell: self.expr(parts.one(Rule::expr)),
                facing: self.clause(&mut parts, Rule::facing),
                with: self.given_values(&mut parts),
            },
            Rule::local => StmtKind::Var {
                name: self.word(parts.one(Rule::name)),
                ty: parts.maybe(Rule::domain).map(|pair| Box::new(self.domain(pair))),
                value: self.expr(parts.one(Rule::expr)),
            },
            Rule::result => StmtKind::Return(self.expr(parts.one(Rule::expr))),
            Rule::attempt => StmtKind::Try {
                body: self.statements(&mut parts),
                otherwise: self.otherwise(parts.following()),
            },
            Rule::rotate => StmtKind::Rotate {
                cells: parts.maybe(Rule::expr).map(|cells| self.expr(cells)),
                by: match parts.one(Rule::rotation).as_str() {
                    "clockwise" => Turn::R,
                    "half" => Turn::B,
                    _ => Turn::L,
                },
            },
            Rule::require => StmtKind::Require(self.expr(parts.one(Rule::expr))),
            Rule::binding => StmtKind::Let {
                name: self.word(parts.one(Rule::name)),
                value: self.expr(parts.one(Rule::expr)),
            },
            Rule::branch => StmtKind::If {
                condition: self.expr(parts.one(Rule::expr)),
                then: self.statements(&mut parts),
                otherwise: self.otherwise(parts.following()),
            },
            Rule::for_loop => {
                let each = Box::new(self.loop_names(&mut parts));
                StmtKind::For { each, body: self.body(parts) }
            }
            Rule::repeat => {
                StmtKind::Repeat { times: self.expr(parts.one(Rule::expr)), body: self.body(parts) }
            }
            Rule::while_loop => StmtKind::While {
                condition: self.expr(parts.one(Rule::expr)),
                body: self.body(parts),
            },
            Rule::stop => StmtKind::Break,
            Rule::invocation => {
                let (name, args) = self.call(parts.one(Rule::call));
                StmtKind::Call { name, args }
            }
            _ => self.assignment(parts),
        }
    }

    fn step(&mut self, mut parts: Parts<'t>) -> StmtKind {
        // The piece is whatever follows the keyword: a name, a call or a quantifier.
        parts.one(Rule::k_step);
        let piece = self.primary(parts.following().expect("the grammar requires a piece"));
        let dir = self.expr(parts.one(Rule::expr));
        let mut pushing = Vec::new();
        let mut picks = Vec::new();
        let clause = parts.maybe(Rule::pushing).into_iter();
        for item in clause.flat_map(|items| Parts::of(items).all(Rule::pushed)) {
            let mut parts = Parts::of(item);
            let name = self.word(parts.one(Rule::name));
            let Some(domain) = parts.maybe(Rule::expr) else {
                pushing.push(name);
                continue;
            };
            let domain = self.expr(domain);
            picks.push(Pick { name, domain, filter: self.clause(&mut parts, Rule::filter) });
        }
        StmtKind::Step { piece, dir, pushing, picks }
    }

    fn assignment(&mut self, mut parts: Parts<'t>) -> StmtKind {
        let target = self.expr(parts.one(Rule::place));
        let op = if parts.has(Rule::add_assign) {
            AssignOp::Add
        } else if parts.has(Rule::subtract_assign) {
            AssignOp::Subtract
        } else {
            AssignOp::Set
        };
        let value = self.expr(parts.one(Rule::expr));
        StmtKind::Assign { target, op, value }
    }

    /// The `else` after the block of an `if` or a `try`, if there is one.
    fn otherwise(&mut self, ahead: Lookahead<'t>) -> Option<Block> {
        if self.has_given_up() {
            return None;
        }
        // The text is asked, since a match lacks an `else` that is broken or past its window.
        let Some(start) = else_ahead(self.text, self.at) else {
            self.finish_item(ahead);
            return None;
        };
        let mut parts = match self.take(Rule::otherwise, ahead) {
            Ok(pair) => Parts::of(pair),
            Err(failure) => {
                return Some(vec![self.broken_statement(&Failure { start, ..failure })]);
            }
        };
        let Some(else_if) = parts.maybe(Rule::else_if) else {
            return Some(self.body(parts));
        };
        // An `else if` is read as an `if` within the `else`, so it nests one deeper.
        self.at = self.bytes_of(&else_if).start;
        if self.depth >= MAX_DEPTH {
            self.report_too_deep(self.span_from(start));
            self.give_up();
            return None;
        }
        self.depth += 1;
        let branch = self.statement(Some(first_part(else_if)));
        self.depth -= 1;
        Some(vec![branch])
    }
}
