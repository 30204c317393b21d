//! A named value on one short line, for a status line or an editor's hover.

use crate::language::model::{Level, Value};

// A larger value is only counted. A list may be longer, since a count cannot tell of its order.
const MOST_SET_MEMBERS: u64 = 12;
const MOST_LIST_MEMBERS: usize = 32;

/// `fuel = 3`, `ring = {'a', 'b'}`, `jug = [8, 0, 0]`, or `lit has 40 members`.
pub fn named(level: &Level, name: &str, value: &Value) -> String {
    match spelt_out(level, value) {
        Ok(text) => format!("{name} = {text}"),
        Err(count) => format!("{name} has {count} members"),
    }
}

/// `3`, `{'a', 'b'}`, `[8, 0, 0]`, or `40 members`.
pub fn written(level: &Level, value: &Value) -> String {
    spelt_out(level, value).unwrap_or_else(|count| format!("{count} members"))
}

/// Fails with the number of members, if there are too many.
fn spelt_out(level: &Level, value: &Value) -> Result<String, u64> {
    let members = || {
        let written: Vec<String> = value.members().map(|member| level.write(member)).collect();
        written.join(", ")
    };
    match value {
        Value::Scalar(scalar) => Ok(level.write(*scalar)),
        Value::Set(set) if set.len() > MOST_SET_MEMBERS => Err(set.len()),
        Value::List(list) if list.len() > MOST_LIST_MEMBERS => Err(list.len() as u64),
        Value::Set(_) => Ok(format!("{{{}}}", members())),
        Value::List(_) => Ok(format!("[{}]", members())),
    }
}
