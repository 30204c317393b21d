//! Items that stand in the wrong place, or are laid out as in other languages.

use super::site::FailureSite;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::starts_with_word;
use crate::language::syntax::vocabulary::{DECLARATIONS, PROPERTIES, STATEMENTS, opens};

/// Recognises an item by its first word, which belongs elsewhere or to another language.
pub fn misplaced(site: &FailureSite) -> Option<Diagnostic> {
    let word = site.text(0);
    let error = |message: String| Diagnostic::error(Code::Misplaced, site.span_of(0), message);
    let is_declaration = opens(DECLARATIONS, word);
    Some(match (site.item, word) {
        (Rule::end, _) => return None,
        (_, "#" | "--" | "%" | "/*") => site
            .error(format!("`{word}` does not start a comment"))
            .help("comments start with `//`")
            .fix("//"),
        (Rule::declaration, "}") => site.error("this `}` closes nothing").help("remove it").fix(""),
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
            if !is_declaration && starts_with_word(word) && site.text(1) == "=" =>
        {
            error(format!("`{word}` needs a declaration")).help(format!(
                "write `def {word} = ...`, or `var {word}: 0..9 = ...` if moves change it"
            ))
        }
        (Rule::statement, "def") if site.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("name a local value with `let`, or move this line out of the block")
        }
        (Rule::statement, "move") if site.index == 1 && !site.has("{") => {
            error("`move` declares a move, and moves no piece".into())
                .help("write `step`, as in `step hero N`")
                .fix("step")
        }
        // `var` opens a statement as well as a declaration, so the next arm must not take it.
        (Rule::statement, "var") => return None,
        (Rule::statement | Rule::property, _) if is_declaration && site.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("move it out, past the block's `}`")
        }
        (Rule::statement, "elif" | "elseif" | "elsif") => error(format!("there is no `{word}`"))
            .help("write `else if`")
            .fix("else if"),
        (Rule::statement, "return") if matches!(site.text(1), "" | "}") => {
            error("`return` gives the value of a `def`, and leaves no move".into())
                .help("put the rest in an `if`, or refuse the move with `require`")
        }
        (Rule::statement, "continue") if site.text(1) != "=" => {
            error("there is no `continue`".into())
                .help("put the rest in an `if`, or refuse the move with `require`")
        }
        (Rule::statement, "catch" | "except") if site.index == 1 => {
            error(format!("there is no `{word}`"))
                .help("write `try { ... } else { ... }`")
                .fix("else")
        }
        (Rule::statement, "else") => error("this `else` follows no `if`".into())
            .help("it must come right after the `}` of an `if` or a `try`"),
        _ => return None,
    })
}

/// Recognises a statement that is written as a call: `step(hero, d)` or `hero.step(d)`.
pub fn call(site: &FailureSite) -> Option<Diagnostic> {
    let index = if site.text(1) == "." { 2 } else { 0 };
    if site.item != Rule::statement || site.text(index + 1) != "(" {
        return None;
    }
    let example = match site.text(index) {
        "step" => "step hero N",
        "rotate" if index == 2 || site.text(2) == "all" => "rotate all clockwise",
        _ => return None,
    };
    let message = format!("`{}` is a statement, not a function", site.text(index));
    Some(
        site.error_at(index, message)
            .help(format!("write it like `{example}`")),
    )
}

/// Recognises line breaks, blanks and braces that are placed as in other languages.
pub fn layout(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    let is_property = |word| opens(PROPERTIES, word);
    Some(match found {
        "{" if site.on_line_end || site.index == 0 => site
            .error("a block's `{` stands on the line that opens it")
            .help("move it to the end of the line above"),
        "and" | "or" | "+" if site.index == 0 => site
            .error(format!("a line cannot start with `{found}`"))
            .help(format!("end the line above with `{found}`, and it goes on")),
        "then" if site.expects(Rule::open_block) => site
            .error("an `if` statement takes a block, not `then`")
            .help("write `if COND { ... }`"),
        "(" if site.expects(Rule::end) && site.text(0) == "start" && site.before() == "at" => site
            .error_at(site.index - 1, "`at` follows a piece's name")
            .help("write `start (1, 1)` for the player, or `start hero at (1, 1)`"),
        "(" if starts_with_word(site.before())
            && site.expects(Rule::plus)
            && site.text(0) != "start" =>
        {
            site.error("the `(` of a call touches its name")
                .help(format!("write `{}(`", site.before()))
        }
        _ if site.in_properties()
            && site.expects(Rule::end)
            && !site.expects(Rule::property)
            && (is_property(found) || found == "," && is_property(site.text(site.index + 1))) =>
        {
            site.error("several properties go in braces, with `;` between them")
                .help("write them like `{ is target; holds boxes }`")
        }
        _ => return None,
    })
}
