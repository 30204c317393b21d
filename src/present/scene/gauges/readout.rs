//! What a gauge shows in one state.

use foldhash::HashMap;

use super::form::GaugeForm;
use super::gauge::{Gauge, GaugeSource, MOST_ENTRIES};
use crate::language::eval::World;
use crate::language::model::{Colour, Map, Scalar, Shape, State, Subject, Value};
use crate::present::scene::looks::LookReader;
use crate::present::scene::names::{scalar_in_words, value_in_words};
use crate::present::scene::observable::Observable;
use crate::present::scene::palette;

/// A gauge's value, and how it is shown.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Readout {
    Hidden,
    /// There is at least one line.
    Words {
        lines: Vec<String>,
        colour: Option<Colour>,
    },
    /// For each stack, its discs; or for each bar, its one height.
    Piles {
        piles: Vec<Vec<i64>>,
        colour: Colour,
    },
}

impl Readout {
    /// What stands at one place of some bars or stacks.
    pub fn pile(&self, place: usize) -> Option<&[i64]> {
        let Readout::Piles { piles, .. } = self else { return None };
        piles.get(place).map(Vec::as_slice)
    }
}

impl Gauge<'_> {
    pub fn read(&self, reader: &LookReader, state: &State) -> Readout {
        let world = reader.world;
        match &self.source {
            GaugeSource::Observable(observable) => self.read_observable(observable, reader, state),
            &GaugeSource::Single { var } => written(reader, state, &world.value(state, var), None),
            GaugeSource::Members { vars } => {
                // Members are known by their cells, so that no picture depends on which is which.
                let mut members = Vec::new();
                for &(body, var) in vars {
                    let Some(place) = state.find(body) else { continue };
                    let value = world.value(state, var);
                    members.push((place.cell, value_in_words(world.level, &value)));
                }
                members.sort();
                let entries = members.iter().map(|(cell, value)| format!("{cell} = {value}"));
                Readout::Words { lines: self.lines_of(entries.collect()), colour: None }
            }
        }
    }

    fn read_observable(
        &self,
        observable: &Observable,
        reader: &LookReader,
        state: &State,
    ) -> Readout {
        let world = reader.world;
        let look = reader.look(&observable.lines, state, None);
        if !observable.is_shown_by(&look) {
            return Readout::Hidden;
        }
        let value = observable.value(reader, state);
        let numbers = |list: &Value| list.members().map(Scalar::int).collect::<Vec<_>>();
        match (&self.form, look.shape, self.map(world.level)) {
            (GaugeForm::Bars(bars), Some(Shape::Bars), _) => {
                let piles = value.members().take(bars.count).map(|bar| vec![bar.int()]);
                Readout::Piles {
                    piles: piles.collect(),
                    colour: look.colour.unwrap_or(bars.colour),
                }
            }
            (GaugeForm::Stacks(stacks), Some(Shape::Stacks), map) => {
                let piles = match map {
                    Some(map) => map
                        .vars
                        .clone()
                        .map(|var| numbers(&world.value(state, var)))
                        .collect(),
                    None => vec![numbers(&value)],
                };
                Readout::Piles { piles, colour: look.colour.unwrap_or(stacks.colour) }
            }
            (_, _, Some(map)) => Readout::Words {
                lines: self.lines_of(entries(world, state, map)),
                colour: look.colour,
            },
            _ => written(reader, state, &value, look.colour),
        }
    }

    fn lines_of(&self, mut entries: Vec<String>) -> Vec<String> {
        if entries.len() > MOST_ENTRIES {
            entries.truncate(MOST_ENTRIES - 1);
            entries.push("…".into());
        }
        if entries.is_empty() {
            entries.push("none".into());
        }
        entries
            .chunks(self.entries_in_a_line)
            .map(|line| line.join(", "))
            .collect()
    }
}

/// A map's keys with their values. Of a large map, the commonest value is given once for all.
fn entries(world: &World, state: &State, map: &Map) -> Vec<String> {
    let level = world.level;
    let values: Vec<Value> = map.vars.clone().map(|var| world.value(state, var)).collect();
    let usual = if values.len() > MOST_ENTRIES { commonest(&values) } else { None };
    let entry = |key: &str, value: &Value| format!("{key} = {}", value_in_words(level, value));
    let unusual = map
        .keys
        .iter()
        .zip(&values)
        .filter(|&(_, value)| Some(value) != usual);
    let listed = unusual.take(MOST_ENTRIES + 1);
    let mut entries: Vec<String> = listed
        .map(|(key, value)| entry(&scalar_in_words(level, key), value))
        .collect();
    let rest = if entries.is_empty() { "all" } else { "other" };
    entries.extend(usual.map(|value| entry(rest, value)));
    entries
}

/// Of values that are equally common, this is the first to get there.
fn commonest(values: &[Value]) -> Option<&Value> {
    let mut counts: HashMap<&Value, usize> = HashMap::default();
    let mut commonest = None;
    let mut most = 1;
    for value in values {
        let count = counts.entry(value).or_default();
        *count += 1;
        if *count > most {
            most = *count;
            commonest = Some(value);
        }
    }
    commonest
}

fn written(reader: &LookReader, state: &State, value: &Value, colour: Option<Colour>) -> Readout {
    let words = value_in_words(reader.world.level, value);
    Readout::Words { lines: vec![words], colour: colour_of(reader, state, value).or(colour) }
}

/// The colour of an enum's value, if the author gave it one or links show it.
fn colour_of(reader: &LookReader, state: &State, value: &Value) -> Option<Colour> {
    let level = reader.world.level;
    let Value::Scalar(member @ Scalar::Enum(enum_id, number)) = *value else { return None };
    let lines = level.rules.looks.about(None, [Subject::EnumValue(member)]);
    if let Some(colour) = reader.look(&lines, state, None).colour {
        return Some(colour);
    }
    let mut attributes = level.links.all.iter().flat_map(|link| &link.attributes);
    let is_on_a_link = attributes.any(|(_, attribute)| attribute == value);
    is_on_a_link.then(|| palette::of_value(level, enum_id, number))
}
