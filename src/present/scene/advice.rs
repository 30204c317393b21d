//! Which `look` would draw a part of the state that is only written out.

use super::gauges::{Gauge, GaugeForm, GaugeSource, MOST_BARS};
use super::observable::Observable;
use super::stage::Stage;
use crate::language::model::{Level, Scalar, Subject, VarKind, VarOrigin, Variable};

/// A look that would help.
#[derive(Clone, PartialEq, Eq)]
pub struct LookAdvice {
    /// What is only written out, as the program names it.
    pub name: String,
    /// The lines to add.
    pub look: String,
}

impl Stage<'_> {
    pub fn advice(&self) -> Vec<LookAdvice> {
        let is_written = |gauge: &&Gauge| matches!(gauge.form, GaugeForm::Words);
        let written = self.gauges.iter().filter(is_written);
        // A counter reads well as a number, as long as something else is drawn.
        let is_all_text =
            self.level.rules.is_boardless && written.clone().count() == self.gauges.len();
        let mut advice: Vec<_> = written.filter_map(|gauge| for_gauge(self.level, gauge)).collect();
        if advice.is_empty() && is_all_text {
            advice.extend(for_numbers(self.level, &self.gauges));
        }
        advice
    }
}

fn holds_numbers(variable: &Variable) -> bool {
    matches!(variable.domain.iter().next(), Some(Scalar::Int(_)))
}

/// Whether it is a list that bars or a stack can show.
fn is_short_list(variable: &Variable) -> bool {
    let is_short = matches!(variable.kind, VarKind::List { longest, .. } if longest <= MOST_BARS);
    is_short && holds_numbers(variable)
}

fn for_gauge(level: &Level, gauge: &Gauge) -> Option<LookAdvice> {
    let var = match &gauge.source {
        GaugeSource::Observable(observable) => return for_observable(level, observable),
        GaugeSource::Single { var } => *var,
        GaugeSource::Members { vars } => vars[0].1,
    };
    let VarOrigin::Piece { body, piece_var } = level.vars[var].origin else { return None };
    let read = format!("it.{}", level.rules.piece_vars[piece_var].text);
    let look = showing(level, level.owner_name(body), &read, &level.vars[var])?;
    Some(LookAdvice { name: level.var_name(var), look })
}

fn for_observable(level: &Level, observable: &Observable) -> Option<LookAdvice> {
    let name = observable.name;
    let look = match observable.subject {
        _ if observable.is_styled() => return None,
        Subject::Var(var) if is_short_list(&level.vars[var]) => {
            let VarKind::List { shortest, longest } = level.vars[var].kind else { return None };
            format!("look {name} shape {}", if shortest == longest { "bars" } else { "stacks" })
        }
        Subject::Map(map) => {
            let map = &level.maps[map];
            let variable = &level.vars[map.vars.clone().next()?];
            if let Scalar::Cell(_) = map.keys.nth(0) {
                let tile = level.board.tiles.iter().find(|tile| !tile.wall && !tile.holds)?;
                let look = showing(level, &tile.symbol.quoted(), &format!("{name}[it]"), variable)?;
                format!("{look}; look {name} hidden")
            } else if is_short_list(variable) && map.vars.len() <= MOST_BARS {
                format!("look {name} shape stacks")
            } else {
                return None;
            }
        }
        _ => return None,
    };
    Some(LookAdvice { name: name.into(), look })
}

/// A look for `target` that shows a variable, which `read` reads.
fn showing(level: &Level, target: &str, read: &str, variable: &Variable) -> Option<String> {
    let first = variable.domain.iter().next()?;
    let property = match (variable.kind, first) {
        (VarKind::Set | VarKind::List { .. }, _) => format!("label count({read})"),
        (_, Scalar::Bool(_)) => format!("when {read} color \"orange\""),
        (_, Scalar::Int(_) | Scalar::Symbol(_) | Scalar::Enum(..) | Scalar::Dir(_)) => {
            format!("label {read}")
        }
        _ => format!("when {read} == {} color \"orange\"", level.write(first)),
    };
    Some(format!("look {target} {property}"))
}

/// Bars for all the variables that are single numbers.
fn for_numbers(level: &Level, gauges: &[Gauge]) -> Option<LookAdvice> {
    let mut names = Vec::new();
    for gauge in gauges {
        if let GaugeSource::Observable(Observable { subject: Subject::Var(var), name, .. }) =
            gauge.source
            && level.vars[var].kind == VarKind::Scalar
            && holds_numbers(&level.vars[var])
        {
            names.push(name);
        }
    }
    let name = (*names.first()?).to_owned();
    let look = format!("def amounts = [{}]; look amounts shape bars", names.join(", "));
    (names.len() <= MOST_BARS).then_some(LookAdvice { name, look })
}
