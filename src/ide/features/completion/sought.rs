//! What belongs at the cursor. The grammar knows the keywords; this adds what the checker demands.

use crate::ide::features::context::{CursorContext, Enclosing};
use crate::language::check::NameKind::{self, *};
use crate::language::syntax::token::TokenKind;
use crate::language::syntax::{Continuations, ItemKind, continuations};

/// The names that belong at a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameClass {
    /// Names of the program's own, of these kinds. There are none where a new name is declared.
    Declared(&'static [NameKind]),
    Value,
    Type,
    Domain,
    /// After a dot.
    Field,
    Shape,
}

const NO_NAMES: NameClass = NameClass::Declared(&[]);

/// The statements that a `def` may not have.
const CHANGES: [&str; 7] = ["step", "rotate", "swap", "cycle", "add", "remove", "together"];

/// The keywords and the names that belong at a place.
pub struct Fit {
    pub keywords: Vec<&'static str>,
    pub names: NameClass,
    /// The reserved words that open an expression.
    pub value_words: Vec<&'static str>,
}

impl Fit {
    /// `beginning` is the text of the cursor's item, up to the word that is being typed.
    pub fn at(context: &CursorContext, beginning: &str) -> Self {
        let block = &context.inner;
        if block.item.is_empty() && (!block.is_on_new_line || block.follows == "else") {
            let keywords = after_block(block.follows).into_iter().collect();
            return Self { keywords, names: NO_NAMES, value_words: Vec::new() };
        }
        let grammar = continuations(block.holds, beginning).unwrap_or_else(|| guessed(block));
        let names = names_at(context, &grammar);
        let mut keywords = grammar.words;
        keywords.retain(|word| is_allowed(context, word));
        if block.item.is_empty() && matches!(block.follows, "if" | "try") {
            keywords.push("else");
        }
        // The grammar cannot tell this one from a name.
        if block.previous() == "rotate" {
            keywords.push("all");
        }
        let value_words = if names == NameClass::Value { grammar.value_words } else { Vec::new() };
        Self { keywords, names, value_words }
    }
}

/// The only word that may share a line with the `}` of such an item, or follow an `else`.
fn after_block(opener: &str) -> Option<&'static str> {
    match opener {
        "if" | "try" => Some("else"),
        "else" => Some("if"),
        "together" => Some("because"),
        _ => None,
    }
}

/// After a mistake the grammar has nothing to say, so the last mark must tell.
fn guessed(block: &Enclosing) -> Continuations {
    use TokenKind::*;
    let last = block.item.last().map(|lexeme| lexeme.kind);
    let takes_value = block.awaits_operand()
        || matches!(last, Some(Open | OpenArguments | Separator | Range | Stray));
    let takes_name = takes_value || last == Some(Dot);
    Continuations { takes_name, takes_value, ..Continuations::default() }
}

/// Whether a keyword that the grammar accepts would pass the checker too.
fn is_allowed(context: &CursorContext, word: &str) -> bool {
    if context.is_within("link") {
        return false;
    }
    match word {
        "maze" | "use" | "level" => !context.is_within("level"),
        "return" => context.heads().last().is_some_and(|head| head.text == "def"),
        "break" => ["for", "repeat", "while"].iter().any(|word| context.is_within(word)),
        _ => !(CHANGES.contains(&word) && context.is_within("def")),
    }
}

fn names_at(context: &CursorContext, grammar: &Continuations) -> NameClass {
    let block = &context.inner;
    if !grammar.takes_name {
        return NO_NAMES;
    }
    if grammar.takes_value {
        return values_at(block);
    }
    let has_properties =
        block.holds == ItemKind::Property || matches!(block.opener(), "tile" | "at" | "link");
    NameClass::Declared(match governing_word(block) {
        "." => return NameClass::Field,
        "shape" => return NameClass::Shape,
        "with" => &[PieceVariable],
        "holds" | "pushing" => &[Piece, Group],
        "step" => &[Local, Piece],
        "add" => &[Group],
        "in" if block.opener() == "piece" => &[Group],
        "is" => &[Tag],
        "needs" => &[Move, Group, Tag],
        "look" => &[Piece, Group, Tag, Attribute, Variable, Map, Def, EnumValue],
        "var" if block.holds == ItemKind::Declaration => &[Variable, Map],
        "" if block.holds == ItemKind::Statement => &[Local, Variable, Map, Piece, Action],
        _ if has_properties => &[Attribute],
        _ => &[],
    })
}

/// To the grammar, a type and a domain are expressions like any other.
fn values_at(block: &Enclosing) -> NameClass {
    if block.previous() == "grid" {
        return NO_NAMES;
    }
    let is_annotation = matches!(block.previous(), ":" | "of" | "to")
        && (block.is_in_parameters() || block.bracket().is_empty());
    match block.opener() {
        _ if !is_annotation => NameClass::Value,
        "move" => NameClass::Domain,
        "var" if block.holds != ItemKind::Statement => NameClass::Domain,
        _ => NameClass::Type,
    }
}

/// The word before the cursor, or after a comma the keyword that opened the list.
fn governing_word<'d>(block: &Enclosing<'d>) -> &'d str {
    let previous = block.previous();
    if previous != "," || !block.bracket().is_empty() {
        return previous;
    }
    let mut earlier = block.item.iter().rev().map(|lexeme| lexeme.text);
    let opener = earlier.find(|word| matches!(*word, "with" | "pushing" | "is" | "look"));
    opener.unwrap_or(previous)
}
