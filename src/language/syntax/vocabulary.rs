//! The language's words. What is not taken from the grammar is tested against it.

use std::sync::LazyLock;

use super::ast::DeclKeyword;
use super::grammar::{Rule, matched};

/// Words that open an item, each with how such an item is written, for the help of an error.
/// Of two that are equally near to a misspelling, the earlier is suggested.
pub type Openers = &'static [(&'static str, &'static str)];

pub const ANY_STATEMENT: &str = "`step hero N`, `require fuel > 0`, `fuel -= 1` or `burn()`";
pub const STATEMENTS: Openers = &[
    ("step", "`step hero N`"),
    ("rotate", "`rotate all clockwise`"),
    ("require", "`require fuel > 0`"),
    ("let", "`let was = hero.cell`"),
    ("if", "`if fuel > 0 { ... } else { ... }`"),
    ("for", "`for d in dir where can_step(hero, d) { ... }`"),
    ("repeat", "`repeat 2 { ... }`"),
    ("while", "`while can_step(hero, d) { ... }`"),
    ("break", ANY_STATEMENT),
    ("var", "`var total = 0` or `var seen: set of cell = {}`"),
    ("try", "`try { ... } else { ... }`"),
    ("swap", "`swap hero, hero + E`"),
    ("remove", "`remove box`"),
    ("add", "`add crumbs at hero facing N`"),
    ("return", "`return total`"),
];

pub const ANY_PROPERTY: &str =
    "`wall`, `doors N S`, `turns any: F`, `is ice`, `holds hero` or `depth = 3`";
pub const PROPERTIES: Openers = &[
    ("wall", ANY_PROPERTY),
    ("doors", "`doors N E` or `doors none`"),
    ("turns", "`turns N: L F, E: R` or `turns any: F`"),
    ("is", "`is ice, slow`"),
    ("holds", "`holds hero facing N`"),
];

pub const ANY_LOOK: &str = "`color \"teal\"`, `label \"A\"`, `shape disc` or `hidden`";
pub const LOOKS: Openers = &[
    ("color", "`color \"teal\"` or `color \"#c60\"`"),
    ("colour", "`colour \"teal\"` or `colour \"#c60\"`"),
    ("label", "`label \"A\"`"),
    ("shape", "`shape disc`"),
    ("hidden", ANY_LOOK),
];

pub const DECLARATIONS: Openers = &[
    ("maze", "`maze \"Title\"`"),
    ("use", "`use \"rules.maze\"`"),
    ("tile", "`tile '#' wall` or `tile 'a', 'b' { is key; doors N S }`"),
    ("piece", "`piece hero` or `piece red in cars solid facing N`"),
    ("pieces", "`pieces boxes solid` or `pieces crumbs limit 5`"),
    ("var", "`var fuel: 0..9 = 9` or `var jug: list of 0..8 = [8, 0, 0]`"),
    ("enum", "`enum colour { red, green }`"),
    ("def", "`def double(n: int) = n * 2`"),
    ("action", "`action burn(n: int) { fuel -= n }`"),
    ("move", "`move walk(d: dir) { step hero d }`"),
    ("after", "`after { ticks += 1 }`"),
    ("goal", "`goal (3, 3)` or `goal hero in exit`"),
    ("lose", "`lose hero in pit`"),
    ("start", "`start (1, 1)` or `start hero at (1, 1) facing N`"),
    ("grid", "`grid 3 x 4 of '.'`, or draw the rows between two lines of `\"\"\"`"),
    ("at", "`at (1, 2) doors N S`"),
    ("expect", "`expect cost 12`, `expect solutions 1` or `expect unsolvable`"),
    ("level", "`level \"Name\" { ... }`"),
    ("board", "`board hex`, `board diagonal wrap`, `board floors` or `board none`"),
    ("link", "`link 'a' -> 'b'` or `link (1, 1) <-> (3, 4) fare = 2`"),
    ("look", "`look hero color \"teal\"` or `look 'o' { shape disc; label \"\" }`"),
    ("about", "`about \"Reach the flag.\"`, or put the text between two lines of `\"\"\"`"),
];

pub fn words(openers: Openers) -> impl Iterator<Item = &'static str> {
    openers.iter().map(|(word, _)| *word)
}

pub fn opens(openers: Openers, word: &str) -> bool {
    example(openers, word).is_some()
}

pub fn example(openers: Openers, word: &str) -> Option<&'static str> {
    openers
        .iter()
        .find(|(opener, _)| *opener == word)
        .map(|(_, example)| *example)
}

pub fn declaration_keyword(word: &str) -> Option<DeclKeyword> {
    Some(match word {
        "maze" => DeclKeyword::Maze,
        "use" => DeclKeyword::Use,
        "tile" => DeclKeyword::Tile,
        "piece" => DeclKeyword::Piece,
        "pieces" => DeclKeyword::Pieces,
        "var" => DeclKeyword::Var,
        "enum" => DeclKeyword::Enum,
        "def" => DeclKeyword::Def,
        "action" => DeclKeyword::Action,
        "move" => DeclKeyword::Move,
        "after" => DeclKeyword::After,
        "goal" => DeclKeyword::Goal,
        "lose" => DeclKeyword::Lose,
        "start" => DeclKeyword::Start,
        "grid" => DeclKeyword::Grid,
        "at" => DeclKeyword::At,
        "expect" => DeclKeyword::Expect,
        "level" => DeclKeyword::Level,
        "board" => DeclKeyword::Board,
        "link" => DeclKeyword::Link,
        "look" => DeclKeyword::Look,
        "about" => DeclKeyword::About,
        _ => return None,
    })
}

/// Every keyword of the grammar, reserved or not, sorted.
pub fn keywords() -> &'static [String] {
    static KEYWORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let mut words: Vec<_> = Rule::all_rules().iter().copied().filter_map(spelling).collect();
        words.sort();
        words
    });
    &KEYWORDS
}

/// The word of a keyword's rule, which is named after it.
pub fn spelling(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("k_").map(str::to_owned)
}

pub fn is_keyword(word: &str) -> bool {
    keywords().iter().any(|keyword| keyword == word)
}

/// Whether it is a keyword that cannot be a name.
pub fn is_reserved(word: &str) -> bool {
    is_keyword(word) && matched(Rule::name, word).is_none()
}
