//! The values that have no place on the board: each is written beside its name, or stands as bars
//! or stacks.

mod form;
mod gauge;
mod readout;
mod size;

use foldhash::HashMap;

pub use form::{Bars, GaugeForm, Stacks};
pub use gauge::{Gauge, GaugeSource};
pub use readout::Readout;

use super::looks::{LookReader, is_entry_of, reads};
use super::names::{scalar_in_words, spaced};
use super::observable::Observable;
use super::pieces::PieceDesign;
use crate::language::model::{
    BodyId, Colour, Family, Level, Node, OwnVar, Scalar, Shape, Subject, Value,
};
use form::BarFrame;
use size::{GaugeSize, widest_of};

/// More bars, stacks or discs of a stack would dwarf the board, so such a value is written out.
pub const MOST_BARS: usize = 64;
const BAR_COLOUR: Colour = Colour::hex(0x56b4e9);

/// The gauges of variables, `def`s and maps.
pub fn gauges<'l>(reader: &LookReader, observables: Vec<Observable<'l>>) -> Vec<Gauge<'l>> {
    let level = reader.world.level;
    let start = reader.world.start();
    let mut gauges = Vec::<Gauge>::new();
    // For each number of bars, the latest gauge that has so many.
    let mut latest: HashMap<usize, usize> = HashMap::default();
    for observable in observables {
        let name = spaced(observable.name);
        let value = observable.value(reader, &start);
        let size = size_of(level, &observable, &value);
        let form = form_of(level, &observable, &size);
        if matches!(form, GaugeForm::Bars(_)) {
            if let Some(&earlier) = latest.get(&size.members)
                && let GaugeForm::Bars(bars) = &mut gauges[earlier].form
                && observable.is_fixed(level)
            {
                let heights = value.members().map(Scalar::int).collect();
                bars.add_frame(BarFrame { name, heights, colour: observable.look.colour });
                continue;
            }
            latest.insert(size.members, gauges.len());
        }
        let mut gauge = Gauge::new(GaugeSource::Observable(observable), name, size.width);
        if let Some(map) = gauge.map(level) {
            gauge = gauge.listing(map.vars.len(), widest_of(level, &map.keys));
        }
        gauges.push(Gauge { form, ..gauge });
    }
    gauges
}

/// That of a map is the size of each of its values.
fn size_of(level: &Level, observable: &Observable, start: &Value) -> GaugeSize {
    let of_variable = |var| GaugeSize::of_variable(level, var);
    match observable.subject {
        Subject::Var(var) => of_variable(var),
        Subject::Map(map) => level.maps[map]
            .vars
            .clone()
            .next()
            .map(of_variable)
            .unwrap_or_default(),
        _ => GaugeSize::of_value(level, start),
    }
}

fn form_of(level: &Level, observable: &Observable, size: &GaugeSize) -> GaugeForm {
    let colour = observable.look.colour.unwrap_or(BAR_COLOUR);
    let most = size.greatest.max(1);
    let stacks =
        |keys, widest| GaugeForm::Stacks(Stacks { colour, keys, tallest: size.members, widest });
    match (observable.shape(), &observable.subject) {
        _ if size.members > MOST_BARS => GaugeForm::Words,
        (Some(Shape::Bars), _) => {
            GaugeForm::Bars(Bars { colour, count: size.members, most, frames: Vec::new() })
        }
        (Some(Shape::Stacks), &Subject::Map(map)) => {
            let keys = &level.maps[map].keys;
            if keys.is_empty() || keys.len() > MOST_BARS as u64 {
                return GaugeForm::Words;
            }
            stacks(keys.iter().map(|key| scalar_in_words(level, key)).collect(), most)
        }
        (Some(Shape::Stacks), Subject::Var(_)) => stacks(vec![String::new()], most),
        // A def's `greatest` is a sum, which suits bars that pour, but no disc.
        (Some(Shape::Stacks), _) => stacks(vec![String::new()], size.members.max(1) as i64),
        _ => GaugeForm::Words,
    }
}

/// The gauges of those variables of pieces that no look of their piece reads.
pub fn of_pieces<'l>(level: &Level, designs: &[PieceDesign]) -> Vec<Gauge<'l>> {
    let is_read = |body: BodyId, own: &OwnVar| {
        let names_it = |node: Node| is_entry_of(Family::PieceVar(own.piece_var), node);
        designs[body].lines.iter().any(|line| reads(level, line, &names_it))
    };
    let gauge = |source, body: BodyId, own: OwnVar| {
        let variable = &level.rules.piece_vars[own.piece_var].text;
        let name = spaced(&format!("{} {variable}", level.owner_name(body)));
        Gauge::new(source, name, GaugeSize::of_variable(level, own.var).width)
    };

    let singles = level.rules.pieces.len();
    let mut gauges = Vec::new();
    for body in 0..singles {
        for &own in level.bodies[body].vars.iter().filter(|own| !is_read(body, own)) {
            gauges.push(gauge(GaugeSource::Single { var: own.var }, body, own));
        }
    }
    let cell_width = level.board.topology.last().to_string().len();
    for roster in &level.rosters {
        let members = &roster[roster.partition_point(|&body| body < singles)..];
        let Some(&first) = members.first() else { continue };
        for (place, &own) in level.bodies[first].vars.iter().enumerate() {
            let unread = members.iter().filter(|&&body| !is_read(body, &own));
            let vars: Vec<_> = unread
                .map(|&body| (body, level.bodies[body].vars[place].var))
                .collect();
            let count = vars.len();
            if count > 0 {
                gauges.push(
                    gauge(GaugeSource::Members { vars }, first, own).listing(count, cell_width),
                );
            }
        }
    }
    gauges
}
