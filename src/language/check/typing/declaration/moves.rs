//! Types `move` declarations.

use crate::base::diagnostic::{Code, Diagnostic, grouped};
use crate::language::check::mention::NameKind;
use crate::language::check::typing::node::{list_op, name_of, value_of};
use crate::language::check::typing::size::MAX_INLINED_DEPTH;
use crate::language::check::typing::typer::Typer;
use crate::language::eval::MAX_CHOICES;
use crate::language::model::{Domain, Expr, ExprKind, ListOp, MoveRule, Node, Scalar, Type, Value};
use crate::language::syntax::ast::{Decl, DeclKind, Param};

impl<'a> Typer<'a> {
    /// Gives `None` if the move is too large to keep.
    pub(super) fn move_rule(&mut self, decl: &'a Decl) -> Option<MoveRule> {
        let DeclKind::Move { name, params, cost, body } = &decl.kind else { return None };
        self.mention(name.span, NameKind::Move, name.span, None);

        // Each parameter is a loop inside that of the one before.
        if let Some(extra) = params.get(MAX_INLINED_DEPTH) {
            self.too_deep(extra.name.span);
            return None;
        }
        let rule = self.in_new_frame(|typer| MoveRule {
            name: name_of(name),
            params: params.iter().map(|param| typer.move_param(param)).collect(),
            cost: cost.as_ref().map(|cost| typer.typed(cost, &Type::Int)),
            body: typer.block(body),
        });
        let domains = rule.params.iter().map(Node::Domain);
        let cost = rule.cost.iter().map(Node::Expr);
        let statements = rule.body.iter().map(Node::Stmt);
        self.measure(name.span, domains.chain(cost).chain(statements))?;

        if let Some(cost) = &rule.cost {
            self.check_cost(cost);
        }
        self.check_number_of_choices(&rule, params);
        Some(rule)
    }

    /// Types the domain of a parameter, and brings the parameter into sight.
    fn move_param(&mut self, param: &'a Param) -> Domain {
        let (domain, member) = self.domain(&param.ty.base);
        let mut ty = member.clone();
        if param.ty.of.is_some() {
            let message = "a move's parameter cannot be a set or a list";
            let help = "choose one member in each move, and collect them in a variable";
            self.report(Diagnostic::error(Code::WrongType, param.ty.span, message).help(help));
            ty = Type::Never;
        }
        self.check_param_name(param);
        self.bind_member(&param.name, ty, &domain);
        match domain {
            // A value that a list has twice must not give the same move twice.
            Domain::Values(list) if list.ty.is_list() => {
                let span = list.span;
                Domain::Values(list_op(ListOp::Distinct, vec![list], Type::set_of(member), span))
            }
            domain => domain,
        }
    }

    fn check_cost(&mut self, cost: &Expr) {
        if let Some(Scalar::Int(value)) = value_of(cost)
            && value < 0
        {
            let message = format!("this cost is {value}, and a cost cannot be negative");
            self.report(
                Diagnostic::error(Code::BadCost, cost.span, message).help("write 0 or more"),
            );
        }
    }

    /// Reports a move whose leading constant domains already give too many choices. The evaluator
    /// counts the rest.
    fn check_number_of_choices(&mut self, rule: &MoveRule, params: &[Param]) {
        let sizes = rule.params.iter().map_while(|domain| match domain {
            Domain::Values(Expr { kind: ExprKind::Constant(Value::Set(set)), .. }) => {
                Some(set.len())
            }
            _ => None,
        });
        if sizes.fold(1, u64::saturating_mul) <= MAX_CHOICES {
            return;
        }
        let span = params[0].ty.span.to(params[params.len() - 1].ty.span);
        let message = format!(
            "`{}` gives more than {} moves from one state",
            rule.name.text,
            grouped(MAX_CHOICES)
        );
        let help = "give the parameters smaller domains, or split the move into several in a row";
        self.report(Diagnostic::error(Code::TooManyMoves, span, message).help(help));
    }
}
