//! Which `look` would draw a part of the state that is only written out.

use super::gauges::{Gauge, GaugeForm, GaugeSource, MOST_BARS};
use super::looks::{any_reads, is_entry_of};
use super::observable::Observable;
use super::stage::Stage;
use crate::language::model::{
    Family, Level, LookLine, Node, Scalar, Subject, VarKind, VarOrigin, Variable,
};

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
        let mut advice = Vec::new();
        for gauge in written {
            advice.extend(self.advice_for(gauge, &advice));
        }
        if advice.is_empty() && is_all_text {
            advice.extend(for_numbers(self.level, &self.gauges));
        }
        advice
    }

    fn advice_for(&self, gauge: &Gauge, earlier: &[LookAdvice]) -> Option<LookAdvice> {
        let level = self.level;
        let var = match &gauge.source {
            GaugeSource::Observable(observable) => return for_observable(level, observable),
            GaugeSource::Single { var } => *var,
            GaugeSource::Members { vars } => vars[0].1,
        };
        let VarOrigin::Piece { body, piece_var } = level.vars[var].origin else { return None };
        if is_drawn(level, Family::PieceVar(piece_var)) {
            return None;
        }
        // A piece has room for just one label.
        let target = level.owner_name(body);
        let gives_label = |line: &&LookLine| line.label.is_some() || line.look.label.is_some();
        let has_label = self.pieces[body].lines.iter().any(gives_label)
            || earlier
                .iter()
                .any(|advice| advice.look.starts_with(&format!("look {target} label")));
        let read = format!("it.{}", level.rules.piece_vars[piece_var].text);
        let property = property(level, &read, &level.vars[var], !has_label)?;
        Some(LookAdvice { name: level.var_name(var), look: format!("look {target} {property}") })
    }
}

/// Whether some look shows a map, or a variable of pieces, in its own way.
fn is_drawn(level: &Level, family: Family) -> bool {
    any_reads(level, &|node: Node| is_entry_of(family, node))
}

fn holds_numbers(variable: &Variable) -> bool {
    matches!(variable.domain.iter().next(), Some(Scalar::Int(_)))
}

/// Whether it is a list that bars or a stack can show.
fn is_short_list(variable: &Variable) -> bool {
    let is_short = matches!(variable.kind, VarKind::List { longest, .. } if longest <= MOST_BARS);
    is_short && holds_numbers(variable)
}

fn for_observable(level: &Level, observable: &Observable) -> Option<LookAdvice> {
    let name = observable.name;
    let look = match observable.subject {
        _ if observable.is_styled() => return None,
        Subject::Var(var) if is_short_list(&level.vars[var]) => {
            let VarKind::List { shortest, longest } = level.vars[var].kind else { return None };
            format!("look {name} shape {}", if shortest == longest { "bars" } else { "stacks" })
        }
        Subject::Map(map) if !is_drawn(level, Family::Map(map)) => {
            let map = &level.maps[map];
            let variable = &level.vars[map.vars.clone().next()?];
            if let Scalar::Cell(_) = map.keys.nth(0) {
                let tile = level.board.tiles.iter().find(|tile| !tile.wall && !tile.holds)?;
                let property = property(level, &format!("{name}[it]"), variable, true)?;
                format!("look {} {property}; look {name} hidden", tile.symbol.quoted())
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

/// The end of a look that shows a variable, which `read` reads.
fn property(level: &Level, read: &str, variable: &Variable, may_label: bool) -> Option<String> {
    let first = variable.domain.iter().next()?;
    let is_scalar = variable.kind == VarKind::Scalar;
    let condition = match first {
        _ if !is_scalar && may_label => return Some(format!("label count({read})")),
        _ if !is_scalar => format!("count({read}) > 0"),
        Scalar::Bool(_) => read.into(),
        Scalar::Int(_) | Scalar::Symbol(_) | Scalar::Enum(..) | Scalar::Dir(_) if may_label => {
            return Some(format!("label {read}"));
        }
        _ => format!("{read} == {}", level.write(first)),
    };
    Some(format!("when {condition} color \"orange\""))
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
