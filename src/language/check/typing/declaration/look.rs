//! Checks `look` lines, and keeps what they say.

use foldhash::HashSet;

use super::look_target::TypedTarget;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::{Claim, EdgeLine, Palette, overlaps};
use crate::language::check::load::Ranked;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, It, Look, LookLine, Looks, Scalar, Shape, Subject, Type};
use crate::language::syntax::ast::{self, DeclKind, LookProp};

/// What a property of a `look` sets. Only one may, for each symbol or declared thing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LookKey {
    rank: isize,
    property: &'static str,
    declared: Option<Span>,
    /// Looks with `when` add up, so each has keys of its own.
    when: Option<Span>,
}

/// What a `look` says of all its targets. Its expressions are typed anew for each.
struct WrittenLook<'a> {
    look: Look,
    when: Option<&'a ast::Expr>,
    label: Option<&'a ast::Expr>,
}

/// A line, and how far in it is written.
struct RankedLook {
    rank: isize,
    line: LookLine,
}

fn claim(target: &TypedTarget, key: LookKey, span: Span) -> Claim<LookKey> {
    match &target.subject {
        Subject::Symbols(range) => Claim { key, first: *range.start(), last: *range.end(), span },
        // The key tells these apart, so any two with one key are to overlap.
        _ => Claim { key, first: 0, last: 0, span },
    }
}

impl<'a> Typer<'a> {
    /// Types all `look` lines into `Rules::looks`.
    pub(super) fn looks(&mut self, palette: &Palette, edges: &[EdgeLine]) {
        let mut claims = Vec::new();
        let mut lines = Vec::new();
        for &Ranked { decl, rank } in &self.gathered.additive {
            let DeclKind::Look { targets, when, props } = &decl.kind else { continue };
            let targets: Vec<_> = targets
                .iter()
                .filter_map(|target| self.look_target(target, palette, edges))
                .collect();
            let mut written =
                WrittenLook { look: Look::default(), when: when.as_ref(), label: None };
            for prop in props {
                let Some(property) = self.add_look_property(&prop.value, &mut written.look) else {
                    continue;
                };
                if let LookProp::LabelValue(label) = &prop.value {
                    written.label = Some(label);
                }
                for target in &targets {
                    self.check_look_fits(target, &prop.value, props);
                    let when = written.when.map(|when| when.span);
                    let key = LookKey { rank, property, declared: target.declared, when };
                    claims.push(claim(target, key, prop.span));
                }
            }
            for target in &targets {
                for it in written.meanings_of_it(target, palette, edges) {
                    lines.push(RankedLook { rank, line: self.look_line(&written, target, it) });
                }
            }
        }
        lines.sort_by_key(|ranked| (ranked.line.when.is_some(), ranked.rank));
        self.rules.looks = Looks::new(lines.into_iter().map(|ranked| ranked.line).collect());
        self.clear_attributes_with_looks();
        for clash in overlaps(claims) {
            let message = format!("`{}` is set twice for one thing", clash.key.property);
            let error = Diagnostic::clash(message, clash.first, clash.second);
            self.report(error.help("remove one; a level may give its own"));
        }
    }

    fn look_line(
        &mut self,
        written: &WrittenLook<'a>,
        target: &TypedTarget,
        it: Option<It>,
    ) -> LookLine {
        let mut look = written.look.clone();
        if target.gives_joints() {
            look.shape = Some(Shape::Joints);
        }
        let ty = it.map(|it| if it == It::Piece { Type::Piece } else { Type::Cell });
        self.with_implicit_local("it", ty, target.span, |typer| {
            let when = written.when.map(|when| typer.look_condition(when));
            let label = written.label.map(|label| typer.look_label(label));
            let when = when.map(|when| typer.keep_look_expr(when));
            let label = label.map(|label| typer.keep_look_expr(label));
            LookLine { subject: target.subject.clone(), look, when, label, it }
        })
    }

    /// Gives its index in `Rules::look_exprs`.
    fn keep_look_expr(&mut self, expr: Expr) -> usize {
        self.rules.look_exprs.push(expr);
        self.rules.look_exprs.len() - 1
    }

    fn look_condition(&mut self, written: &'a ast::Expr) -> Expr {
        let condition = self.typed(written, &Type::Bool);
        self.bounded(condition)
    }

    fn look_label(&mut self, written: &'a ast::Expr) -> Expr {
        let label = self.expr(written);
        let help = match label.ty {
            Type::Int | Type::Symbol | Type::Enum(_) | Type::Dir | Type::Never => {
                return self.bounded(label);
            }
            Type::Bool => {
                "to show a text while it holds, write `look TARGET when COND label \"!\"`"
            }
            Type::Set(_) | Type::List(_) => "show one of its values, or their `count(...)`",
            Type::Piece => "show its symbol with `.name`, or one of its variables",
            Type::Cell => "show its `.symbol`, its `.row` or its `.col`, or an attribute",
            Type::Turn | Type::Link => "choose a symbol for it, with `if ... then ... else ...`",
        };
        let message = format!("a label cannot show {}", self.describe(&label.ty));
        let error = Diagnostic::error(Code::BadLook, written.span, message)
            .label("this must be a number, a symbol, an enum's value or a direction");
        self.fail(error.help(help))
    }

    /// Counts an attribute as used if its values have looks.
    fn clear_attributes_with_looks(&mut self) {
        let mut enums = HashSet::default();
        for line in self.rules.looks.lines() {
            if let Subject::EnumValue(Scalar::Enum(number, _)) = line.subject {
                enums.insert(number as usize);
            }
        }
        for tag in self.written_attributes() {
            if let Type::Enum(number) = self.attribute_type(tag).member()
                && enums.contains(number)
            {
                self.findings.clear(self.tags.declared_at(tag));
            }
        }
    }
}

impl WrittenLook<'_> {
    /// A target gets one line for each of these.
    fn meanings_of_it(
        &self,
        target: &TypedTarget,
        palette: &Palette,
        edges: &[EdgeLine],
    ) -> Vec<Option<It>> {
        let has_exprs = self.when.is_some() || self.label.is_some();
        let meanings = if has_exprs { target.meanings_of_it(palette, edges) } else { Vec::new() };
        if meanings.is_empty() { vec![None] } else { meanings.into_iter().map(Some).collect() }
    }
}
