//! The language's words. What is not taken from the grammar is tested against it.

use std::sync::LazyLock;

use super::ast::DeclKeyword;
use super::grammar::{Rule, matched};

/// A word that opens an item.
pub struct Opener {
    word: &'static str,
    /// How such an item is written, for the help of an error.
    example: &'static str,
}

const fn opener(word: &'static str, example: &'static str) -> Opener {
    Opener { word, example }
}

/// The words that open one kind of item. Of two that are equally near to a misspelling, the earlier
/// is suggested.
pub type Openers = &'static [Opener];

/// The examples for a statement whose first word does not tell what was meant.
pub const ANY_STATEMENT: &str = "`step hero N`, `require fuel > 0`, `fuel -= 1` or `burn()`";
pub const STATEMENTS: Openers = &[
    opener("step", "`step hero N`"),
    opener("rotate", "`rotate all clockwise`"),
    opener("require", "`require fuel > 0`"),
    opener("let", "`let was = hero.cell`"),
    opener("if", "`if fuel > 0 { ... } else { ... }`"),
    opener("for", "`for d in dir where can_step(hero, d) { ... }`"),
    opener("repeat", "`repeat 2 { ... }`"),
    opener("while", "`while can_step(hero, d) { ... }`"),
    opener("break", ANY_STATEMENT),
    opener("var", "`var total = 0` or `var seen: set of cell = {}`"),
    opener("try", "`try { ... } else { ... }`"),
    opener("swap", "`swap hero, hero + E`"),
    opener("remove", "`remove box`"),
    opener("add", "`add crumbs at hero facing N`"),
    opener("return", "`return total`"),
    opener("together", "`together { step red E; step blue W }`"),
    opener("cycle", "`cycle [(1, 1), (1, 2), (2, 2)]` or `cycle ring by -1`"),
];

/// The examples for a property whose first word does not tell what was meant.
pub const ANY_PROPERTY: &str =
    "`wall`, `doors N S`, `turns any: F`, `is ice`, `holds hero` or `depth = 3`";
pub const PROPERTIES: Openers = &[
    opener("wall", "`wall` or `wall if not open`"),
    opener("doors", "`doors N E` or `doors none`"),
    opener("turns", "`turns N: L F, E: R` or `turns any: F`"),
    opener("is", "`is ice, slow`"),
    opener("holds", "`holds hero facing N` or `holds foes with hp = 2`"),
];

/// The examples for a property of a look whose first word does not tell what was meant.
pub const ANY_LOOK: &str = "`color \"teal\"`, `label \"A\"`, `shape disc` or `hidden`";
pub const LOOKS: Openers = &[
    opener("color", "`color \"teal\"` or `color \"#c60\"`"),
    opener("colour", "`colour \"teal\"` or `colour \"#c60\"`"),
    opener("label", "`label \"A\"` or `label it.hp`"),
    opener("shape", "`shape disc`"),
    opener("hidden", ANY_LOOK),
    opener("sprite", "`sprite \"tan navy\" \"\"\"`, then rows of digits and `.`, then `\"\"\"`"),
];

/// The example for a line of a piece's block.
pub const PIECE_VAR: &str = "`var hp: 0..3 = 3`";

/// The example for a variable that is a map.
pub const MAP_VAR: &str = "`var pegs: map of 1..3 to list of 1..3 = {1: [3, 2, 1], other: []}`";

/// The words that say what an `expect` claims.
pub const CLAIMS: Openers = &[
    opener("cost", "`expect cost 12` or `expect cost 10..15`"),
    opener("solutions", "`expect solutions 1`"),
    opener("solvable", "`expect solvable`"),
    opener("unsolvable", "`expect unsolvable`"),
    opener("wins", "`expect wins \"walk(E) x3 walk(S)\"`"),
    opener("refused", "`expect refused \"walk(E) walk(N)\"`"),
    opener("needs", "`expect needs jump`, with the name of one move, group or tag"),
];

