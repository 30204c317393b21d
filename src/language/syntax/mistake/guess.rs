//! Guesses at a feature that the language has under another form.

use super::site::FailureSite;
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::grammar::{FENCE, Rule};

/// The properties of a look that take a value.
const LOOK_WORDS: [&str; 5] = ["color", "colour", "label", "shape", "sprite"];

/// The option of `board` that a word stands for.
fn board_option(word: &str) -> Option<&str> {
    match word {
        "hex" | "diagonal" | "floors" | "wrap" | "none" => Some(word),
        "hexagon" | "hexagons" | "hexagonal" => Some("hex"),
        "torus" | "toroidal" | "wraparound" => Some("wrap"),
        "3d" | "3D" | "layers" | "levels" => Some("floors"),
        _ => None,
    }
}

/// Recognises a board's shape under another name, or outside a `board` line.
pub fn of_a_board(site: &FailureSite) -> Option<Diagnostic> {
    if site.expects(Rule::board_option) {
        let option = board_option(site.found())?;
        return Some(site.instead(format!("no board is called `{}`", site.found()), option));
    }
    // The shape opens the line, as in `hex grid`, or follows `grid`. There it is read as a size, so
    // the grammar may stop one token later.
    let follows_grid = site.text(0) == "grid";
    let index = if follows_grid { 1 } else { 0 };
    let latest_stop = if follows_grid { 2 } else { 0 };
    let option = board_option(site.text(index))?;
    if site.item != Rule::declaration || site.index > latest_stop || site.text(index + 1) == "=" {
        return None;
    }
    let error = site.error_at(index, "the shape of a board has a line of its own");
    Some(error.help(format!("write `board {option}`, and draw it with a plain `grid \"\"\"`")))
}

/// Recognises what other languages have for values and variables, such as methods and arrays.
pub fn of_a_feature(site: &FailureSite) -> Option<Diagnostic> {
    let first = site.text(0);
    let found = site.found();
    Some(match found {
        "catch" | "except" => site.instead(format!("there is no `{found}`"), "else"),
        "(" if site.index > 2 && site.text(site.index - 2) == "." => {
            let list = site.text(site.index - 3);
            site.error_at(site.index - 1, "values have no methods").help(format!(
                "write `{list} += v` to add a value, `count({list})` for how many there are, \
                 and `{list}[2..count({list})]` for all but the first"
            ))
        }
        "]" if site.before() == ".." => site
            .error("a slice names both of its ends")
            .help("for the rest of a list, write `xs[2..count(xs)]`"),
        "^" if site.expects(Rule::plus) => site.error("there is no `^`").help(
            "for what just one of two sets has, write `(a - b) + (b - a)`; \
             for conditions, `a != b`",
        ),
        "=" if first == "(" && site.before() == ")" && site.item == Rule::statement => site
            .error("a cell cannot be assigned")
            .help("to give it another tile, write `(1, 1).symbol = '#'`"),
        "[" if first == "var" && (site.index == 2 || site.expects(Rule::assign)) => {
            site.error("there are no arrays of variables").help(format!(
                "use a list: `var {0}: list of 0..9 = [0, 0, 0]`, whose first is `{0}[1]`",
                site.text(1)
            ))
        }
        "of" if matches!(site.before(), "set" | "list") => {
            let name = if first == "var" { site.text(1) } else { "table" };
            let inner = site.before();
            site.error_at(site.index - 1, "sets and lists do not nest").help(format!(
                "a map has a {inner} for each key: write `var {name}: map of 1..3 to {inner} of ...`, \
                 and `{name}[1]` for the first"
            ))
        }
        "^=" => site.error("there is no `^=`").help(format!(
            "to toggle the members of `s`, write `{first} = ({first} - s) + (s - {first})`"
        )),
        "|=" => site
            .error("there is no `|=`")
            .help("write `+=` to add to a set, or use `or`"),
        "&=" => site
            .error("there is no `&=`")
            .help(format!("to keep only the members of `s`, write `{first} -= {first} - s`")),
        _ => return None,
    })
}

