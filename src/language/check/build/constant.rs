//! Works out the expressions that have one value for the whole level.

use super::builder::LevelBuilder;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::design::Design;
use crate::language::check::findings::Findings;
use crate::language::eval::{Machine, World};
use crate::language::model::{
    Cell, Expr, ExprKind, FrozenConstant, Level, Node, Part, Rules, Scalar, State, Type, Value,
};

/// How much of the level exists so far. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Built {
    Nothing,
    Size,
    Tags,
    Attributes,
    Links,
    Pieces,
    /// No constant may read this much.
    Variables,
}

impl Built {
    /// How much must exist before a node can be worked out, apart from its operands.
    pub fn needed_by(node: Node) -> Self {
        let effects = node.effects();
        // A node about a piece leaves the blame to the operand that names the piece.
        if effects.of_first_operand.is_some() {
            return Self::Nothing;
        }
        let needed_for = |part: &Part| match part {
            Part::Size => Self::Size,
            Part::Tiles => Self::Tags,
            Part::Attributes => Self::Attributes,
            Part::Links => Self::Links,
            Part::Pieces => Self::Pieces,
            Part::Variables => Self::Variables,
            // As drawn, no tile has turned and no gate is shut. Locals are bound inside the
            // expression.
            Part::Angles | Part::Gates | Part::Locals => Self::Nothing,
        };
        effects.reads.iter().map(needed_for).max().unwrap_or(Self::Nothing)
    }

    /// What an expression that needs this much depends on.
    fn in_words(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Size => "the board's size",
            Self::Tags => "the board",
            Self::Attributes => "an attribute",
            Self::Links => "a link",
            Self::Pieces => "a piece",
            Self::Variables => "a variable",
        }
    }
}

/// Evaluates any number of constants in a level that does not change meanwhile.
pub struct ConstantReader<'l> {
    pub level: &'l Level,
    pub findings: &'l mut Findings,
    pub design: Option<&'l Design>,
    /// It gains each constant that reads the board or the pieces.
    pub frozen: &'l mut Vec<FrozenConstant>,
    /// The most that exists. What is meant to read more is passed over, as the level has failed.
    most_built: Built,
    /// It takes time for every piece, so it is made once, and only if it is needed.
    start: Option<(World<'l>, State)>,
}

impl ConstantReader<'_> {
    /// Evaluates an expression that may read what is `built`, and no more. `what` names it in an
    /// error. Gives `None` if it has no value, which has then been reported.
    pub fn value(
        &mut self,
        expr: &Expr,
        locals: &[Scalar],
        built: Built,
        what: &str,
    ) -> Option<Value> {
        if let Some(value) = self.design.and_then(|design| design.constant_at(expr.span)) {
            return Some(value.clone());
        }
        if let ExprKind::Constant(value) = &expr.kind
            && expr.ty != Type::Never
        {
            return Some(value.clone());
        }
        if built > self.most_built {
            return None;
        }
        let level = self.level;
        let rules = &level.rules;
        if let Some(reader) = rules.find(Node::Expr(expr), &|node| Built::needed_by(node) > built) {
            self.findings.report(reads_too_much(expr, reader, what));
            return None;
        }
        let is_poison = |node: Node| matches!(node, Node::Expr(Expr { ty: Type::Never, .. }));
        if self.findings.failed && rules.find(Node::Expr(expr), &is_poison).is_some() {
            return None;
        }
        let (world, start) = self.start.get_or_insert_with(|| {
            let world = World::as_drawn(level);
            let start = world.start();
            (world, start)
        });
        match Machine::new(world).constant(expr, start, locals) {
            Ok(value) => {
                if reads_the_level(rules, expr) {
                    self.frozen.push(FrozenConstant {
                        expr: expr.clone(),
                        locals: locals.to_vec(),
                        value: value.clone(),
                        is_domain: false,
                    });
                }
                Some(value)
            }
            Err(stop) => {
                self.findings.report(stop.diagnostic(level));
                None
            }
        }
    }

    /// Does the same as `value`, for a scalar with no locals.
    pub fn scalar(&mut self, expr: &Expr, built: Built, what: &str) -> Option<Scalar> {
        match self.value(expr, &[], built, what)? {
            Value::Scalar(value) => Some(value),
            Value::Set(_) | Value::List(_) => None,
        }
    }
}

impl LevelBuilder<'_> {
    pub fn constants(&mut self) -> ConstantReader<'_> {
        let most_built = if self.pieces_are_placed { Built::Pieces } else { Built::Links };
        ConstantReader {
            level: &self.level,
            findings: self.findings,
            design: self.design,
            frozen: &mut self.frozen,
            most_built,
            start: None,
        }
    }

    /// Does the same as `ConstantReader::scalar`, for one expression.
    pub fn scalar(&mut self, expr: &Expr, built: Built, what: &str) -> Option<Scalar> {
        self.constants().scalar(expr, built, what)
    }

    /// Does the same as `scalar`, for an expression whose type is that of a cell.
    pub fn cell(&mut self, expr: &Expr, built: Built, what: &str) -> Option<Cell> {
        self.scalar(expr, built, what).map(Scalar::cell)
    }
}

/// Whether a constant reads more than the board's size, and so may change if something is taken away.
pub fn reads_the_level(rules: &Rules, expr: &Expr) -> bool {
    rules
        .find(Node::Expr(expr), &|node| Built::needed_by(node) > Built::Size)
        .is_some()
}

/// `reader` is the node, in `expr` or in a def that it calls, which reads what is not yet built.
fn reads_too_much(expr: &Expr, reader: Node, what: &str) -> Diagnostic {
    let message = format!("{what} cannot depend on {}", Built::needed_by(reader).in_words());
    let mut error = Diagnostic::error(Code::NotConstant, expr.span, message);
    if let Node::Expr(reader) = reader
        && !expr.span.contains(reader.span)
    {
        error = error.related(reader.span, "it is read here");
    }
    error.help("write the value itself, or name it with a `def` that both can use")
}