pub const DECLARATIONS: Openers = &[
    opener("maze", "`maze \"Title\"`"),
    opener("use", "`use \"rules.maze\"`"),
    opener("tile", "`tile '#' wall` or `tile 'a', 'b' { is key; doors N S }`"),
    opener("piece", "`piece hero` or `piece red in cars solid facing N`"),
    opener("pieces", "`pieces boxes solid` or `pieces crumbs limit 5`"),
    opener("var", "`var fuel: 0..9 = 9` or `var jug: list of 0..8 = [8, 0, 0]`"),
    opener("enum", "`enum colour { red, green }`"),
    opener("def", "`def double(n: int) = n * 2`"),
    opener("action", "`action burn(n: int) { fuel -= n }`"),
    opener("move", "`move walk(d: dir) { step hero d }`"),
    opener("after", "`after { ticks += 1 }`"),
    opener("goal", "`goal (3, 3)` or `goal hero in exit`"),
    opener("lose", "`lose hero in pit`"),
    opener("start", "`start (1, 1)` or `start hero at (1, 1) facing N`"),
    opener("grid", "`grid 3 x 4 of '.'`, or draw the rows between two lines of `\"\"\"`"),
    opener("at", "`at (1, 2) doors N S`"),
    opener(
        "expect",
        "`expect cost 12`, `expect solvable`, `expect wins \"walk(E)\"` \
         or `expect fuel == 2 after \"walk(E)\"`",
    ),
    opener("level", "`level \"Name\" { ... }`"),
    opener("board", "`board hex`, `board diagonal wrap`, `board floors` or `board none`"),
    opener("link", "`link 'a' -> 'b'` or `link (1, 1) <-> (3, 4) fare = 2`"),
    opener("look", "`look hero color \"teal\"` or `look 'o' { shape disc; label \"\" }`"),
    opener("about", "`about \"Reach the flag.\"`, or put the text between two lines of `\"\"\"`"),
    opener("edge", "`edge ':' wall if not open`"),
];

/// The kinds of item, of which each block holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Declaration,
    Statement,
    Property,
    LookProperty,
    PieceVariable,
}

impl ItemKind {
    pub(super) fn rule(self) -> Rule {
        match self {
            Self::Declaration => Rule::declaration,
            Self::Statement => Rule::statement,
            Self::Property => Rule::property,
            Self::LookProperty => Rule::look_property,
            Self::PieceVariable => Rule::piece_var,
        }
    }

    fn openers(self) -> Openers {
        match self {
            Self::Declaration => DECLARATIONS,
            Self::Statement => STATEMENTS,
            Self::Property => PROPERTIES,
            Self::LookProperty => LOOKS,
            Self::PieceVariable => const { &[opener("var", PIECE_VAR)] },
        }
    }

    pub fn opens_with(self, word: &str) -> bool {
        opens(self.openers(), word)
    }
}

/// An example of what `word` opens, in an item whose first word is `opener`. That is empty if `word`
/// is the first itself.
pub fn usage(item: ItemKind, opener: &str, word: &str) -> Option<&'static str> {
    let openers = match opener {
        "" => item.openers(),
        "tile" | "at" => PROPERTIES,
        "look" => LOOKS,
        "expect" => CLAIMS,
        _ => return None,
    };
    example(openers, word).filter(|example| ![ANY_STATEMENT, ANY_LOOK].contains(example))
}

pub fn words(openers: Openers) -> impl Iterator<Item = &'static str> {
    openers.iter().map(|opener| opener.word)
}

/// Whether `word` is one of the openers.
pub fn opens(openers: Openers, word: &str) -> bool {
    example(openers, word).is_some()
}

/// How an item that opens with `word` is written.
pub fn example(openers: Openers, word: &str) -> Option<&'static str> {
    let opener = openers.iter().find(|opener| opener.word == word)?;
    Some(opener.example)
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
        "edge" => DeclKeyword::Edge,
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
