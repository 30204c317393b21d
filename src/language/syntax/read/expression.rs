//! Builds expressions, giving the operators their precedence.

use std::sync::LazyLock;

use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::reader::Reader;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::model::{Dir, Turn};
use crate::language::syntax::ast::{
    BinaryOp, Collection, Expr, ExprKind, Spanned, Type, UnaryOp, Word,
};
use crate::language::syntax::grammar::{Parts, Rule};
use crate::language::syntax::limits::{MAX_CHAIN, MAX_DEPTH};

/// The most operands and operators that one expression may have outside its brackets. It bounds the
/// recursion of the Pratt parser, which runs before `MAX_CHAIN` can be checked. It is several times
/// that bound, since operators in different operands are not in one chain.
const MAX_PARTS: usize = 8 * MAX_CHAIN;

/// The operators, from the loosest to the tightest.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(Op::prefix(Rule::conditional))
        .op(infix(Rule::k_or))
        .op(infix(Rule::k_and))
        .op(Op::prefix(Rule::k_not))
        .op(infix(Rule::comparison) | infix(Rule::k_in) | infix(Rule::not_in) | infix(Rule::k_is))
        .op(infix(Rule::range))
        .op(infix(Rule::plus))
        .op(infix(Rule::product))
        .op(Op::prefix(Rule::negate))
        .op(Op::postfix(Rule::field) | Op::postfix(Rule::index))
});

