//! What may follow the beginning of an item. The grammar itself is asked, by trying each word.

use super::grammar::{Rule, matched};
use super::vocabulary::{ItemKind, is_keyword, keywords};
use super::window::{self, Cause, Failure};
use crate::language::model::{Dir, Turn};

/// No item can go on with this, so the grammar stops here and says what it wanted.
const STOP: char = '\u{1}';
const ANY_NAME: &str = "some_name";
/// A beginning is matched again for each word, so a longer one would keep an editor waiting.
const LONGEST_BEGINNING: usize = 1000;

/// What the grammar accepts at one place.
#[derive(Default)]
pub struct Continuations {
    /// The keywords, and the directions and turns where no expression may stand for them.
    pub words: Vec<&'static str>,
    /// The reserved words that open an expression, if one may stand here.
    pub value_words: Vec<&'static str>,
    pub takes_name: bool,
    pub takes_value: bool,
}

/// It is `None` if the beginning has a mistake already, or is very long.
pub fn continuations(item: ItemKind, beginning: &str) -> Option<Continuations> {
    if beginning.len() > LONGEST_BEGINNING {
        return None;
    }
    let wanted = wanted_after(item, beginning, "")?;
    let after_name = wanted_after(item, beginning, ANY_NAME);
    let takes_name = after_name.is_some();
    let takes_value = takes_name && wanted_after(item, beginning, "1").is_some();
    let mut found = Continuations { takes_name, takes_value, ..Continuations::default() };

    // `expect cost` may go on with `and`, since a variable may be called `cost`. Nobody means that.
    let misread = with_name_for_keyword(item, beginning, &wanted);
    let constants = Dir::ALL.map(Dir::name).into_iter().chain(Turn::ALL.map(Turn::name));
    for word in keywords().iter().map(String::as_str).chain(constants) {
        let Some(after_word) = wanted_after(item, beginning, word) else { continue };
        if misread
            .as_ref()
            .is_some_and(|text| wanted_after(item, text, word).is_some())
        {
            continue;
        }
        let is_reserved = matched(Rule::name, word).is_none();
        if is_reserved && takes_value {
            found.value_words.push(word);
        } else if is_reserved || Some(after_word) != after_name {
            found.words.push(word);
        }
    }
    Some(found)
}

/// What the grammar wants next, if it accepts `word` after the beginning.
fn wanted_after(item: ItemKind, beginning: &str, word: &str) -> Option<Vec<Rule>> {
    let text = format!("{beginning}{word} {STOP}");
    let text = text.trim_start();
    match window::item(item.rule(), text, 0) {
        Err(Failure { cause: Cause::Mismatch { at, expected }, .. }) => {
            (at == text.len() - STOP.len_utf8()).then_some(expected)
        }
        _ => None,
    }
}

/// The beginning with a name in place of its last word, if that is a keyword here and may be a name.
fn with_name_for_keyword(item: ItemKind, beginning: &str, wanted: &[Rule]) -> Option<String> {
    let (before, last) = beginning.trim_end().rsplit_once(' ')?;
    if !is_keyword(last) {
        return None;
    }
    let renamed = format!("{before} {ANY_NAME} ");
    (wanted_after(item, &renamed, "")? != wanted).then_some(renamed)
}
