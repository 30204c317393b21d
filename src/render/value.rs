//! A named value on one short line, for a status line or an editor's hover.

use crate::model::{Rules, Value};

const MOST_MEMBERS: usize = 12;

/// `fuel = 3`, `ring = {'a', 'b'}`, or `lit has 40 members`.
pub fn named(rules: &Rules, name: &str, value: &Value) -> String {
    match value {
        Value::Scalar(value) => format!("{name} = {}", rules.write(*value)),
        Value::Set(set) if set.len() as usize > MOST_MEMBERS => {
            format!("{name} has {} members", set.len())
        }
        Value::Set(set) => {
            let members: Vec<String> = set.iter().map(|member| rules.write(member)).collect();
            format!("{name} = {{{}}}", members.join(", "))
        }
    }
}