/// The parts of an expression, grouped by precedence but still unread.
enum Grouped<'t> {
    Primary(Pair<'t, Rule>),
    Prefix(Pair<'t, Rule>, Box<Grouped<'t>>),
    Postfix(Box<Grouped<'t>>, Pair<'t, Rule>),
    Infix(Box<Grouped<'t>>, Pair<'t, Rule>, Box<Grouped<'t>>),
}

impl<'t> Reader<'t> {
    /// Builds an expression from a match of `expr`, or of another rule with the same flat form.
    pub fn expr(&mut self, pair: Pair<'t, Rule>) -> Expr {
        self.flat_expr(self.span_of(&pair), pair.into_inner())
    }

    /// The expression of a part such as `facing N`, if there is one.
    pub fn clause(&mut self, parts: &mut Parts<'t>, rule: Rule) -> Option<Expr> {
        let clause = parts.maybe(rule)?;
        Some(self.expr(Parts::of(clause).one(Rule::expr)))
    }

    /// Builds an expression from its operands and operators, in the order in which they were
    /// written.
    pub fn flat_expr(
        &mut self,
        span: Span,
        parts: impl Iterator<Item = Pair<'t, Rule>> + Clone,
    ) -> Expr {
        let parts = parts.filter(|part| part.as_rule() != Rule::comment);
        if self.depth > MAX_DEPTH {
            self.report_too_deep(span);
            return Expr { kind: ExprKind::Error, span };
        }
        if parts.clone().nth(MAX_PARTS).is_some() {
            return self.too_long_chain(span);
        }
        let grouped = PRECEDENCE
            .map_primary(Grouped::Primary)
            .map_prefix(|op, operand| Grouped::Prefix(op, Box::new(operand)))
            .map_postfix(|operand, op| Grouped::Postfix(Box::new(operand), op))
            .map_infix(|left, op, right| Grouped::Infix(Box::new(left), op, Box::new(right)))
            .parse(parts);
        self.grouped(grouped, span)
    }

    /// Builds a type: perhaps `set of` or `list of`, and then an expression of the rule `base`.
    pub fn ty(&mut self, mut parts: Parts<'t>, base: Rule) -> Type {
        let keyword = parts.maybe(Rule::k_set).or_else(|| parts.maybe(Rule::k_list));
        let base = self.expr(parts.one(base));
        let Some(keyword) = keyword else {
            return Type { of: None, span: base.span, base };
        };
        let collection =
            if keyword.as_rule() == Rule::k_set { Collection::Set } else { Collection::List };
        Type { of: Some(collection), span: self.span_of(&keyword).to(base.span), base }
    }

    /// Builds the type of a variable or an attribute.
    pub fn domain(&mut self, pair: Pair<'t, Rule>) -> Type {
        self.ty(Parts::of(pair), Rule::expr)
    }

    /// The name that is called, and the arguments.
    pub fn call(&mut self, pair: Pair<'t, Rule>) -> (Word, Vec<Expr>) {
        let mut parts = Parts::of(pair);
        let name = self.word(parts.one(Rule::callee));
        (name, self.inner_exprs(&parts))
    }

    /// Builds the expressions between a pair of brackets.
    pub fn inner_exprs(&mut self, parts: &Parts<'t>) -> Vec<Expr> {
        parts.all(Rule::inner).map(|part| self.expr(part)).collect()
    }

    fn too_long_chain(&mut self, span: Span) -> Expr {
        self.report_excess(span, format!("this has more than {MAX_CHAIN} operators in a row"));
        Expr { kind: ExprKind::Error, span }
    }

    /// Builds an expression once its operators are grouped. An error about its size points to
    /// `whole`.
    fn grouped(&mut self, grouped: Grouped<'t>, whole: Span) -> Expr {
        // What a primary holds stands in brackets, so it is one deeper. All else is an operator.
        let is_primary = matches!(grouped, Grouped::Primary(_));
        let brackets = usize::from(is_primary);
        let operators = usize::from(!is_primary);
        if self.chain + operators > MAX_CHAIN {
            return self.too_long_chain(whole);
        }
        let outer_depth = self.depth;
        self.depth += brackets;
        self.chain += operators;
        let expr = match grouped {
            Grouped::Primary(pair) => self.primary(pair),
            Grouped::Prefix(op, operand) => {
                let operand = self.grouped(*operand, whole);
                self.prefixed(op, operand)
            }
            Grouped::Postfix(of, op) => {
                let of = self.grouped(*of, whole);
                self.postfixed(of, op)
            }
            Grouped::Infix(left, op, right) => {
                let chained = matches!(&*left, Grouped::Infix(_, first, _) if compares(first));
                let left = self.grouped(*left, whole);
                let right = self.grouped(*right, whole);
                self.infixed(left, &op, right, chained && compares(&op))
            }
        };
        self.depth = outer_depth;
        self.chain -= operators;
        expr
    }

    fn prefixed(&mut self, op: Pair<'t, Rule>, operand: Expr) -> Expr {
        let span = self.span_of(&op).to(operand.span);
        let operand = Box::new(operand);
        let kind = match op.as_rule() {
            Rule::negate => ExprKind::Unary(UnaryOp::Negate, operand),
            Rule::k_not => ExprKind::Unary(UnaryOp::Not, operand),
            _ => {
                // To the grammar, `if A then B else` is a prefix operator.
                let mut parts = Parts::of(op);
                let condition = Box::new(self.expr(parts.one(Rule::inner)));
                let then = Box::new(self.expr(parts.one(Rule::inner)));
                ExprKind::If { condition, then, otherwise: operand }
            }
        };
        Expr { kind, span }
    }

    /// Builds a field or an index of `of`.
    fn postfixed(&mut self, of: Expr, op: Pair<'t, Rule>) -> Expr {
        let op_span = self.span_of(&op);
        let rule = op.as_rule();
        let span = of.span.to(op_span);
        let mut parts = Parts::of(op);
        if rule == Rule::field {
            return Expr {
                kind: ExprKind::Field(Box::new(of), self.word(parts.one(Rule::name))),
                span,
            };
        }
        if of.span.end < op_span.start {
            self.diagnostics.push(
                Diagnostic::error(
                    Code::Syntax,
                    op_span,
                    "the `[` of an index touches what it follows",
                )
                .help("take out the blank, as in `xs[1]`; join two lists with `+`"),
            );
            return Expr { kind: ExprKind::Error, span };
        }
        let index = self.expr(parts.one(Rule::inner));
        Expr { kind: ExprKind::Index(Box::new(of), Box::new(index)), span }
    }

    /// Builds a binary operation. It is `chained` if it compares the result of a comparison, as in
    /// `a < b < c`.
    fn infixed(&mut self, left: Expr, op: &Pair<Rule>, right: Expr, chained: bool) -> Expr {
        let span = left.span.to(right.span);
        let op = Spanned { value: binary_op(op), span: self.span_of(op) };
        if chained {
            self.diagnostics.push(
                Diagnostic::error(Code::Syntax, op.span, "comparisons do not chain")
                    .label("a second comparison")
                    .help("join two with `and`, as in `1 < n and n < 5`"),
            );
            return Expr { kind: ExprKind::Error, span };
        }
        Expr { kind: ExprKind::Binary(op, Box::new(left), Box::new(right)), span }
    }

    /// Builds an operand that has no operator outside its brackets.
    pub fn primary(&mut self, pair: Pair<'t, Rule>) -> Expr {
        let span = self.span_of(&pair);
        let text = pair.as_str();
        let kind = match pair.as_rule() {
            Rule::int => self.int(&pair).map_or(ExprKind::Error, ExprKind::Int),
            Rule::truth => ExprKind::Bool(text == "true"),
            Rule::dir => Dir::from_name(text).map_or(ExprKind::Error, ExprKind::Dir),
            Rule::turn => Turn::from_name(text).map_or(ExprKind::Error, ExprKind::Turn),
            Rule::symbol => ExprKind::Symbol(self.word(pair).text),
            Rule::name => ExprKind::Name(self.word(pair).text),
            Rule::set => self.collection(Collection::Set, Parts::of(pair)),
            Rule::list => self.collection(Collection::List, Parts::of(pair)),
            Rule::quantified => self.quantified(Parts::of(pair)),
            Rule::region => self.region(Parts::of(pair)),
            Rule::call => {
                let (name, args) = self.call(pair);
                ExprKind::Call { name, args }
            }
            // Round brackets group one expression, and make a cell of two or three.
            _ => match <[Expr; 1]>::try_from(self.inner_exprs(&Parts::of(pair))) {
                Ok([grouped]) => grouped.kind,
                Err(numbers) => ExprKind::Cell(numbers),
            },
        };
        Expr { kind, span }
    }

    /// Builds a set or a list, from its members or from a comprehension.
    fn collection(&mut self, collection: Collection, mut parts: Parts<'t>) -> ExprKind {
        if !parts.has(Rule::each) {
            return ExprKind::Members(collection, self.inner_exprs(&parts));
        }
        let value = parts.one(Rule::inner);
        // The names come first, since the value is worked out within their loops.
        let each = self.comprehension_names(parts.one(Rule::each));
        ExprKind::Comprehension(collection, Box::new(self.expr(value)), Box::new(each))
    }

    /// The value of a run of digits. Returns `None`, and reports it, if the number is too large.
    pub fn int(&mut self, pair: &Pair<Rule>) -> Option<i64> {
        let number = pair.as_str().parse().ok();
        if number.is_none() {
            let error =
                Diagnostic::error(Code::Overflow, self.span_of(pair), "this number is too large");
            self.diagnostics
                .push(error.help(format!("the largest is {}", i64::MAX)));
        }
        number
    }
}

fn compares(op: &Pair<Rule>) -> bool {
    matches!(op.as_rule(), Rule::comparison | Rule::k_in | Rule::not_in | Rule::k_is)
}

fn binary_op(op: &Pair<Rule>) -> BinaryOp {
    match op.as_str() {
        "or" => BinaryOp::Or,
        "and" => BinaryOp::And,
        "==" => BinaryOp::Equal,
        "!=" => BinaryOp::NotEqual,
        "<" => BinaryOp::Less,
        "<=" => BinaryOp::LessOrEqual,
        ">" => BinaryOp::Greater,
        ">=" => BinaryOp::GreaterOrEqual,
        "in" => BinaryOp::In,
        "is" => BinaryOp::Is,
        ".." => BinaryOp::Range,
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" => BinaryOp::Divide,
        "%" => BinaryOp::Remainder,
        _ => BinaryOp::NotIn,
    }
}
