//! What each name in the text means, as the checker found it. Editors read this.

use super::builtin::BuiltIn;
use crate::base::diagnostic::Span;
use crate::language::model::{Enum, Type};

/// A name in the text, where it is declared or where it is used.
pub struct Mention {
    pub span: Span,
    pub referent: Referent,
}

/// What a name stands for.
pub enum Referent {
    BuiltIn(&'static BuiltIn),
    Declared {
        kind: NameKind,
        /// The name in its declaration.
        at: Span,
        /// Its type in words, such as "a number", since a `Type` holds only within one level.
        ty: Option<String>,
    },
}

/// What a program can declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Piece,
    Group,
    Variable,
    Map,
    /// A variable in the block of a piece or a group.
    PieceVariable,
    Enum,
    EnumValue,
    Def,
    Action,
    Move,
    Tag,
    Attribute,
    /// A parameter, or what `let`, `var`, `for` or a quantifier binds.
    Local,
}

impl NameKind {
    /// What a message calls such a thing.
    pub fn noun(self) -> &'static str {
        match self {
            NameKind::Piece => "piece",
            NameKind::Group => "group",
            NameKind::Variable => "variable",
            NameKind::Map => "map",
            NameKind::PieceVariable => "piece's variable",
            NameKind::Enum => "enum",
            NameKind::EnumValue => "enum value",
            NameKind::Def => "def",
            NameKind::Action => "action",
            NameKind::Move => "move",
            NameKind::Tag => "tag",
            NameKind::Attribute => "attribute",
            NameKind::Local => "local",
        }
    }

    /// The noun with "a" or "an" before it.
    pub fn with_article(self) -> String {
        let noun = self.noun();
        let article = if noun.starts_with(['a', 'e']) { "an" } else { "a" };
        format!("{article} {noun}")
    }
}

/// A type as messages and editors put it, such as "a number" or "a set of cells".
pub fn type_in_words(ty: &Type, enums: &[Enum]) -> String {
    let noun = |ty| type_as_noun(ty, enums);
    match ty {
        Type::Set(member) if **member == Type::Never => "a set".into(),
        Type::Set(member) => format!("a set of {}s", noun(member)),
        Type::List(member) if **member == Type::Never => "a list".into(),
        Type::List(member) => format!("a list of {}s", noun(member)),
        _ => format!("a {}", noun(ty)),
    }
}

/// What a map holds, such as "a number for each cell".
pub fn map_in_words(key: &Type, value: &Type, enums: &[Enum]) -> String {
    format!("{} for each {}", type_in_words(value, enums), type_as_noun(key, enums))
}

fn type_as_noun(ty: &Type, enums: &[Enum]) -> String {
    match ty {
        Type::Int => "number".into(),
        Type::Bool => "condition".into(),
        Type::Dir => "direction".into(),
        Type::Turn => "turn".into(),
        Type::Cell => "cell".into(),
        Type::Symbol => "symbol".into(),
        Type::Piece => "piece".into(),
        Type::Enum(number) => format!("`{}` value", enums[*number].name.text),
        Type::Link => "link".into(),
        Type::Set(_) | Type::List(_) | Type::Never => "value".to_owned(),
    }
}
