//! The names that are in sight of the cursor, and of the kind that is sought there.

use super::offer::{Completion, CompletionKind};
use super::sought::NameClass;
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::ide::features::context::CursorContext;
use crate::ide::features::description::describe;
use crate::ide::features::glossary::{explain_implicit, explain_shape};
use crate::language::check::{BuiltIn, Mention, NameKind, Referent, Role, type_in_words};
use crate::language::model::{Shape, Type};
use crate::language::syntax::ast::DeclKind;

/// The locals come first, then what the program declares, and then what is built in.
pub fn names(document: &Document, context: &CursorContext, sought: NameClass) -> Vec<Completion> {
    if sought == NameClass::Shape {
        return Shape::ALL.into_iter().map(shape).collect();
    }
    let owner = if sought == NameClass::Field { owner_of_field(document, context) } else { None };
    let wanted = WantedNames { sought, owner };
    let mut found = Vec::new();
    if wanted.has_declared(NameKind::Local) {
        found.extend(locals(document, context));
    }
    for Mention { span, referent } in &document.checked.mentions {
        if let Referent::Declared { kind, at, .. } = *referent
            && *span == at
            && kind != NameKind::Local
            && wanted.has_declared(kind)
            && is_in_sight(document, context, kind, at)
        {
            let word = document.sources.text(at);
            let description = describe(word, referent);
            found.push(Completion::new(word, CompletionKind::Declared(kind), Some(description)));
        }
    }
    for built_in in BuiltIn::all() {
        if wanted.has_built_in(built_in) && is_on_some_board(document, built_in) {
            let description = describe(built_in.name, &Referent::BuiltIn(built_in));
            let kind = CompletionKind::BuiltIn(built_in.role);
            found.push(Completion::new(built_in.name, kind, Some(description)));
        }
    }
    found
}

struct WantedNames {
    sought: NameClass,
    /// The type of what stands before the dot, if that is known.
    owner: Option<Type>,
}

impl WantedNames {
    fn has_declared(&self, kind: NameKind) -> bool {
        use NameKind::*;
        match self.sought {
            NameClass::Declared(kinds) => kinds.contains(&kind),
            NameClass::Value => !matches!(kind, Move | Action | PieceVariable),
            NameClass::Type => kind == Enum,
            NameClass::Domain => matches!(kind, Enum | Group | Tag | Attribute | Def | Variable),
            NameClass::Field => {
                kind == Attribute || kind == PieceVariable && self.owns(&Type::Piece)
            }
            NameClass::Shape => false,
        }
    }

    fn has_built_in(&self, built_in: &BuiltIn) -> bool {
        let is_value = !matches!(built_in.role, Role::Field | Role::Type);
        match self.sought {
            NameClass::Declared(_) | NameClass::Shape => false,
            NameClass::Value => is_value,
            NameClass::Type => built_in.role == Role::Type,
            NameClass::Domain => {
                is_value && matches!(built_in.result, Type::Set(_) | Type::List(_))
            }
            NameClass::Field => built_in.role == Role::Field && self.owns(&built_in.params[0]),
        }
    }

    /// Whether the owner may have the fields of this type. A piece has those of its cell too.
    fn owns(&self, ty: &Type) -> bool {
        let has_fields = |owner: &Type| owner == ty || *owner == Type::Piece && *ty == Type::Cell;
        self.owner.as_ref().is_none_or(has_fields)
    }
}

fn shape(shape: Shape) -> Completion {
    Completion::new(shape.name(), CompletionKind::Constant, Some(explain_shape(shape)))
}

fn locals(document: &Document, context: &CursorContext) -> Vec<Completion> {
    let kind = CompletionKind::Declared(NameKind::Local);
    let mut found = Vec::new();
    for local in context.locals() {
        let description = document.referent(local.span).map(|known| describe(local.text, known));
        found.push(Completion::new(local.text, kind, description));
    }
    if context.is_within("look") && context.inner.previous() != "look" {
        found.push(Completion::new("it", kind, explain_implicit("it")));
    }
    found
}

/// The type of the name before the dot.
fn owner_of_field(document: &Document, context: &CursorContext) -> Option<Type> {
    let [.., name, _dot] = &context.inner.item[..] else { return None };
    match context.look_up(document, name.text)? {
        Referent::Declared { kind: NameKind::Piece, .. } => Some(Type::Piece),
        Referent::Declared { ty: Some(words), .. } => [Type::Piece, Type::Cell, Type::Link]
            .into_iter()
            .find(|ty| type_in_words(ty, &[]) == *words),
        _ => None,
    }
}

/// What a level declares is hidden from other levels, except for tags and attributes. The rules
/// outside the levels may read it.
fn is_in_sight(document: &Document, context: &CursorContext, kind: NameKind, at: Span) -> bool {
    let is_shared = at.file != document.root || matches!(kind, NameKind::Tag | NameKind::Attribute);
    if is_shared || !context.is_within("level") {
        return true;
    }
    let decls = document.program.as_ref().map_or(&[][..], |program| program.decls());
    let up_to_name = decls.partition_point(|decl| decl.span.start <= at.start);
    decls[..up_to_name].last().is_none_or(|decl| {
        let is_level = matches!(decl.kind, DeclKind::Level { .. });
        !is_level || context.heads().any(|head| head.span == decl.keyword)
    })
}

/// While no level's board is known, it may be any.
fn is_on_some_board(document: &Document, built_in: &BuiltIn) -> bool {
    let drafts = document.levels().iter().filter_map(|level| level.draft.as_ref());
    let mut lattices = drafts.map(|draft| draft.blueprint.lattice()).peekable();
    lattices.peek().is_none() || lattices.any(|lattice| built_in.exists_on(lattice))
}
