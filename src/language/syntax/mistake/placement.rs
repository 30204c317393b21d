//! Items that stand in the wrong place, or are laid out as in other languages.

use super::spot::Spot;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::starts_with_word;
use crate::language::syntax::vocabulary::{DECLARATIONS, PROPERTIES, STATEMENTS, opens};

pub fn misplaced(spot: &Spot) -> Option<Diagnostic> {
    let word = spot.text(0);
    let error = |message: String| Diagnostic::error(Code::Misplaced, spot.span_of(0), message);
    let is_declaration = opens(DECLARATIONS, word);
    Some(match (spot.item, word) {
        (Rule::end, _) => return None,
        (_, "#" | "--" | "%" | "/*") => spot
            .error(format!("`{word}` does not start a comment"))
            .help("comments start with `//`")
            .fix("//"),
        (Rule::declaration, "}") => spot.error("this `}` closes nothing").help("remove it").fix(""),
        (Rule::declaration, "let" | "const") => {
            error(format!("`{word}` cannot stand outside a move"))
                .help("name a value with `def`, or declare part of the state with `var`")
                .fix("def")
        }
        (Rule::declaration, _) if opens(STATEMENTS, word) && !is_declaration => error(format!(
            "`{word}` is a statement, and cannot stand outside a move"
        ))
        .help(format!("put it in a `move`, `action` or `after` block: `move go {{ {word} ... }}`")),
        (Rule::declaration, _) if opens(PROPERTIES, word) => {
            error(format!("`{word}` is a property, and needs a tile"))
                .help(format!("write `tile '#' {word} ...`; several properties go in braces"))
        }
        (Rule::declaration, _)
            if !is_declaration && starts_with_word(word) && spot.text(1) == "=" =>
        {
            error(format!("`{word}` needs a declaration")).help(format!(
                "write `def {word} = ...`, or `var {word}: 0..9 = ...` if moves change it"
            ))
        }
        (Rule::statement, "def") if spot.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("name a local value with `let`, or move this line out of the block")
        }
        (Rule::statement, "move")
            if spot.index == 1 && !spot.tokens.iter().any(|token| token.text == "{") =>
        {
            error("`move` declares a move, and moves no piece".into())
                .help("write `step`, as in `step hero N`")
                .fix("step")
        }
        (Rule::statement, "var") => return None,
        (Rule::statement | Rule::property, _) if is_declaration && spot.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("move it out, past the block's `}`")
        }
        (Rule::statement, "elif" | "elseif" | "elsif") => error(format!("there is no `{word}`"))
            .help("write `else if`")
            .fix("else if"),
        (Rule::statement, "return") if matches!(spot.text(1), "" | "}") => {
            error("`return` gives the value of a `def`, and leaves no move".into())
                .help("put the rest in an `if`, or refuse the move with `require`")
        }
        (Rule::statement, "continue") if spot.text(1) != "=" => {
            error("there is no `continue`".into())
                .help("put the rest in an `if`, or refuse the move with `require`")
        }
        (Rule::statement, "catch" | "except") if spot.index == 1 => {
            error(format!("there is no `{word}`"))
                .help("write `try { ... } else { ... }`")
                .fix("else")
        }
        (Rule::statement, "else") => error("this `else` follows no `if`".into())
            .help("it must come right after the `}` of an `if` or a `try`"),
        _ => return None,
    })
}

/// `step(hero, d)` and `hero.step(d)`.
pub fn call(spot: &Spot) -> Option<Diagnostic> {
    let index = if spot.text(1) == "." { 2 } else { 0 };
    let model = match spot.text(index) {
        _ if spot.item != Rule::statement || spot.text(index + 1) != "(" => return None,
        "step" => "step hero N",
        "rotate" if index == 2 || spot.text(2) == "all" => "rotate all clockwise",
        _ => return None,
    };
    let message = format!("`{}` is a statement, not a function", spot.text(index));
    Some(
        Diagnostic::error(Code::Syntax, spot.span_of(index), message)
            .help(format!("write it like `{model}`")),
    )
}

pub fn layout(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let is_property = |word| opens(PROPERTIES, word);
    Some(match found {
        "{" if spot.on_line_end || spot.index == 0 => spot
            .error("a block's `{` stands on the line that opens it")
            .help("move it to the end of the line above"),
        "and" | "or" | "+" if spot.index == 0 => spot
            .error(format!("a line cannot start with `{found}`"))
            .help(format!("end the line above with `{found}`, and it goes on")),
        "then" if spot.expects(Rule::open_block) => spot
            .error("an `if` statement takes a block, not `then`")
            .help("write `if COND { ... }`"),
        "(" if spot.expects(Rule::end) && spot.text(0) == "start" && spot.before() == "at" => {
            Diagnostic::error(
                Code::Syntax,
                spot.span_of(spot.index - 1),
                "`at` follows a piece's name",
            )
            .help("write `start (1, 1)` for the player, or `start hero at (1, 1)`")
        }
        "(" if starts_with_word(spot.before())
            && spot.expects(Rule::plus)
            && spot.text(0) != "start" =>
        {
            spot.error("the `(` of a call touches its name")
                .help(format!("write `{}(`", spot.before()))
        }
        _ if spot.in_properties()
            && spot.expects(Rule::end)
            && !spot.expects(Rule::property)
            && (is_property(found) || found == "," && is_property(spot.text(spot.index + 1))) =>
        {
            spot.error("several properties go in braces, with `;` between them")
                .help("write them like `{ is target; holds boxes }`")
        }
        _ => return None,
    })
}
