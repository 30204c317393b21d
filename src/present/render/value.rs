//! A named value on one short line, for a status line or an editor's hover.

use crate::language::model::{Level, Value};

const MOST_SET_MEMBERS: u64 = 12;
const MOST_LIST_MEMBERS: u64 = 32;

/// `fuel = 3`, `ring = {'a', 'b'}`, `jug = [8, 0, 0]`, or `lit has 40 members`.
pub fn named(level: &Level, name: &str, value: &Value) -> String {
    let (count, most, [open, close]) = match value {
        Value::Scalar(value) => return format!("{name} = {}", level.write(*value)),
        Value::Set(set) => (set.len(), MOST_SET_MEMBERS, ['{', '}']),
        Value::List(list) => (list.len() as u64, MOST_LIST_MEMBERS, ['[', ']']),
    };
    if count > most {
        return format!("{name} has {count} members");
    }
    let members: Vec<String> = value.members().map(|member| level.write(member)).collect();
    format!("{name} = {open}{}{close}", members.join(", "))
}
