//! Builds statements.

use pest::iterators::Pair;

use super::MAX_DEPTH;
use super::ast::{AssignOp, Block, Rotation, Stmt, StmtKind};
use super::grammar::{Parts, Rule, first_part};
use super::lexeme;
use super::reader::Reader;

impl<'t> Reader<'t> {
    /// The statements of a block whose `{` was just passed, where that block ends its item.
    pub fn statements(&mut self) -> Block {
        let block = self.block(Self::statement);
        self.finish_item();
        block
    }

    pub fn statement(&mut self) -> Stmt {
        let start = self.at;
        match self.item(Rule::statement) {
            Ok(pair) => {
                Stmt { span: self.head_span(start), kind: self.statement_kind(first_part(pair)) }
            }
            Err(failure) => {
                let broken = self.recover(&failure);
                Stmt { kind: StmtKind::Broken(broken.words), span: self.span_from(start) }
            }
        }
    }

    /// What has been read since `start`, without the `{` of a block.
    fn head_span(&self, start: usize) -> crate::diagnostic::Span {
        let head = self.text[start..self.at].trim_end_matches('{').trim_end();
        self.span(start..start + head.len())
    }

    fn statement_kind(&mut self, pair: Pair<'t, Rule>) -> StmtKind {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        match rule {
            Rule::step => StmtKind::Step {
                piece: self.word(parts.one(Rule::name)),
                dir: self.expr(parts.one(Rule::expr)),
            },
            Rule::rotate => StmtKind::Rotate {
                cells: parts.maybe(Rule::expr).map(|cells| self.expr(cells)),
                by: match parts.one(Rule::rotation).as_str() {
                    "clockwise" => Rotation::Clockwise,
                    "half" => Rotation::Half,
                    _ => Rotation::Counterclockwise,
                },
            },
            Rule::require => StmtKind::Require(self.expr(parts.one(Rule::expr))),
            Rule::binding => StmtKind::Let {
                name: self.word(parts.one(Rule::name)),
                value: self.expr(parts.one(Rule::expr)),
            },
            Rule::branch => StmtKind::If {
                condition: self.expr(parts.one(Rule::expr)),
                then: self.block(Self::statement),
                otherwise: self.otherwise(),
            },
            Rule::for_loop => StmtKind::For {
                name: self.word(parts.one(Rule::name)),
                domain: self.expr(parts.one(Rule::expr)),
                filter: parts.maybe(Rule::expr).map(|filter| self.expr(filter)),
                body: self.statements(),
            },
            Rule::repeat => StmtKind::Repeat {
                times: self.expr(parts.one(Rule::expr)),
                body: self.statements(),
            },
            Rule::while_loop => StmtKind::While {
                condition: self.expr(parts.one(Rule::expr)),
                body: self.statements(),
            },
            Rule::stop => StmtKind::Break,
            Rule::invocation => {
                let (name, args) = self.call(parts.one(Rule::call));
                StmtKind::Call { name, args }
            }
            _ => self.assignment(parts),
        }
    }

    fn assignment(&mut self, mut parts: Parts<'t>) -> StmtKind {
        StmtKind::Assign {
            target: self.word(parts.one(Rule::name)),
            field: parts.maybe(Rule::field).map(|dot| self.word(Parts::of(dot).one(Rule::name))),
            op: match (parts.has(Rule::add_assign), parts.has(Rule::subtract_assign)) {
                (true, _) => AssignOp::Add,
                (_, true) => AssignOp::Subtract,
                _ => AssignOp::Set,
            },
            value: self.expr(parts.one(Rule::expr)),
        }
    }

    /// The `else` after the block of an `if`, if there is one.
    fn otherwise(&mut self) -> Option<Block> {
        if self.has_given_up() {
            return None;
        }
        let next = lexeme::scan(self.text, self.at).find(|(_, lexeme)| *lexeme != "\n");
        let Some((start, "else")) = next else {
            self.finish_item();
            return None;
        };
        self.at = lexeme::skip_blanks(self.text, self.at);
        match self.item(Rule::otherwise).map(|pair| Parts::of(pair).has(Rule::block)) {
            Ok(true) => Some(self.statements()),
            Ok(false) if self.depth >= MAX_DEPTH => {
                self.too_deep(self.span_from(start));
                self.give_up();
                None
            }
            Ok(false) => {
                self.depth += 1;
                let branch = self.statement();
                self.depth -= 1;
                Some(vec![branch])
            }
            Err(failure) => {
                let broken = self.recover(&failure.starting_at(start));
                Some(vec![Stmt {
                    kind: StmtKind::Broken(broken.words),
                    span: self.span_from(start),
                }])
            }
        }
    }
}