/// Recognises a declaration that the language lacks, or has in another form.
pub fn of_a_declaration(site: &FailureSite) -> Option<Diagnostic> {
    let first = site.text(0);
    let found = site.found();
    let is_declaration = site.item == Rule::declaration;
    let has_arrow = site.has("->") && !site.has("=");
    Some(match found {
        _ if site.in_properties() && found.starts_with('"') => {
            let index = look_word(site)?;
            let word = site.text(index);
            let has_symbol = first == "tile" && site.text(1) != "other";
            let target = if has_symbol { site.text(1) } else { "'x'" };
            site.error_at(index, format!("`{word}` is a matter of looks, not of a tile"))
                .help(format!("write it on a line of its own: `look {target} {word} {found}`"))
        }
        "=" | ":" if LOOK_WORDS.contains(&site.before()) && site.in_looks() => site
            .error(format!("a look has no `{found}`"))
            .help(format!("write `{} {}`", site.before(), site.text(site.index + 1)))
            .fix(""),
        "estimate" | "heuristic" if is_declaration && site.index == 0 => {
            site.error(format!("there is no declaration called `{first}`")).help(
                "take this out: the solver derives its own bounds from the rules, and proves them",
            )
        }
        _ if found.starts_with(FENCE) && site.declares("goal") && !site.on_line_end => site
            .error("a picture of the goal follows `goal grid` or `goal pattern`")
            .help("write `goal grid` for the whole board, or `goal pattern` for a shape anywhere on it"),
        _ if found.starts_with(FENCE) && site.declares("start") && !site.on_line_end => site
            .error("a picture of the start follows `start grid`")
            .help("write `start grid`, and draw it with the size of the board"),
        _ if is_declaration && site.index == 0 && has_arrow => site
            .error_at(0, format!("there is no declaration called `{first}`"))
            .help("join cells with `link`: `link 'a' -> 'b'`, or `link (1, 1) <-> (2, 3)`"),
        _ if is_declaration && first == "link" && site.expects(Rule::link_end) => {
            site.error("a link's end is a symbol or a cell").help(
                "write `link 'a' -> 'b'` for symbols that are drawn once, \
                 or `link (1, 1) -> (2, 3)`",
            )
        }
        _ => return None,
    })
}

/// Recognises a comprehension in another notation, and other uses of the marks that those have.
pub fn of_a_comprehension(site: &FailureSite) -> Option<Diagnostic> {
    let first = site.text(0);
    Some(match site.found() {
        ":" if site.expects(Rule::close_list) && comprehension_bracket(site).is_none() => site
            .error("a slice is a range")
            .help("write `xs[1..2]`, which has both ends")
            .fix(".."),
        "|" if site.text(site.index + 2) == "in"
            && site.text(site.index.wrapping_sub(2)) == "{" =>
        {
            site.instead("a set is built with `for`, not `|`", "for")
        }
        "where" | "if" | "when" if first == "move" && comprehension_bracket(site).is_none() => site
            .error("a move has no condition of its own")
            .help("begin its block with `require ...`"),
        "for" if first == "move" && site.expects(Rule::close) => {
            site.error("a move has a fixed number of parameters").help(
                "write one for each piece, as in `move tick(a: dir, b: dir)`; \
                 in `together { ... }` they all move at once",
            )
        }
        ":" | "|" | "where" | "if" => {
            let open = comprehension_bracket(site)?;
            let name = site.text(open + 1);
            let opening = site.text(open);
            let closing = if opening == "{" { '}' } else { ']' };
            site.error("to pick members by a condition, write `for` and `where`")
                .help(format!("write `{opening}{name} for {name} in ... where ...{closing}`"))
        }
        _ => return None,
    })
}

/// The index of a look's word, just before the text that did not fit.
fn look_word(site: &FailureSite) -> Option<usize> {
    // An `=` or a `:` may stand between them.
    let mut last_two = site.index.saturating_sub(2)..site.index;
    last_two.find(|&index| LOOK_WORDS.contains(&site.text(index)))
}

/// The bracket of `{x in ...` or `[x for ...`, if the mistake is directly inside one.
fn comprehension_bracket(site: &FailureSite) -> Option<usize> {
    let open = site.enclosing_bracket()?;
    let binds_a_name = matches!(site.text(open + 2), "in" | "for");
    (site.text(open) != "(" && binds_a_name).then_some(open)
}
