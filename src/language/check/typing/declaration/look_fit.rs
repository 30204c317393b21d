//! Checks that the target of a `look` can show each of its properties.

use super::look_target::TypedTarget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Shape, Subject, Type};
use crate::language::syntax::ast::{LookProp, Spanned};

impl Typer<'_> {
    /// Reports a property that its target cannot show. `line` has all properties of the same line.
    pub(super) fn check_look_fits(
        &mut self,
        target: &TypedTarget,
        prop: &LookProp,
        line: &[Spanned<LookProp>],
    ) {
        let is_variable = matches!(target.subject, Subject::Var(_) | Subject::Map(_));
        if is_variable && matches!(prop, LookProp::Hidden) || target.ty == Some(Type::Never) {
            return;
        }
        let misfit = misfit_of_form(target, prop)
            .or_else(|| misfit_of_shape(target, shape_of(prop)?))
            .or_else(|| self.misfit_of_type(target, prop, line));
        if let Some(error) = misfit {
            self.report(error);
        }
    }

    fn misfit_of_type(
        &self,
        target: &TypedTarget,
        prop: &LookProp,
        line: &[Spanned<LookProp>],
    ) -> Option<Diagnostic> {
        let ty = target.ty.as_ref()?;
        if target.gives_joints() || can_show(ty, prop, line) {
            return None;
        }
        let message = format!("this is {}, which has no place on the board", self.describe(ty));
        let help = "a look is for cells; a list of numbers may have `shape bars` or `stacks`, \
                    and any variable `hidden`";
        Some(misfit(target, &message, help))
    }
}

fn misfit(target: &TypedTarget, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadLook, target.span, message).help(help)
}

fn gives_numbers(target: &TypedTarget) -> bool {
    target.ty == Some(Type::list_of(Type::Int))
}

/// A map and a def of two cells can each be drawn in just one way.
fn misfit_of_form(target: &TypedTarget, prop: &LookProp) -> Option<Diagnostic> {
    let suits = |shape| {
        shape_of(prop) == Some(shape) || matches!(prop, LookProp::Colour(_) | LookProp::Hidden)
    };
    if target.gives_joints() && !suits(Shape::Joints) {
        let help = "give it `shape joints`, a `color` or `hidden`";
        return Some(misfit(target, "a `def` of two cells is drawn only as joints", help));
    }
    let is_map = matches!(target.subject, Subject::Map(_));
    if is_map && !(gives_numbers(target) && suits(Shape::Stacks)) {
        let help = "any map may be `hidden`, and a map of lists of numbers may have \
                    `shape stacks` and a `color`; to show a map on the board, \
                    read it in the `label` or the `when` of a symbol, a tag or a piece";
        return Some(misfit(target, "this map cannot have such a look", help));
    }
    None
}

fn misfit_of_shape(target: &TypedTarget, shape: Shape) -> Option<Diagnostic> {
    let (message, wanted) = match shape {
        Shape::Line if target.ty != Some(Type::list_of(Type::Cell)) => (
            "a `line` goes through a list of cells",
            "it to a variable or a `def` that is a list of cells",
        ),
        Shape::Bars if !gives_numbers(target) => (
            "`bars` show a list of numbers",
            "them to a variable or a `def` that is a list of numbers",
        ),
        Shape::Stacks if !gives_numbers(target) => (
            "`stacks` show a list of numbers or a map of such lists",
            "them to a variable or a `def` that is one of those",
        ),
        Shape::Joints if !target.gives_joints() => (
            "`joints` show a `def` of two cells that gives a `bool`",
            "them to one such as `def tied(a: cell, b: cell) = a.symbol == b.symbol`",
        ),
        _ => return None,
    };
    let message = format!("{message}, and this is not one");
    Some(misfit(target, &message, &format!("give {wanted}, or choose another shape")))
}

/// Whether a variable or a def of this type is drawn in a way that the property applies to.
fn can_show(ty: &Type, prop: &LookProp, line: &[Spanned<LookProp>]) -> bool {
    if *ty == Type::list_of(Type::Int) {
        let has_bars = line.iter().any(|other| shape_of(&other.value) == Some(Shape::Bars));
        let is_stacks = shape_of(prop) == Some(Shape::Stacks);
        return has_bars || is_stacks || matches!(prop, LookProp::Colour(_) | LookProp::Hidden);
    }
    matches!(ty.member(), Type::Cell | Type::Piece)
}

fn shape_of(prop: &LookProp) -> Option<Shape> {
    let LookProp::Shape(word) = prop else { return None };
    Shape::from_name(&word.text)
}
