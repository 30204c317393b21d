//! Guesses at a feature that the language has under another form.

use super::spot::Spot;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::Rule;

const LOOK_WORDS: [&str; 4] = ["color", "colour", "label", "shape"];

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

pub fn of_a_board(spot: &Spot) -> Option<Diagnostic> {
    if spot.expects(Rule::board_option) {
        let option = board_option(spot.found())?;
        return Some(spot.instead(format!("no board is called `{}`", spot.found()), option));
    }
    let index = usize::from(spot.text(0) == "grid");
    let option = board_option(spot.text(index))
        .filter(|_| spot.item == Rule::declaration && spot.index <= 2 * index)
        .filter(|_| spot.text(index + 1) != "=")?;
    let message = "the shape of a board has a line of its own";
    Some(
        Diagnostic::error(Code::Syntax, spot.span_of(index), message)
            .help(format!("write `board {option}`, and draw it with a plain `grid \"\"\"`")),
    )
}

pub fn of_a_feature(spot: &Spot) -> Option<Diagnostic> {
    let first = spot.text(0);
    let found = spot.found();
    let at = |index, message: &str| Diagnostic::error(Code::Syntax, spot.span_of(index), message);
    let position = |text: &str| spot.tokens.iter().position(|token| token.text == text);
    let is_declaration = spot.item == Rule::declaration;
    let has_arrow = position("->").is_some() && spot.tokens.iter().all(|token| token.text != "=");
    Some(match found {
        "catch" | "except" => spot.instead(format!("there is no `{found}`"), "else"),
        "(" if spot.index > 2 && spot.text(spot.index - 2) == "." => {
            let list = spot.text(spot.index - 3);
            at(spot.index - 1, "values have no methods").help(format!(
                "write `{list} += v` to add a value, `count({list})` for how many there are, \
                 and `{list}[2..count({list})]` for all but the first"
            ))
        }
        "]" if spot.before() == ".." => spot
            .error("a slice names both of its ends")
            .help("for the rest of a list, write `xs[2..count(xs)]`"),
        "^" if spot.expects(Rule::plus) => spot.error("there is no `^`").help(
            "for what just one of two sets has, write `(a - b) + (b - a)`; for conditions, `a != b`",
        ),
        "=" if first == "(" && spot.before() == ")" && spot.item == Rule::statement => spot
            .error("a cell cannot be assigned")
            .help("to give it another tile, write `(1, 1).symbol = '#'`"),
        "[" if first == "var" && (spot.index == 2 || spot.expects(Rule::assign)) => {
            spot.error("there are no arrays of variables").help(format!(
                "use a list: `var {0}: list of 0..9 = [0, 0, 0]`, whose first is `{0}[1]`",
                spot.text(1)
            ))
        }
        "of" if matches!(spot.before(), "map" | "dict" | "table" | "array") => {
            at(spot.index - 1, &format!("there is no `{} of`", spot.before())).help(
                "to keep a value on each cell, assign its tile: `c.symbol = symbol(n)`; \
                 for a row of values, write `list of 0..9`",
            )
        }
        "of" if matches!(spot.before(), "set" | "list") => {
            at(spot.index - 1, "sets and lists do not nest")
                .help("keep one list for each row, or draw the table as a grid and assign its tiles")
        }
        "^=" | "|=" | "&=" => spot.error(format!("there is no `{found}`")).help(match found {
            "^=" => format!("to toggle the members of `s`, write `{first} = ({first} - s) + (s - {first})`"),
            "|=" => "write `+=` to add to a set, or use `or`".into(),
            _ => format!("to keep only the members of `s`, write `{first} -= {first} - s`"),
        }),
        "if" | "when" | "unless" if spot.in_properties() && spot.index > 0 => {
            spot.error("a property cannot depend on the state").help(
                "declare a tile for each case, and switch with `c.symbol = 'a'`; \
                 or refuse the move with `require`",
            )
        }
        _ if spot.in_properties() && found.starts_with('"') => {
            let word = look_word(spot)?;
            let target = if first == "tile" && spot.text(1) != "other" { spot.text(1) } else { "'x'" };
            at(word, &format!("`{}` is a matter of looks, not of a tile", spot.text(word)))
                .help(format!("write it on a line of its own: `look {target} {} {found}`", spot.text(word)))
        }
        "=" | ":" if LOOK_WORDS.contains(&spot.before()) && spot.in_looks() => {
            spot.error(format!("a look has no `{found}`"))
                .help(format!("write `{} {}`", spot.before(), spot.text(spot.index + 1)))
                .fix("")
        }
        _ if is_declaration && spot.index == 0 && has_arrow => {
            at(0, &format!("there is no declaration called `{first}`"))
                .help("join cells with `link`: `link 'a' -> 'b'`, or `link (1, 1) <-> (2, 3)`")
        }
        _ if is_declaration && first == "link" && spot.expects(Rule::link_end) => {
            spot.error("a link's end is a symbol or a cell")
                .help("write `link 'a' -> 'b'` for symbols that are drawn once, or `link (1, 1) -> (2, 3)`")
        }
        ":" if spot.expects(Rule::close_list) && filtered_members(spot).is_none() => {
            spot.error("a slice is a range").help("write `xs[1..2]`, which has both ends").fix("..")
        }
        "|" if spot.text(spot.index + 2) == "in" && spot.text(spot.index.wrapping_sub(2)) == "{" => {
            spot.instead("a set is built with `for`, not `|`", "for")
        }
        "where" | "if" | "when" if first == "move" && filtered_members(spot).is_none() => spot
            .error("a move has no condition of its own")
            .help("begin its block with `require ...`"),
        ":" | "|" | "where" | "if" => {
            let open = filtered_members(spot)?;
let name = spot.text(open + 1);
let close = if spot.text(open) == "{" { '}' } else { ']' };
            spot.error("to pick members by a condition, write `for` and `where`")
                .help(format!("write `{}{name} for {name} in ... where ...{close}`", spot.text(open)))
        }
        _ => return None,
    })
}

/// The word of a look, just before the text that did not fit.
fn look_word(spot: &Spot) -> Option<usize> {
    (spot.index.saturating_sub(2)..spot.index).find(|&index| LOOK_WORDS.contains(&spot.text(index)))
}

/// The bracket of `{x in ...` or `[x for ...`, if the mistake is directly inside one.
fn filtered_members(spot: &Spot) -> Option<usize> {
    let mut depth = 0;
    let open = (0..spot.index).rfind(|&index| {
        let text = spot.text(index);
        depth +=
            i32::from(matches!(text, "(" | "{" | "[")) - i32::from(matches!(text, ")" | "}" | "]"));
        depth > 0
    })?;
    (spot.text(open) != "(" && matches!(spot.text(open + 2), "in" | "for")).then_some(open)
}
