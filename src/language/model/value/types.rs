//! The language's types.

/// The type of a value, as the checker infers it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Bool,
    Dir,
    Turn,
    Cell,
    Symbol,
    /// An index into `Rules::enums`.
    Enum(usize),
    Piece,
    Link,
    /// Sets and lists hold neither sets nor lists.
    Set(Box<Type>),
    List(Box<Type>),
    /// The type of no value at all: of the members of `{}`, and of what failed to check.
    /// It fits wherever a type is wanted.
    Never,
}

impl Type {
    pub fn is_set(&self) -> bool {
        matches!(self, Type::Set(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Type::List(_))
    }

    pub fn is_collection(&self) -> bool {
        self.is_set() || self.is_list()
    }

    pub fn set_of(member: Type) -> Type {
        Type::Set(Box::new(member))
    }

    pub fn list_of(member: Type) -> Type {
        Type::List(Box::new(member))
    }

    /// The same type, with another in place of `member()`.
    pub fn with_member(&self, member: Type) -> Type {
        match self {
            Type::Set(_) => Type::set_of(member),
            Type::List(_) => Type::list_of(member),
            _ => member,
        }
    }

    /// The type of a set's or a list's members; any other type itself.
    pub fn member(&self) -> &Type {
        match self {
            Type::Set(member) | Type::List(member) => member,
            other => other,
        }
    }

    /// The type that values of both have, if there is one.
    pub fn join(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Type::Never, known) | (known, Type::Never) => Some(known.clone()),
            (Type::Set(a), Type::Set(b)) => a.join(b).map(Type::set_of),
            (Type::List(a), Type::List(b)) => a.join(b).map(Type::list_of),
            _ if self == other => Some(self.clone()),
            _ => None,
        }
    }
}
