//! Works out what a `var` line allows, and holds start values against that.

use super::constant::{Built, ConstantReader};
use crate::base::diagnostic::{Code, Diagnostic, Span, counted, grouped};
use crate::language::check::blueprint::VarLine;
use crate::language::model::{Expr, Scalar, Set, Value, VarKind, VarOrigin, Variable};

/// The most values that a list variable may have room for. Every state has all of that room.
const MAX_LIST_LIMIT: i64 = 1 << 16;

/// The parts of a `var` line that say which values it allows.
#[derive(Clone, Copy)]
pub struct WrittenBounds<'a> {
    pub name: &'a str,
    pub domain: &'a Expr,
    pub limit: Option<&'a Expr>,
}

/// A start value, and where it is written.
#[derive(Clone)]
pub struct StartValue {
    pub value: Value,
    pub span: Span,
}

/// Which values the variables of one line may have.
pub struct VarBounds<'a> {
    written: WrittenBounds<'a>,
    /// A list may have any length up to its limit.
    kind: VarKind,
    domain: Set,
    /// What sets a list's limit: the written one, or else a start value.
    limit_span: Span,
}

impl VarBounds<'_> {
    pub fn variable(&self, origin: VarOrigin, start: Value) -> Variable {
        Variable { origin, kind: self.kind, domain: self.domain.clone(), start }
    }
}

impl ConstantReader<'_> {
    /// The bounds and the start value of a line that is not a map's.
    pub fn var_line<'a>(
        &mut self,
        line: &'a VarLine,
        name: &'a str,
    ) -> Option<(VarBounds<'a>, Value)> {
        // Both are worked out before either is given up on, so that each error is reported.
        let domain = self.domain(&line.domain, "a variable's domain");
        let start = self.start_value(&line.start, &[])?;
        let written = WrittenBounds { name, domain: &line.domain, limit: line.limit.as_ref() };
        let bounds = self.bounds(written, domain?, &start)?;
        let checked = self.check_start(&bounds, &start);
        self.findings.or_report(checked)?;
        Some((bounds, start.value))
    }

    /// The different values of a set or a list.
    pub fn domain(&mut self, written: &Expr, what: &str) -> Option<Set> {
        let earlier = self.frozen.len();
        let value = self.value(written, &[], Built::Pieces, what);
        if let Some(constant) = self.frozen.get_mut(earlier) {
            constant.is_domain = true;
        }
        Some(match value? {
            Value::Set(set) => set,
            list => list.members().collect(),
        })
    }

    pub fn start_value(&mut self, written: &Expr, locals: &[Scalar]) -> Option<StartValue> {
        let value = self.value(written, locals, Built::Pieces, "a variable's start value")?;
        Some(StartValue { value, span: written.span })
    }

    /// Where no limit is written, a list may be as long as `longest` is.
    pub fn bounds<'a>(
        &mut self,
        written: WrittenBounds<'a>,
        domain: Set,
        longest: &StartValue,
    ) -> Option<VarBounds<'a>> {
        let limit_span = written.limit.map_or(longest.span, |limit| limit.span);
        let kind = match &longest.value {
            Value::Scalar(_) => VarKind::Scalar,
            Value::List(values) => {
                let limit = match written.limit {
                    Some(limit) => self.scalar(limit, Built::Pieces, "a limit")?.int(),
                    None => self.room_at(longest.span).unwrap_or(values.len()) as i64,
                };
                let start = StartLength { length: values.len(), span: longest.span };
                self.findings.or_report(list_kind(limit, limit_span, start))?
            }
            Value::Set(_) if domain.len() > Set::MAX_LISTED => {
                let message =
                    format!("a set may be of {} values at most", grouped(Set::MAX_LISTED));
                let error = Diagnostic::error(Code::TooLarge, written.domain.span, message);
                self.findings.report(error.help("use a smaller range"));
                return None;
            }
            Value::Set(_) => VarKind::Set,
        };
        Some(VarBounds { written, kind, domain, limit_span })
    }

    /// The limit that a design gives to the list whose start is written here.
    fn room_at(&self, start: Span) -> Option<usize> {
        self.design?.constants_at(start).next()?.room
    }

    /// The error for a start value that is out of bounds.
    pub fn check_start(
        &self,
        bounds: &VarBounds,
        start: &StartValue,
    ) -> Result<(), Box<Diagnostic>> {
        if let Value::List(values) = &start.value
            && let VarKind::List { longest, .. } = bounds.kind
        {
            let start = StartLength { length: values.len(), span: start.span };
            if bounds.written.limit.is_none() && start.length > longest {
                return Err(longer_than_declared(start, bounds).into());
            }
            list_kind(longest as i64, bounds.limit_span, start)?;
        }
        let domain = &bounds.domain;
        let Some(value) = start.value.members().find(|member| !domain.contains(*member)) else {
            return Ok(());
        };
        let name = bounds.written.name;
        let message = format!("{} is outside the domain of `{name}`", self.level.write(value));
        let error = Diagnostic::error(Code::OutsideDomain, start.span, message)
            .label("the start value")
            .related(bounds.written.domain.span, about_domain(domain, "the domain"))
            .help("start with a value of the domain, or widen the domain");
        Err(error.into())
    }
}

/// What to say at the place where a domain is written. `otherwise` is for one that is no range.
pub fn about_domain(domain: &Set, otherwise: &str) -> String {
    match domain.as_ints() {
        Some((low, high)) => format!("from {low} to {high}"),
        None if domain.is_empty() => "this is empty".into(),
        None => otherwise.into(),
    }
}

/// How many values a list starts with, and where it is written.
#[derive(Clone, Copy)]
struct StartLength {
    length: usize,
    span: Span,
}

/// The error for a `with` whose list is longer than that of a block which gives no limit.
fn longer_than_declared(start: StartLength, bounds: &VarBounds) -> Diagnostic {
    let name = bounds.written.name;
    let message = format!("`{name}` has no room for {}", counted(start.length, "value"));
    Diagnostic::error(Code::OutsideDomain, start.span, message)
        .related(bounds.limit_span, "with no `limit`, it may be as long as this")
        .help(format!("write `limit {}` after the domain of `{name}`", start.length))
}

/// The kind of a list with this limit, if it can have the limit and start so.
fn list_kind(limit: i64, limit_span: Span, start: StartLength) -> Result<VarKind, Box<Diagnostic>> {
    if limit > MAX_LIST_LIMIT {
        let message =
            format!("a list may have room for {} values at most", grouped(MAX_LIST_LIMIT));
        let error = Diagnostic::error(Code::TooLarge, limit_span, message);
        return Err(error.help("make it shorter").into());
    }
    if limit < start.length as i64 {
        let values = counted(start.length, "value");
        let message = format!("this list has {values}, but its limit is {limit}");
        let error = Diagnostic::error(Code::OutsideDomain, start.span, message)
            .related(limit_span, "the limit")
            .help("start with fewer values, or raise the limit");
        return Err(error.into());
    }
    Ok(VarKind::List { shortest: 0, longest: limit as usize })
}
