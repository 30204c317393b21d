//! What hover and completion say of a name.

use crate::check::{BuiltIn, NameKind, Referent, Role, type_in_words};
use crate::model::Type;

/// For example "variable `fuel`: a number".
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

fn signature(built_in: &BuiltIn) -> String {
    let words = |ty: &Type| type_in_words(ty, &[]);
    let params = built_in.params.iter().map(words).collect::<Vec<_>>().join(", ");
    let (name, result) = (built_in.name, words(&built_in.result));
    match built_in.role {
        Role::Function => format!("function `{name}({params})`: {result}"),
        Role::Quantifier => format!("quantifier `{name}(x in DOMAIN: COND)`: {result}"),
        Role::Field => format!("field `{name}` of {params}: {result}"),
        Role::Value => format!("built-in value `{name}`: {result}"),
        Role::Domain => format!("domain `{name}`: {result}"),
        Role::Type => format!("type `{name}`"),
    }
}
