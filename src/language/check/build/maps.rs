//! Makes the variables of a map, one for each of its keys.

use super::constant::{Built, ConstantReader};
use super::var_line::{StartValue, WrittenBounds, about_domain};
use super::var_room::VarRoom;
use crate::base::diagnostic::{Code, Diagnostic, Span, counted, grouped};
use crate::language::check::blueprint::MapLine;
use crate::language::model::{Map, Set, Value, VarOrigin, Variable};

/// The keys of a map, and their variables in the same order.
pub struct KeyedVariables {
    pub keys: Set,
    pub variables: Vec<Variable>,
}

/// The value that a map's start gives to one key, and where that key is written.
#[derive(Clone)]
struct ListedStart {
    key_span: Span,
    start: StartValue,
}

impl ConstantReader<'_> {
    /// `map` is the line's index. Gives `None` if it has an error.
    pub fn map_variables(
        &mut self,
        map: usize,
        line: &MapLine,
        room: &mut VarRoom,
    ) -> Option<KeyedVariables> {
        let level = self.level;
        let name = level.rules.maps[map].text.as_str();

        // All are worked out before any is given up on, so that each error is reported.
        let keys = self.keys(line);
        let domain = self.domain(&line.domain, "a variable's domain");
        let other = line.other.as_ref().map(|other| self.start_value(other, &[]));
        let keys = keys?;
        let mut listed = self.listed_starts(line, name, &keys)?;
        self.add_new_starts(line, &keys, &mut listed);
        let other = match other {
            Some(other) => Some(other?),
            None => None,
        };
        let unlisted = listed.iter().position(Option::is_none);
        if let Some(first) = unlisted
            && other.is_none()
        {
            self.report_unlisted(line, &keys, &listed, first);
            return None;
        }

        let mut starts: Vec<&StartValue> =
            listed.iter().flatten().map(|listed| &listed.start).collect();
        starts.extend(unlisted.and(other.as_ref()));
        let Some(longest) = starts.iter().max_by_key(|start| length_of(&start.value)) else {
            return Some(KeyedVariables { keys, variables: Vec::new() });
        };
        let written = WrittenBounds { name, domain: &line.domain, limit: line.limit.as_ref() };
        let bounds = self.bounds(written, domain?, longest)?;
        let like = bounds.variable(VarOrigin::Plain, longest.value.clone());
        self.findings
            .or_report(room.take(&like, listed.len(), line.keys.span))?;
        for start in starts {
            let checked = self.check_start(&bounds, start);
            self.findings.or_report(checked)?;
        }

        let mut variables = Vec::with_capacity(listed.len());
        for (key, listed) in keys.iter().zip(&listed) {
            let start = listed.as_ref().map(|listed| &listed.start).or(other.as_ref())?;
            variables.push(bounds.variable(VarOrigin::Map { map, key }, start.value.clone()));
        }
        Some(KeyedVariables { keys, variables })
    }

    fn keys(&mut self, line: &MapLine) -> Option<Set> {
        let keys = self.domain(&line.keys, "a map's keys")?;
        if keys.len() > Map::MAX_KEYS {
            let message = format!("a map may have {} keys at most", grouped(Map::MAX_KEYS));
            let error = Diagnostic::error(Code::TooLarge, line.keys.span, message)
                .label(format!("{} keys", grouped(keys.len())))
                .help("use a smaller range, or a tag that has just the cells which need a value");
            self.findings.report(error);
            return None;
        }
        Some(keys)
    }

    /// For each key in order, what the braces of the start give it.
    fn listed_starts(
        &mut self,
        line: &MapLine,
        name: &str,
        keys: &Set,
    ) -> Option<Vec<Option<ListedStart>>> {
        let mut listed: Vec<Option<ListedStart>> = vec![None; keys.len() as usize];
        for entry in &line.listed {
            let key = self.scalar(&entry.key, Built::Pieces, "a key of a map's start");
            let start = self.start_value(&entry.value, &[])?;
            let key = key?;
            let key_span = entry.key.span;
            let Some(rank) = keys.rank(key) else {
                let message = format!("{} is not a key of `{name}`", self.level.write(key));
                let error = Diagnostic::error(Code::OutsideDomain, key_span, message)
                    .related(line.keys.span, about_domain(keys, "the keys"))
                    .help("remove it, or give the map more keys");
                self.findings.report(error);
                return None;
            };
            if let Some(first) = listed[rank as usize].replace(ListedStart { key_span, start }) {
                let message = format!("the key {} is given two values", self.level.write(key));
                let error = Diagnostic::clash(message, first.key_span, key_span);
                self.findings.report(error.help("remove one"));
                return None;
            }
        }
        Some(listed)
    }

    /// Puts the values of a design in place of those that are written.
    fn add_new_starts(&self, line: &MapLine, keys: &Set, listed: &mut [Option<ListedStart>]) {
        let Some(design) = self.design else { return };
        let span = line.start_span;
        for new in design.constants_at(span) {
            if let Some(rank) = new.key.and_then(|key| keys.rank(key)) {
                let start = StartValue { value: new.value.clone(), span };
                listed[rank as usize] = Some(ListedStart { key_span: span, start });
            }
        }
    }

    /// Reports a start that gives no value to some keys, of which `first` is the least by rank.
    fn report_unlisted(
        &mut self,
        line: &MapLine,
        keys: &Set,
        listed: &[Option<ListedStart>],
        first: usize,
    ) {
        let key = self.level.write(keys.nth(first as u64));
        let message = match listed.iter().filter(|listed| listed.is_none()).count() {
            1 => format!("the key {key} has no start value"),
            count => format!("{} have no start value; the first is {key}", counted(count, "key")),
        };
        let help =
            format!("add `{key}: ...`, or end with `other: ...` for all keys that are not listed");
        let error = Diagnostic::error(Code::OutsideDomain, line.start_span, message);
        self.findings.report(error.help(help));
    }
}

/// How many values a list has. Anything else counts as none.
fn length_of(value: &Value) -> usize {
    match value {
        Value::List(values) => values.len(),
        Value::Scalar(_) | Value::Set(_) => 0,
    }
}
