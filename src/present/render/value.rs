//! A named value on one short line, for a status line or an editor's hover.

use crate::language::model::{Level, Value};

// A larger value is only counted. A list may be longer, since a count cannot tell of its order.
const MOST_SET_MEMBERS: u64 = 12;
const MOST_LIST_MEMBERS: usize = 32;

/// `fuel = 3`, `ring = {'a', 'b'}`, `jug = [8, 0, 0]`, or `lit has 40 members`.
pub fn named(level: &Level, name: &str, value: &Value) -> String {
    let members = || {
        let written: Vec<String> = value.members().map(|member| level.write(member)).collect();
        written.join(", ")
    };
    match value {
        Value::Scalar(scalar) => format!("{name} = {}", level.write(*scalar)),
        Value::Set(set) if set.len() > MOST_SET_MEMBERS => {
            format!("{name} has {} members", set.len())
        }
        Value::List(list) if list.len() > MOST_LIST_MEMBERS => {
            format!("{name} has {} members", list.len())
        }
        Value::Set(_) => format!("{name} = {{{}}}", members()),
        Value::List(_) => format!("{name} = [{}]", members()),
    }
}
