//! What hover and completion say of a name.

use crate::language::check::{BuiltIn, Meaning, NameKind, Referent, Role, type_in_words};
use crate::language::model::{Quantifier, Type};

/// Says what a name stands for, as in "variable `fuel`: a number".
pub fn describe(name: &str, referent: &Referent) -> String {
    match referent {
        Referent::BuiltIn(built_in) => format!("{}\n{}", signature(built_in), built_in.help),
        Referent::Declared { kind, ty, .. } => {
            let ty = ty.as_ref().map_or(String::new(), |ty| format!(": {ty}"));
            match kind {
                NameKind::Local => format!("`{name}`{ty}"),
                _ => format!("{} `{name}`{ty}", kind.noun()),
            }
        }
    }
}

/// The first line about a built-in name: its role, what it takes and what it gives.
fn signature(built_in: &BuiltIn) -> String {
    let words = |ty: &Type| type_in_words(ty, &[]);
    let params = built_in.params.iter().map(words).collect::<Vec<_>>().join(", ");
    let name = built_in.name;
    let result = words(&built_in.result);
    match built_in.role {
        Role::Function if matches!(built_in.meaning, Meaning::Region) => {
            format!("quantifier `{name}(SEED, a -> b: COND)`: {result}")
        }
        Role::Function => format!("function `{name}({params})`: {result}"),
        Role::Quantifier => {
            use Quantifier::{Max, Min, Sum};
            let takes_numbers = matches!(built_in.meaning, Meaning::Quantifier(Sum | Min | Max));
            let body = if takes_numbers { "NUMBER" } else { "COND" };
            format!("quantifier `{name}(x in DOMAIN: {body})`: {result}")
        }
        Role::Field => format!("field `{name}` of {params}: {result}"),
        Role::Value => format!("built-in value `{name}`: {result}"),
        Role::Domain => format!("domain `{name}`: {result}"),
        Role::Type => format!("type `{name}`"),
    }
}
