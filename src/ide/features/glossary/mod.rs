//! What hover and completion say of the words that no program declares and the checker does not
//! look up: keywords, directions, turns, shapes, and the locals that need no declaration.

mod table;

use table::{KEYWORDS, Sense};

use super::context::CursorContext;
use super::description::describe;
use crate::language::check::{BuiltIn, Referent, Role};
use crate::language::model::{Dir, Shape, Turn};
use crate::language::syntax::{ItemKind, usage};

/// Explains a keyword or a constant in the sense that it has at this place.
pub fn explain_keyword(word: &str, context: &CursorContext) -> Option<String> {
    let block = &context.inner;
    let settings = match block.holds {
        _ if !block.item.is_empty() => [block.previous(), block.opener()],
        ItemKind::Statement => ["statement"; 2],
        ItemKind::Property => ["tile"; 2],
        ItemKind::PieceVariable => ["piece"; 2],
        ItemKind::Declaration | ItemKind::LookProperty => [""; 2],
    };
    let senses = || {
        KEYWORDS
            .iter()
            .filter(|sense| sense.words.split(' ').any(|own| own == word))
    };
    let fits = |sense: &&Sense| sense.after.split_whitespace().any(|own| settings.contains(&own));
    let Some(sense) = senses().find(fits).or_else(|| senses().next()) else {
        return explain_constant(word);
    };
    let mut text = format!("keyword `{word}`\n{}", sense.meaning);
    if let Some(usage) = usage(block.holds, block.opener(), word) {
        text += &format!("\nAs in {usage}.");
    }
    Some(text)
}

fn explain_constant(word: &str) -> Option<String> {
    if let Some(built_in) = BuiltIn::find(&[Role::Value], word) {
        return Some(describe(word, &Referent::BuiltIn(built_in)));
    }
    if Dir::from_name(word).is_some() {
        let compass = "A point of the compass. North is up the page, and east is to the right.";
        return Some(format!("direction `{word}`\n{compass}"));
    }
    let way = match Turn::from_name(word)? {
        Turn::F => "Forward: straight on",
        Turn::L | Turn::LL => "To the left",
        Turn::R | Turn::RR => "To the right",
        Turn::B => "Back: the opposite way",
    };
    Some(format!("turn `{word}`\n{way}. A direction plus a turn is that direction, turned."))
}

pub fn explain_shape(shape: Shape) -> String {
    let meaning = match shape {
        Shape::Fill => "Colours the whole cell.",
        Shape::Square => "A square inside the cell.",
        Shape::Disc => "A filled circle.",
        Shape::Ring => "An open circle.",
        Shape::Diamond => "A square that stands on a corner.",
        Shape::Line => "A line through a list of cells, in order.",
        Shape::Bars => "A bar for each number of a list.",
        Shape::Stacks => "A pile of discs for a list of their widths, or for each list of a map.",
        Shape::Joints => "A line between each two neighbours for which a `def` of two cells holds.",
    };
    format!("shape `{}`\n{meaning}", shape.name())
}

/// Explains a local that some declarations have without declaring it.
pub fn explain_implicit(name: &str) -> Option<String> {
    let meaning = match name {
        "it" => "The piece or the cell that this look is drawn for.",
        "symbol" => "The symbol that this cell, or the mark that this edge, is drawn with.",
        _ => return None,
    };
    Some(format!("built-in value `{name}`\n{meaning}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::keywords;

    #[test]
    fn the_table_has_every_keyword_of_the_grammar_and_no_other_word() {
        let mut words: Vec<_> = KEYWORDS.iter().flat_map(|sense| sense.words.split(' ')).collect();
        words.sort_unstable();
        words.dedup();
        assert_eq!(words, keywords());
    }
}
